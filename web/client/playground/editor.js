// CodeMirror, with a view for each of a game's files, joined to the language server.
//
// It lies in a shadow root, where CodeMirror adopts its styles in a way that the page's policy allows.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { LSPClient, formatDocument, languageServerExtensions } from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import { h, select } from "../page/dom.js";
import { mainFile } from "./files.js";
import { fudaLanguage } from "./highlight.js";
import { theme } from "./theme.js";
import { phrases, word } from "./words.js";

/** @import { Files } from "./files.js" */
/** @import { Grammar } from "./highlight.js" */
/** @import { Problem, Tools } from "./tools.js" */
/** @typedef {{ line: number, character: number }} Position */
/** @typedef {{ range: { start: Position, end: Position }, newText: string }} TextEdit */
/** @typedef {{ title: string, edit: { changes: Record<string, TextEdit[]> } }} CodeAction */
/** @typedef {{ title: string, apply(): void }} Fix */

/** Longer than a Worker is waited for, so that the transport is the one to give up. */
const TIMEOUT_MS = 90_000;

const uriOf = (/** @type {string} */ name) => encodeURI(`file:///game/${name}`);

/**
 * Help is made from a game's comments, which may come from a stranger's link. The server escapes them;
 * this keeps no more than paragraphs and coloured code all the same.
 * @param {string} html
 */
function sanitizeHTML(html) {
  const template = h("template", { innerHTML: html });
  for (const element of template.content.querySelectorAll("*")) {
    if (!element.matches("p, pre, code, span, br, hr")) element.replaceWith(element.textContent ?? "");
    for (const name of element.getAttributeNames()) if (name !== "class") element.removeAttribute(name);
  }
  return template.innerHTML;
}

const basics = [
  theme,
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLine(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  EditorState.phrases.of(phrases),
];

export class Editor {
  element = h("div", { className: "editor" });
  #root = this.element.attachShadow({ mode: "open" });
  #client = new LSPClient({ extensions: languageServerExtensions(), sanitizeHTML, timeout: TIMEOUT_MS });
  /** @type {Map<string, EditorView>} By the file's name. */
  #views = new Map();

  /**
   * @param {Files} files
   * @param {{ tools: Tools, grammar: Grammar, leaving: AbortSignal, onEdit(): void }} options
   */
  constructor(files, { tools, grammar, leaving, onEdit }) {
    const [client, language] = [this.#client.connect(tools), fudaLanguage(grammar)];
    const listener = EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      onEdit();
      // Only after an edit, or a source that crashes the server would do so for ever.
      setTimeout(() => {
        if (!tools.isLost || leaving.aborted) return;
        client.disconnect();
        client.connect(tools);
      });
    });
    for (const [name, doc] of files) {
      const label = EditorView.contentAttributes.of({ "aria-label": word("source", name), tabindex: "0" });
      const served = name.endsWith(".fuda") ? [language, client.plugin(uriOf(name))] : [];
      const extensions = [served, basics, label, listener];
      this.#views.set(name, new EditorView({ doc, extensions, root: this.#root }));
    }
    const names = [...this.#views.keys()];
    /** The list of the files. */
    this.chooser = select(
      names.map((name) => [name, name]),
      names[0],
      (name) => this.#show(name),
      { ariaLabel: word("file") },
    );
    client.workspace.displayFile = async (uri) => {
      const view = this.#show(names.find((name) => uriOf(name) === uri) ?? "");
      view?.focus();
      return view ?? null;
    };
    this.#show(mainFile(files)[0]);
    leaving.addEventListener("abort", () => this.#views.forEach((view) => view.destroy()));
  }

  /** @returns {Files} */
  files() {
    return [...this.#views].map(([name, view]) => [name, view.state.doc.toString()]);
  }

  get #shown() {
    return /** @type {EditorView} */ (this.#views.get(this.chooser.value));
  }

  /** @param {string} name */
  #show(name) {
    const view = this.#views.get(name);
    if (!view || view.dom.parentNode) return view;
    this.chooser.value = name;
    this.#root.replaceChildren(view.dom);
    view.dispatch({ scrollIntoView: true });
    return view;
  }

  format() {
    formatDocument(this.#shown);
  }

  /** @param {number} line It is scrolled to the top. */
  reveal(line) {
    const anchor = this.#shown.state.doc.line(line).from;
    this.#shown.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "start" }),
    });
  }

  /** @param {Problem} problem */
  goTo({ file = "", line = 1, column = 1 }) {
    const view = this.#show(file);
    if (!view) return;
    const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const anchor = from + [...text].slice(0, column - 1).join("").length;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  }

  /**
   * The server's fixes for a problem's line. One does nothing once its file has changed.
   * @param {Problem} problem
   * @returns {Promise<Fix[]>}
   */
  async fixes({ file = "", line }) {
    if (!line || !this.#views.has(file)) return [];
    this.#client.sync();
    const texts = new Map([...this.#views.values()].map((view) => [view, view.state.doc]));
    const start = { line: line - 1, character: 0 };
    const context = { diagnostics: [], only: ["quickfix"] };
    const params = { textDocument: { uri: uriOf(file) }, range: { start, end: start }, context };
    const found = await this.#client.request("textDocument/codeAction", params).catch(() => null);
    const apply = (/** @type {[string, TextEdit[]]} */ [uri, edits]) => {
      const view = this.#client.workspace.getFile(uri)?.getView();
      if (!view || view.state.doc !== texts.get(view)) return;
      const at = (/** @type {Position} */ it) => view.state.doc.line(it.line + 1).from + it.character;
      const changes = edits.map(({ range, newText }) => ({
        from: at(range.start),
        to: at(range.end),
        insert: newText,
      }));
      view.dispatch({ changes, selection: { anchor: changes[0].from }, scrollIntoView: true });
      this.#client.workspace.displayFile(uri);
    };
    return /** @type {CodeAction[]} */ (found ?? []).map(({ title, edit }) => ({
      title,
      apply: () => Object.entries(edit.changes).forEach(apply),
    }));
  }
}

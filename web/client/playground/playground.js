// The playground's screen: a game's source on one side; its table, tests and simulation on the other.
//
//   #playground                   what was edited last, or else the tutorial's game
//   #playground&example=KEY       an example, from content.json
//   #playground&link=1.…          the source that is in the link itself
//   #playground&draft=ID          what this browser keeps
//
// An example or a link is never written to. Its first edit makes a new draft, so nothing that is
// opened takes the place of anything that was typed.
//
// These modules import packages, so they run only as web/bundle.js bundles them.

import { fetchFile, link, notify, pageLanguage, say, wayBack } from "../page/app.js";
import { button, h } from "../page/dom.js";
import { Draft, listDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { downloadFiles, gameName, readLink, writeLink } from "./files.js";
import { LiveTable } from "./live-table.js";
import { jobPane, problemList, simulation, tests } from "./reports.js";
import { Tools } from "./tools.js";
import { word } from "./words.js";

/** @import { Files } from "./files.js" */
/** @import { Compiled } from "./tools.js" */

/**
 * @typedef {object} Example
 * @property {string} key
 * @property {"tutorial" | "bundled"} group
 * @property {string} name
 * @property {Files} files
 * @property {number} [line] Where to open it.
 */

/** The pause in typing after which the game is compiled. */
const PAUSE_MS = 400;

/** @type {{ examples: Example[], grammar: import("./highlight.js").Grammar }} */
const { examples, grammar } = await (await fetchFile("playground/content.json")).json();

await new Promise((onload) => {
  document.head.append(
    h("link", { rel: "stylesheet", href: "playground/style.css", onload, onerror: onload }),
  );
});

// The service worker keeps the playground only once it is told that it is in use.
const keepOffline = () => navigator.serviceWorker.controller?.postMessage("playground");
if (navigator.serviceWorker) keepOffline();
navigator.serviceWorker?.addEventListener("controllerchange", keepOffline);

/** Whether this screen was chosen in the last one's list, which should then have the focus again. */
let wasPicked = false;

/** @param {Record<string, string>} route */
const address = (route) => link({ playground: "", ...route }).replace("=", "");

/**
 * @param {URLSearchParams} route
 * @returns {Promise<{ draft: Draft, example?: Example }>}
 */
async function openSource(route) {
  const [id, code, key] = ["draft", "link", "example"].map((name) => route.get(name));
  if (id !== null) return { draft: Draft.open(id) };
  if (code !== null) return { draft: new Draft(await readLink(code)) };
  const example = examples.find((it) => it.key === key);
  if (!example) throw new Error(word("no_such_example"));
  return { draft: new Draft(example.files), example };
}

/**
 * The options of the list of all that can be opened.
 * @param {Draft} draft
 * @param {Example} [example]
 */
function choices(draft, example) {
  const option = (/** @type {string} */ text, /** @type {string} */ value, selected = false) =>
    h("option", { value, selected }, text);
  const drafts = listDrafts().map(({ id, files, time }) => {
    const date = new Date(time).toLocaleString(pageLanguage, { dateStyle: "short", timeStyle: "short" });
    return option(`${gameName(files)} · ${date}`, address({ draft: id }), id === draft.id);
  });
  const group = (/** @type {string} */ label) => {
    const options = examples
      .filter((it) => it.group === label)
      .map((it) => option(word(it.name), address({ example: it.key }), !draft.id && it === example));
    return h("optgroup", { label: word(label) }, options);
  };
  return [
    ...(draft.id || example ? [] : [option(word("linked", gameName(draft.files)), location.hash, true)]),
    ...(drafts.length > 0 ? [h("optgroup", { label: word("drafts") }, drafts)] : []),
    group("tutorial"),
    group("bundled"),
  ];
}

/** @param {Files} files */
async function share(files) {
  try {
    const value = new URL(address({ link: await writeLink(files) }), location.href).href;
    const input = h("input", { value, readOnly: true, ariaLabel: word("link") });
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    notify(word(isCopied ? "link_copied" : "link_made"), input);
    input.select();
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {Draft} draft
 * @param {Example | undefined} example
 * @param {AbortSignal} leaving
 */
function screen(draft, example, leaving) {
  const tools = new Tools(leaving);
  const editor = new Editor(draft.files, { tools, grammar, leaving, onEdit });
  const table = new LiveTable(leaving);
  const status = h("p", { className: "status", role: "status" }, word("loading"));
  const problems = h("div", { className: "problems" });
  const picker = h("select", { ariaLabel: word("open") }, choices(draft, example));
  const downloader = () => button(word("download"), () => downloadFiles(draft.files));
  const unkept = h("div", { className: "warning actions", role: "alert" });
  const remover = button(say("remove"), remove, { hidden: !draft.id });

  /** @param {import("./tools.js").Problem} problem */
  function goTo(problem) {
    show("code");
    editor.goTo(problem);
  }

  function warnIfUnkept() {
    if (draft.isKept) unkept.replaceChildren();
    else if (!unkept.hasChildNodes()) unkept.append(h("p", {}, word("not_kept")), downloader());
  }

  let timer = 0;
  function onEdit() {
    const { id } = draft;
    draft.write(editor.files());
    warnIfUnkept();
    if (draft.id !== id) {
      history.replaceState(null, "", address({ draft: draft.id }));
      picker.replaceChildren(...choices(draft));
      remover.hidden = false;
    }
    clearTimeout(timer);
    timer = setTimeout(compile, PAUSE_MS);
  }

  function remove() {
    if (!confirm(say("sure"))) return;
    draft.remove();
    location.replace(address({}));
  }

  async function compile() {
    const { files } = draft;
    /** @type {Compiled} */
    const compiled = await tools.compile(files).catch((error) => ({
      problems: [{ is_error: true, message: word("stopped", error.message) }],
    }));
    if (leaving.aborted || files !== draft.files) return;
    const errors = compiled.problems.filter((it) => it.is_error).length;
    status.textContent = errors > 0 ? word("errors", errors) : word("no_errors");
    root.classList.toggle("broken", errors > 0);
    problems.replaceChildren(problemList(compiled.problems, goTo, (it) => editor.fixes(it)));
    table.follow(compiled);
    jobs[root.dataset.pane ?? ""]?.run();
  }

  /** @type {Record<string, ReturnType<typeof jobPane>>} */
  const jobs = {
    tests: jobPane(leaving, (job) => tests(job, draft.files, goTo)),
    simulation: jobPane(leaving, (job) => simulation(job, draft.files, table.settings, goTo)),
  };
  const tabs = ["code", "table", ...Object.keys(jobs)].map((name) =>
    button(word(name), () => show(name), { name }),
  );

  /** @param {string} pane On a wide screen the code is always in sight, beside one of the others. */
  function show(pane) {
    const isWide = tabs[0].offsetParent === null;
    if (pane === "code" && isWide) return;
    root.dataset.pane = pane;
    tabs.forEach((tab) => (tab.ariaPressed = String(tab.name === pane)));
    Object.entries(jobs).forEach(([name, job]) => (name === pane ? job.run() : job.stop()));
  }

  const tool = [button(word("format"), () => editor.format()), downloader(), remover];
  const root = h(
    "div",
    { className: "playground" },
    h(
      "header",
      {},
      h("h1", {}, say("playground")),
      picker,
      button(say("share"), () => share(draft.files)),
      wayBack(),
    ),
    unkept,
    h("div", { className: "tabs" }, tabs),
    h(
      "div",
      { className: "pane code" },
      h("div", { className: "tools" }, editor.chooser, tool),
      editor.element,
      status,
      problems,
    ),
    h("div", { className: "pane table" }, table.element),
    Object.entries(jobs).map(([name, job]) => h("div", { className: `pane ${name}` }, job.element)),
  );
  picker.addEventListener("change", () => ([wasPicked, location.hash] = [true, picker.value]));
  leaving.addEventListener("abort", () => clearTimeout(timer));
  // By then it is in the page.
  requestAnimationFrame(() => {
    show(tabs[0].offsetParent ? "code" : "table");
    editor.reveal(example?.line ?? 1);
    if (wasPicked) picker.focus();
    wasPicked = false;
  });
  warnIfUnkept();
  compile();
  return root;
}

/**
 * @param {URLSearchParams} route
 * @param {AbortSignal} leaving
 * @returns {Promise<HTMLElement | string>} The screen, or the address to go to instead.
 */
export async function playground(route, leaving) {
  const [latest] = listDrafts();
  const usual = address(latest ? { draft: latest.id } : { example: examples[0].key });
  if (!["draft", "link", "example"].some((name) => route.has(name))) return usual;
  const opened = await openSource(route).catch((error) => notify(say("cannot_open", error.message)));
  if (!opened || leaving.aborted) return usual;
  document.title = `${say("playground")} · fuda`;
  return screen(opened.draft, opened.example, leaving);
}

// How the editor looks, in theme.css's colours.

import { EditorView } from "@codemirror/view";

/** CodeMirror's own underlines are pictures in `data:` addresses, which the page's policy forbids. */
const underline = (/** @type {string} */ color) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy ${color}`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const control = {
  minHeight: "28px",
  border: "1px solid var(--line)",
  borderRadius: "6px",
  background: "var(--surface)",
  color: "inherit",
  fontSize: "inherit",
};

export const theme = EditorView.theme({
  "&": { height: "100%", background: "var(--surface)", fontSize: "clamp(0.8125rem, 1.1vw, 1rem)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller, code, .cm-lsp-signature": {
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
  },
  ".cm-scroller": { lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--muted)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--raised) 45%, transparent)" },
  ".cm-searchMatch": { background: "color-mix(in srgb, var(--gold) 30%, transparent)" },
  ".cm-lintRange-error": underline("var(--danger)"),
  ".cm-lintRange-warning": underline("light-dark(#a86a00, #f2c14e)"),
  ".cm-lintRange-info, .cm-lintRange-hint": underline("var(--muted)"),
  ".cm-panels, .cm-tooltip": {
    borderColor: "var(--line)",
    background: "var(--raised)",
    color: "var(--text)",
  },
  ".cm-tooltip": { maxWidth: "min(36rem, 92vw)", borderRadius: "6px" },
  ".cm-tooltip.cm-completionInfo": { whiteSpace: "normal" },
  ".cm-tooltip pre": { whiteSpace: "pre-wrap" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-button, .cm-textfield": control,
  ".cm-panel [name=close], .cm-dialog-close": { color: "inherit" },
});

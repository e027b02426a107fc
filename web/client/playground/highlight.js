// The rule language for CodeMirror: colours, from the TextMate grammar that other editors use, and indentation.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/**
 * @typedef {object} Pattern As much of TextMate's as our grammar needs.
 * @property {string} [name]
 * @property {string} [match]
 * @property {Record<string, { name: string }>} [captures]
 */
/** @typedef {{ patterns: Pattern[] }} Grammar */
/** @typedef {{ from: number, to: number, scope: string }} Piece */

/** CodeMirror's tag for the start of a scope's name. The first that fits counts. */
const TAGS = Object.entries({
  comment: "comment",
  string: "string",
  constant: "literal",
  "keyword.operator.fuda": "operator",
  keyword: "keyword",
  storage: "keyword",
  variable: "keyword",
  "entity.name.type": "typeName",
  "entity.name.function": "variableName.function",
});

/** A text is one piece, whatever it holds, and ends with its line. */
const STRING = String.raw`"(?:\\.|[^"\\])*"?`;

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "light-dark(#14603f, #9fd9a8)" },
  { tag: tags.literal, color: "light-dark(#9a3c00, #f5b97a)" },
  { tag: tags.keyword, color: "light-dark(#7a2a9c, #d9b0f7)" },
  { tag: tags.typeName, color: "light-dark(#0a5f6e, #7fd6e0)" },
  { tag: tags.function(tags.variableName), color: "light-dark(#0b4fbd, #8ec5ff)" },
]);

/** @param {Grammar} grammar */
export function fudaLanguage({ patterns }) {
  const rules = patterns.map(({ match = STRING, name = "", captures = { 0: { name } } }) => ({
    // JavaScript takes no escape before a quotation mark.
    expression: new RegExp(match.replace(/(?<!\\)\\"/g, '"'), "duy"),
    captures: Object.entries(captures),
  }));

  /**
   * @param {string} line
   * @param {number} at
   * @returns {Piece[]} Those of the first rule that matches there.
   */
  function piecesAt(line, at) {
    for (const { expression, captures } of rules) {
      expression.lastIndex = at;
      const indices = expression.exec(line)?.indices;
      if (!indices) continue;
      return captures.map(([group, { name }]) => {
        const [from, to] = indices[Number(group)] ?? [at, at];
        return { from, to, scope: name };
      });
    }
    return [];
  }

  const language = StreamLanguage.define({
    name: "fuda",
    startState: () => ({ depth: 0, pieces: /** @type {Piece[]} */ ([]) }),
    token(stream, state) {
      if (stream.sol() || state.pieces.length === 0) state.pieces = piecesAt(stream.string, stream.pos);
      const [piece, ...rest] = state.pieces;
      if (piece && piece.from <= stream.pos) {
        [stream.pos, state.pieces] = [Math.max(piece.to, stream.pos + 1), rest];
        return TAGS.find(([start]) => piece.scope.startsWith(start))?.[1] ?? null;
      }
      if (!piece && stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return null;
      const character = stream.next() ?? " ";
      state.depth += Number("{[(".includes(character)) - Number("}])".includes(character));
      return null;
    },
    indent: ({ depth }, after, { unit }) => Math.max(depth - Number(/^[}\])]/.test(after)), 0) * unit,
    languageData: {
      commentTokens: { line: "#" },
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
      indentOnInput: /^\s*[}\])]$/,
    },
  });
  return [language, syntaxHighlighting(colors)];
}

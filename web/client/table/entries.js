// Draws the entries of the dictionary: the table's in its centre, and each seat's on its plate.

import { arrange, html } from "./dom.js";

/** @import { Fact } from "../types.js" */
/** @import { Game } from "./game.js" */

/**
 * Whether an entry is a token that lies before the seat that it names, such as a dealer's button.
 * @param {Game} game
 * @param {Fact} entry
 */
const isToken = (game, entry) =>
  entry.seat == null &&
  game.entryStyle(entry) === "badge" &&
  (entry.kind === "seat" || entry.kind === "seats");

/**
 * The entries to draw for a seat, or with null for the table.
 * @param {Game} game
 * @param {Fact[]} facts
 * @param {number | null} seat
 */
export function entriesOf(game, facts, seat) {
  return game.shownEntries(facts).filter((it) => {
    if (isToken(game, it)) return "value" in it && [it.value].flat().some((named) => named === seat);
    // No chips need no picture, and nor does an enum's first value if the game words it as a dash.
    const isBlank = game.entryStyle(it) === "chips" ? it.text === "0" : /^[-–—]?$/.test(it.text);
    return (it.seat ?? null) === seat && !isBlank;
  });
}

/**
 * @param {Game} game
 * @param {Fact} entry
 */
function drawEntry(game, entry) {
  const isNameOnly = entry.kind === "bool" || isToken(game, entry);
  const style = isToken(game, entry) ? "token" : (game.entryStyle(entry) ?? (isNameOnly ? "badge" : "plain"));
  // A badge such as "Flop" speaks for itself, and a number does not.
  const isValueOnly =
    !isNameOnly && (style === "badge" ? entry.kind !== "int" : style === "chips" && entry.seat != null);
  return html(
    "li",
    { class: "entry", "data-style": style },
    html("span", { class: isValueOnly ? "unseen" : "name" }, game.entryName(entry)),
    " ",
    !isNameOnly && html("b", {}, entry.text),
  );
}

export class Entries {
  element = html("ul", { class: "entries" });
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();

  /**
   * An entry that has changed is drawn anew, which the stylesheet makes it flash for.
   * @param {Game} game
   * @param {Fact[]} entries
   */
  draw(game, entries) {
    const drawn = entries.map((it) => {
      const look = `${it.key} ${it.text}`;
      return /** @type {const} */ ([look, this.#drawn.get(look) ?? drawEntry(game, it)]);
    });
    this.#drawn = new Map(drawn);
    arrange(this.element, [...this.#drawn.values()]);
  }
}

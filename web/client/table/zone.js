// One place on the table.
//
// A zone is *open* when each of its cards is a button, and *closed* when it is a stack or a bunch of backs:
// then it is one button, which opens it in a panel.

import { describeFace, drawCard, entryTexts } from "./card.js";
import { arrange, html, set, write } from "./dom.js";
import { placeKey } from "./scene.js";

/** @import { Card, Contents } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Selection } from "./selection.js" */

const STYLES = { deck: "stack", pile: "stack", hand: "fan", row: "row", grid: "grid" };
/** The most backs that are drawn one by one, outside a grid. */
const MOST_BACKS = 7;
/** The narrowest strip of a card that a finger can still pick, in pixels. */
const LEAST_STRIP = 29;
/** How much of a framed card must show for its name to be read. */
const LEAST_OF_FRAME = 0.72;

/**
 * Shows on a card's button what the selection makes of it, and names it for a screen reader.
 * @param {HTMLElement} element
 * @param {Game} game
 * @param {Card} card
 * @param {Selection | null} selection
 */
export function markCard(element, game, card, selection) {
  const { handle } = card;
  const isOffered = selection?.offered.has(handle) ?? false;
  const position = selection?.chosen.indexOf(handle) ?? -1;
  const isHinted = selection?.hinted.includes(handle);
  const order = selection?.prompt.kind === "order" && position >= 0 && String(position + 1);
  set(element, {
    "data-handle": handle,
    "data-offer": isOffered && (selection?.fitting.has(handle) ? "fits" : "other"),
    "data-hinted": isHinted,
    "data-order": order,
    "aria-pressed": isOffered && String(position >= 0),
    "aria-description": describeFace(game, card.face) || null,
    "aria-label": game.list([
      game.spoken(card.face),
      element.hasAttribute("data-set") && game.say("terminal.face_down"),
      ...entryTexts(game, card),
      order,
      isOffered && game.say("table.on_offer"),
      isHinted && game.say("table.hinted"),
    ]),
  });
}

export class Zone {
  /** The drawn cards by handle, each with what its drawing depends on. @type {Map<number, { element: HTMLElement, look: string }>} */
  #drawn = new Map();
  #cards = html("span", { class: "cards" });
  #count = html("span", { class: "count", "aria-hidden": "true" });
  #opener = html("button", { type: "button", class: "opener" });
  #isFramed = false;
  isOpen = false;

  /**
   * @param {Game} game
   * @param {Contents} contents
   */
  constructor(game, contents) {
    const info = game.zones.get(contents.zone);
    this.game = game;
    this.hints = game.zoneHints(contents.zone);
    this.isHand = info?.layout === "hand";
    this.style = this.hints.style ?? STYLES[info?.layout ?? "row"];
    this.caption = html("span", { class: "caption", "aria-hidden": "true" }, info?.name);
    this.slots = html("span", { class: "slots" });
    for (let slot = 0; slot < Math.min(this.hints.slots ?? 0, 64); slot++) this.slots.append(html("span"));
    this.element = html("div", {
      class: "zone",
      role: "group",
      "data-style": this.style,
      "data-hand": this.isHand,
      "data-small": this.hints.small,
      "data-passing": this.hints.hide_empty,
    });
    set(this.#opener, { "data-place": placeKey(contents) });
  }

  /** @param {number} handle */
  cardElement(handle) {
    return this.#drawn.get(handle)?.element;
  }

  cardElements() {
    return [...this.#drawn.values()].map((it) => it.element);
  }

  /** Where a card that is not drawn comes from, or goes to. */
  anchor() {
    return this.#cards.lastElementChild ?? this.element;
  }

  /**
   * @param {Contents} contents
   * @param {Selection | null} selection
   * @param {(card: Card) => number | undefined} bearing Where a card's player sits, in turns from the viewer.
   */
  draw(contents, selection, bearing) {
    const { game, style } = this;
    const { cards } = contents;
    const hasOffer = cards.some((it) => selection?.offered.has(it.handle));
    const isBunch =
      style !== "grid" &&
      !hasOffer &&
      cards.every((it) => it.face == null) &&
      (this.isHand || cards.length > MOST_BACKS);
    const isOpen = style !== "stack" && !isBunch;
    if (isOpen !== this.isOpen) this.#drawn.clear();
    this.isOpen = isOpen;
    const shown = isOpen ? cards : cards.slice(style === "stack" ? -2 : -MOST_BACKS);
    this.#isFramed = shown.some((it) => it.face != null && !game.face(it.face)?.suit);
    this.#drawn = new Map(shown.map((card) => [card.handle, this.#drawCard(card)]));

    const elements = [...this.#drawn.values()].map((it) => it.element);
    const bearings = style === "trick" ? shown.map(bearing) : [];
    const isRound =
      bearings.length > 0 && !bearings.includes(undefined) && new Set(bearings).size === shown.length;
    shown.forEach((card, at) => {
      if (isOpen) markCard(elements[at], game, card, selection);
      if (isRound) elements[at].style.setProperty("--bearing", `${bearings[at]}turn`);
      if (style === "fan") elements[at].style.setProperty("--lean", String((2 * at + 1) / shown.length - 1));
    });
    arrange(this.#cards, elements);
    if (isOpen) this.#keepOneTabStop(elements);

    const label = cards.length
      ? game.say("terminal.place_cards", contents.name, cards.length)
      : game.say("terminal.place_empty", contents.name);
    const top = style === "stack" ? cards.at(-1) : undefined;
    set(this.#opener, {
      "aria-label": game.list([
        label,
        top?.face != null && game.spoken(top.face),
        hasOffer && game.say("table.on_offer"),
      ]),
      "data-face": top?.face,
    });
    set(this.element, {
      "aria-label": label,
      "data-open": isOpen,
      "data-empty": !cards.length,
      "data-absent": !cards.length && this.hints.hide_empty,
      "data-slots": this.slots.childElementCount > 0,
      "data-round": isRound,
      "data-has-offer": hasOffer,
    });
    this.element.style.setProperty(
      "--count",
      String(Math.max(shown.length, this.slots.childElementCount, 1)),
    );
    write(this.#count, String(cards.length));
    const isClosed = !isOpen && cards.length > 0;
    const isCounted = isClosed && (style === "stack" || cards.length > 2);
    arrange(this.element, [
      this.slots,
      this.#cards,
      this.caption,
      isCounted && this.#count,
      isClosed && this.#opener,
    ]);
  }

  /** @param {Card} card */
  #drawCard(card) {
    // A face that only its owner sees, such as a trap's, must not pass for one that all can see.
    const isSet = card.face != null && !card.face_up && !this.isHand;
    const look = JSON.stringify([card.face, isSet, card.facts?.map((it) => [it.key, it.text])]);
    const before = this.#drawn.get(card.handle);
    if (before?.look === look) return before;
    const element =
      before?.element ?? (this.isOpen ? html("button", { type: "button", tabindex: -1 }) : html("span"));
    set(element, { class: "card", "data-set": isSet }).replaceChildren(drawCard(this.game, card));
    return { element, look };
  }

  /**
   * Tab stops once in a zone, at a card on offer if it has one. The arrow keys reach the rest.
   * @param {HTMLElement[]} elements
   */
  #keepOneTabStop(elements) {
    const stop =
      elements.find((it) => it.matches(":focus")) ?? elements.find((it) => it.dataset.offer) ?? elements[0];
    for (const element of elements) set(element, { tabindex: element === stop ? 0 : -1 });
  }

  /**
   * How many columns its cards need in the room that it has now. It only reads the layout.
   * @param {number} shape The felt's width over its height.
   */
  measure(shape) {
    const count = Math.max(this.#drawn.size, this.slots.childElementCount, 1);
    if (this.style === "column" || this.style === "stack") return 1;
    if (this.hints.columns) return Math.min(count, this.hints.columns);
    if (this.style === "grid") return Math.min(count, Math.ceil(Math.sqrt(count * shape * 1.45)));
    const card = this.#cards.firstElementChild;
    if (!this.isOpen || !(card instanceof HTMLElement) || this.slots.childElementCount) return count;
    const width = card.offsetWidth;
    const strip = Math.min(width, Math.max(LEAST_STRIP, width * (this.#isFramed ? LEAST_OF_FRAME : 0.45)));
    const most = Math.max(1, Math.floor((this.element.clientWidth - width + 1) / strip) + 1);
    return Math.ceil(count / Math.ceil(count / most));
  }

  /** @param {number} columns */
  wrap(columns) {
    this.element.style.setProperty("--columns", String(columns));
    // `repeat()` takes no 0, so one column is a case of its own.
    set(this.element, { "data-narrow": columns === 1, "data-wrapped": columns < this.#drawn.size });
  }
}

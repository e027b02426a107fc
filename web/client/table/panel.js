// A panel over the felt, and what it can hold. The bar stays in use under it, and the selection is kept.

import { choiceButton } from "./bar.js";
import { cardText, drawCard, hasText } from "./card.js";
import { all, button, html, set } from "./dom.js";
import { markCard } from "./zone.js";

/** @import { Contents, Outcome } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Offer, Selection } from "./selection.js" */

/** How many choices are listed at a time. */
const PAGE = 120;

export class Panel {
  #title = html("h2", { id: "panel-title" });
  #body = html("div", {
    class: "panel-body",
    tabindex: 0,
    role: "group",
    "aria-labelledby": "panel-title",
  });
  /** What had the focus before. @type {Element | null} */
  #opener = null;
  /** What it shows, or null while it is closed. @type {string | null} */
  subject = null;

  /**
   * @param {Game} game
   * @param {HTMLElement} covered
   */
  constructor(game, covered) {
    this.covered = covered;
    this.closer = button({ class: "close", "aria-label": game.say("table.close") }, () => this.close(), "✕");
    const sheet = html(
      "div",
      { class: "sheet", role: "dialog", "aria-labelledby": "panel-title" },
      html("div", { class: "panel-head" }, this.#title, this.closer),
      this.#body,
    );
    this.element = html("div", { class: "panel", hidden: true }, sheet);
    this.element.addEventListener("click", (event) => event.target === this.element && this.close());
  }

  /**
   * @param {string} subject
   * @param {string} title
   * @param {Node[]} contents
   */
  open(subject, title, contents) {
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    if (this.subject === null) this.#opener = root.activeElement;
    this.subject = subject;
    this.#title.textContent = title;
    this.#body.replaceChildren(...contents);
    set(this.element, { hidden: false, "data-subject": subject });
    this.covered.inert = true;
    this.#body.scrollTop = 0;
    // A game may end while someone types elsewhere on the page.
    const { activeElement: active, body } = document;
    if (active === body || root.activeElement || root.host.contains(active)) this.#body.focus();
  }

  close() {
    if (this.subject === null) return;
    const hadFocus = this.element.matches(":focus-within");
    this.subject = null;
    this.element.hidden = true;
    this.covered.inert = false;
    this.#body.replaceChildren();
    if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /**
   * Shows a changed selection on the cards of the place that it lists.
   * @param {Game} game
   * @param {Contents} contents
   * @param {Selection | null} selection
   */
  mark(game, contents, selection) {
    const cards = new Map(contents.cards.map((it) => [String(it.handle), it]));
    for (const element of all(this.#body, "[data-handle]")) {
      const card = cards.get(element.dataset.handle ?? "");
      if (card) markCard(element, game, card, selection);
      else element.remove();
    }
  }
}

/**
 * The cards of a place, from the top down. Backs are only counted, unless they are on offer.
 * @param {Game} game
 * @param {Contents} contents
 * @param {Selection | null} selection
 */
export function placeDetails(game, contents, selection) {
  const cards = contents.cards.filter((it) => it.face != null || selection?.offered.has(it.handle)).reverse();
  const isWordy = cards.some((it) => hasText(game, it));
  const buttons = cards.map((card) => {
    const art = html("span", { class: "card" }, drawCard(game, card));
    const element = html("button", { type: "button", class: "listed" }, art, isWordy && cardText(game, card));
    markCard(element, game, card, selection);
    return element;
  });
  const backs = contents.cards.length - cards.length;
  const known = (contents.somewhere ?? []).map((it) => game.face(it)?.name);
  return [
    html("div", { class: "listing", "data-wordy": isWordy }, ...buttons),
    ...(backs ? [html("p", {}, game.say("terminal.place_hidden", contents.name, backs))] : []),
    ...(known.length ? [html("p", {}, `${game.say("terminal.somewhere_among")} ${game.list(known)}`)] : []),
  ];
}

/**
 * Every choice that goes with the picked cards, under a heading for each number of cards if those differ.
 * @param {Game} game
 * @param {Selection} selection
 * @param {(offer: Offer) => void} arm
 */
export function choiceDetails(game, { matches, prompt }, arm) {
  const list = html("div", { class: "listing" });
  let listed = 0;
  const more = button({ class: "more" }, () => extend()?.focus(), game.say("table.more_choices"));
  const extend = () => {
    const buttons = matches.slice(listed, listed + PAGE).map((offer, at) => {
      const count = offer.cards.length;
      if (prompt.kind === "combination" && count && count !== matches[listed + at - 1]?.cards.length) {
        list.append(html("h3", {}, game.say("news.cards", count)));
      }
      const element = list.appendChild(choiceButton(game, offer, () => arm(offer)));
      // A search of a deck offers faces that are nowhere on the table to be read.
      const face = offer.choice.values?.find((it) => it.kind === "face")?.value;
      const help = offer.choice.help || game.face(face)?.help;
      if (help) element.append(html("small", {}, help));
      return element;
    });
    listed += PAGE;
    more.hidden = listed >= matches.length;
    return buttons.at(0);
  };
  extend();
  return [list, more];
}

/** @param {Game} game */
export function rulesDetails(game) {
  const { catalog } = game;
  /** @param {string | null} module */
  const optionsOf = (module) => {
    const options = catalog.options.filter(
      ({ key }) => (key.includes(".") ? key.split(".")[0] : null) === module,
    );
    const rows = options.map((it) =>
      html(
        "div",
        {},
        html("dt", {}, it.name, it.help && html("small", {}, it.help)),
        html("dd", {}, it.value.text),
      ),
    );
    return rows.length ? [html("dl", {}, ...rows)] : [];
  };
  const section = (/** @type {string} */ title, /** @type {Node[]} */ nodes) =>
    nodes.length ? [html("h3", {}, title), ...nodes] : [];
  const paragraphs = (text = "") =>
    text
      .split("\n")
      .filter(Boolean)
      .map((it) => html("p", {}, it));
  return [
    ...paragraphs(catalog.game.help),
    ...section(
      game.say("table.modules"),
      catalog.modules.flatMap((it) => [
        html("h4", {}, it.name),
        ...paragraphs(it.help),
        ...optionsOf(it.key),
      ]),
    ),
    ...section(game.say("table.options"), optionsOf(null)),
    ...section(game.say("table.controls"), [
      ...paragraphs(game.say("table.touch_help")),
      ...paragraphs(game.say("table.keys_help")),
    ]),
  ];
}

/**
 * The winners and then the other seats, each with its score.
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {string} lastWords
 */
export function resultDetails(game, { winners, scores }, lastWords) {
  const seats = [...scores.keys()].sort(
    (one, other) =>
      Number(winners.includes(other)) - Number(winners.includes(one)) || scores[other] - scores[one],
  );
  const rows = seats.map((seat) => {
    const hasWon = winners.includes(seat);
    const name = html(
      "dt",
      {},
      html("bdi", {}, game.name(seat)),
      hasWon && html("span", { class: "laurel" }, game.say("table.winner")),
    );
    return html("div", { "data-won": hasWon }, name, html("dd", {}, String(scores[seat])));
  });
  return [
    ...(lastWords ? [html("p", {}, lastWords)] : []),
    html("dl", { class: "standings" }, ...rows),
    html("slot", { name: "result" }),
  ];
}

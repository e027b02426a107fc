// The bar under the table: the question, the choices and the button that confirms. It keeps one height, so
// that the table above it stays still.

import { Amount } from "./amount.js";
import { richText, tinted } from "./card.js";
import { arrange, button, html, set, write } from "./dom.js";
import { markCard } from "./zone.js";

/** @import { Card, Prompt } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Offer, Selection } from "./selection.js" */
/**
 * @typedef {object} Actions What the player can do to a selection.
 * @property {(offer: Offer) => void} take
 * @property {(number: number) => void} count
 * @property {() => void} decline
 * @property {() => void} clear
 * @property {() => void} confirm
 * @property {() => void} list
 */

/** The most choices in the bar. The rest are in a panel, or come into it as cards are picked. */
const MOST_CHOICES = 24;
/** With more than this, some are out of sight on a phone. */
const FEW_CHOICES = 4;

/**
 * @param {Game} game
 * @param {Prompt} prompt
 */
function instruction(game, prompt) {
  if (prompt.kind === "order") return game.say("table.put_in_order");
  if (prompt.kind === "number") return game.say("table.amount", prompt.min, prompt.max);
  if (prompt.kind !== "cards") return game.say("table.your_turn");
  if (prompt.min < prompt.max) return game.say("refusal.wrong_count", prompt.min, prompt.max);
  return prompt.max === 1 ? game.say("refusal.one_card") : game.say("refusal.exact_count", prompt.max);
}

/**
 * @param {Game} game
 * @param {Offer} offer
 * @param {() => void} action
 */
export function choiceButton(game, { choice, cards }, action) {
  const attributes = {
    class: "choice",
    "data-choice": choice.index,
    "data-plain": !cards.length,
    title: choice.help || null,
  };
  return button(attributes, action, html("span", {}, ...richText(game, choice), choice.min != null && "…"));
}

export class Bar {
  #question = html("p", { class: "question", role: "status" });
  #clock = html("span", { class: "clock", role: "timer" });
  #strip = html("div", { class: "strip" });
  #buttons = html("div", { class: "buttons" });
  #choices = html("div", { class: "choices" });
  /** The buttons made for the open prompt, by what they stand for. @type {Map<unknown, HTMLElement>} */
  #made = new Map();
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Amount | null} */
  #amount = null;
  /** @type {unknown} */
  #said = null;
  #timer = 0;
  element = html(
    "div",
    { class: "bar" },
    html("div", { class: "asking" }, this.#question, this.#clock),
    this.#choices,
    this.#buttons,
  );

  /**
   * @param {Game} game
   * @param {Actions} actions
   */
  constructor(game, actions) {
    this.game = game;
    this.actions = actions;
    this.confirm = button({ class: "confirm" }, actions.confirm);
    this.clear = button({ class: "clear", "aria-label": game.say("table.clear") }, actions.clear, "✕");
    this.all = button({ class: "all" }, actions.list);
    this.none = button({ class: "choice", "data-plain": true }, actions.decline, game.say("table.no_cards"));
    set(this.#strip, { role: "group", "aria-label": game.say("table.choices") });
    // A mouse has no way to swipe.
    this.#strip.addEventListener("wheel", (event) => (this.#strip.scrollLeft += event.deltaY), {
      passive: true,
    });
  }

  /**
   * Counts down to a time on `performance.now()`'s clock, or with null stops.
   * @param {number | null} deadline
   */
  countDown(deadline) {
    clearTimeout(this.#timer);
    const left = deadline === null ? 0 : Math.ceil((deadline - performance.now()) / 1000);
    write(this.#clock, left > 0 ? this.game.say("table.seconds", left) : "");
    if (left > 0) this.#timer = window.setTimeout(() => this.countDown(deadline), 250);
  }

  /**
   * The bar while there is nothing to answer.
   * @param {string} words
   * @param {HTMLElement | null} action
   */
  rest(words, action) {
    this.#selection = this.#amount = null;
    this.#say(words, () => [words]);
    // That others are thinking is not worth a screen reader's breath each time.
    set(this.#question, { "aria-live": "off" });
    set(this.element, { "data-asking": false, "data-notice": false, "data-amount": false });
    arrange(this.#choices, []);
    arrange(this.#buttons, [action]);
  }

  /**
   * @param {Selection} selection
   * @param {string} notice A hint or a refusal, which stands in the question's place.
   * @param {Card[]} buried The cards on offer that cannot be chosen where they lie.
   */
  ask(selection, notice, buried) {
    const { game } = this;
    const { prompt, range, matches, answer } = selection;
    if (selection !== this.#selection) this.#made.clear();
    this.#selection = selection;
    set(this.#question, { "aria-live": "polite" });
    this.#say(notice || selection, () => (notice ? [notice] : this.#wording(prompt)));
    set(this.element, {
      "data-asking": true,
      "data-notice": notice !== "",
      "data-amount": range !== null,
    });

    if (!range) this.#amount = null;
    else if (this.#amount?.range.min !== range.min || this.#amount.range.max !== range.max) {
      this.#amount = new Amount(game, range, this.actions.count);
    }
    this.#amount?.show(selection.number ?? this.#amount.range.min);
    const choices = range ? [] : this.#choiceButtons(selection, buried);
    if (choices[0] !== this.#strip.firstElementChild) this.#strip.scrollLeft = 0;
    arrange(this.#strip, choices);
    write(this.all, game.say("table.all_choices", matches.length));
    const shown = this.#amount
      ? [this.#amount.presets, this.#amount.element]
      : [choices.length > 0 && this.#strip, matches.length > FEW_CHOICES && this.all];
    arrange(this.#choices, shown);
    this.#reveal(this.#made.get(selection.offer ?? selection.picked.at(-1)));

    write(this.confirm, this.#confirmation(selection));
    set(this.confirm, { "aria-disabled": String(!answer) });
    arrange(this.#buttons, [!selection.isEmpty && this.clear, this.confirm]);
  }

  /**
   * Scrolls the strip, and nothing else, until a choice is in sight.
   * @param {HTMLElement | undefined} choice
   */
  #reveal(choice) {
    if (!choice?.isConnected) return;
    const [own, strip] = [choice.getBoundingClientRect(), this.#strip.getBoundingClientRect()];
    this.#strip.scrollLeft += Math.min(own.left - strip.left, Math.max(0, own.right - strip.right));
  }

  /**
   * @param {unknown} subject
   * @param {() => (Node | string)[]} words
   */
  #say(subject, words) {
    if (subject !== this.#said) this.#question.replaceChildren(...words());
    this.#said = subject;
  }

  /** @param {Prompt} prompt */
  #wording(prompt) {
    const how = instruction(this.game, prompt);
    if (!prompt.question) return [how];
    const needsHow =
      prompt.kind === "order" || (prompt.kind === "cards" && prompt.max > 1 && prompt.min < prompt.max);
    return [...richText(this.game, prompt.question), ...(needsHow ? [" ", html("small", {}, how)] : [])];
  }

  /** @param {Selection} selection */
  #confirmation({ prompt, offer, range, number, picked }) {
    const confirm = this.game.say("table.confirm");
    if (range) return `${offer?.choice.text ?? confirm} ${number ?? (offer ? range.min : "")}`.trim();
    return prompt.kind === "cards" && prompt.max > 1 ? `${confirm} ${picked.length}/${prompt.max}` : confirm;
  }

  /**
   * @param {Selection} selection
   * @param {Card[]} buried
   */
  #choiceButtons(selection, buried) {
    const { game, actions } = this;
    const { prompt, offer } = selection;
    const offers = selection.matches.slice(0, MOST_CHOICES);
    if (offer && !offers.includes(offer)) offers.unshift(offer);
    const choices = offers.map((it) => {
      const element = this.#keep(it, () => choiceButton(game, it, () => actions.take(it)));
      return set(element, { "aria-pressed": String(it === offer) });
    });
    const cards = buried.map((card) => {
      const name = game.face(card.face)?.name ?? game.spoken(card.face);
      const element = this.#keep(card.handle, () =>
        tinted(
          html("button", { type: "button", class: "choice buried" }, html("span", {}, name)),
          game,
          card.face ?? "",
        ),
      );
      markCard(element, game, card, selection);
      return element;
    });
    const mayDecline =
      prompt.kind === "cards" ? prompt.min === 0 : prompt.kind === "order" && !prompt.cards.length;
    return [
      ...(mayDecline ? [set(this.none, { "aria-pressed": String(selection.declined) })] : []),
      ...cards,
      ...choices,
    ];
  }

  /**
   * @param {unknown} key
   * @param {() => HTMLElement} make
   */
  #keep(key, make) {
    const element = this.#made.get(key) ?? make();
    this.#made.set(key, element);
    return element;
  }
}

// An answer as it is put together. It draws nothing.
//
// Every answer takes two steps, so that a slip commits nothing. The player first *picks* cards or *arms* a
// choice, and then confirms. Picked cards narrow the choices to those that name them all.

/** @import { Answer, Choice, Prompt, Value, View } from "../types.js" */
/** @typedef {{ choice: Choice, cards: number[] }} Offer A choice, and the handles that it names. */

/**
 * @param {Value} value
 * @returns {number[]}
 */
function handlesIn(value) {
  switch (value.kind) {
    case "card":
      return [value.value.handle];
    case "cards":
      return value.value.map((card) => card.handle);
    case "list":
      return value.value.flatMap(handlesIn);
    case "record":
      return value.value.flatMap((field) => handlesIn(field.value));
    case "text":
      return (value.value.values ?? []).flatMap(handlesIn);
    default:
      return [];
  }
}

/** @param {Prompt} prompt */
function offersOf(prompt) {
  if (!("choices" in prompt)) return [];
  const listed = prompt.order?.length ? prompt.order.map((at) => prompt.choices[at]) : prompt.choices;
  const offers = listed.map((choice) => {
    const values = choice.values ?? [];
    const named = prompt.kind === "combination" ? values.slice(0, 1) : values;
    return { choice, cards: [...new Set(named.flatMap(handlesIn))] };
  });
  // What cannot be answered on the cards comes first, where it is always in sight.
  return offers.sort((one, other) => Math.sign(one.cards.length) - Math.sign(other.cards.length));
}

/**
 * Gives cards that can stand for each other the same kind. With two decks, a game offers a pair of fives
 * once, and the player must be able to make it of whichever fives they like.
 * @param {Prompt} prompt
 * @param {View} view
 * @returns {Map<number, string>}
 */
function kindsOf(prompt, view) {
  if (prompt.kind !== "combination") return new Map();
  const cards = view.places.flatMap((place, at) => place.cards.map((card) => ({ card, at })));
  const seen = cards.filter(({ card }) => card.face != null);
  return new Map(
    seen.map(({ card, at }) => [card.handle, JSON.stringify([at, card.face, card.face_up, card.entries])]),
  );
}

export class Selection {
  /** In the order of their picking. @type {number[]} */
  picked = [];
  /** @type {Offer | null} */
  armed = null;
  /** Null until the player has set it. @type {number | null} */
  number = null;
  /** Whether the player has said that they pick no card. */
  declined = false;
  /** The cards of the latest hint. @type {number[]} */
  hinted = [];

  #kinds;

  /**
   * @param {Prompt} prompt
   * @param {View} view
   */
  constructor(prompt, view) {
    this.prompt = prompt;
    this.#kinds = kindsOf(prompt, view);
    /** @type {Offer[]} */
    this.offers = offersOf(prompt);
    /** The offers that name all the picked cards, those that name no more first. */
    this.matches = this.offers;
    /** Every card that some answer has. */
    this.offered = this.#withTwins(
      "cards" in prompt ? prompt.cards.map((it) => it.handle) : this.offers.flatMap((it) => it.cards),
    );
    /** Those that go with the picked ones. */
    this.fitting = this.offered;
  }

  /** The cards to show as chosen. */
  get chosen() {
    return this.armed?.cards ?? this.picked;
  }

  get isEmpty() {
    return !this.picked.length && !this.armed && !this.declined && this.number === null;
  }

  /** The offer that confirming would take. */
  get offer() {
    const complete = this.matches.filter((it) => this.isComplete(it));
    const exact = complete.filter((offer) => offer.cards.every((it) => this.picked.includes(it)));
    const meant = exact.length ? exact : complete;
    return this.armed ?? (meant.length === 1 ? meant[0] : null);
  }

  /** The numbers to choose among now, if any. */
  get range() {
    const { min, max } = this.prompt.kind === "number" ? this.prompt : (this.offer?.choice ?? {});
    return min == null || max == null ? null : { min, max };
  }

  /**
   * What confirming would send, if there is enough.
   * @returns {Answer | null}
   */
  get answer() {
    const { prompt, picked, offer, number } = this;
    switch (prompt.kind) {
      case "cards": {
        const isEnough = picked.length ? picked.length >= prompt.min : this.declined;
        return isEnough ? { cards: picked } : null;
      }
      case "order":
        return picked.length || this.declined ? { cards: [...new Set([...picked, ...this.offered])] } : null;
      case "number":
        return number === null ? null : { number };
      default:
        return offer && { choice: offer.choice.index, number: number ?? offer.choice.min ?? 0 };
    }
  }

  /**
   * Whether the picked cards are just those of an offer.
   * @param {Offer} offer
   */
  isComplete(offer) {
    return (
      offer.cards.length > 0 && offer.cards.length === this.picked.length && this.#missing(offer) !== null
    );
  }

  /**
   * Whether a card is the whole answer to a prompt for one card, so that choosing it again confirms.
   * @param {number} handle
   */
  confirms(handle) {
    return this.prompt.kind === "cards" && this.prompt.max === 1 && this.picked[0] === handle;
  }

  /**
   * Picks a card that is on offer, or puts it back. One that does not go with the others replaces them.
   * @param {number} handle
   */
  toggle(handle) {
    const { prompt, chosen } = this;
    if (chosen.includes(handle)) return this.#pick(chosen.filter((it) => it !== handle));
    const kept = prompt.kind === "cards" && chosen.length >= prompt.max ? chosen.slice(1) : chosen;
    this.#pick([...kept, handle]);
    if (this.offers.length && !this.matches.length) this.#pick([handle]);
  }

  /** @param {Offer} offer */
  arm(offer) {
    this.armed = offer;
    this.number = null;
  }

  decline() {
    this.clear();
    this.declined = true;
  }

  clear() {
    this.#pick([]);
  }

  /**
   * Takes a hint's answer as the player's own, short of confirming it.
   * @param {Answer} answer
   */
  adopt(answer) {
    this.#pick("cards" in answer ? answer.cards : []);
    if ("cards" in answer) this.declined = !answer.cards.length;
    if ("choice" in answer) this.armed = this.offers.find((it) => it.choice.index === answer.choice) ?? null;
    if ("number" in answer && this.range) this.number = answer.number ?? null;
    this.hinted = this.chosen;
  }

  /** @param {number[]} picked */
  #pick(picked) {
    this.picked = picked;
    this.armed = this.number = null;
    this.declined = false;
    this.matches = this.offers;
    this.fitting = this.offered;
    if (!picked.length || !this.offers.length) return;
    this.matches = this.offers.filter((it) => this.#missing(it));
    this.matches.sort((one, other) => one.cards.length - other.cards.length);
    this.fitting = new Set([
      ...picked,
      ...this.#withTwins(this.matches.flatMap((it) => this.#missing(it) ?? [])),
    ]);
  }

  /** @param {number} handle */
  #kind(handle) {
    return this.#kinds.get(handle) ?? handle;
  }

  /** @param {number[]} handles */
  #withTwins(handles) {
    const kinds = new Set(handles.map((it) => this.#kind(it)));
    return new Set([...handles, ...[...this.#kinds.keys()].filter((it) => kinds.has(this.#kind(it)))]);
  }

  /**
   * The cards of an offer that have yet to be picked, or null if a picked one is no part of it.
   * @param {Offer} offer
   */
  #missing(offer) {
    const missing = [...offer.cards];
    for (const handle of this.picked) {
      const at = missing.findIndex((it) => this.#kind(it) === this.#kind(handle));
      if (at < 0) return null;
      missing.splice(at, 1);
    }
    return missing;
  }
}

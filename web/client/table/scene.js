// The table as it is being shown: the last view, brought forward by the events since.

/** @import { Card, Contents, Event, Place, View } from "../types.js" */

/** @param {Place} place */
export const placeKey = (place) => `${place.seat ?? ""}/${place.zone}`;

/**
 * What the seat calls an event's card before it, and after it.
 * @param {Event & { card: Card }} event
 */
export const handlesOf = (event) => event.lapse ?? { old: event.card.handle, new: event.card.handle };

export class Scene {
  /** Who played each card that has come from a seat, by handle. @type {Map<number, number>} */
  playedBy = new Map();

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    /** @type {View} */
    this.view = game.start.view;
    this.show(this.view);
  }

  /** @param {View} view */
  show(view) {
    // Events change these parts, and the message may be someone else's too.
    const places = view.places.map((it) => ({ ...it, cards: [...it.cards] }));
    this.view = { ...view, places, facts: [...view.facts], scores: [...view.scores] };
    for (const { zone, cards } of places)
      if (this.game.zoneHints(zone).style === "trick") this.#seatTrick(cards);
  }

  /**
   * A trick that was not seen being played, as after a reload, has gone round in turn to the seat that is asked.
   * @param {Card[]} cards
   */
  #seatTrick(cards) {
    const [{ waiting }, { seats }] = [this.view, this.game.start];
    const isUnseen = cards.every((it) => !this.playedBy.has(it.handle));
    if (!isUnseen || waiting.length !== 1 || cards.length >= seats) return;
    const leader = waiting[0] + seats - cards.length;
    cards.forEach((it, at) => this.playedBy.set(it.handle, (leader + at) % seats));
  }

  /** @param {Place} place */
  contents(place) {
    return this.view.places.find(
      (it) => it.zone === place.zone && (it.seat ?? null) === (place.seat ?? null),
    );
  }

  /**
   * @param {number} handle
   * @returns {{ card: Card, contents: Contents } | undefined}
   */
  find(handle) {
    for (const contents of this.view.places) {
      const card = contents.cards.find((it) => it.handle === handle);
      if (card) return { card, contents };
    }
    return undefined;
  }

  /** @param {Event} event */
  apply(event) {
    const view = this.view;
    view.waiting = [];
    view.chain = event.chain ?? view.chain;
    if ("card" in event) this.#follow(event);
    else if (event.kind === "entry") this.#enter(event);
    else if (event.kind === "score") view.scores[event.seat] = event.score;
    else if (event.kind === "resigned") view.resigned = [...(view.resigned ?? []), event.seat];
    for (const relisted of event.relisted ?? []) {
      const contents = this.contents(relisted);
      if (contents) contents.cards = [...relisted.cards];
    }
  }

  /** @param {Extract<Event, { card: Card }>} event */
  #follow(event) {
    const handles = handlesOf(event);
    const from = this.contents(event.kind === "moved" ? event.from : event.place);
    if (from) from.cards = from.cards.filter((it) => it.handle !== handles.old);
    const cards = this.contents(event.place)?.cards;
    if (event.kind !== "destroyed") {
      cards?.splice(event.position ?? cards.length, 0, { ...event.card, handle: handles.new });
    }
    if (event.kind !== "moved") return;
    if (event.from.seat == null) this.playedBy.delete(handles.new);
    else this.playedBy.set(handles.new, event.from.seat);
  }

  /** @param {Extract<Event, { kind: "entry" }>} event */
  #enter({ entry, handle }) {
    if (handle == null) {
      const facts = this.view.facts;
      const at = facts.findIndex((it) => it.key === entry.key && it.seat === entry.seat);
      facts[at < 0 ? facts.length : at] = entry;
      return;
    }
    const found = this.find(handle);
    if (!found) return;
    const { card, contents } = found;
    const facts = [...(card.facts ?? []).filter((it) => it.key !== entry.key), entry];
    contents.cards[contents.cards.indexOf(card)] = { ...card, facts };
  }
}

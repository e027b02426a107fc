// What stays the same through a game: its words, its seats, and the hints on how to draw it.

import { speaker } from "./phrases.js";

/** @import { Fact, Hints, Message, ZoneHints } from "../types.js" */
/** @typedef {Extract<Message, { type: "start" }>} Start */

const COURT = new Map([
  [1, "ace"],
  [11, "jack"],
  [12, "queen"],
  [13, "king"],
]);

/**
 * A game chooses its own keys, and "constructor" is as good as any.
 * @template T
 * @param {Record<string, T> | null | undefined} record
 * @param {string} key
 */
const own = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

/**
 * @template {{ key: string }} T
 * @param {T[]} labels
 */
const byKey = (labels) => new Map(labels.map((it) => [it.key, it]));

/**
 * The colour, if it is one. Any other CSS value might load something.
 * @param {string | null | undefined} text
 */
export const color = (text) => (text && /^#[0-9a-f]{6}$/i.test(text) ? text : "");

export class Game {
  /**
   * @param {Start} start
   * @param {Partial<Hints>} hints
   * @param {Record<string, string>} pictures
   */
  constructor(start, hints, pictures) {
    this.start = start;
    this.catalog = start.catalog;
    this.seat = start.seat ?? null;
    this.hints = hints;
    this.pictures = pictures;
    this.zones = byKey(this.catalog.zones);
    this.faces = byKey(this.catalog.faces);
    this.entries = byKey(this.catalog.entries);
    this.attributes = byKey(this.catalog.attributes);
    /** One of the engine's phrases, filled in. */
    this.say = speaker(this.catalog.phrases, this.catalog.phrase_language);
  }

  /** @param {(string | false | null | undefined)[]} items */
  list(items) {
    return items.filter(Boolean).join(this.say("value.comma"));
  }

  /** @param {number} seat */
  name(seat) {
    return this.start.names[seat] ?? "";
  }

  /** @param {string | null | undefined} key */
  face(key) {
    return key == null ? undefined : this.faces.get(key);
  }

  /**
   * A face's name as it should be read aloud, which "Q♠" is not.
   * @param {string | null | undefined} key
   */
  spoken(key) {
    const face = this.face(key);
    if (!face) return this.say("terminal.face_down_card");
    if (face.suit === "joker") return this.say("table.joker");
    if (!face.suit || !face.rank) return face.name;
    const court = COURT.get(face.rank);
    return this.say(
      "table.card",
      court ? this.say(`table.${court}`) : face.rank,
      this.say(`table.${face.suit}`),
    );
  }

  /** @param {string} key A face's, or `back`. */
  picture(key) {
    return own(this.pictures, key);
  }

  /**
   * @param {string} key
   * @returns {Partial<ZoneHints>}
   */
  zoneHints(key) {
    return own(this.hints.zones, key) ?? {};
  }

  /** @param {Fact} entry */
  entryStyle(entry) {
    return own(this.hints.entries, entry.key)?.style;
  }

  /** @param {Fact} entry */
  entryName(entry) {
    return this.entries.get(entry.key)?.name ?? entry.key;
  }

  /** @param {Fact[] | undefined} entries */
  shownEntries(entries = []) {
    return entries.filter((it) => it.shown && this.entryStyle(it) !== "hidden");
  }

  /** @param {Fact} attribute */
  attributeStyle(attribute) {
    return own(this.hints.attributes, attribute.key)?.style;
  }

  /** @param {string} key */
  shownAttributes(key) {
    const attributes = this.face(key)?.attributes ?? [];
    return attributes.filter((it) => it.shown && this.attributeStyle(it) !== "hidden");
  }

  /**
   * A face's own colour, or else the one that the hints give for one of its attributes.
   * @param {string} key
   */
  faceColor(key) {
    const face = this.face(key);
    const hinted = (face?.attributes ?? []).map((it) => {
      const value = it.kind === "enum" ? it.value.key : it.text;
      return own(own(this.hints.attributes, it.key)?.colors, value);
    });
    return color(face?.color ?? hinted.find(Boolean));
  }
}

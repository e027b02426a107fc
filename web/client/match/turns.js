// Who has the screen, when people share one.
//
// Each person has a stream, and the table shows one at a time. The others' messages wait, so that
// whoever takes the screen next sees what has happened since their last turn, and nothing of the
// turn before.

/** @import { Message, View } from "../types.js" */
/** @typedef {number | null} Seat */
/** @typedef {Extract<Message, { type: "start" }>} Start */

/**
 * What a view tells, without the handles and the order, which differ from seat to seat anyway.
 * @param {View} view
 */
function gist({ places, entries, seats }) {
  const cards = places.map((place) => place.cards.map((card) => [card.face, card.remembered]));
  return JSON.stringify([cards, entries, seats]);
}

class Stream {
  /** @type {Start | undefined} */
  start;
  /** @type {Message[]} Those that have not been shown. */
  waiting = [];
  /** @type {View | undefined} The last that has been shown. */
  shown;
  isAsked = false;
  said = 0;
  gist = "";

  /** @param {Message} message */
  add(message) {
    if (message.type === "start") this.start = message;
    if (message.type === "event" && message.event.kind === "said") this.said += 1;
    if ("view" in message) [this.isAsked, this.gist] = [message.type === "ask", gist(message.view)];
    this.waiting.push(message);
  }

  take() {
    const messages = this.waiting.splice(0);
    for (const message of messages) if ("view" in message) this.shown = message.view;
    return messages;
  }
}

export class Turns {
  /** @type {Map<Seat, Stream>} */
  #streams;
  /** Whether people know different things, and so must not see each other's turns. */
  hasSecrets = false;

  /** @param {number[]} people */
  constructor(people) {
    /** @type {Seat[]} The streams to watch. Several people start and end with a spectator's. */
    this.seats = people.length === 1 ? people : [null, ...people];
    /** Whose stream the table shows. */
    this.seat = this.seats[0];
    this.#streams = new Map(this.seats.map((seat) => [seat, new Stream()]));
  }

  /** @param {Seat} seat */
  #stream(seat) {
    return /** @type {Stream} */ (this.#streams.get(seat));
  }

  /** @param {{ seat: Seat, messages: Message[] }[]} streams */
  add(streams) {
    for (const { seat, messages } of streams) {
      messages.forEach((message) => this.#stream(seat).add(message));
    }
    const [first, ...others] = this.#streams.values();
    this.hasSecrets ||=
      Boolean(first.start?.catalog.secrets) ||
      others.filter((it) => it.isAsked).length > 1 ||
      others.some((it) => it.said !== first.said || it.gist !== first.gist);
  }

  /** The messages that the table has yet to be given. */
  take() {
    return this.#stream(this.seat).take();
  }

  /**
   * Who should have the screen now.
   * @param {boolean} isOver
   * @returns {Seat}
   */
  next(isOver) {
    if (isOver) return this.seats[0];
    const asked = this.seats.filter((seat) => this.#stream(seat).isAsked);
    return asked.length === 0 || asked.includes(this.seat) ? this.seat : asked[0];
  }

  /**
   * The first message of a seat's stream.
   * @param {Seat} seat
   */
  start(seat) {
    return /** @type {Start} */ (this.#stream(seat).start);
  }

  /**
   * Gives a seat the screen.
   * @param {Seat} seat
   * @returns {Message[]} What puts the table as that seat left it, and then all that it has missed.
   */
  pass(seat) {
    const view = this.#stream(seat).shown;
    this.seat = seat;
    return view ? [{ ...this.start(seat), view }, ...this.take()] : this.take();
  }
}

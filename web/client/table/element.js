// <fuda-table>: a table for any game, as one seat sees it.
//
// It knows no rules. The host gives it the messages of a seat's stream (docs/protocol.md) with `receive`, and
// passes on the `detail` of each `request` event to the session. Messages wait in a queue, from which events
// are played in beats (beats.js) on a screen (screen.js) that each `start` makes anew.
//
// The slot `controls` is for the host's buttons, and `result` is in the panel that ends a game.

import { GLIMPSE, beatLength, conceals, dwell, reveals } from "./beats.js";
import { html } from "./dom.js";
import { Game } from "./game.js";
import { Screen } from "./screen.js";

/** @import { Event, Hints, Message } from "../types.js" */

/** How many turns may wait to be shown at the usual pace. */
const MOST_BEHIND = 4;
/** How much of the player's time may go on showing the moves before their turn. */
const MOST_OF_CLOCK = 0.2;

export class FudaTable extends HTMLElement {
  /** How to draw the game, from its `table.toml`. The next `start` takes it up. @type {Partial<Hints> | null} */
  hints = null;
  /** The URL of each picture, by its face's key or `back`. Likewise. @type {Record<string, string> | null} */
  pictures = null;
  /** A factor on how long moves take. With 0 they take no time. */
  pace = 1;

  /** @type {string[]} */
  #notes = [];
  /** When each message with a time limit came, as it may wait its turn to be shown. @type {WeakMap<Message, number>} */
  #arrivals = new WeakMap();
  #box = html("div", { class: "box", hidden: true });
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Message[]} */
  #queue = [];
  /** Resolves once the queue is empty. @type {Promise<void> | null} */
  #playing = null;
  /** Ends the pause that is under way. */
  #wake = () => {};
  #isSkipping = false;
  /** Whether the player has asked to skip to their next turn, which may be several bots away. */
  #isHurried = false;
  /** When a card was last laid open. */
  #revealed = -Infinity;
  /** The past step that is shown, if one is. @type {number | null} */
  #step = null;
  /** Whether the player's last click or key was meant for the table, which may then move the focus. */
  #isInUse = false;
  #resizes = new ResizeObserver(() => this.#screen?.board.fit(true));

  constructor() {
    super();
    const link = html("link", { rel: "stylesheet", href: new URL("../table/all.css", import.meta.url).href });
    link.onload = link.onerror = () => (this.#box.hidden = false);
    this.attachShadow({ mode: "open" }).append(link, this.#box);
  }

  /** A few words for each seat's plate, such as that its player is away. */
  get notes() {
    return this.#notes;
  }

  set notes(notes) {
    this.#notes = notes;
    if (!this.#playing) this.#screen?.draw();
  }

  connectedCallback() {
    this.#resizes.observe(this.#box);
    for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, this.#notice, true);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    for (const type of ["keydown", "pointerdown"]) document.removeEventListener(type, this.#notice, true);
    this.skip();
  }

  /**
   * While moves are played nothing on the table may have the focus, so these are heard on the document.
   * @param {globalThis.Event} event
   */
  #notice = (event) => {
    const isKey = event instanceof KeyboardEvent;
    this.#isInUse = isKey || event.composedPath().includes(this);
    if (isKey && event.key === "Escape" && this.#playing) this.#hurry();
  };

  #hurry() {
    // A spectator's turn never comes.
    this.#isHurried = this.#screen?.game.seat != null;
    this.skip();
  }

  /**
   * Takes the next message of the seat's stream.
   * @param {Message} message
   */
  receive(message) {
    if ("view" in message && message.type !== "step") this.#step = null;
    if ("time_left" in message) this.#arrivals.set(message, performance.now());
    if (message.type === "start") this.#start(message);
    else if (message.type === "step") this.#queueStep(message);
    else this.#queue.push(message);
    this.#playing ??= this.#play();
  }

  /** Resolves when all that has been received has been shown. */
  async settled() {
    while (this.#playing) await this.#playing;
  }

  /** Shows at once all that has been received. */
  skip() {
    this.#isSkipping = this.#playing !== null;
    this.#screen?.motion.finish();
    this.#wake();
  }

  /**
   * The old screen goes at once, since the next player at a shared device must not see it.
   * @param {Extract<Message, { type: "start" }>} start
   */
  #start(start) {
    this.#queue = [];
    this.#isHurried = false;
    this.#screen?.bar.countDown(null);
    this.#screen = new Screen(new Game(start, this.hints ?? {}, this.pictures ?? {}), {
      request: (detail) => this.dispatchEvent(new CustomEvent("request", { detail, bubbles: true })),
      skip: () => this.#hurry(),
      isInUse: () => this.#isInUse,
      notes: () => this.#notes,
    });
    this.#box.replaceChildren(this.#screen.element);
    this.#screen.draw();
    this.#wake();
  }

  /**
   * The step after the one that is shown is played. Any other is jumped to, and its events only told.
   * @param {Extract<Message, { type: "step" }>} step
   */
  #queueStep(step) {
    const follows = this.#step === step.step - 1;
    this.#step = step.step;
    if (follows) {
      this.#screen?.motion.finish();
      for (const event of step.events) this.#queue.push({ type: "event", seat: step.seat, event });
    } else {
      this.#queue = [];
      this.skip();
      this.#screen?.scene.playedBy.clear();
      this.#screen?.log.clear();
      for (const event of step.events) this.#screen?.log.tell(event);
    }
    this.#queue.push(step);
  }

  get #isInstant() {
    const isUnseen = document.hidden || !this.isConnected;
    return !(this.pace > 0) || this.#isSkipping || this.#isHurried || isUnseen || this.#isLate;
  }

  /** Whether the player's clock has been running for too long while moves were being shown. */
  get #isLate() {
    const ask = this.#queue.findLast((it) => it.type === "ask");
    return ask?.time_left != null && this.#ageOf(ask) > ask.time_left * MOST_OF_CLOCK;
  }

  /** @param {Message} message */
  #ageOf(message) {
    return performance.now() - (this.#arrivals.get(message) ?? performance.now());
  }

  async #play() {
    // Messages that come together are queued before the first is played.
    await null;
    try {
      while (this.#screen && this.#queue.length) {
        const screen = this.#screen;
        const length = beatLength(this.#nextEvents());
        const messages = this.#queue.splice(0, length || 1);
        const beat = messages.flatMap((it) => (it.type === "event" ? [it.event] : []));
        if (["ask", "over", "step"].includes(messages[0].type)) this.#isHurried = false;
        if (!length) screen.receive(messages[0], this.#ageOf(messages[0]));
        else if (this.#isInstant) beat.forEach((it) => screen.apply(it));
        else await this.#playBeat(screen, beat);
      }
    } finally {
      this.#playing = null;
      this.#isSkipping = false;
      if (this.#screen) this.#screen.isBusy = false;
      this.#screen?.draw();
    }
  }

  *#nextEvents() {
    for (const message of this.#queue) {
      if (message.type !== "event") return;
      yield message.event;
    }
  }

  /**
   * @param {Screen} screen
   * @param {Event[]} beat
   */
  async #playBeat(screen, beat) {
    // Other people do not wait for this table, so it speeds up if it falls behind them.
    const pace = this.pace * Math.min(1, MOST_BEHIND / this.#queue.filter((it) => "view" in it).length);
    const { board, motion, scene } = screen;
    if (beat.some((it) => conceals(it, scene)))
      await this.#pause(screen, this.#revealed + GLIMPSE * pace - performance.now());
    for (const event of beat) screen.apply(event);
    if (this.#isInstant || screen !== this.#screen) return;
    screen.isBusy = true;
    // Reduced motion keeps the pauses, without which a game cannot be followed.
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) screen.draw();
    else motion.play(board, beat, pace, () => screen.draw());
    const shown = beat.flatMap((it) => (it.kind === "shown" && it.card.face != null ? [it.card] : []));
    if (shown.length) motion.spotlight(board, shown, GLIMPSE * pace);
    if (beat.some(reveals)) this.#revealed = performance.now();
    await this.#pause(screen, dwell(beat) * pace);
  }

  /**
   * Waits on a timer and never on an animation, so that none can hold up the game.
   * @param {Screen} screen
   * @param {number} milliseconds
   */
  async #pause(screen, milliseconds) {
    if (milliseconds <= 0) return;
    screen.isBusy = true;
    await new Promise((done) => {
      const timer = setTimeout(done, milliseconds);
      this.#wake = () => done(clearTimeout(timer));
    });
  }
}

if (!customElements.get("fuda-table")) customElements.define("fuda-table", FudaTable);

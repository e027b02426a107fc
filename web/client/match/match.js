// Plays a session on a table: it gives the fuel, carries the messages, and passes the device round.

import { html } from "../table/dom.js";
import { speaker } from "../table/phrases.js";
import { Turns } from "./turns.js";

/** @import { Session } from "../engine/index.js" */
/** @import { FudaTable } from "../table/element.js" */
/** @import { Message, Progress, Request } from "../types.js" */

export class Match {
  #session;
  #table;
  #turns;
  /** @type {{ seat: number | null, request: Request }[]} */
  #requests = [];
  #wake = () => {};
  #stop = new AbortController();

  /**
   * @param {Session} session
   * @param {FudaTable} table
   */
  constructor(session, table) {
    const { players } = session.info;
    this.people = players.flatMap((player, seat) => (player === "human" ? [seat] : []));
    this.#session = session;
    this.#table = table;
    this.#turns = new Turns(this.people);
  }

  /**
   * Asks something for whoever has the screen, such as `{ undo: true }`.
   * @param {Request} request
   */
  request(request) {
    this.#requests.push({ seat: this.#turns.seat ?? this.people[0] ?? null, request });
    this.#wake();
  }

  /** Ends `play`, and closes the session. */
  stop() {
    this.#stop.abort();
    this.#wake();
  }

  /**
   * Plays until it is stopped, since even a game that is over can be taken back.
   * @param {{ language?: string, onProgress?: (progress: Progress) => void | Promise<void> }} [options]
   *   `onProgress` is told of all that happens, and is waited for: the place to keep a save.
   */
  async play({ language = navigator.language, onProgress } = {}) {
    const { signal } = this.#stop;
    const relay = (/** @type {Event} */ event) => this.request(/** @type {CustomEvent} */ (event).detail);
    this.#table.addEventListener("request", relay, { signal });
    try {
      for (const seat of this.#turns.seats) await this.#session.watch(seat, language);
      while (!signal.aborted) {
        for (const { seat, request } of this.#requests.splice(0)) {
          await this.#session.request(seat, request);
        }
        const progress = await this.#session.run();
        if (signal.aborted) break;
        await Promise.all([onProgress?.(progress), this.#show(progress)]);
        if (!progress.busy) await this.#interruption();
      }
    } finally {
      this.#stop.abort();
      // An engine that has crashed has no session left to close.
      await this.#session.close().catch(() => {});
    }
  }

  /** @returns {Promise<void>} Resolves once there is a request, or the match is stopped. */
  #interruption() {
    const isDue = this.#requests.length > 0 || this.#stop.signal.aborted;
    return new Promise((resolve) => (isDue ? resolve() : (this.#wake = resolve)));
  }

  /** @param {Message[]} messages */
  #give(messages) {
    messages.forEach((message) => this.#table.receive(message));
  }

  /** @param {Progress} progress */
  async #show({ streams, over }) {
    if (streams.length === 0) return;
    // A bot may think while the last move is still being shown, but gets no further ahead.
    await Promise.race([this.#table.settled(), this.#interruption()]);
    this.#turns.add(streams);
    this.#give(this.#turns.take());
    const next = this.#turns.next(over);
    if (next === this.#turns.seat) return;
    await this.#table.settled();
    const isPrivate = this.#turns.hasSecrets && next !== null;
    if (isPrivate) await this.#handOver(next);
    this.#give(this.#turns.pass(next));
    // What is in the open, all have just seen.
    if (!isPrivate) this.#table.skip();
  }

  /**
   * Hides the table until the next person says that they have the device.
   * @param {number} seat
   */
  async #handOver(seat) {
    const { names, catalog } = this.#turns.start(seat);
    const say = speaker(catalog.phrases, catalog.phrase_language);
    const ready = html("button", { type: "button" }, say("device.ready", names[seat]));
    const title = html("h1", {}, say("device.pass_to", names[seat]));
    const cover = html("div", { class: "fuda-cover" }, title, ready);
    this.#table.style.display = "none";
    this.#table.after(cover);
    ready.focus();
    await new Promise((resolve) => {
      ready.addEventListener("click", resolve);
      this.#stop.signal.addEventListener("abort", resolve, { once: true });
    });
    cover.remove();
    this.#table.style.removeProperty("display");
  }
}

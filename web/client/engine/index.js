// The engine, with types. It needs no page, so it also runs in Node.

import { base64, caller } from "./calls.js";
import { moduleTransport } from "./module.js";
import { serverTransport, workerTransport } from "./transports.js";

/** @import { Transport } from "./module.js" */
/** @import { Call, Deck, DeckCall, Description, Opened, Progress, Request, Settings } from "../types.js" */

export { CrashError } from "./calls.js";

/**
 * A seed that nobody can guess.
 * @param {number} [bytes] Fewer than 32 make one that is short enough to pass on.
 */
export function randomSeed(bytes = 32) {
  const random = [...crypto.getRandomValues(new Uint8Array(bytes))];
  const digits = random.map((byte) => byte.toString(16).padStart(2, "0"));
  return digits.join("").padEnd(64, "0");
}

/** Starts sessions, and reads deck lists. A call that it refuses throws an `Error` that says why. */
export class Engine {
  /** @type {(module: "engine" | "decks", call: Call | DeckCall) => Promise<any>} */
  #call;

  /** @param {Transport} [transport] By default, WebAssembly on this thread. */
  constructor(transport = moduleTransport()) {
    this.#call = caller(transport);
  }

  /** WebAssembly in a Worker, which suits a page. */
  static inWorker() {
    return new Engine(workerTransport());
  }

  /**
   * The engine of `fuda play --web`.
   * @param {string | URL} link
   */
  static onServer(link) {
    return new Engine(serverTransport(link));
  }

  /** @param {Call} call */
  async #open(call) {
    return new Session(await this.#call("engine", call), (later) => this.#call("engine", later));
  }

  /**
   * What can be chosen for a game, and what these settings come to.
   * @param {Uint8Array} pack
   * @param {Settings} [settings]
   * @returns {Promise<Description>}
   */
  describe(pack, settings = {}, language = "en") {
    return this.#call("engine", { describe: { pack: base64(pack), settings, language } });
  }

  /**
   * Starts a game, with a random seed unless the settings have one.
   * @param {Uint8Array} pack
   * @param {{ settings?: Settings, players?: string[], names?: string[] }} [options]
   *   `players` has `human` or a bot's name for each seat.
   */
  start(pack, { settings = {}, players = [], names = [] } = {}) {
    const seeded = { ...settings, seed: settings.seed ?? randomSeed() };
    return this.#open({ start: { pack: base64(pack), settings: seeded, players, names } });
  }

  /**
   * Goes on from what `Session.save` gave, or from any record or save of fuda's.
   * @param {Uint8Array | string} save
   * @param {{ pack?: Uint8Array, follow?: boolean }} [options] `pack` is for a save that holds none.
   *   With `follow`, as many of its answers as are legal are played under that pack.
   */
  resume(save, { pack, follow = false } = {}) {
    return this.#open({ resume: { save: base64(save), pack: pack && base64(pack), follow } });
  }

  /**
   * A deck list as it is understood.
   * @param {string} text
   * @returns {Promise<Deck>}
   */
  readDeck(text) {
    return this.#call("decks", { read: { text } });
  }

  /**
   * The names of an opening hand.
   * @param {string} text
   * @param {number} hand
   * @returns {Promise<string[]>}
   */
  drawHand(text, hand, seed = randomSeed()) {
    return this.#call("decks", { draw: { text, hand, seed } });
  }

  /**
   * The chance of holding what is wanted, with each number of cards from none to `most`.
   * @param {string} text
   * @param {string} want
   * @param {number} most
   * @returns {Promise<number[]>}
   */
  odds(text, want, most) {
    return this.#call("decks", { odds: { text, want, most } });
  }

  /**
   * These settings with a seat's deck list.
   * @param {Uint8Array} pack
   * @param {Settings} settings
   * @param {number} seat
   * @param {string} text
   * @returns {Promise<Settings>}
   */
  bringDeck(pack, settings, seat, text) {
    return this.#call("decks", { bring: { text, pack: base64(pack), settings, seat } });
  }
}

/** A game among players. A seat of `null` is a spectator. */
export class Session {
  #call;
  /** The milliseconds that the last run took, by which a search keeps to a time budget. */
  #taken = 0;

  /**
   * @param {Opened} opened
   * @param {(call: Call) => Promise<any>} call
   */
  constructor(opened, call) {
    /** Which game it is, and who plays. */
    this.info = opened;
    this.#call = call;
  }

  /**
   * Opens a seat's stream of messages, which `run` then gives.
   * @param {number | null} seat
   * @returns {Promise<void>}
   */
  watch(seat, language = "en") {
    return this.#call({ watch: { session: this.info.session, seat, language } });
  }

  /**
   * Passes on an answer or another request. Any reply or refusal is in the seat's stream.
   * @param {number | null} seat
   * @param {Request} request
   * @returns {Promise<void>}
   */
  request(seat, request) {
    return this.#call({ request: { session: this.info.session, seat, request } });
  }

  /**
   * Plays on for a slice of time, and gives the new messages. Call it again while it is `busy`.
   * @param {number} [fuel] With 0 it only gives the messages.
   * @returns {Promise<Progress>}
   */
  async run(fuel = 4000) {
    const start = Date.now();
    const progress = await this.#call({ run: { session: this.info.session, fuel, taken: this.#taken } });
    this.#taken = Math.max(0, Date.now() - start);
    return progress;
  }

  /**
   * A record that resumes, undoes and replays, here or in any other host. It tells every secret.
   * @returns {Promise<string>}
   */
  save() {
    return this.#call({ save: { session: this.info.session } });
  }

  /** @returns {Promise<void>} */
  close() {
    return this.#call({ close: { session: this.info.session } });
  }
}

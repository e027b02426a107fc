// The calls of web/src/playground.rs, in Workers.
//
// The language server and the compiler share one. Tests and simulations run the author's rules, which
// may never end, so each such job has a Worker of its own that can be stopped.

import { caller } from "../engine/calls.js";
import { workerTransport } from "../engine/transports.js";

/** @import { Hints } from "../types.js" */
/** @import { Files } from "./files.js" */

/**
 * @typedef {object} Problem
 * @property {boolean} is_error
 * @property {string} message
 * @property {string | null} [help]
 * @property {string} [file]
 * @property {number} [line] From 1.
 * @property {number} [column] In characters, from 1.
 */

/** @typedef {{ problems: Problem[], pack?: string, hints?: Hints }} Compiled The pack is in Base64. */
/** @typedef {(call: object) => Promise<any>} Call */
/** @typedef {{ id?: number, method?: string }} Message One of the language server's protocol. */

/**
 * Calls in a new Worker, until the signal ends it.
 * @param {AbortSignal} signal
 * @returns {Call}
 */
export function inWorker(signal) {
  const call = caller(workerTransport(signal));
  return (it) => call("../playground.wasm", it);
}

/**
 * The replies to a message when there is no server.
 * @param {Message} message
 */
const nothingFor = ({ id, method }) =>
  id === undefined ? [] : [{ id, result: method === "initialize" ? { capabilities: {} } : null }];

/** The compiler, and a transport to the language server for `@codemirror/lsp-client`. */
export class Tools {
  /** Whether the Worker has crashed, so that the server must be initialized again. */
  isLost = false;
  #worker;
  /** @type {Set<(message: string) => void>} */
  #listeners = new Set();
  /** @type {Message[]} */
  #outbox = [];

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    this.#worker = inWorker(leaving);
  }

  /** @type {Call} */
  #call = (call) =>
    this.#worker(call).catch((error) => {
      this.isLost = true;
      throw error;
    });

  /**
   * @param {Files} files
   * @returns {Promise<Compiled>}
   */
  compile(files) {
    return this.#call({ compile: { files } });
  }

  /** @param {(message: string) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
  }

  /** @param {(message: string) => void} listener */
  unsubscribe(listener) {
    this.#listeners.delete(listener);
  }

  /**
   * Messages that are sent together travel together, so that opening fifty files is one analysis.
   * @param {string} message
   */
  send(message) {
    /** @type {Message} */
    const sent = JSON.parse(message);
    if (sent.method === "initialize") this.isLost = false;
    if (this.isLost) queueMicrotask(() => this.#deliver(nothingFor(sent)));
    else if (this.#outbox.push(sent) === 1) setTimeout(() => this.#flush());
  }

  async #flush() {
    const messages = this.#outbox.splice(0);
    const served = this.isLost ? undefined : await this.#call({ serve: { messages } }).catch(() => {});
    this.#deliver(served ?? messages.flatMap(nothingFor));
  }

  /** @param {object[]} replies */
  #deliver(replies) {
    for (const reply of replies) this.#listeners.forEach((listener) => listener(JSON.stringify(reply)));
  }
}

// Runs a relayed room's replica, in a Worker. It stands between the socket and the page, and gives the page the
// lines that a hosted room's server would.

import { base64, caller } from "../engine/calls.js";
import { workerTransport } from "../engine/transports.js";

/** @import { RelayCall, RelayProgress } from "../types.js" */

/**
 * The module holds one replica at a time, as the page shows one room.
 * @type {(module: "relay", call: RelayCall) => Promise<RelayProgress>}
 */
const call = caller(workerTransport());

export class Replica {
  #listener;
  /** @type {{ from_server: string[], from_user: string[] }} */
  #input = { from_server: [], from_user: [] };
  #isDue = false;
  #wake = () => {};
  #isClosed = false;

  /**
   * @param {{ language: string, pack?: Uint8Array }} options Only whoever makes the room has the pack.
   * @param {{ toServer(text: string): void, toUser(line: string): void, crash(error: Error): void }} listener
   */
  constructor({ language, pack }, listener) {
    this.#listener = listener;
    const [device] = crypto.getRandomValues(new Uint32Array(1));
    const open = { device, language, pack: pack ? base64(pack) : null };
    this.#run({ open }).catch((error) => this.#isClosed || listener.crash(error));
  }

  /**
   * @param {"from_server" | "from_user"} source
   * @param {string} text
   */
  give(source, text) {
    this.#input[source].push(text);
    this.#rouse();
  }

  close() {
    this.#isClosed = true;
    this.#rouse();
  }

  #rouse() {
    this.#isDue = true;
    this.#wake();
  }

  /** @param {RelayCall} open */
  async #run(open) {
    let output = await call("relay", open);
    while (!this.#isClosed) {
      output.to_server.forEach(this.#listener.toServer);
      output.to_user.forEach(this.#listener.toUser);
      await this.#rest(output.wake_in);
      if (this.#isClosed) return;
      const step = { now: Math.round(performance.now()), ...this.#input };
      [this.#input, this.#isDue] = [{ from_server: [], from_user: [] }, false];
      output = await call("relay", { step });
    }
  }

  /** @param {number | null} most In milliseconds. Any input ends it sooner. */
  async #rest(most) {
    if (this.#isDue || most === 0) return;
    await new Promise((done) => {
      const timer = most === null ? undefined : setTimeout(done, most);
      this.#wake = () => done(clearTimeout(timer));
    });
  }
}

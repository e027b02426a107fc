// One person's connection to a room of either kind (docs/online.md). It joins again after any loss, and sends
// again an answer that the room has not stored.

import { Replica } from "./replica.js";
import { Socket } from "./socket.js";

/** @import { Command, Create, Hello, Message, Notice, Request } from "../types.js" */
/** @typedef {Message | Notice} Line */
/**
 * @typedef {object} Listener
 * @property {(line: Line) => void} line
 * @property {(isConnected: boolean) => void} connection
 * @property {(error: Error) => void} crash A relayed room's replica has stopped.
 */

/** The version of the room's protocol. */
export const PROTOCOL = 1;

export class RoomClient {
  #socket;
  #listener;
  #language;
  /** @type {Replica | undefined} */
  #replica;
  #isConnected = false;
  /** The answer that has not been stored, and whether its connection has ended. @type {{ request: Request, isLost: boolean } | null} */
  #pending = null;

  /**
   * @param {string} path `rooms/ID`, or `rooms` to make one.
   * @param {Command & (Hello | Create)} hello
   * @param {Listener} listener
   * @param {Uint8Array} [pack] For a relayed room that is being made.
   */
  constructor(path, hello, listener, pack) {
    this.#listener = listener;
    this.#language = hello.language ?? "";
    this.#socket = new Socket(path, {
      open: () => this.#socket.send(JSON.stringify(hello)),
      message: (text) => this.#hear(text),
      lost: () => {
        if (this.#pending) this.#pending.isLost = true;
        listener.connection((this.#isConnected = false));
      },
    });
    if (pack) this.#startReplica(pack);
  }

  /** @param {Command | Request} message */
  send(message) {
    const text = JSON.stringify(message);
    // A replica sends its answers again by itself.
    if (this.#replica) this.#replica.give("from_user", text);
    else {
      if ("ask" in message) this.#pending = { request: message, isLost: !this.#isConnected };
      this.#socket.send(text);
    }
    this.#socket.probe();
  }

  close() {
    this.#socket.close();
    this.#replica?.close();
  }

  /** @param {Uint8Array} [pack] */
  #startReplica(pack) {
    return (this.#replica = new Replica(
      { language: this.#language, pack },
      {
        toServer: (text) => this.#socket.send(text),
        toUser: (line) => this.#pass(JSON.parse(line)),
        crash: (error) => {
          this.close();
          this.#listener.crash(error);
        },
      },
    ));
  }

  /** @param {string} text */
  #hear(text) {
    const lines = text.split("\n").filter(Boolean);
    if (!this.#isConnected) {
      /** @type {Line} */
      const first = JSON.parse(lines[0]);
      if (first.type === "room" && first.kind === "relayed" && !this.#replica) this.#startReplica();
      this.#listener.connection((this.#isConnected = true));
    }
    // A replica may be too slow to tell why the socket is about to close.
    const isLast = lines.at(-1)?.startsWith('{"type":"error"') && JSON.parse(lines[lines.length - 1]).fatal;
    if (this.#replica && !isLast) this.#replica.give("from_server", text);
    else lines.slice(this.#replica ? -1 : 0).forEach((line) => this.#pass(JSON.parse(line)));
  }

  /** @param {Line} line */
  #pass(line) {
    const pending = this.#pending;
    // The player is not asked again what they have answered.
    if (line.type === "ask" && pending?.isLost && pending.request.ask === line.ask) {
      return this.send(pending.request);
    }
    if (line.type === "ask" || line.type === "stored") this.#pending = null;
    if (line.type === "error" && line.fatal) this.close();
    this.#listener.line(line);
  }
}

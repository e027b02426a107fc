// A WebSocket that comes back by itself.
//
// A phone that sleeps or changes its network often loses a socket with no `close` event. So one that has been
// quiet is pinged, as it is whenever the page wakes, and one that does not reply is replaced.

const QUIET_MS = 10_000;
const PATIENCE_MS = 4000;
const [FIRST_DELAY_MS, LAST_DELAY_MS] = [250, 5000];

export class Socket {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** For the next attempt, the next ping or the lack of a reply. */
  #timer = 0;
  #isReplyDue = false;
  #delay = FIRST_DELAY_MS;
  /** It grows with each reply that is missed, or a long message could never get through a slow line. */
  #patience = PATIENCE_MS;
  #stop = new AbortController();

  /**
   * @param {string} path Relative to the page.
   * @param {{ open(): void, message(text: string): void, lost(): void }} listener
   */
  constructor(path, listener) {
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#listener = listener;
    const wake = () => document.hidden || (this.#socket ? this.probe() : this.#connect());
    const { signal } = this.#stop;
    for (const type of ["online", "pageshow", "visibilitychange"]) addEventListener(type, wake, { signal });
    this.#connect();
  }

  /** @param {string} text It is dropped if there is no connection. */
  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** Finds out whether the connection still works. */
  probe() {
    if (this.#isReplyDue || !this.#socket) return;
    this.send('{"type":"ping"}');
    this.#expectReply();
  }

  /** Ends it for good. */
  close() {
    this.#stop.abort();
    this.#drop();
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => this.#listener.open();
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      this.#isReplyDue = false;
      this.#after(QUIET_MS, () => this.probe());
      // Only a connection that has lasted until a ping is a good one.
      if (data.startsWith('{"type":"pong"')) [this.#delay, this.#patience] = [FIRST_DELAY_MS, PATIENCE_MS];
      this.#listener.message(data);
    };
    this.#expectReply();
  }

  #expectReply() {
    this.#isReplyDue = true;
    this.#after(this.#patience, () => {
      this.#patience = Math.min(2 * this.#patience, 30_000);
      this.#lose();
    });
  }

  #lose() {
    this.#drop();
    // At random, so that a server that has been restarted does not get everyone at once.
    this.#after(this.#delay * (0.5 + Math.random() / 2), () => this.#connect());
    this.#delay = Math.min(2 * this.#delay, LAST_DELAY_MS);
    this.#listener.lost();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, milliseconds);
  }
}

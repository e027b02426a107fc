// The ways in which a call reaches an engine that is somewhere else.

/** @import { Transport } from "./module.js" */

/** No call takes nearly this long, and a Worker that the browser has ended says nothing. */
const PATIENCE_MS = 60_000;

/**
 * To a Worker, which is started again after a crash.
 * @param {AbortSignal} [signal] It ends the Worker for good.
 * @returns {Transport}
 */
export function workerTransport(signal) {
  /** @type {Map<number, { resolve(reply: string): void, reject(error: Error): void }>} */
  const waiting = new Map();
  /** @type {Worker | undefined} */
  let worker;
  let last = 0;

  const crash = (/** @type {string} */ reason) => {
    worker?.terminate();
    worker = undefined;
    waiting.forEach(({ reject }) => reject(new Error(reason)));
  };
  const start = () => {
    const started = new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });
    started.addEventListener("message", ({ data }) => {
      if (data.crash) crash(data.crash);
      else waiting.get(data.id)?.resolve(data.reply);
    });
    started.addEventListener("error", (event) => {
      event.preventDefault();
      crash(event.message || "the Worker did not start");
    });
    return started;
  };

  signal?.addEventListener("abort", () => crash("the Worker has been stopped"));

  return async (module, call) => {
    signal?.throwIfAborted();
    const id = ++last;
    const timer = setTimeout(crash, PATIENCE_MS, "the Worker does not reply");
    try {
      return await new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        (worker ??= start()).postMessage({ id, module, call });
      });
    } finally {
      clearTimeout(timer);
      waiting.delete(id);
    }
  };
}

/**
 * To the server of `fuda play --web`.
 * @param {string | URL} root Its link.
 * @returns {Transport}
 */
export function serverTransport(root) {
  return async (module, body) => {
    const response = await fetch(new URL(module, root), { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  };
}

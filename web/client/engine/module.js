// Calls into the engine's WebAssembly modules, on whatever thread this runs.

/** @typedef {"engine" | "decks" | "relay" | `${string}.wasm`} ModuleName The last is a path from this folder. */
/** @typedef {(module: ModuleName, call: string) => Promise<string>} Transport A call and its reply, in JSON. */
/** @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, call(): number }} Exports */

/**
 * @param {URL} url
 * @returns {Promise<Exports>}
 */
async function instantiate(url) {
  let bytes;
  if (url.protocol === "file:") {
    // Not a literal, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    bytes = await (await import(files)).readFile(url);
  } else {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
    bytes = await response.arrayBuffer();
  }
  const instance = await WebAssembly.instantiate(await WebAssembly.compile(bytes));
  return /** @type {Exports} */ (instance.exports);
}

/**
 * Each module is fetched when it is first called.
 * @returns {Transport}
 */
export function moduleTransport() {
  /** @type {Partial<Record<ModuleName, URL>>} */
  const urls = {
    engine: new URL("../engine.wasm", import.meta.url),
    decks: new URL("../decks.wasm", import.meta.url),
    relay: new URL("../relay.wasm", import.meta.url),
  };
  /** @type {Partial<Record<ModuleName, Promise<Exports>>>} */
  const instances = {};
  return async (module, call) => {
    try {
      const wasm = await (instances[module] ??= instantiate(
        urls[module] ?? new URL(module, import.meta.url),
      ));
      // Any call can grow the memory, which empties the views of it that were taken before.
      const buffer = (/** @type {number} */ length) => {
        const start = wasm.buffer(length) >>> 0;
        return new Uint8Array(wasm.memory.buffer, start, length);
      };
      const bytes = new TextEncoder().encode(call);
      buffer(bytes.length).set(bytes);
      return new TextDecoder().decode(buffer(wasm.call() >>> 0));
    } catch (error) {
      // After a trap, its memory cannot be trusted.
      delete instances[module];
      throw error;
    }
  };
}

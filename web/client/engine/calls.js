// How a call to any of the engine's modules is written, and its reply read.

/** @import { ModuleName, Transport } from "./module.js" */

/** The engine has died or cannot be reached, and its sessions are gone. Their saves still resume. */
export class CrashError extends Error {}

/** @param {Uint8Array | string} data */
export function base64(data) {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  // In pieces, as a call takes only so many arguments.
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/**
 * @param {Transport} transport
 * @returns {(module: ModuleName, call: object) => Promise<any>} It throws if the call is refused.
 */
export function caller(transport) {
  return async (module, call) => {
    const text = await transport(module, JSON.stringify(call)).catch((cause) => {
      throw new CrashError(cause.message, { cause });
    });
    const reply = JSON.parse(text);
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
  };
}

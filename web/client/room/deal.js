// The check that nobody chose a game's seed. online/src/deal.rs tells how one is made.

import { sha256 } from "./sha256.js";

/** @typedef {{ commitment: string, entropy: string }} Pledge What the server showed, and what the player then added. */

/**
 * Whether a record's game was dealt from what the server had committed to, mixed with the player's own digits.
 * @param {string} record
 * @param {Pledge} pledge
 * @param {{ you: number | null, seats: { taken: boolean }[] }} room
 */
export function isFair(record, { commitment, entropy }, { you, seats }) {
  const linesOf = (/** @type {string} */ start) => record.split("\n").filter((it) => it.startsWith(start));
  const deal = linesOf("# deal ")[0]?.slice("# deal ".length) ?? "";
  const [secret, ...added] = deal.split(" ");
  const isSeed = linesOf("seed ").join() === `seed ${sha256(deal)}`;
  // With any digits of its own among them, the server could have chosen the seed.
  const arePeoples = added.length === seats.length && seats.every((it, at) => it.taken || added[at] === "-");
  return isSeed && arePeoples && sha256(secret) === commitment && added[you ?? -1] === entropy;
}

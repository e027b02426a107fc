// What this browser keeps of each room that it has been in.

import { randomSeed } from "../engine/index.js";
import { preferences } from "../page/app.js";

/** @import { RoomState } from "../types.js" */
/** @import { Pledge } from "./deal.js" */
/**
 * @typedef {object} Ticket Version 1. A later release must still read these.
 * @property {1} version
 * @property {string} token Whoever has it has the seat.
 * @property {Record<number, Pledge>} pledges By the round that each is for.
 * @property {string} [game] The game's key, while the lobby is to offer the way back.
 * @property {number} [time]
 * @property {string} [listed] For a relayed room made here with one of the site's games, its pack's hash.
 */

const PREFIX = "room ";
/** @type {Map<string, Ticket>} Those that the browser would not keep, for as long as the page is open. */
const unkept = new Map();

/** @returns {Ticket} */
export const newTicket = () => ({ version: 1, token: randomSeed().slice(0, 32), pledges: {} });

/**
 * It is read each time, as another tab may be in the same room.
 * @param {string} id
 * @returns {Ticket}
 */
export function ticketOf(id) {
  const kept = unkept.get(id) ?? preferences.get(PREFIX + id);
  return typeof kept?.token === "string" ? { pledges: {}, ...kept } : newTicket();
}

/**
 * @param {string} id
 * @param {Partial<Ticket>} changes
 */
export function keepTicket(id, changes = {}) {
  const ticket = { ...ticketOf(id), ...changes };
  if (preferences.set(PREFIX + id, ticket)) unkept.delete(id);
  else unkept.set(id, ticket);
  return ticket;
}

/**
 * Whether a room's ticket will outlast a reload.
 * @param {string} id
 */
export const isKept = (id) => !unkept.has(id);

/**
 * The player's random digits for a room's next game. They are drawn once, after its commitment has been seen.
 * @param {RoomState} room
 */
export function entropyFor({ id, round, commitment }) {
  const pledges = { [round + 1]: { commitment, entropy: randomSeed() }, ...ticketOf(id).pledges };
  return keepTicket(id, { pledges }).pledges[round + 1].entropy;
}

/** The rooms to go back to, latest first. */
export function openRooms() {
  const ids = preferences.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const rooms = ids.map((id) => ({ id, game: "", time: 0, ...ticketOf(id) })).filter((it) => it.game);
  return rooms.sort((one, other) => other.time - one.time);
}

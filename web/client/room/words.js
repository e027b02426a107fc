// A room's state and refusals in the reader's words.

import { pageLanguage, say } from "../page/app.js";
import { h } from "../page/dom.js";

/** @import { RoomError, RoomState } from "../types.js" */

/** @param {RoomError} error One that a page should never meet stays in English. */
export function refusal({ code, message }) {
  const key = `refused.${code}`;
  const words = say(key, message);
  return words === key ? message : words;
}

/** @param {RoomState} room Everyone is told what its kind means for secrets. */
export function kindOf({ kind }) {
  const className = kind === "relayed" ? "warning" : "help";
  return h("p", { className }, h("strong", {}, say(kind)), h("br"), say(`${kind}_help`));
}

/**
 * @param {RoomState} room
 * @param {number} seat
 */
export const nameOf = (room, seat) => room.seats[seat]?.name || say("seat", seat + 1);

/**
 * @param {RoomState} room
 * @param {number[]} seats
 */
export const namesOf = (room, seats) =>
  new Intl.ListFormat(pageLanguage).format(seats.map((it) => nameOf(room, it)));

/**
 * The seats of which something is true.
 * @param {RoomState} room
 * @param {(state: RoomState["seats"][number], seat: number) => boolean} test
 */
export const seatsWhere = (room, test) =>
  room.seats.flatMap((state, seat) => (test(state, seat) ? [seat] : []));

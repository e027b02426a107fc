// Groups events into *beats*, each of which is shown as one movement, and says how long to dwell on them.

import { FLIGHT, flightTime } from "./motion.js";
import { handlesOf } from "./scene.js";

/** @import { Event } from "../types.js" */

/** How long a face that has just come into sight stays there, in milliseconds at the usual pace. */
export const GLIMPSE = 1200;

/**
 * Events of the same way can share a beat, as the cards of a deal do. One with none joins any beat.
 * @param {Event} event
 */
function wayOf(event) {
  if (event.kind === "moved") return `moved ${event.from.zone} ${event.place.zone}`;
  if (event.kind === "turned") return `turned ${event.card.face_up}`;
  return "place" in event ? event.kind : null;
}

/**
 * How many of the first events make a beat. The game's words, or a change in the chain, end it.
 * @param {Iterable<Event>} events
 */
export function beatLength(events) {
  let length = 0;
  let way = null;
  for (const event of events) {
    const next = wayOf(event);
    if (way && next && way !== next) break;
    way ??= next;
    length += 1;
    if (event.kind === "said" || event.chain) break;
  }
  return length;
}

/**
 * How long to show a beat before the next, in milliseconds at the usual pace.
 * @param {Event[]} beat
 */
export function dwell(beat) {
  const moves = beat.filter((it) => it.kind === "moved").length;
  const words = beat.find((it) => it.kind === "said")?.news?.length ?? 0;
  return Math.max(
    moves ? flightTime(moves) : 0,
    beat.some(wayOf) ? FLIGHT : 0,
    words ? Math.min(1100, 380 + 11 * words) : 0,
    beat.some((it) => it.chain) ? 650 : 0,
    beat.some((it) => it.kind === "shown") ? GLIMPSE : 0,
  );
}

/**
 * Whether an event lays a card open on the table.
 * @param {Event} event
 */
export const reveals = (event) => (event.kind === "turned" || event.kind === "moved") && event.card.face_up;

/**
 * Whether an event takes from sight a card that lay open, as when a trick is gathered.
 * @param {Event} event
 * @param {import("./scene.js").Scene} scene As it is before the event.
 */
export const conceals = (event, scene) =>
  (event.kind === "turned" || event.kind === "moved") &&
  (!event.card.face_up || (event.kind === "moved" && event.from.seat == null)) &&
  scene.find(handlesOf(event).old)?.card.face_up === true;

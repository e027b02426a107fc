// Moves cards from where they were drawn to where they are drawn now.
//
// The table is always drawn as it stands after a beat. A card that changes zones is hidden there while a
// copy flies to it above the felt, so that finishing every animation early leaves the table right.

import { drawCard } from "./card.js";
import { html } from "./dom.js";
import { handlesOf } from "./scene.js";

/** @import { Card, Event, Place } from "../types.js" */
/** @import { Board } from "./board.js" */

/** In milliseconds at the usual pace: one card's flight, and the most by which a beat's last card is later. */
export const FLIGHT = 300;
const MOST_STAGGER = 450;
/** More cards than this in the air add nothing. */
const MOST_FLIGHTS = 28;
const EASING = "cubic-bezier(.3, .1, .2, 1)";

/**
 * How long the cards of a beat take to land.
 * @param {number} cards
 */
export const flightTime = (cards) => FLIGHT + Math.min(MOST_STAGGER, 45 * (cards - 1));

export class Motion {
  element = html("div", { class: "air", "aria-hidden": "true" });
  /** @type {Set<Animation>} */
  #running = new Set();

  /** Ends all movement now. */
  finish() {
    for (const animation of this.#running) animation.cancel();
    this.#running.clear();
    this.element.replaceChildren();
  }

  /**
   * Shows a card large for a while, as when it is revealed from a place where it cannot be seen.
   * @param {Board} board
   * @param {Card[]} cards
   * @param {number} duration
   */
  spotlight(board, cards, duration) {
    const element = html(
      "div",
      { class: "spotlight" },
      ...cards.map((it) => html("span", { class: "card" }, drawCard(board.game, it))),
    );
    this.element.append(element);
    this.#run(element, { opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.9, 1] }, { duration }, () =>
      element.remove(),
    );
  }

  /**
   * Calls `draw`, and animates the difference that it makes.
   * @param {Board} board
   * @param {Event[]} events
   * @param {number} pace
   * @param {() => void} draw
   */
  play(board, events, pace, draw) {
    const rectOf = (/** @type {Place} */ place, /** @type {number} */ handle) => {
      const zone = board.zone(place);
      return (zone?.cardElement(handle) ?? zone?.anchor())?.getBoundingClientRect();
    };
    const moves = events.filter((it) => it.kind === "moved").slice(-MOST_FLIGHTS);
    const origins = moves.map((it) => rectOf(it.from, handlesOf(it).old));
    const cards = [...board.zones.values()].flatMap((it) => (it.isOpen ? it.cardElements() : []));
    const before = new Map(cards.map((element) => [element, element.getBoundingClientRect()]));
    draw();
    const targets = moves.map((it) => rectOf(it.place, handlesOf(it).new));
    const after = [...before.keys()].map((element) => element.getBoundingClientRect());
    const air = this.element.getBoundingClientRect();
    const timing = { duration: FLIGHT * pace, easing: EASING };

    [...before].forEach(([element, was], at) => {
      const [x, y] = [was.x - after[at].x, was.y - after[at].y];
      if (element.isConnected && Math.hypot(x, y) > 1)
        this.#run(element, { translate: [`${x}px ${y}px`, "0 0"] }, timing);
    });
    moves.forEach((move, at) => {
      const [from, to] = [origins[at], targets[at]];
      if (!from?.width || !to) return;
      const delay = ((flightTime(moves.length) - FLIGHT) * pace * at) / Math.max(1, moves.length - 1);
      const landed = board.zone(move.place)?.cardElement(handlesOf(move).new);
      if (landed) this.#run(landed, { opacity: [0, 0] }, { duration: timing.duration + delay });
      this.#fly(drawCard(board.game, move.card), air, from, to.width ? to : from, {
        ...timing,
        delay,
      });
    });
    for (const event of events) {
      const zone = "place" in event ? board.zone(event.place) : undefined;
      const card = "card" in event ? zone?.cardElement(handlesOf(event).new) : undefined;
      if (event.kind === "shuffled" && zone)
        this.#run(zone.anchor(), { rotate: ["0deg", "-7deg", "7deg", "-4deg", "0deg"] }, timing);
      else if (card && event.kind === "added") this.#run(card, { opacity: [0, 1], scale: [0.6, 1] }, timing);
      else if (card && event.kind !== "moved") this.#run(card, { scale: ["0 1.08", "1 1"] }, timing);
    }
  }

  /**
   * @param {HTMLElement} art
   * @param {DOMRect} air
   * @param {DOMRect} from
   * @param {DOMRect} to
   * @param {KeyframeAnimationOptions} timing
   */
  #fly(art, air, from, to, timing) {
    // An empty zone may be wider than a card, but is never lower.
    const widthOf = (/** @type {DOMRect} */ rect) => Math.min(rect.width, rect.height / 1.4);
    const width = Math.max(widthOf(from), widthOf(to));
    const at = (/** @type {DOMRect} */ rect) => ({
      translate: `${rect.x - air.x + (rect.width - width) / 2}px ${rect.y - air.y + (rect.height - width * 1.4) / 2}px`,
      scale: widthOf(rect) / width,
      opacity: 1,
    });
    const copy = html("span", { class: "card" }, art);
    copy.style.setProperty("--w", `${width}px`);
    this.element.append(copy);
    this.#run(copy, [at(from), at(to)], { ...timing, fill: "backwards" }, () => copy.remove());
  }

  /**
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   * @param {() => void} [then]
   */
  #run(element, keyframes, timing, then) {
    const animation = element.animate(keyframes, timing);
    this.#running.add(animation);
    animation.onfinish = () => {
      this.#running.delete(animation);
      then?.();
    };
  }
}

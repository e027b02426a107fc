// A card enlarged, with its text: on hovering, on a long press, and when the keyboard comes to it.

import { cardText, drawCard, hasText } from "./card.js";
import { closest, html } from "./dom.js";

/** @import { Drawable } from "./card.js" */
/** @import { Game } from "./game.js" */

const SUBJECTS = "[data-handle]:not(.listed), [data-face]";
/** In milliseconds. */
const HOVER = 280;
const LONG_PRESS = 420;
/** How far a finger may stray in a long press, in pixels. */
const SLACK = 10;

export class Peek {
  // The card's own button tells a screen reader the same.
  element = html("div", { class: "peek", hidden: true, "aria-hidden": "true" });
  #timer = 0;
  #pressed = { x: 0, y: 0 };
  /** Whether the press that is under way has opened it, and so is no tap. */
  #isHeld = false;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {(handle: number) => Drawable | undefined} cardOf
   */
  constructor(root, game, cardOf) {
    this.root = root;
    this.game = game;
    this.cardOf = cardOf;
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") this.#after(HOVER, event, () => {});
    });
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.close());
    root.addEventListener("pointerdown", (event) => {
      this.#isHeld = false;
      this.#pressed = { x: event.clientX, y: event.clientY };
      if (event.pointerType === "mouse") this.close();
      else this.#after(LONG_PRESS, event, () => (this.#isHeld = true));
    });
    root.addEventListener("pointermove", (event) => {
      const distance = Math.hypot(event.clientX - this.#pressed.x, event.clientY - this.#pressed.y);
      if (event.pointerType !== "mouse" && distance > SLACK) clearTimeout(this.#timer);
    });
    for (const type of ["pointerup", "pointercancel"])
      root.addEventListener(type, () => clearTimeout(this.#timer));
    root.addEventListener("contextmenu", (event) => closest(event, SUBJECTS) && event.preventDefault());
    root.addEventListener(
      "click",
      (event) => {
        if (this.#isHeld) event.stopPropagation();
        this.#isHeld = false;
      },
      { capture: true },
    );
    root.addEventListener(
      "focusin",
      (event) => closest(event, ":focus-visible") && this.#after(HOVER, event, () => {}),
    );
  }

  get isOpen() {
    return !this.element.hidden;
  }

  close() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
  }

  /**
   * @param {number} delay
   * @param {Event} event
   * @param {() => void} then
   */
  #after(delay, event, then) {
    this.close();
    const subject = closest(event, SUBJECTS) ?? closest(event, ".choice")?.querySelector("[data-face]");
    if (subject instanceof HTMLElement)
      this.#timer = window.setTimeout(() => this.open(subject) && then(), delay);
  }

  /**
   * Shows an element's card above it, or else below, if there is anything to read.
   * @param {HTMLElement} subject
   */
  open(subject) {
    const { handle, face } = subject.dataset;
    const card = handle ? this.cardOf(Number(handle)) : { face: face ?? null };
    if (!card || !subject.isConnected || !hasText(this.game, card)) return false;
    const { element } = this;
    element.replaceChildren(
      html("span", { class: "card" }, drawCard(this.game, card)),
      cardText(this.game, card),
    );
    element.hidden = false;
    const [room, at] = [this.root.getBoundingClientRect(), subject.getBoundingClientRect()];
    const { offsetWidth: width, offsetHeight: height } = element;
    const within = (/** @type {number} */ wanted, /** @type {number} */ most) =>
      Math.max(6, Math.min(wanted, most - 6));
    const above = at.top - room.top - height - 14;
    element.style.left = `${within(at.left - room.left + (at.width - width) / 2, room.width - width)}px`;
    element.style.top = `${within(above > 0 ? above : at.bottom - room.top + 10, room.height - height)}px`;
    return true;
  }
}

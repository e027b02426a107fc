// Chooses a number with one thumb: round numbers to tap, a slider, steps of one, and a field for the exact one.

import { button, html, set } from "./dom.js";

/** @import { Game } from "./game.js" */

/** The slider's positions. */
const NOTCHES = 100;

/**
 * The nearest number with no more than two figures that matter, and from 50 up in fives.
 * @param {number} number
 */
function round(number) {
  const size = Math.abs(number);
  const unit = size < 50 ? 1 : size < 100 ? 5 : 10 ** (Math.floor(Math.log10(size)) - 1);
  return Math.round(number / unit) * unit;
}

/**
 * The number at a fraction of the slider's way. A wide range gives most of that way to its low end, where
 * most bets are.
 * @param {{ min: number, max: number }} range
 * @param {number} fraction
 */
export function numberAt({ min, max }, fraction) {
  if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? min : max;
  const isWide = max - min > NOTCHES;
  const exact = min + (max - min) * fraction ** (isWide ? 2.5 : 1);
  // Rounding must not swallow a range that lies far from zero.
  const number = isWide && max - min > Math.abs(min) ? round(exact) : Math.round(exact);
  return Math.min(max, Math.max(min, number));
}

export class Amount {
  /**
   * @param {Game} game
   * @param {{ min: number, max: number }} range
   * @param {(number: number) => void} change
   */
  constructor(game, range, change) {
    const { min, max } = range;
    const label = game.say("table.amount", min, max);
    const choose = (/** @type {number} */ number) => change(Math.min(max, Math.max(min, Math.round(number))));
    this.range = range;
    this.number = min;
    this.notches = Math.max(1, Math.min(NOTCHES, max - min));
    this.slider = html("input", { type: "range", min: 0, max: this.notches, "aria-label": label });
    this.slider.addEventListener("input", () => {
      const number = numberAt(range, this.slider.valueAsNumber / this.notches);
      choose(number);
    });
    this.field = html("input", {
      type: "number",
      min,
      max,
      inputmode: min >= 0 && "numeric",
      "aria-label": label,
    });
    this.field.addEventListener(
      "input",
      () => Number.isFinite(this.field.valueAsNumber) && choose(this.field.valueAsNumber),
    );
    this.field.addEventListener("blur", () => (this.field.valueAsNumber = this.number));
    const presets = new Set([0, 0.25, 0.45, 0.7, 1].map((it) => numberAt(range, it)));
    this.presets = html(
      "div",
      { class: "presets" },
      ...[...presets].map((it) => button({}, () => choose(it), String(it))),
    );
    this.element = html(
      "div",
      { class: "amount" },
      button({ "aria-label": game.say("table.less") }, () => choose(this.number - 1), "−"),
      this.slider,
      button({ "aria-label": game.say("table.more") }, () => choose(this.number + 1), "+"),
      this.field,
    );
  }

  /** @param {number} number */
  show(number) {
    const { slider, field, range, notches } = this;
    this.number = number;
    // Neither is moved under the player's hand: "1" is on its way to "150", however low it is.
    if (!field.matches(":focus")) field.valueAsNumber = number;
    if (!slider.matches(":focus") || numberAt(range, slider.valueAsNumber / notches) !== number) {
      let notch = 0;
      while (notch < notches && numberAt(range, notch / notches) < number) notch += 1;
      slider.valueAsNumber = notch;
    }
    set(slider, { "aria-valuetext": number });
  }
}

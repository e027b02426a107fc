// A player who acts only through the page: by a finger, by the mouse or by the keyboard.

import assert from "node:assert/strict";

/** What is worth choosing, if the answer is not yet ready to confirm. */
const OPTIONS = ':is([data-offer="fits"], .strip .choice, .presets button):not([aria-pressed="true"])';

export const screenOf = (page) => page.locator("fuda-table .screen");

/** Waits until the table asks something other than `after`, or the game is over. */
export async function nextAsk(page, after = null) {
  const state = await page.waitForFunction(
    (after) => {
      const root = document.querySelector("fuda-table")?.shadowRoot;
      const screen = root?.querySelector(".screen");
      const { ask, over } = screen?.offsetHeight ? screen.dataset : {};
      return over === undefined ? ask !== after && ask : "over";
    },
    after,
    { polling: 5 },
  );
  return state.jsonValue();
}

/**
 * In the page: a point at which to hit the button that confirms if it is ready, or else one of the
 * options. It is null once the ask has been answered.
 */
function aim([ask, options, luck]) {
  const root = document.querySelector("fuda-table").shadowRoot;
  if (root.querySelector(".screen").dataset.ask !== ask) return null;
  const all = [...root.querySelectorAll(options)];
  // At first it plays cards if it can, or it would end a solitaire at once.
  const cards = all.filter((it) => Number(ask) < 12 && it.matches("[data-offer]"));
  const isFresh = !root.querySelector('[aria-pressed="true"]');
  const candidates = isFresh && cards.length ? cards : all;
  const ready = root.querySelector('.confirm[aria-disabled="false"]');
  const target = ready ?? candidates[Math.floor(luck * candidates.length)];
  // As a swipe along the choices would. Cards must be in sight as they are.
  if (target.matches(".choice")) target.scrollIntoView({ inline: "nearest", block: "nearest" });
  const { left, top } = target.getBoundingClientRect();
  const point = [left + 14, top + 16];
  const hit = root.elementFromPoint(...point)?.closest("button");
  if (hit !== target) throw new Error(`${target.outerHTML} is covered by ${hit?.outerHTML}`);
  return point;
}

async function answerByPointer(page, ask, random, hit) {
  for (let steps = 0; steps < 60; steps++) {
    const point = await page.evaluate(aim, [ask, OPTIONS, random()]);
    if (!point) return;
    await hit(...point);
  }
  assert.fail(`ask ${ask} could not be answered`);
}

/** In the page: the key to press next. The table itself must have put the focus somewhere useful. */
function nextKey([ask, options]) {
  const root = document.querySelector("fuda-table").shadowRoot;
  if (root.querySelector(".screen").dataset.ask !== ask) return null;
  const focus = root.activeElement;
  if (!focus) throw new Error("the table has lost the focus");
  if (root.querySelector('.confirm[aria-disabled="false"]')) {
    return focus.matches(".confirm") ? "Enter" : "Tab";
  }
  if (focus.matches(options)) return "Enter";
  return focus.matches("input") ? "ArrowUp" : focus.matches(".confirm") ? "ArrowLeft" : "ArrowRight";
}

async function answerByKeys(page, ask) {
  for (let steps = 0; steps < 120; steps++) {
    const key = await page.evaluate(nextKey, [ask, OPTIONS]);
    if (!key) return;
    await page.keyboard.press(key);
  }
  assert.fail(`ask ${ask} could not be answered`);
}

/** Each gives some answer to an ask. */
export const HANDS = {
  finger: (page, ask, random) => answerByPointer(page, ask, random, (x, y) => page.touchscreen.tap(x, y)),
  mouse: (page, ask, random) => answerByPointer(page, ask, random, (x, y) => page.mouse.click(x, y)),
  keyboard: answerByKeys,
};

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

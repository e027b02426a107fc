// A plot of chances by the number of cards drawn.

import { svg } from "../table/dom.js";
import { pageLanguage, say } from "./app.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 220, 44, 12, 12, 40];

/**
 * @param {number} chance
 * @param {number} digits
 */
export function percent(chance, digits = 1) {
  const format = new Intl.NumberFormat(pageLanguage, { style: "percent", minimumFractionDigits: digits });
  // Rounding must not make a thing look certain or impossible.
  const least = 10 ** -(digits + 2);
  if (chance > 0 && chance < least) return `< ${format.format(least)}`;
  return chance < 1 && chance > 1 - least ? `> ${format.format(1 - least)}` : format.format(chance);
}

/**
 * @param {number[]} chances From no cards on.
 * @param {number} hand The one to mark.
 */
export function plot(chances, hand) {
  const most = chances.length - 1;
  const x = (/** @type {number} */ drawn) => LEFT + ((WIDTH - LEFT - RIGHT) * drawn) / most;
  const y = (/** @type {number} */ chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const levels = [0, 0.25, 0.5, 0.75, 1].flatMap((chance) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(chance), y2: y(chance) }),
    svg("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance, 0)),
  ]);
  const ticks = [...chances.keys()].filter((drawn) => drawn % Math.ceil(most / 10) === 0);
  const point = (/** @type {number} */ chance, /** @type {number} */ drawn) =>
    svg(
      "circle",
      { cx: x(drawn), cy: y(chance), r: drawn === hand ? 6 : 2.5 },
      svg("title", {}, say("odds", drawn, percent(chance))),
    );
  return svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${say("chance")} / ${say("drawn")}`,
    },
    ...levels,
    ...ticks.map((drawn) =>
      svg("text", { x: x(drawn), y: y(0) + 18, "text-anchor": "middle" }, String(drawn)),
    ),
    svg("text", { x: x(most / 2), y: HEIGHT - 4, "text-anchor": "middle" }, say("drawn")),
    svg("polyline", { points: chances.map((chance, drawn) => `${x(drawn)},${y(chance)}`).join(" ") }),
    ...chances.map(point),
  );
}

// Draws a playing card on a canvas of 100 by 140.
//
// Cards are mostly small and overlapped, so the index is very large and keeps to the left half. The rest has
// room for one sign only: the suit, or for a court card its headdress.

import { svg } from "./dom.js";

/** @import { FaceInfo } from "../types.js" */

/** Each fills a square of 100. */
const SUITS = {
  hearts:
    "M50 96C36 76 3 56 3 30 3 14 15 4 28 4c11 0 19 7 22 17C53 11 61 4 72 4c13 0 25 10 25 26 0 26-33 46-47 66z",
  diamonds: "M50 0q18 28 40 50Q68 72 50 100 32 72 10 50 32 28 50 0z",
  spades:
    "M50 0C38 20 5 36 5 59c0 13 10 21 21 21 9 0 16-4 20-11-1 14-5 23-14 30h36c-9-7-13-16-14-30 4 7 11 11 20 11 11 0 21-8 21-21C95 36 62 20 50 0z",
  clubs:
    "M36 42a22.500 22.500 0 1 1 28 0l-4 4a22 22 0 1 1-6 20c0 15 5 26 14 33H32c9-7 14-18 14-33a22 22 0 1 1-6-20z",
  joker: "M50 2l13 33 35 2-27 23 9 35-30-19-30 19 9-35L2 37l35-2z",
};

/** The outline of each headdress, and where its jewels are. */
const HEADDRESSES = new Map([
  [11, { outline: "M14 74 10 34h18v12h13V34h18v12h13V34h18l-4 40z", jewels: [[50, 60]] }],
  [
    12,
    {
      outline: "M16 74 4 36q18 18 24-12 12 22 22-8 10 30 22 8 6 30 24 12L84 74z",
      jewels: [
        [4, 33],
        [28, 21],
        [50, 12],
        [72, 21],
        [96, 33],
      ],
    },
  ],
  [
    13,
    {
      outline: "M14 74 4 24l26 22 16-22v-7h-8V9h8V1h8v8h8v8h-8v7l16 22 26-22-10 50z",
      jewels: [
        [28, 61],
        [50, 58],
        [72, 61],
      ],
    },
  ],
]);
const FOOLS_CAP = {
  outline:
    "M16 74C20 54 16 46 5 50 8 28 30 30 38 48 36 30 42 16 54 10c0 14 8 22 8 38 8-18 30-20 33 2-11-4-15 4-11 24z",
  jewels: [
    [5, 55],
    [56, 8],
    [95, 55],
  ],
};

const RANKS = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/**
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
const box = (x, y, size) => `translate(${x} ${y}) scale(${size / 100})`;

/** @param {{ outline: string, jewels: number[][] }} shape */
function headdress({ outline, jewels }) {
  return svg(
    "g",
    { class: "headdress", transform: box(33, 80, 60) },
    svg("path", { d: outline }),
    svg("rect", { class: "ink", x: 13, y: 74, width: 74, height: 12, rx: 4 }),
    ...jewels.map(([cx, cy]) => svg("circle", { class: "ink", cx, cy, r: 5 })),
  );
}

/** @param {FaceInfo} face */
export function playingCard({ suit, rank }) {
  const d = SUITS[suit ?? "joker"];
  const index = RANKS[rank ?? 0] || "Jk";
  const court = rank ? HEADDRESSES.get(rank) : FOOLS_CAP;
  const squeezed = index.length > 1 ? { textLength: 46, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "svg",
    { class: "playing", "data-suit": suit, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("text", { x: 26, y: 41, ...squeezed }, index),
    svg("path", { d, transform: box(10, 48, 32) }),
    court ? headdress(court) : svg("path", { d, transform: box(41, 81, 52) }),
  );
}

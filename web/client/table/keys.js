// The arrow keys: left and right along a zone or a list, up and down to whatever lies that way.

import { all, closest } from "./dom.js";

const STOPS = "button.card, .opener, .listed, .choice, .confirm";

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} stops
 * @param {number} direction 1 for down, and -1 for up.
 */
function nearest(from, stops, direction) {
  const here = centreOf(from);
  const ranked = stops.flatMap((stop) => {
    const there = centreOf(stop);
    const ahead = (there.y - here.y) * direction;
    return ahead > 16 ? [{ stop, cost: 3 * ahead + Math.abs(there.x - here.x) }] : [];
  });
  return ranked.sort((one, other) => one.cost - other.cost).at(0)?.stop;
}

/**
 * Moves the focus if the key is one that does.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
export function moveFocus(root, event) {
  const from = closest(event, STOPS);
  if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
  const stops = all(root, STOPS).filter((it) => it.offsetWidth && !it.closest("[inert]"));
  const siblings = stops.filter((it) => it.parentElement === from.parentElement);
  const moves = new Map([
    ["ArrowLeft", () => stops[stops.indexOf(from) - 1]],
    ["ArrowRight", () => stops[stops.indexOf(from) + 1]],
    ["ArrowUp", () => nearest(from, stops, -1)],
    ["ArrowDown", () => nearest(from, stops, 1)],
    ["Home", () => siblings.at(0)],
    ["End", () => siblings.at(-1)],
  ]);
  const move = moves.get(event.key);
  if (!move) return;
  event.preventDefault();
  move()?.focus();
}

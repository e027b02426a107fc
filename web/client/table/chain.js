// The chain: its links as they build and resolve, the triggers that wait, and those that missed the timing.

import { drawCard } from "./card.js";
import { arrange, html, set } from "./dom.js";

/** @import { Happening, Link } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {Game} game
 * @param {Happening} happening
 */
function happeningText(game, { cause, face, seat }) {
  const subject = face != null ? game.spoken(face) : seat != null ? game.name(seat) : "";
  return subject ? `${cause.text} (${subject})` : cause.text;
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {Link} link
 */
function notesOf(game, scene, link) {
  const targets = link.targets.map((it) => game.spoken(scene.find(it)?.card.face));
  return game.list([
    game.start.seats > 1 && game.name(link.seat),
    link.text,
    targets.length
      ? game.say("terminal.targets", game.list(targets))
      : link.targeted && game.say("terminal.targets_gone"),
    link.negated &&
      game.say(link.negation === "activation" ? "terminal.activation_negated" : "terminal.effect_negated"),
    link.resolving && game.say("terminal.resolving"),
    link.missed && game.say("terminal.missed_timing"),
  ]);
}

/**
 * Why a trigger has missed the timing.
 * @param {Game} game
 * @param {Link} link
 */
const reasonOf = (game, link) =>
  link.missed && link.happening ? game.say("table.missed_because", happeningText(game, link.happening)) : "";

/**
 * A line for the log for each trigger that has missed the timing, since the chain soon forgets them.
 * @param {Game} game
 * @param {Scene} scene
 */
export function missedTimings(game, scene) {
  const missed = scene.view.chain?.triggers.filter((it) => it.missed) ?? [];
  return missed.map(
    (it) => `${game.spoken(it.face)}: ${game.say("terminal.missed_timing")}. ${reasonOf(game, it)}`,
  );
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {Link} link
 * @param {number} [number] Its place in the chain.
 */
function drawLink(game, scene, link, number) {
  const reason = reasonOf(game, link);
  return html(
    "li",
    {
      class: "link",
      "data-face": link.face,
      "data-resolving": link.resolving,
      "data-void": link.negated || link.missed,
    },
    html("span", { class: "number" }, number ? String(number) : link.missed ? "✕" : "•"),
    link.face != null && html("span", { class: "card" }, drawCard(game, { face: link.face })),
    html(
      "span",
      { class: "about" },
      link.face != null && html("b", {}, game.spoken(link.face)),
      html("span", {}, notesOf(game, scene, link)),
      reason && html("span", {}, reason),
    ),
  );
}

/**
 * All that is known of the chain, for a panel.
 * @param {Game} game
 * @param {Scene} scene
 */
export function chainDetails(game, scene) {
  const { links = [], triggers = [], lasting = [], happenings = [] } = scene.view.chain ?? {};
  const moments = [...new Set(happenings.map((it) => it.moments_ago))].map((moment) => {
    const together = happenings.filter((it) => it.moments_ago === moment);
    return html("li", {}, game.list(together.map((it) => happeningText(game, it))));
  });
  /** @type {[string, HTMLElement[]][]} */
  const sections = [
    [game.say("terminal.chain"), links.map((it, at) => drawLink(game, scene, it, at + 1))],
    [game.say("terminal.triggered"), triggers.map((it) => drawLink(game, scene, it))],
    [game.say("terminal.lasting"), lasting.map((it) => drawLink(game, scene, it))],
    [game.say("terminal.moments"), moments],
  ];
  const filled = sections.filter(([, items]) => items.length);
  if (!filled.length) return [html("p", {}, game.say("terminal.chain_empty"))];
  return filled.flatMap(([title, items]) => [
    html("h3", {}, title),
    html("ol", { class: "links" }, ...items),
  ]);
}

/** The links and the triggers in brief, always in sight while there are any. */
export class ChainStrip {
  element = html("ol", { class: "chain" });
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();

  /**
   * @param {Game} game
   * @param {Scene} scene
   */
  draw(game, scene) {
    const { links = [], triggers = [] } = scene.view.chain ?? {};
    const items = [
      ...links.map((it, at) => drawLink(game, scene, it, at + 1)),
      ...triggers.map((it) => drawLink(game, scene, it)),
    ];
    // A link that is as it was keeps its element, so that only what is new slides in.
    const drawn = items.map((item, at) => {
      const look = `${at} ${item.textContent}`;
      return /** @type {const} */ ([look, this.#drawn.get(look) ?? item]);
    });
    this.#drawn = new Map(drawn);
    arrange(this.element, [...this.#drawn.values()]);
    set(this.element, { "aria-label": game.say("table.chain"), hidden: !items.length });
  }
}

// What has happened, in words: the whole log, and its last lines for a screen that has no room for it.

import { richText } from "./card.js";
import { html } from "./dom.js";

/** @import { Event } from "../types.js" */
/** @import { Game } from "./game.js" */

/** Older lines are dropped. A record can be stepped through for those. */
const MOST_LINES = 400;
/** Enough for a screen reader to hear all that happened between two turns. */
const MOST_LATEST = 24;

export class Log {
  /** Every line. It is not live, as `latest` is. */
  lines = html("ol", { class: "lines" });
  latest = html("div", { class: "latest", role: "log" });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.latest.ariaLabel = game.say("table.log");
  }

  /** @param {Event} event */
  tell(event) {
    if (!event.news) return;
    const text = event.kind === "said" ? event.message : event.report;
    this.add(text ? richText(this.game, text) : [event.news], event.kind !== "said");
  }

  /**
   * @param {(Node | string)[]} words
   * @param {boolean} isMinor Whether it only says where cards went.
   */
  add(words, isMinor = false) {
    const line = html("p", { "data-minor": isMinor }, ...words);
    this.lines.append(html("li", {}, line.cloneNode(true)));
    this.latest.append(line);
    if (this.lines.childElementCount > MOST_LINES) this.lines.firstElementChild?.remove();
    if (this.latest.childElementCount > MOST_LATEST) this.latest.firstElementChild?.remove();
  }

  clear() {
    this.lines.replaceChildren();
    this.latest.replaceChildren();
  }
}

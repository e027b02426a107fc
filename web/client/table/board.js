// The felt: the seats round it, the shared zones in its centre, and cards as large as will fit.

import { arrange, html, set, write } from "./dom.js";
import { Entries, entriesOf } from "./entries.js";
import { color } from "./game.js";
import { placeKey } from "./scene.js";
import { Zone } from "./zone.js";

/** @import { Contents, Place, View } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Selection } from "./selection.js" */

/** The widths that a card may have, in pixels. If the last is too large, the felt scrolls. */
const WIDTHS = [128, 116, 104, 94, 86, 78, 72, 66, 60, 56, 52, 48, 44, 40];
/** How many cards must fit side by side. */
const LEAST_ACROSS = 4.5;

/**
 * Where each of the other seats sits, clockwise from the viewer's left.
 * @param {number} others
 */
function sides(others) {
  const top = others % 2 || (others > 4 ? 2 : 0);
  const near = others > 3 ? 1 : 0;
  const side = (others - top) / 2 - near;
  const counts = { "near-left": near, left: side, top, right: side, "near-right": near };
  return Object.entries(counts).flatMap(([name, count]) => Array(count).fill(name));
}

/** A seat's part of the table, or with no seat the centre. */
class Area {
  entries = new Entries();
  #rows = html("div", { class: "rows" });
  #status = html("span", { class: "status" });
  #note = html("span", { class: "note" });
  /** @type {HTMLElement[]} */
  #lines = [];

  /**
   * @param {Game} game
   * @param {number | null} seat
   */
  constructor(game, seat) {
    this.game = game;
    this.seat = seat;
    if (seat === null) {
      this.element = html("div", { class: "centre" }, this.entries.element, this.#rows);
      return;
    }
    const name = game.name(seat);
    const role =
      seat === game.seat
        ? game.say("terminal.you")
        : game.start.players[seat] === "human"
          ? ""
          : game.say("terminal.bot");
    const who = html(
      "span",
      { class: "who" },
      html("bdi", {}, name),
      html("span", { class: "unseen" }, role),
      this.#status,
    );
    const plate = html("div", { class: "plate" }, who, this.#note, this.entries.element);
    this.element = html("div", { class: "seat", role: "group", "aria-label": name }, plate, this.#rows);
  }

  /**
   * @param {View} view
   * @param {Zone[][]} rows
   * @param {number[]} winners
   * @param {string} note The host's.
   */
  draw(view, rows, winners, note) {
    const { game, seat } = this;
    const entries = entriesOf(game, view.facts, seat);
    this.#lines = rows.map((zones, at) => {
      const line = this.#lines[at] ?? html("div", { class: "line" });
      arrange(
        line,
        zones.map((it) => it.element),
      );
      return line;
    });
    arrange(this.#rows, this.#lines);
    this.entries.draw(game, entries);
    if (seat === null) return;
    const [isWaited, hasResigned, hasWon] = [view.waiting, view.resigned, winners].map((it) =>
      it?.includes(seat),
    );
    const score = view.scores[seat];
    // A game that keeps the score in an entry of its own has shown it already.
    const isScored =
      score !== 0 && !entries.some((it) => it.kind === "int" && Math.abs(it.value) === Math.abs(score));
    const notes = [
      hasWon && game.say("table.winner"),
      hasResigned && game.say("table.resigned"),
      isScored && `${game.say("table.score")} ${score}`,
    ];
    write(this.#status, game.list(notes));
    write(this.#note, note);
    set(this.element, {
      "data-waiting": isWaited,
      "data-won": hasWon,
      "aria-label": game.list([game.name(seat), isWaited && game.say("table.to_act")]),
    });
  }
}

export class Board {
  /** @type {Map<string, Zone>} */
  zones = new Map();
  /** Which of `WIDTHS` the cards have. */
  #size = 0;
  /** All that the size depends on, as it was when the cards were last fitted. */
  #fitted = "";
  /** The felt's width over its height. It changes only with the screen, so that a grid keeps its columns. */
  #shape = 1;
  /** The most cards since a larger size was last tried, which is worth it again once there are fewer. */
  #crowd = 0;

  /** @param {Game} game */
  constructor(game) {
    const seats = game.start.seats;
    this.game = game;
    this.near = game.seat ?? 0;
    const others = Array.from({ length: seats - 1 }, (_, at) => new Area(game, (this.near + 1 + at) % seats));
    const [centre, own] = [new Area(game, null), new Area(game, this.near)];
    this.areas = [...others, centre, own];
    const where = sides(others.length);
    for (const area of others) set(area.element, { "data-far": true });
    set(own.element, { "data-side": "near" });
    const groups = [...new Set(where)].map((side) => {
      const seated = others.filter((_, at) => where[at] === side).map((it) => it.element);
      return html("div", { class: "seats", "data-side": side }, ...seated);
    });
    this.layout = html(
      "div",
      {
        class: "layout",
        "data-crowded": others.length > 5,
        "data-others": others.length < 2 ? others.length : "many",
      },
      ...groups,
      centre.element,
      own.element,
    );
    this.element = html("div", { class: "felt", "data-shape": game.hints.shape }, this.layout);
    this.element.style.setProperty("--felt", color(game.hints.felt));
  }

  /** @param {Place} place */
  zone(place) {
    return this.zones.get(placeKey(place));
  }

  /**
   * Whether a card can be chosen where it lies.
   * @param {number} handle
   */
  isInReach(handle) {
    return [...this.zones.values()].some((it) => it.isOpen && it.cardElement(handle));
  }

  /**
   * @param {Scene} scene
   * @param {Selection | null} selection
   * @param {number[]} winners
   * @param {string[]} notes
   */
  draw(scene, selection, winners, notes) {
    const { view } = scene;
    const seats = this.game.start.seats;
    const shown = view.places.filter((it, at) => it.cards.length || view.order.includes(at));
    const zones = shown.map((contents) => {
      const zone = this.zone(contents) ?? new Zone(this.game, contents);
      zone.draw(contents, selection, (card) => {
        const seat = scene.playedBy.get(card.handle);
        return seat === undefined ? seat : ((seat - this.near + seats) % seats) / seats;
      });
      return /** @type {const} */ ([placeKey(contents), zone]);
    });
    this.zones = new Map(zones);
    for (const area of this.areas) {
      const places = shown.filter((it) => (it.seat ?? null) === area.seat);
      area.draw(view, this.#rows(places, area.seat), winners, notes[area.seat ?? -1] ?? "");
    }
  }

  /**
   * An area's zones in rows, from the centre outwards: those of the hints, with any others before the hands.
   * @param {Contents[]} places
   * @param {number | null} seat
   */
  #rows(places, seat) {
    const hinted = (seat === null ? this.game.hints.centre : this.game.hints.seat) ?? [];
    const rest = places.filter((it) => !hinted.flat().includes(it.zone)).flatMap((it) => this.zone(it) ?? []);
    const rows = hinted.map((row) => row.flatMap((zone) => this.zone({ zone, seat }) ?? []));
    const [loose, hands] = [rest.filter((it) => !it.isHand), rest.filter((it) => it.isHand)];
    // The other seats' hands are small enough to share a row.
    const unhinted = seat === this.near ? [loose, ...hands.map((it) => [it])] : [[...loose, ...hands]];
    return [...rows, ...unhinted].filter((it) => it.length);
  }

  /**
   * Wraps the zones and sizes the cards. Cards shrink as soon as they must. They grow only when the table is
   * `atRest` and by two sizes or more, so that it does not pump as cards come and go.
   * @param {boolean} atRest
   */
  fit(atRest) {
    const { element, layout } = this;
    const screen = element.closest(".screen");
    if (!screen?.clientHeight) return;
    const room = `${screen.clientWidth} ${screen.clientHeight} `;
    const cards = layout.querySelectorAll(".card").length;
    const counts = [...this.zones.values()].map((it) => it.element.ariaLabel);
    const state = () => `${room}${atRest} ${layout.offsetHeight} ${element.clientHeight} ${counts} ${cards}`;
    if (state() === this.#fitted) return;
    const isResized = !this.#fitted.startsWith(room);
    if (isResized) this.#shape = element.clientWidth / element.clientHeight;
    const largest = WIDTHS.slice(0, -1).filter((it) => it * LEAST_ACROSS > element.clientWidth).length;
    const before = this.#size;
    const mayGrow = atRest && before >= largest + 2 && cards < 0.85 * this.#crowd;
    this.#crowd = mayGrow || isResized ? cards : Math.max(cards, this.#crowd);
    if (isResized) this.#search(largest);
    else if (mayGrow && this.#fits(before - 2)) this.#search(largest, before - 2);
    else if (!this.#fits(before)) {
      this.#search(before + 1);
      // Whatever needed the room may soon be gone.
      this.#crowd = Infinity;
    }
    set(element, { "data-trying": false });
    this.#fitted = state();
    // A region that scrolls must be in reach of the keyboard.
    set(this.element, { tabindex: this.#size === WIDTHS.length - 1 && 0 });
  }

  /**
   * Takes the largest size in a range that fits, or else the last.
   * @param {number} first
   * @param {number} last
   */
  #search(first, last = WIDTHS.length - 1) {
    while (first < last) {
      const middle = (first + last) >> 1;
      if (this.#fits(middle)) last = middle;
      else first = middle + 1;
    }
    if (this.#size !== last) this.#fits(last);
  }

  /**
   * Tries a size.
   * @param {number} size
   */
  #fits(size) {
    const { element, layout } = this;
    if (size !== this.#size) set(element, { "data-trying": true });
    this.#size = size;
    element.style.setProperty("--card", `${WIDTHS[size]}px`);
    const zones = [...this.zones.values()];
    const columns = zones.map((it) => it.measure(this.#shape));
    zones.forEach((it, at) => it.wrap(columns[at]));
    const isCramped = (/** @type {Zone} */ { element: zone }) => {
      const [own, line] = [zone.getBoundingClientRect(), zone.parentElement?.getBoundingClientRect()];
      return line && own.right > line.right + 1 && !zone.hasAttribute("data-absent");
    };
    return layout.offsetHeight <= element.clientHeight + 1 && !zones.some(isCramped);
  }
}

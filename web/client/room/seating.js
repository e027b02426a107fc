// A room before its game: people sit down, send the link on, and the host starts.

import { findGame, preferences, say, titleOf, wayBack } from "../page/app.js";
import { blankForm } from "../page/choices.js";
import { button, h } from "../page/dom.js";
import { invitation } from "./invitation.js";
import { ownRules, planForm, servedRules } from "./plan.js";
import { entropyFor, ticketOf } from "./tickets.js";
import { kindOf, nameOf, seatsWhere } from "./words.js";

/** @import { Child } from "../table/dom.js" */
/** @import { Command, Description, Plan, RoomState } from "../types.js" */

/**
 * The room's rules, if this page can tell what they are. A relayed room's may be anything, whatever its key.
 * @param {RoomState} room
 */
function rulesOf({ id, kind, game: key }) {
  const game = findGame(key);
  const isServed = game && (kind === "hosted" || ticketOf(id).listed === game.pack_hash);
  return isServed ? servedRules(game) : ownRules.get(id);
}

/**
 * What has been chosen, a line for each thing. With no description there are only the keys to go by.
 * @param {Plan} plan
 * @param {Description} [description]
 */
function terms({ settings = {}, clock }, description) {
  const time = clock ? `${say("clock")}: ${say("seconds", clock)}` : say("no_clock");
  if (!description) {
    const options = Object.entries(settings.options ?? {}).map(([key, value]) => `${key}: ${value}`);
    return [time, settings.rule_set, ...(settings.modules ?? []), ...options].filter(Boolean);
  }
  const modules = description.modules.filter((it) => it.on);
  const set = description.rule_sets.find((it) => it.on);
  const options = description.options
    .filter((it) => Object.hasOwn(settings.options ?? {}, it.key))
    .map(
      (it) =>
        `${it.name}: ${it.is_boolean ? say(it.value ? "yes" : "no") : (it.variants[it.value] ?? it.value)}`,
    );
  return [time, set && `${say("rule_set")}: ${set.name}`, ...modules.map((it) => it.name), ...options].filter(
    Boolean,
  );
}

/**
 * Gives an element new children, and the focus to the one with the same `id` if an old one had it.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
function refill(element, children) {
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : "";
  element.replaceChildren(...children.flatMap((it) => it || []));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export class Seating {
  #room;
  #send;
  #rules;
  /** @type {Description | undefined} */
  #description;
  /** The settings that have last been asked about, as JSON. */
  #described = "";
  #name = h("input", { maxLength: 32, placeholder: say("your_name"), ariaLabel: say("your_name") });
  #sitter = h("button");
  #title = h("h1");
  #seats = h("ol", { className: "seats", ariaLive: "polite" });
  #watchers = h("p", { className: "help" });
  #terms = h("div");
  #footer = h("footer");

  /**
   * @param {RoomState} room
   * @param {(command: Command) => void} send
   */
  constructor(room, send) {
    this.#room = room;
    this.#send = send;
    this.#rules = rulesOf(room);
    this.#name.value = room.seats[room.you ?? -1]?.name ?? String(preferences.get("name") ?? "");
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#sit();
    };
    const tile = (/** @type {string} */ title, /** @type {Child[]} */ ...children) =>
      h("section", { className: "tile" }, h("h2", {}, say(title)), ...children);
    const invite = tile("invite", invitation(room));
    this.sheet = h(
      "div",
      { className: "sheet" },
      h("header", {}, this.#title, wayBack()),
      kindOf(room),
      room.is_host && invite,
      tile(
        "players",
        h("form", { className: "row", onsubmit }, this.#name, this.#sitter),
        this.#seats,
        this.#watchers,
      ),
      !room.is_host && invite,
      tile("rules", this.#terms),
      this.#footer,
    );
    this.element = h("div", {}, this.sheet);
  }

  /** @param {RoomState} room */
  show(room) {
    this.#room = room;
    this.#draw();
    const settings = JSON.stringify(room.plan.settings);
    if (settings === this.#described) return;
    this.#described = settings;
    const described = this.#rules?.describe(room.plan.settings ?? {}).catch(() => undefined);
    described?.then((description) => {
      if (settings !== this.#described) return;
      this.#description = description;
      this.#draw();
    });
  }

  /** @param {number} [seat] */
  #sit(seat) {
    const name = this.#name.value.trim();
    preferences.set("name", name);
    this.#send({ type: "sit", name, seat, entropy: entropyFor(this.#room) });
  }

  #draw() {
    const [room, description] = [this.#room, this.#description];
    const open = seatsWhere(room, (it) => !it.taken && !it.bot);
    this.#title.textContent = document.title = description?.game.name ?? titleOf(room.game);
    this.#sitter.textContent = say(room.you === null ? "sit" : "rename");
    this.#sitter.className = room.you === null ? "main" : "";
    this.#sitter.disabled = room.you === null && open.length === 0;
    refill(
      this.#seats,
      room.seats.map((_, seat) => this.#seat(seat)),
    );
    const others = room.spectators - Number(room.you === null);
    this.#watchers.textContent = others > 0 ? say("watching", others) : "";
    refill(this.#terms, [
      description && h("p", { className: "about" }, description.game.help),
      h(
        "ul",
        {},
        terms(room.plan, description).map((it) => h("li", {}, it)),
      ),
      room.is_host && description && button(say("change"), () => this.#edit(), { id: "change" }),
    ]);
    refill(
      this.#footer,
      room.is_host ? this.#starters(open) : [h("p", { role: "status" }, say("host_starts"))],
    );
  }

  /** @param {number} seat */
  #seat(seat) {
    const room = this.#room;
    const { taken, present, bot } = room.seats[seat];
    const id = `seat ${seat}`;
    if (bot)
      return h("li", {}, say("bot", this.#description?.bots.find((it) => it.key === bot)?.name ?? bot));
    if (!taken) {
      const ariaLabel = `${say("sit_here")}: ${say("seat", seat + 1)}`;
      const sit = button(say("sit_here"), () => this.#sit(seat), { id, ariaLabel });
      return h("li", {}, h("span", { className: "help" }, say("open_seat")), sit);
    }
    const note = seat === room.you ? say("you") : present ? "" : say("away");
    return h(
      "li",
      {},
      h("span", {}, h("bdi", {}, nameOf(room, seat)), " ", h("span", { className: "help" }, note)),
      seat === room.you && button(say("stand"), () => this.#send({ type: "stand" }), { id }),
    );
  }

  /** @param {number[]} open The seats that nobody has taken. */
  #starters(open) {
    const { plan, seats } = this.#room;
    const hasPerson = seats.some((it) => it.taken);
    const players = (plan.players ?? []).filter((_, seat) => !open.includes(seat));
    const start = () => this.#send({ type: "start" });
    // The room refuses a plan that cannot be played, and would then start with the old one.
    const startWithout = async () => {
      const settings = { ...plan.settings, seats: players.length };
      const problem = await this.#rules?.describe(settings).then(
        (it) => it.problem,
        (error) => error.message,
      );
      if (problem) return this.#footer.prepend(h("p", { className: "problem", role: "alert" }, problem));
      this.#send({ type: "plan", plan: { ...plan, settings, players } });
      start();
    };
    const mayShrink =
      open.length > 0 && hasPerson && players.length >= (this.#description?.min_seats ?? Infinity);
    const words = open.length > 0 && hasPerson ? say("start_with_bots", open.length) : say("start");
    return [
      mayShrink &&
        !plan.settings?.cards &&
        button(say("start_with", players.length), startWithout, { id: "shrink" }),
      button(words, start, { id: "start", className: hasPerson ? "main" : "", disabled: !hasPerson }),
    ];
  }

  #edit() {
    const [rules, description] = [this.#rules, this.#description];
    if (!rules || !description) return;
    const { settings = {}, players = [], clock } = structuredClone(this.#room.plan);
    const close = () => {
      this.element.replaceChildren(this.sheet);
      document.getElementById("change")?.focus();
    };
    const parts = { action: say("change"), back: button(say("close"), close) };
    const form = planForm(
      rules,
      [{ ...blankForm(), settings, players, clock }, description],
      parts,
      async (plan) => {
        this.#send({ type: "plan", plan: { ...plan, start_when_full: this.#room.plan.start_when_full } });
        close();
      },
    );
    this.element.replaceChildren(form);
    form.querySelector("select")?.focus();
  }
}

// The screen on which a game is set up. The engine says what each choice comes to, and it is drawn again.

import { engine, fetchPack, language, link, preferences, say } from "./app.js";
import { field, h, select } from "./dom.js";
import { startGame } from "./games.js";

/** @import { Description, Dial, Listing, Settings } from "../types.js" */

/**
 * @typedef {object} Form What has been chosen.
 * @property {Settings} settings
 * @property {string[]} players Those that have been chosen, by seat; the others are as the game has them.
 * @property {string[]} names
 * @property {string[]} decks
 */

/**
 * What was last chosen for a game, if the game still takes it.
 * @param {Listing} game
 * @param {Uint8Array} pack
 * @returns {Promise<[Form, Description]>}
 */
async function lastForm(game, pack) {
  const blank = () => ({ settings: {}, players: [], names: [], decks: [] });
  /** @type {Form} */
  const form = { ...blank(), ...preferences.get(`setup ${game.key}`) };
  const description = await engine.describe(pack, form.settings, language).catch(() => undefined);
  return description ? [form, description] : [blank(), await engine.describe(pack, {}, language)];
}

/**
 * @param {Form} form
 * @param {Description} description
 */
function players(form, description) {
  const isKnown = (/** @type {string} */ key) =>
    key === "human" || description.bots.some((bot) => bot.key === key);
  return description.players.map((usual, seat) => (isKnown(form.players[seat]) ? form.players[seat] : usual));
}

/**
 * @param {Listing} game
 * @param {Uint8Array} pack
 * @param {Form} form
 * @param {Description} description
 */
async function start(game, pack, form, description) {
  let { settings } = form;
  for (const [seat, text] of form.decks.slice(0, description.seats).entries()) {
    if (text?.trim()) settings = await engine.bringDeck(pack, settings, seat, text);
  }
  const names = description.players.map((_, seat) => form.names[seat] ?? "");
  const address = await startGame(game, { settings, players: players(form, description), names });
  preferences.set(`setup ${game.key}`, form);
  return address;
}

/**
 * Starts a game as it was last set up, and gives its address.
 * @param {Listing} game
 */
export async function startAsBefore(game) {
  const pack = await fetchPack(game);
  return start(game, pack, ...(await lastForm(game, pack)));
}

/**
 * @param {Dial} option
 * @param {(value: number) => void} set
 */
function optionField({ key, name, help, value, min, max, is_boolean, variants }, set) {
  const id = `option ${key}`;
  if (variants.length > 0) {
    return field(
      name,
      select([...variants.entries()], value, (chosen) => set(Number(chosen)), { id }),
      help,
    );
  }
  const range = { type: "number", min: String(min), max: String(max), value: String(value), required: true };
  const input = h("input", is_boolean ? { id, type: "checkbox", checked: value !== 0 } : { id, ...range });
  input.addEventListener("change", () => {
    if (input.reportValidity()) set(is_boolean ? Number(input.checked) : input.valueAsNumber);
  });
  return field(name, input, help);
}

/**
 * @param {Form} form
 * @param {Description} description
 * @param {(changed: Settings) => void} change
 */
function seatFields(form, description, change) {
  const { seats, min_seats, max_seats, bots, takes_deck } = description;
  const counts = Array.from({ length: max_seats - min_seats + 1 }, (_, index) => min_seats + index);
  const count = select(
    counts.map((it) => [it, String(it)]),
    seats,
    (it) => change({ seats: Number(it) }),
    { id: "seats" },
  );
  /** @type {[string, string][]} */
  const kinds = [["human", say("person")]];
  bots.forEach((bot) => kinds.push([bot.key, say("bot", bot.name)]));
  const rows = players(form, description).map((player, seat) => {
    const who = say("seat", seat + 1);
    const kind = select(kinds, player, (chosen) => (form.players[seat] = chosen), { id: `player ${seat}` });
    const name = h("input", {
      id: `name ${seat}`,
      ariaLabel: say("name_of", who),
      placeholder: say("name"),
      maxLength: 32,
    });
    const deck = h("textarea", { id: `deck ${seat}`, rows: 3, spellcheck: false });
    [name.value, deck.value] = [form.names[seat] ?? "", form.decks[seat] ?? ""];
    name.addEventListener("input", () => (form.names[seat] = name.value));
    deck.addEventListener("input", () => (form.decks[seat] = deck.value));
    return h(
      "div",
      { className: "seat" },
      field(who, kind),
      name,
      takes_deck && field(say("deck_of", who), deck),
    );
  });
  return [counts.length > 1 && field(say("seat_count"), count), ...rows];
}

/**
 * @param {Form} form
 * @param {Description} description
 * @param {(changed: Settings) => void} change
 */
function ruleFields({ settings }, { options, modules, rule_sets, priority }, change) {
  const optionsOf = (/** @type {string} */ owner) =>
    options
      .filter(({ key }) => key.slice(0, Math.max(key.indexOf("."), 0)) === owner)
      .map((it) => optionField(it, (value) => change({ options: { ...settings.options, [it.key]: value } })));
  const switches = modules.map(({ key, name, help, on }) => {
    const toggle = () =>
      change({ modules: on ? priority.filter((other) => other !== key) : [...priority, key] });
    const box = h("input", { id: `module ${key}`, type: "checkbox", checked: on, onchange: toggle });
    return h("div", { className: "module" }, field(name, box, help), on && optionsOf(key));
  });
  /** @type {[string, string][]} */
  const sets = [["", say("no_rule_set")]];
  rule_sets.forEach((set) => sets.push([set.key, set.name]));
  const chosen = rule_sets.find((set) => set.on);
  // A rule set brings its own modules, options and seats.
  const choose = (/** @type {string} */ rule_set) => change({ rule_set, modules: undefined, options: {} });
  const set = field(
    say("rule_set"),
    select(sets, chosen?.key ?? "", choose, { id: "rule set" }),
    chosen?.help,
  );
  return { own: optionsOf(""), added: [rule_sets.length > 0 && set, ...switches] };
}

/** @param {Listing} game */
export async function setup(game) {
  const pack = await fetchPack(game);
  let [form, description] = await lastForm(game, pack);
  const problem = h("p", { className: "problem", role: "alert" });
  const fields = h("div");
  let pending = Promise.resolve();

  /** @param {() => Promise<void>} work Done in turn, so that Start waits for the last change. */
  const attempt = (work) => {
    pending = pending.then(work).catch((error) => void (problem.textContent = error.message));
  };
  const change = (/** @type {Settings} */ changed) =>
    attempt(async () => {
      const settings = { ...form.settings, ...changed };
      description = await engine.describe(pack, settings, language);
      form.settings = settings;
      draw();
    });
  const draw = () => {
    const focused = document.activeElement?.id ?? "";
    const { own, added } = ruleFields(form, description, change);
    const groups = { players: seatFields(form, description, change), options: own, modules: added };
    const used = Object.entries(groups).filter(([, items]) => items.some(Boolean));
    fields.replaceChildren(
      ...used.map(([key, items]) => h("fieldset", {}, h("legend", {}, say(key)), items)),
    );
    problem.textContent = description.problem ?? "";
    document.getElementById(focused)?.focus({ preventScroll: true });
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(async () => void (location.hash = await start(game, pack, form, description)));
  };

  draw();
  return h(
    "form",
    { className: "sheet", onsubmit },
    h(
      "header",
      {},
      h("h1", {}, description.game.name),
      h("a", { href: link({ games: "" }), className: "button" }, say("games")),
    ),
    h("p", { className: "about" }, description.game.help),
    fields,
    h("footer", {}, problem, h("button", { className: "main" }, say("start"))),
  );
}

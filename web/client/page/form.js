// The form on which a game is set up. The engine says what each choice comes to, and it is drawn again.

import { say } from "./app.js";
import { players } from "./choices.js";
import { field, h, select } from "./dom.js";

/** @import { Description, Dial, Settings } from "../types.js" */
/** @import { Form, Rules } from "./choices.js" */

/**
 * @typedef {object} Parts What differs between the form's uses.
 * @property {string} action The words on its last button.
 * @property {HTMLElement} back The way out.
 * @property {HTMLElement} [first] Fields to go before the game's own.
 * @property {boolean} [isOnline] Whether people take their seats later, and give their own names.
 * @property {boolean} [hasDecks]
 */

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
 * @param {Parts} parts
 */
function seatFields(form, description, change, { isOnline, hasDecks = true }) {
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
  const rows = players(form, description, isOnline ? "human" : undefined).map((player, seat) => {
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
      { className: isOnline ? "" : "seat" },
      field(who, kind),
      !isOnline && name,
      takes_deck && hasDecks && field(say("deck_of", who), deck),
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

/**
 * @param {Rules} rules
 * @param {[Form, Description]} chosen The form is changed as the player goes.
 * @param {Parts} parts
 * @param {(description: Description) => Promise<void>} submit
 */
export function setupForm(rules, [form, description], parts, submit) {
  const problem = h("p", { className: "problem", role: "alert" });
  const fields = h("div");
  let pending = Promise.resolve();
  let isSubmitted = false;

  /** @param {() => Promise<void>} work Done in turn, so that Start waits for the last change. */
  const attempt = (work) => {
    pending = pending.then(work).catch((error) => void (problem.textContent = error.message));
  };
  const change = (/** @type {Settings} */ changed) =>
    attempt(async () => {
      const settings = { ...form.settings, ...changed };
      description = await rules.describe(settings);
      form.settings = settings;
      draw();
    });
  const draw = () => {
    const focused = document.activeElement?.id ?? "";
    const { own, added } = ruleFields(form, description, change);
    const groups = { players: seatFields(form, description, change, parts), options: own, modules: added };
    const used = Object.entries(groups).filter(([, items]) => items.some(Boolean));
    fields.replaceChildren(
      ...used.map(([key, items]) => h("fieldset", {}, h("legend", {}, say(key)), items)),
    );
    problem.textContent = description.problem ?? "";
    document.getElementById(focused)?.focus({ preventScroll: true });
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isSubmitted) return;
    isSubmitted = true;
    attempt(() => submit(description).finally(() => (isSubmitted = false)));
  };

  draw();
  return h(
    "form",
    { className: "sheet", onsubmit },
    h("header", {}, h("h1", {}, description.game.name), parts.back),
    h("p", { className: "about" }, description.game.help),
    parts.first,
    fields,
    h("footer", {}, problem, h("button", { className: "main" }, parts.action)),
  );
}

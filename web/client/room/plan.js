// The form for what a room is to play, and the screen that makes a room with it.

import { explain, fetchPack, hasEngine, language, link, preferences, say, wayBack } from "../page/app.js";
import { lastForm, packRules, players, settingsOf } from "../page/choices.js";
import { field, h, select } from "../page/dom.js";
import { setupForm } from "../page/form.js";
import { PROTOCOL, RoomClient } from "./client.js";
import { keepTicket, newTicket } from "./tickets.js";
import { refusal } from "./words.js";

/** @import { Form, Rules } from "../page/choices.js" */
/** @import { Description, Kind, Listing, Plan } from "../types.js" */

/** In seconds for each ask. */
const CLOCKS = [15, 30, 60, 120, 300];
const MOST_PACK_BYTES = 1 << 20;

/** The player's own games, by the rooms that this page has made for them. @type {Map<string, Rules>} */
export const ownRules = new Map();

/**
 * One of the server's games. The server describes it, so a hosted room needs no engine.
 * @param {Listing} game
 * @returns {Rules}
 */
export function servedRules(game) {
  return {
    pack: () => fetchPack(game),
    async describe(settings) {
      const body = JSON.stringify({ game: game.key, settings, language });
      const reply = await (await fetch("describe", { method: "POST", body })).json();
      if ("error" in reply) throw new Error(reply.error);
      return reply.ok;
    },
  };
}

/**
 * @param {Rules} rules
 * @param {[Form, Description]} chosen
 * @param {{ action: string, back: HTMLElement, first?: HTMLElement }} parts
 * @param {(plan: Plan) => Promise<void>} submit
 */
export function planForm(rules, [form, description], { action, back, first }, submit) {
  const times = [...new Set([...CLOCKS, form.clock ?? 60])].sort((one, other) => one - other);
  /** @type {[string | number, string][]} */
  const clocks = [["", say("no_clock")]];
  times.forEach((it) => clocks.push([it, say("seconds", it)]));
  const clock = select(clocks, form.clock ?? "", (it) => (form.clock = Number(it) || null));
  const room = h(
    "fieldset",
    {},
    h("legend", {}, say("room")),
    first,
    field(say("clock"), clock, say("clock_help")),
  );
  const parts = { action, back, first: room, isOnline: true, hasDecks: hasEngine };
  return setupForm(rules, [form, description], parts, async (latest) => {
    const settings = await settingsOf(rules, form, latest);
    const seats = players(form, latest, "human");
    if (!seats.includes("human")) throw new Error(say("needs_person"));
    await submit({ settings, players: seats, clock: form.clock ?? null, start_when_full: false });
  });
}

/**
 * @param {Kind[]} kinds The first is chosen at first.
 * @param {(kind: Kind) => void} choose
 */
function kindChooser(kinds, choose) {
  const offer = (/** @type {Kind} */ kind) => {
    const radio = h("input", { type: "radio", name: "kind", checked: kind === kinds[0] });
    radio.addEventListener("change", () => choose(kind));
    return field(say(kind), radio, say(`${kind}_help`));
  };
  return h("div", { role: "radiogroup", ariaLabel: say("kind") }, kinds.map(offer));
}

/**
 * Makes a room, and gives its ID.
 * @param {{ kind: Kind, game: string, plan: Plan }} room
 * @param {Uint8Array} [pack] For a relayed one.
 * @returns {Promise<string>}
 */
async function create(room, pack) {
  const ticket = newTicket();
  /** @type {RoomClient | undefined} */
  let client;
  const made = new Promise((resolve, reject) => {
    client = new RoomClient(
      "rooms",
      { type: "create", protocol: PROTOCOL, token: ticket.token, language, ...room },
      {
        line(line) {
          if (line.type === "room") resolve(line.id);
          if (line.type === "error") reject(new Error(refusal(line)));
        },
        connection: (isConnected) => isConnected || reject(new Error(say("unreachable"))),
        crash: reject,
      },
      pack,
    );
  });
  const id = await made.finally(() => client?.close());
  keepTicket(id, ticket);
  return id;
}

/**
 * @param {Rules} rules
 * @param {Listing} [listing] Without one, the game is the player's own.
 */
async function hostScreen(rules, listing) {
  const memory = `online setup ${listing?.key ?? ""}`;
  const [form, description] = await lastForm(rules, listing ? memory : "");
  /** @type {Kind[]} */
  const kinds = listing ? (hasEngine ? ["hosted", "relayed"] : ["hosted"]) : ["relayed"];
  let [kind] = kinds;
  const parts = {
    action: say("open_room"),
    back: wayBack(),
    first: kindChooser(kinds, (chosen) => (kind = chosen)),
  };
  return planForm(rules, [form, description], parts, async (plan) => {
    const pack = kind === "relayed" ? await rules.pack() : undefined;
    const id = await create({ kind, game: description.game.key, plan }, pack);
    if (listing) preferences.set(memory, form);
    else ownRules.set(id, rules);
    keepTicket(id, { listed: listing?.pack_hash });
    location.hash = link({ room: id });
  });
}

/** @param {Listing} game */
export const host = (game) => hostScreen(servedRules(game), game);

/** The screen that asks for a pack, and then becomes the form for it. */
export function hostOwn() {
  const problem = h("p", { className: "problem", role: "alert" });
  const input = h("input", { type: "file" });
  const open = async (/** @type {File} */ file) => {
    if (file.size > MOST_PACK_BYTES) throw new Error(say("pack_too_large"));
    sheet.replaceWith(await hostScreen(packRules(new Uint8Array(await file.arrayBuffer()))));
  };
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) open(file).catch((error) => (problem.textContent = explain(error)));
  });
  const sheet = h(
    "div",
    { className: "sheet" },
    h("header", {}, h("h1", {}, say("own_game")), wayBack()),
    field(say("pack"), input, say("pack_help")),
    problem,
  );
  return sheet;
}

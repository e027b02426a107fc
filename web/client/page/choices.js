// What has been chosen for a game before it starts, which is remembered for the next time.

import { engine, fetchPack, language, preferences } from "./app.js";
import { startGame } from "./games.js";

/** @import { Description, Listing, Settings } from "../types.js" */

/**
 * @typedef {object} Form What has been chosen.
 * @property {Settings} settings
 * @property {string[]} players Those that have been chosen, by seat; the others are as the game has them.
 * @property {string[]} names
 * @property {string[]} decks
 * @property {number | null} [clock] In a room, the seconds for each ask.
 */

/**
 * @typedef {object} Rules A game, as far as setting it up needs one.
 * @property {(settings: Settings) => Promise<Description>} describe
 * @property {() => Promise<Uint8Array>} pack
 */

/** @returns {Form} */
export const blankForm = () => ({ settings: {}, players: [], names: [], decks: [] });

/**
 * A game for the page's own engine.
 * @param {Uint8Array} pack
 * @returns {Rules}
 */
export const packRules = (pack) => ({
  pack: async () => pack,
  describe: (settings) => engine.describe(pack, settings, language),
});

/**
 * What was last chosen for a game, if the game still takes it.
 * @param {Rules} rules
 * @param {string} key Among the preferences.
 * @returns {Promise<[Form, Description]>}
 */
export async function lastForm(rules, key) {
  /** @type {Form} */
  const form = { ...blankForm(), ...preferences.get(key) };
  const description = await rules.describe(form.settings).catch(() => undefined);
  return description ? [form, description] : [blankForm(), await rules.describe({})];
}

/**
 * @param {Form} form
 * @param {Description} description
 * @param {string} [unchosen] Who has a seat for which nobody has been chosen, if not the game's usual player.
 */
export function players(form, description, unchosen) {
  const isKnown = (/** @type {string} */ key) =>
    key === "human" || description.bots.some((bot) => bot.key === key);
  return description.players.map((usual, seat) =>
    isKnown(form.players[seat]) ? form.players[seat] : (unchosen ?? usual),
  );
}

/**
 * The form's settings, with the cards of its deck lists in place of any that those seats had.
 * @param {Rules} rules
 * @param {Form} form
 * @param {Description} description
 */
export async function settingsOf(rules, form, description) {
  let { settings } = form;
  for (const [seat, text] of form.decks.slice(0, description.seats).entries()) {
    if (!text?.trim()) continue;
    const cards = settings.cards?.filter((it) => it.seat !== seat);
    settings = await engine.bringDeck(await rules.pack(), { ...settings, cards }, seat, text);
  }
  return settings;
}

/**
 * Starts a game on this device, and gives its address.
 * @param {Listing} game
 * @param {Rules} rules
 * @param {Form} form
 * @param {Description} description
 */
export async function start(game, rules, form, description) {
  const settings = await settingsOf(rules, form, description);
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
  const rules = packRules(await fetchPack(game));
  return start(game, rules, ...(await lastForm(rules, `setup ${game.key}`)));
}

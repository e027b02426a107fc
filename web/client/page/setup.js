// The screen on which a game on this device is set up.

import { fetchPack, say, wayBack } from "./app.js";
import { lastForm, packRules, start } from "./choices.js";
import { setupForm } from "./form.js";

/** @param {import("../types.js").Listing} game */
export async function setup(game) {
  const rules = packRules(await fetchPack(game));
  const [form, description] = await lastForm(rules, `setup ${game.key}`);
  const back = wayBack();
  return setupForm(rules, [form, description], { action: say("start"), back }, async (latest) => {
    location.hash = await start(game, rules, form, latest);
  });
}

// The table beside the editor, which plays the last rules that compiled.
//
// When they change, the deal stays and its answers are given again, as far as the new rules allow.

import { randomSeed } from "../engine/index.js";
import { Match } from "../match/match.js";
import { engine, language, preferences, say } from "../page/app.js";
import { blankForm, packRules, players, settingsOf } from "../page/choices.js";
import { button, h } from "../page/dom.js";
import { setupForm } from "../page/form.js";
import { FudaTable } from "../table/element.js";
import { word } from "./words.js";

/** @import { Session } from "../engine/index.js" */
/** @import { Hints, Progress } from "../types.js" */
/** @import { Compiled } from "./tools.js" */

export class LiveTable {
  #stage = h("div", { className: "stage" });
  #stale = h("p", { className: "banner" });
  #fault = h("p", { className: "banner", role: "alert" });
  element = h("div", { className: "live" }, this.#stale, this.#fault, this.#stage);

  #leaving;
  /** @type {{ pack: string, hints?: Hints }} */
  #game = { pack: "" };
  #form = blankForm();
  #seed = randomSeed();
  /** @type {{ session: Session, match: Match, setup: string, isPlayed: boolean } | undefined} */
  #playing;
  /** Games are started one after another. */
  #queue = Promise.resolve();

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.#playing?.match.stop());
  }

  /** What has been chosen on its form. */
  get settings() {
    return this.#form.settings;
  }

  /** @param {Compiled} compiled */
  follow({ pack, hints }) {
    this.#stale.textContent = pack ? "" : word(this.#game.pack ? "stale" : "no_game");
    if (!pack || JSON.stringify({ pack, hints }) === JSON.stringify(this.#game)) return;
    this.#game = { pack, hints };
    this.#inTurn(() => this.#start(this.#playing === undefined));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => this.#tell(error.message));
  }

  /** @param {string} why */
  #tell(why) {
    const again = button(say("new_game"), () => this.#deal());
    this.#fault.replaceChildren(h("span", {}, word("fault", why)), again);
  }

  #deal() {
    this.#seed = randomSeed();
    this.#inTurn(() => this.#start(true));
  }

  /** The rules, and what the form comes to under them. A form that they refuse is cleared. */
  async #describe() {
    const rules = packRules(Uint8Array.from(atob(this.#game.pack), (it) => it.charCodeAt(0)));
    const description = await rules.describe(this.#form.settings).catch(() => {
      this.#form = blankForm();
      return rules.describe({});
    });
    return { rules, description };
  }

  /** @param {boolean} isNewDeal */
  async #start(isNewDeal) {
    const { rules, description } = await this.#describe();
    const [pack, form, old] = [await rules.pack(), this.#form, this.#playing];
    const seated = players(form, description);
    // A save has its own options and players, which would hide a change to their defaults.
    const setup = JSON.stringify([description.options.map((it) => it.value), description.priority, seated]);
    const goesOn = !isNewDeal && old?.isPlayed && old.setup === setup;
    const save = goesOn && (await old.session.save().catch(() => undefined));
    old?.match.stop();
    const followed = save && (await engine.resume(save, { pack, follow: true }).catch(() => undefined));
    const settings = { ...(await settingsOf(rules, form, description)), seed: this.#seed };
    const names = seated.map((_, seat) => form.names[seat] ?? "");
    const session = followed || (await engine.start(pack, { settings, players: seated, names }));
    if (this.#leaving.aborted) return session.close();

    const [table, pace] = [new FudaTable(), Number(preferences.get("pace") ?? 1)];
    const match = new Match(session, table);
    const playing = (this.#playing = { session, match, setup, isPlayed: Boolean(followed) });
    // Nobody wants to watch the same deal after each edit.
    [table.hints, table.pace] = [this.#game.hints ?? null, isNewDeal ? pace : 0];
    table.addEventListener("request", () => ([playing.isPlayed, table.pace] = [true, pace]));
    table.append(...this.#controls(match));
    this.#fault.replaceChildren();
    this.#stage.replaceChildren(table);
    const onProgress = (/** @type {Progress} */ { error }) =>
      error ? this.#tell(error) : this.#fault.replaceChildren();
    match
      .play({ language, onProgress })
      .catch((error) => playing === this.#playing && this.#tell(error.message));
  }

  /** @param {Match} match */
  #controls(match) {
    const controls = [
      match.people.length > 0 && button(say("undo"), () => match.request({ undo: true })),
      button(word("deal"), () => this.#deal()),
      button(say("set_up"), () => this.#inTurn(() => this.#setUp())),
    ];
    const again = button(say("again"), () => this.#deal(), { className: "main" });
    return [
      h("div", { slot: "controls", className: "actions" }, controls),
      h("div", { slot: "result", className: "actions" }, again),
    ];
  }

  async #setUp() {
    const { rules, description } = await this.#describe();
    const form = structuredClone(this.#form);
    const dialog = h("dialog", { ariaLabel: say("set_up"), onclose: () => dialog.remove() });
    const parts = { action: say("start"), back: button(say("close"), () => dialog.close()) };
    const start = async () => {
      this.#form = form;
      dialog.close();
      this.#deal();
    };
    dialog.append(setupForm(rules, [form, description], parts, start));
    this.element.append(dialog);
    dialog.showModal();
  }
}

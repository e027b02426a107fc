// The screen on which a kept game is stepped through, as any seat.

import { explain, language, link, notify, say, wayBack } from "./app.js";
import { button, field, h, select } from "./dom.js";
import { sessionOf } from "./games.js";
import { menu, newTable } from "./table.js";

/** @import { Stored } from "./store.js" */

/**
 * @param {Stored} stored
 * @param {AbortSignal} leaving
 */
export async function steps(stored, leaving) {
  const { id, game, isOver } = stored;
  const session = await sessionOf(stored);
  const table = newTable(game);
  /** @type {number | null} */
  let seat = session.info.players.includes("human") ? session.info.players.indexOf("human") : null;
  /** @type {string[]} */
  let names = [];
  let [wanted, shown, isBusy] = [0, -1, false];

  /** Asks for what is wanted until that is what is shown, so that a dragged slider makes no queue. */
  const catchUp = async (isNewSeat = false) => {
    if (isNewSeat) await session.watch(seat, language);
    if (isBusy) return;
    isBusy = true;
    for (let step = -1; step !== wanted;) {
      await session.request(seat, { step: (step = wanted) });
      const { streams } = await session.run(0);
      for (const message of streams.find((it) => it.seat === seat)?.messages ?? []) {
        if (message.type === "start") names = message.names;
        if (message.type === "step") label(message.step, message.steps);
        if (message.type === "start" || message.type === "step") table.receive(message);
      }
      if (step !== shown + 1) table.skip();
      shown = step;
    }
    isBusy = false;
  };
  const go = (step = wanted, isNewSeat = false) => {
    wanted = Math.max(0, Math.min(step, Number(slider.max)));
    catchUp(isNewSeat).catch((error) => notify(explain(error)));
  };
  const label = (/** @type {number} */ step, /** @type {number} */ last) => {
    [slider.max, position.value] = [String(last), `${step} / ${last}`];
    [slider.value, slider.ariaValueText] = [String(wanted), say("step", step, last)];
  };

  const slider = h("input", {
    type: "range",
    min: "0",
    max: "0",
    ariaLabel: say("steps"),
    oninput: () => go(slider.valueAsNumber),
  });
  const position = h("output");
  await catchUp(true);

  /** @type {[string | number, string][]} */
  const seats = [...names.entries(), ["", say("spectator")]];
  const watch = (/** @type {string} */ chosen) => {
    seat = chosen === "" ? null : Number(chosen);
    go(wanted, true);
  };
  const { open, dialog } = menu(
    table,
    field(say("seen_by"), select(seats, seat ?? "", watch)),
    !isOver && h("a", { href: link({ play: id }), className: "button" }, say("go_on")),
    wayBack(),
  );
  table.append(h("div", { slot: "controls", className: "actions" }, open));
  leaving.addEventListener("abort", () => session.close().catch(() => {}));
  const back = button("◀", () => go(wanted - 1), { ariaLabel: say("previous") });
  const on = button("▶", () => go(wanted + 1), { ariaLabel: say("next") });
  return h(
    "div",
    { className: "stage" },
    table,
    h("div", { className: "stepper" }, back, slider, position, on),
    dialog,
  );
}

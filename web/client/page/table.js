// The table as this page dresses it, for playing and for stepping through.

import { FudaTable } from "../table/element.js";
import { findGame, preferences, say, titleOf } from "./app.js";
import { button, field, h, select } from "./dom.js";

/** @import { Child } from "../table/dom.js" */

/** @param {string} key A game's key. One that the site does not have gets no hints. */
export function newTable(key) {
  const [table, game] = [new FudaTable(), findGame(key)];
  table.pace = Number(preferences.get("pace") ?? 1);
  if (game) [table.hints, table.pictures] = [game.hints, game.pictures];
  document.title = titleOf(key);
  return table;
}

/**
 * A button, and the menu that it opens.
 * @param {FudaTable} table
 * @param {...Child} items
 */
export function menu(table, ...items) {
  /** @type {[number, string][]} */
  const paces = [
    [1.8, say("slow")],
    [1, say("normal")],
    [0.5, say("fast")],
    [0, say("off")],
  ];
  const setPace = (/** @type {string} */ pace) => preferences.set("pace", (table.pace = Number(pace)));
  const dialog = h(
    "dialog",
    { className: "menu", ariaLabel: say("menu") },
    ...items,
    field(say("pace"), select(paces, table.pace, setPace)),
    h("button", { type: "button" }, say("close")),
  );
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.matches(".menu > :is(a, button)")))
      dialog.close();
  });
  return {
    open: button("☰", () => dialog.showModal(), { ariaLabel: say("menu"), title: say("menu") }),
    dialog,
  };
}

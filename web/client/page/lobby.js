// The first screen: the site's games, and those that this browser keeps.

import { download, explain, findGame, link, notify, pageLanguage, preferences, say, site } from "./app.js";
import { button, field, h, select } from "./dom.js";
import { openRecord } from "./games.js";
import { deleteGame, listGames } from "./store.js";

/** @import { Listing } from "../types.js" */
/** @import { Stored } from "./store.js" */

/** @param {Listing} game */
function offer({ key, labels, min_seats, max_seats }) {
  const { name, help } = labels[pageLanguage];
  const seats = min_seats === max_seats ? say("exact_seats", min_seats) : say("seats", min_seats, max_seats);
  const action = (/** @type {string} */ word, /** @type {string} */ route, className = "button") =>
    h("a", { href: link({ [route]: key }), className, ariaLabel: `${say(word)}: ${name}` }, say(word));
  return h(
    "li",
    { className: "tile" },
    h("h2", {}, name),
    h("p", { className: "help" }, seats),
    h("p", { className: "about" }, help),
    h("div", { className: "actions" }, action("play", "new", "button main"), action("set_up", "setup")),
  );
}

/** @param {Stored} stored */
function keptGame({ id, game, save, isOver, time }) {
  const name = findGame(game)?.labels[pageLanguage].name ?? String(game);
  const when = new Date(time).toLocaleString(pageLanguage, { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (!confirm(say("sure"))) return;
    await deleteGame(id);
    item.remove();
  };
  const item = h(
    "li",
    { className: "tile" },
    h("h3", {}, name),
    h("p", { className: "help" }, isOver ? `${when} · ${say("finished")}` : when),
    h(
      "div",
      { className: "actions" },
      !isOver && h("a", { href: link({ play: id }), className: "button main" }, say("go_on")),
      h("a", { href: link({ steps: id }), className: "button" }, say("steps")),
      button(say("download"), () => download(game, save)),
      button(say("remove"), remove),
    ),
  );
  return item;
}

function recordOpener() {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    try {
      for (const file of input.files ?? []) location.hash = await openRecord(file);
    } catch (error) {
      notify(explain(error));
    }
    input.value = "";
  });
  return [button(say("open_record"), () => input.click()), input];
}

function languageChooser() {
  const named = (/** @type {string} */ tag) =>
    new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  const choose = (/** @type {string} */ tag) => {
    preferences.set("language", tag);
    location.search = `?lang=${tag}`;
  };
  return field(
    say("language"),
    select(
      site.languages.map((tag) => [tag, named(tag)]),
      pageLanguage,
      choose,
    ),
  );
}

export async function lobby() {
  const isListed = (/** @type {Stored} */ it) =>
    it.isPlayed && (site.opening || it.site === location.pathname);
  const kept = (await listGames()).filter(isListed);
  const [latest] = kept.filter((it) => !it.isOver);
  const title = latest && (findGame(latest.game)?.labels[pageLanguage].name ?? latest.game);
  return h(
    "div",
    { className: "sheet" },
    h("header", {}, h("h1", {}, say("games")), languageChooser()),
    latest &&
      h("a", { href: link({ play: latest.id }), className: "button main" }, `${say("go_on")}: ${title}`),
    h("ul", { className: "tiles" }, site.games.map(offer)),
    h(
      "div",
      { className: "actions" },
      recordOpener(),
      h("a", { href: link({ decks: "" }), className: "button" }, say("decks")),
    ),
    kept.length > 0 && [h("h2", {}, say("kept")), h("ul", { className: "tiles" }, kept.map(keptGame))],
  );
}

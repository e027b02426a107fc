// The first screen: the site's games, and those that this browser keeps.

import { openRooms } from "../room/tickets.js";
import {
  download,
  explain,
  hasEngine,
  link,
  notify,
  pageLanguage,
  preferences,
  say,
  site,
  titleOf,
} from "./app.js";
import { button, field, h, select } from "./dom.js";
import { openRecord } from "./games.js";
import { deleteGame, listGames } from "./store.js";

/** @import { Listing } from "../types.js" */
/** @import { Stored } from "./store.js" */

const MOST_ROOMS = 3;

/** @param {number} time */
const dateOf = (time) =>
  new Date(time).toLocaleString(pageLanguage, { dateStyle: "medium", timeStyle: "short" });

/** @param {Listing} game */
function offer({ key, labels, min_seats, max_seats }) {
  const { name, help } = labels[pageLanguage];
  const seats = min_seats === max_seats ? say("exact_seats", min_seats) : say("seats", min_seats, max_seats);
  const action = (/** @type {string} */ word, /** @type {string} */ route, className = "button") =>
    h("a", { href: link({ [route]: key }), className, ariaLabel: `${say(word)}: ${name}` }, say(word));
  const alone = site.rooms
    ? action("play_alone", "setup")
    : [action("play", "new", "button main"), action("set_up", "setup")];
  return h(
    "li",
    { className: "tile" },
    h("h2", {}, name),
    h("p", { className: "help" }, seats),
    h("p", { className: "about" }, help),
    h(
      "div",
      { className: "actions" },
      site.rooms && action("play_online", "host", "button main"),
      hasEngine && alone,
    ),
  );
}

/** @param {Stored} stored */
function keptGame({ id, game, save, isOver, time }) {
  const [name, when] = [titleOf(String(game)), dateOf(time)];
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

/** @param {{ id: string, game: string, time: number }} room */
function keptRoom({ id, game, time }) {
  const text = say("back_to_room", titleOf(game), dateOf(time));
  return h("a", { href: link({ room: id }), className: "button main" }, text);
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
  const title = latest && titleOf(latest.game);
  return h(
    "div",
    { className: "sheet" },
    h("header", {}, h("h1", {}, say("games")), languageChooser()),
    site.rooms && openRooms().slice(0, MOST_ROOMS).map(keptRoom),
    latest &&
      h("a", { href: link({ play: latest.id }), className: "button main" }, `${say("go_on")}: ${title}`),
    h("ul", { className: "tiles" }, site.games.map(offer)),
    hasEngine &&
      h(
        "div",
        { className: "actions" },
        site.rooms && h("a", { href: link({ own: "" }), className: "button" }, say("own_game")),
        recordOpener(),
        h("a", { href: link({ decks: "" }), className: "button" }, say("decks")),
        site.engine && h("a", { href: "#playground", className: "button" }, say("playground")),
      ),
    kept.length > 0 && [h("h2", {}, say("kept")), h("ul", { className: "tiles" }, kept.map(keptGame))],
  );
}

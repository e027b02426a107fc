// The page. Its address says which screen it shows, so a reload or a link comes back to the same one.
//
//   #games  #decks  #setup=GAME        the lobby, deck lists, and setting a game up
//   #play=ID  #steps=ID                a game that this browser keeps
//   #new=GAME  #deal=GAME&seed=…       start a game, and lead to its #play
//   #host=GAME  #own  #room=ID         make an online room, also for one's own pack, and be in one
//   #playground                        edit a game's source, and play it

import {
  download,
  engine,
  explain,
  fetchFile,
  findGame,
  link,
  notify,
  pageLanguage,
  say,
  site,
} from "./app.js";
import { startAsBefore } from "./choices.js";
import { button, h } from "./dom.js";
import { adopt, startGame } from "./games.js";
import { followSource, play } from "./play.js";
import { claimGame, getGame, listGames } from "./store.js";

/** How often a page of `fuda play --web` asks whether the game's files have changed. */
const WATCH_MS = 600;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let screen = new AbortController();

// Each screen but that of a game is fetched when it is first shown.
const lobby = async () => (await import("./lobby.js")).lobby();

/**
 * @template T
 * @param {T | undefined} found
 * @param {string} phrase What to say if it was not.
 */
function needed(found, phrase) {
  if (found === undefined) throw new Error(say(phrase));
  return found;
}

/** @param {URLSearchParams} route */
function linkedSettings(route) {
  const seed = route.get("seed") ?? "";
  if (!route.has("seed") || !/^[0-9a-f]{0,64}$/.test(seed)) throw new Error(say("damaged_link"));
  try {
    return { ...JSON.parse(route.get("settings") ?? "{}"), seed: seed.padEnd(64, "0") };
  } catch {
    throw new Error(say("damaged_link"));
  }
}

/** @param {string} path The save that the command was started with. */
async function opening(path) {
  const latest = (await listGames()).find((game) => game.site === location.pathname);
  if (latest) return link({ play: latest.id });
  return adopt(await engine.resume(await (await fetchFile(path)).text()));
}

/**
 * @param {URLSearchParams} route
 * @param {AbortSignal} leaving
 * @returns {Promise<HTMLElement | string>} A screen, or the address to go to instead.
 */
async function open(route, leaving) {
  const [[kind, value] = []] = route;
  const game = () => needed(findGame(value ?? ""), "no_such_game");
  switch (kind) {
    case "play": {
      const stored = needed(await claimGame(value ?? ""), "not_stored");
      const followed = await followSource(stored);
      if (followed) notify(say("changed"));
      return followed ?? play(stored, leaving);
    }
    case "steps":
      return (await import("./steps.js")).steps(needed(await getGame(value ?? ""), "not_stored"), leaving);
    case "new":
      return startAsBefore(game());
    case "deal":
      return startGame(game(), { settings: linkedSettings(route) });
    case "setup":
      return (await import("./setup.js")).setup(game());
    case "host":
      return (await import("../room/plan.js")).host(game());
    case "own":
      return (await import("../room/plan.js")).hostOwn();
    case "room":
      return (await import("../room/room.js")).room(value ?? "", leaving);
    case "decks":
      return (await import("./decks.js")).decks();
    case "playground":
      if (!site.engine) return lobby();
      return (await import("../playground/playground.js")).playground(route, leaving);
    default:
      return kind === undefined && site.opening ? opening(site.opening) : lobby();
  }
}

async function show() {
  screen.abort();
  const { signal } = (screen = new AbortController());
  const route = new URLSearchParams(location.hash.slice(1));
  document.title = site.games.length === 1 ? site.games[0].labels[pageLanguage].name : "fuda";
  const opened = await open(route, signal).catch(async (error) => {
    const stored = await getGame(route.get("play") ?? route.get("steps") ?? "");
    const rescue = stored ? [button(say("download"), () => download(stored.game, stored.save))] : [];
    notify(explain(error), ...rescue);
    return lobby();
  });
  if (signal.aborted) return;
  if (typeof opened === "string") {
    history.replaceState(null, "", opened);
    return show();
  }
  main.replaceChildren(opened);
  scrollTo(0, 0);
}

/** Reloads when the game's files change, and shows their errors meanwhile. */
async function watchSource() {
  const errors = h("pre", { tabIndex: 0 });
  const dialog = h(
    "dialog",
    { className: "errors", ariaLabel: say("errors") },
    h("h2", {}, say("errors")),
    errors,
  );
  document.body.append(dialog);
  for (let version; ; await new Promise((resolve) => setTimeout(resolve, WATCH_MS))) {
    const changes = await fetchFile("changes").then(
      (it) => it.json(),
      () => undefined,
    );
    // The command has been stopped, which the next answer will tell of.
    if (!changes) return;
    if (changes.version !== (version ??= changes.version)) return location.reload();
    if ((changes.errors ?? "") === errors.textContent) continue;
    errors.textContent = changes.errors;
    if (changes.errors) dialog.showModal();
    else dialog.close();
  }
}

document.documentElement.lang = pageLanguage;
addEventListener("hashchange", () => {
  document.querySelector("#notices")?.replaceChildren();
  show();
});
await show();
if (site.opening) watchSource();
// Without it the site only stops working offline.
else if (!site.rooms) navigator.serviceWorker?.register("offline.js").catch(() => {});

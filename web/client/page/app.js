// What every screen of the page shares: the site, the engine, the words and the notices.

import { CrashError, Engine } from "../engine/index.js";
import { speaker } from "../table/phrases.js";
import { button, h } from "./dom.js";

/** @import { Listing, Site } from "../types.js" */

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response;
}

/** Small choices that the browser remembers if it can. Nothing is lost if it cannot. */
export const preferences = {
  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`fuda ${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} Whether it has been kept.
   */
  set(key, value) {
    try {
      localStorage.setItem(`fuda ${key}`, JSON.stringify(value));
      return true;
    } catch {
      // Storage is full or forbidden.
      return false;
    }
  },
  keys() {
    try {
      return Object.keys(localStorage).flatMap((key) => /^fuda (.*)/.exec(key)?.[1] ?? []);
    } catch {
      return [];
    }
  },
};

/** @type {Site} */
export const site = await (await fetchFile("site.json")).json();

export const engine = site.opening ? Engine.onServer(location.href) : Engine.inWorker();

/** A server of rooms may have been started without it. */
export const hasEngine = !site.rooms || site.engine;

/** @type {string} The reader's language, which a game may have though the page does not. */
export const language =
  new URLSearchParams(location.search).get("lang") ?? preferences.get("language") ?? navigator.language;

export const pageLanguage = site.languages.find((tag) => tag === language.split("-")[0]) ?? "en";

/** One of the page's own phrases, filled in. */
export const say = speaker(await (await fetchFile(`phrases/${pageLanguage}.json`)).json(), pageLanguage);

/** @param {string} key */
export function findGame(key) {
  return site.games.find((game) => game.key === key);
}

/** @param {string} key A game's, which stands for its name if the site does not have it. */
export const titleOf = (key) => findGame(key)?.labels[pageLanguage].name ?? key;

/** @param {Listing} game */
export async function fetchPack(game) {
  return new Uint8Array(await (await fetchFile(game.pack)).arrayBuffer());
}

/**
 * The address of a screen.
 * @param {Record<string, string>} route
 */
export function link(route) {
  return `#${new URLSearchParams(route)}`;
}

/** The link to the lobby. */
export const wayBack = () => h("a", { href: link({ games: "" }), className: "button" }, say("games"));

/**
 * Tells the player something, until they close it or leave the screen.
 * @param {string} text
 * @param {...HTMLElement} actions
 */
export function notify(text, ...actions) {
  const close = button(say("close"), () => notice.remove());
  const notice = h("div", { className: "notice" }, h("p", {}, text), ...actions, close);
  document.querySelector("#notices")?.replaceChildren(notice);
}

/**
 * Why something failed, in words.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof CrashError) return `${say("crashed")} (${error.message})`;
  return say("cannot_open", error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, ending = "record") {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

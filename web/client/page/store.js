// The games that this browser keeps. Each is a session's save, so it outlives a change of rules.
//
// A game belongs to the tab that opened it last, which writes its own mark on it. A write from any
// other tab is refused, so two tabs never overwrite each other's answers.

import { randomSeed } from "../engine/index.js";

/**
 * @typedef {object} Stored Version 1 of the database. A later release must still open these.
 * @property {string} id
 * @property {string} site The path of the page that made it.
 * @property {string} game The game's key.
 * @property {string} listed The hash that the site then gave for that game's pack.
 * @property {string} save
 * @property {boolean} isPlayed Whether a person has answered.
 * @property {boolean} isOver
 * @property {number} time
 * @property {string} [summary] What the game has said for a player to pass on.
 * @property {string} [tab]
 */

const TAB = randomSeed(8);

/** @type {Map<string, Stored>} What the browser would not keep, for as long as the page is open. */
const unkept = new Map();

/** Another tab has opened the game since this one did. */
export class TakenError extends Error {}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("fuda", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The result of a request, once its whole transaction has been written.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  const transaction = (await (database ??= open())).transaction("games", mode);
  const request = ask(transaction.objectStore("games"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Stored[]>} Latest first. */
export async function listGames() {
  const kept = await transact("readonly", (games) => games.getAll()).catch(() => []);
  const games = [...kept.filter((game) => !unkept.has(game.id)), ...unkept.values()];
  return games.sort((one, other) => other.time - one.time);
}

/**
 * @param {string} id
 * @returns {Promise<Stored | undefined>}
 */
export async function getGame(id) {
  return unkept.get(id) ?? transact("readonly", (games) => games.get(id)).catch(() => undefined);
}

/**
 * Makes a game this tab's, and gives it as it then is.
 * @param {string} id
 * @returns {Promise<Stored | undefined>}
 */
export async function claimGame(id) {
  const claim = (/** @type {IDBObjectStore} */ games) => {
    const request = games.get(id);
    request.onsuccess = () => request.result && games.put({ ...request.result, tab: TAB });
    return request;
  };
  return unkept.get(id) ?? transact("readwrite", claim).catch(() => getGame(id));
}

/**
 * Writes a game, unless another tab has it. What was there stays if that fails.
 * @param {Stored} game
 * @returns {Promise<boolean>} Whether the browser has kept it.
 */
export async function keepGame(game) {
  let isTaken = false;
  const write = (/** @type {IDBObjectStore} */ games) => {
    const request = games.get(game.id);
    request.onsuccess = () => {
      isTaken = Boolean(request.result) && request.result.tab !== TAB;
      if (!isTaken) games.put({ ...game, tab: TAB });
    };
    return request;
  };
  const isKept = await transact("readwrite", write).then(
    () => true,
    () => false,
  );
  if (isTaken) throw new TakenError();
  if (isKept) unkept.delete(game.id);
  else unkept.set(game.id, game);
  return isKept;
}

/** @param {string} id */
export async function deleteGame(id) {
  unkept.delete(id);
  await transact("readwrite", (games) => games.delete(id)).catch(() => {});
}

// The ways in which a game comes to be among those that are kept.

import { randomSeed } from "../engine/index.js";
import { engine, fetchPack, findGame, link } from "./app.js";
import { deleteGame, keepGame, listGames } from "./store.js";

/** @import { Session } from "../engine/index.js" */
/** @import { Listing, Settings } from "../types.js" */
/** @import { Stored } from "./store.js" */
/** @typedef {{ settings?: Settings, players?: string[], names?: string[] }} Choices */

/** The size of `Saved::MOST_BYTES`. */
const MOST_RECORD_BYTES = 64 << 20;

/** The session that was adopted last, which stays open for its screen. @type {{ id: string, session: Session } | undefined} */
let adopted;

/**
 * A kept game's session.
 * @param {Stored} stored
 */
export async function sessionOf({ id, save }) {
  const open = adopted;
  adopted = undefined;
  if (open?.id === id) return open.session;
  open?.session.close().catch(() => {});
  return engine.resume(save);
}

/**
 * Keeps a session as a new game, and gives the address at which it is played.
 * @param {Session} session
 * @param {Partial<Stored>} [facts]
 */
export async function adopt(session, facts = {}) {
  const { game, pack_hash } = session.info;
  const [id, save, { over }] = [randomSeed(8).slice(0, 16), await session.save(), await session.run(0)];
  adopted = { id, session };
  const site = location.pathname;
  const isUntouched = (/** @type {Stored} */ it) => it.site === site && it.game === game && !it.isPlayed;
  for (const old of (await listGames()).filter(isUntouched)) await deleteGame(old.id);
  const fresh = { id, site, game, listed: pack_hash, save, isPlayed: false, isOver: over };
  await keepGame({ ...fresh, time: Date.now(), ...facts });
  return link(over ? { steps: id } : { play: id });
}

/**
 * @param {Listing} game
 * @param {Choices} choices
 */
export async function startGame(game, choices) {
  // A solitaire's seed is passed on in a link, and is no secret from anyone else.
  const seed = game.max_seats === 1 ? randomSeed(5) : randomSeed();
  const settings = { seed, ...choices.settings };
  return adopt(await engine.start(await fetchPack(game), { ...choices, settings }));
}

/** @param {File} file */
export async function openRecord(file) {
  if (file.size > MOST_RECORD_BYTES) throw new Error(`${file.name} is larger than the limit of 64 MiB`);
  const save = new Uint8Array(await file.arrayBuffer());
  // A record that holds no pack names its game near its top.
  const key = /^game (.+) \w+\r?$/m.exec(new TextDecoder().decode(save.subarray(0, 4096)))?.[1];
  const game = findGame(key ?? "");
  const session = await engine.resume(save, { pack: game && (await fetchPack(game)) });
  return adopt(session, { isPlayed: true, listed: findGame(session.info.game)?.pack_hash ?? "" });
}

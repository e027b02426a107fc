// The screen on which a kept game is played.

import { Match } from "../match/match.js";
import {
  download,
  engine,
  explain,
  fetchPack,
  findGame,
  language,
  link,
  notify,
  pageLanguage,
  say,
  site,
  wayBack,
} from "./app.js";
import { button, h } from "./dom.js";
import { adopt, sessionOf } from "./games.js";
import { TakenError, keepGame } from "./store.js";
import { menu, newTable } from "./table.js";

/** @import { Session } from "../engine/index.js" */
/** @import { Progress } from "../types.js" */
/** @import { Stored } from "./store.js" */

/**
 * A solitaire's result, with a link that deals the same game.
 * @param {Session} session
 * @param {string} summary
 */
function sharing({ info: { game, settings, pack_hash } }, summary) {
  const listing = findGame(game);
  if (!settings || listing?.pack_hash !== pack_hash) return [];
  const { seed, ...others } = settings;
  const more = Object.keys(others).length > 0 ? { settings: JSON.stringify(others) } : undefined;
  const url = new URL(link({ deal: game, seed: seed?.replace(/0+$/, "") ?? "", ...more }), location.href)
    .href;
  const text = `${listing.labels[pageLanguage].name}\n${summary}`;
  const share = async () => {
    if (navigator.share) return navigator.share({ text, url }).catch(() => {});
    await navigator.clipboard.writeText(`${text}\n${url}`);
    notify(say("copied"));
  };
  return [
    h("p", { className: "summary" }, summary),
    h("a", { href: url, className: "button" }, say("same_deal")),
    isSecureContext && button(say("share"), share),
  ];
}

/**
 * Under `fuda play --web`, a game follows its source: this gives its address under the new rules, if
 * they have changed. The game as it was stays among those that are kept.
 * @param {Stored} stored
 */
export async function followSource({ game: key, listed, save, isPlayed }) {
  const game = site.opening ? (findGame(key) ?? site.games[0]) : undefined;
  if (!game || game.pack_hash === listed || !listed) return undefined;
  const followed = engine.resume(save, { pack: await fetchPack(game), follow: true });
  // The new rules may refuse its very setup.
  return followed.then(
    (session) => adopt(session, { isPlayed, isOver: false }),
    () => link({ new: game.key }),
  );
}

/**
 * @param {Stored} stored
 * @param {AbortSignal} leaving
 */
export async function play(stored, leaving) {
  const session = await sessionOf(stored);
  const table = newTable(stored.game);
  const match = new Match(session, table);
  const { id, game } = stored;
  const isListed = Boolean(findGame(game));
  const go = (
    /** @type {string} */ word,
    /** @type {Record<string, string>} */ route,
    className = "button",
  ) => h("a", { href: link(route), className }, say(word));
  const downloader = () => button(say("download"), () => download(game, stored.save));
  const hasPeople = match.people.length > 0;
  const { open, dialog } = menu(
    table,
    isListed && go("new_game", { setup: game }),
    go("steps", { steps: id }),
    downloader(),
    hasPeople && button(say("resign"), () => confirm(say("sure")) && match.request({ resign: true })),
    wayBack(),
  );
  const result = h("div", { slot: "result", className: "actions" });
  const requests = ["undo", "hint"].map((word) => button(say(word), () => match.request({ [word]: true })));
  table.append(h("div", { slot: "controls", className: "actions" }, hasPeople && requests, open), result);
  table.addEventListener("request", () => (stored.isPlayed = true));

  let [version, summary, hasWarned] = ["", "", false];
  /** @param {Progress} progress */
  const onProgress = async ({ streams, error, over, version: latest }) => {
    for (const message of streams[0]?.messages ?? []) {
      const said = message.type === "event" && message.event.kind === "said" && message.event.message;
      if (said && said.key === "to_share") summary = said.text;
      if (message.type === "over") {
        const shared =
          session.info.players.length === 1
            ? sharing(session, summary || stored.summary || message.text)
            : [];
        const again = isListed && go("again", { new: game }, "button main");
        result.replaceChildren(...[again, go("steps", { steps: id }), ...shared].flatMap((it) => it || []));
      }
    }
    if (error) notify(say("fault", error), downloader());
    if (latest === version && over === stored.isOver) return;
    version = latest;
    Object.assign(
      stored,
      { save: await session.save(), isOver: over, time: Date.now() },
      summary && { summary },
    );
    const isKept = await keepGame(stored);
    if (!isKept && !hasWarned) notify(say("not_kept"), downloader());
    hasWarned = !isKept;
  };

  leaving.addEventListener("abort", () => match.stop());
  match.play({ language, onProgress }).catch((error) => {
    const isTaken = error instanceof TakenError;
    const reopen = button(say(isTaken ? "play_here" : "go_on"), () =>
      dispatchEvent(new HashChangeEvent("hashchange")),
    );
    table.inert = true;
    notify(isTaken ? say("other_tab") : explain(error), reopen, downloader());
  });
  return h("div", { className: "stage" }, table, dialog);
}

// The screen of an online room.
//
// The room tells its whole state at each change, and all that is shown follows from the latest: the seating
// before the first game, and then the table, which gets the session's messages as they come.

import { explain, hasEngine, language, notify, say, site, wayBack } from "../page/app.js";
import { button, h } from "../page/dom.js";
import { PROTOCOL, RoomClient } from "./client.js";
import { Playing } from "./playing.js";
import { Seating } from "./seating.js";
import { isKept, keepTicket } from "./tickets.js";
import { refusal } from "./words.js";

/** @import { RoomState } from "../types.js" */

/**
 * @param {string} id
 * @param {AbortSignal} leaving
 */
export function room(id, leaving) {
  if (!site.rooms || !/^[a-z0-9]{1,64}$/.test(id)) throw new Error(say("damaged_link"));
  const status = h("p", { className: "connection", role: "status" });
  const body = h("div", {}, h("h1", { className: "waiting" }, say("connecting")));
  /** @type {Seating | Playing | undefined} */
  let screen;

  /** @param {RoomState} state */
  const show = (state) => {
    const Screen = state.phase === "lobby" ? Seating : Playing;
    if (!(screen instanceof Screen)) {
      screen = new Screen(state, (message) => client.send(message));
      body.replaceChildren(screen.element);
      scrollTo(0, 0);
      if (!isKept(id)) notify(say("seat_not_kept"));
    }
    screen.show(state);
    const isGoingOn = state.phase !== "over" && (state.you !== null || state.is_host);
    keepTicket(id, { game: isGoingOn ? state.game : undefined, time: Date.now() });
  };
  /** @param {string} why */
  const stop = (why) => {
    const again = button(say("try_again"), () => dispatchEvent(new HashChangeEvent("hashchange")));
    const games = wayBack();
    const parts = [h("h1", {}, say("room")), h("p", { role: "alert" }, why)];
    body.replaceChildren(
      h("div", { className: "sheet" }, parts, h("div", { className: "actions" }, games, again)),
    );
    status.textContent = "";
  };

  const client = new RoomClient(
    `rooms/${id}`,
    { type: "join", protocol: PROTOCOL, token: keepTicket(id).token, language },
    {
      connection: (isConnected) => void (status.textContent = isConnected ? "" : say("reconnecting")),
      crash: (error) => stop(hasEngine ? explain(error) : say("no_engine")),
      line(line) {
        const playing = screen instanceof Playing ? screen : undefined;
        if (line.type === "room") show(line);
        else if (line.type === "record") playing?.end(line.record);
        else if (line.type === "error") {
          if (line.code === "no_such_room") keepTicket(id, { game: undefined });
          (line.fatal ? stop : notify)(refusal(line));
        } else if (line.type !== "stored" && line.type !== "pong") playing?.receive(line);
      },
    },
  );
  leaving.addEventListener("abort", () => client.close());
  return h("div", {}, status, body);
}

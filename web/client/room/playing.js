// A room's game: the table, with what the room has to say above it, and what can be done once the game is over.

import { download, explain, hasEngine, notify, say, titleOf, wayBack } from "../page/app.js";
import { button, h } from "../page/dom.js";
import { openRecord } from "../page/games.js";
import { menu, newTable } from "../page/table.js";
import { isFair } from "./deal.js";
import { invitation } from "./invitation.js";
import { entropyFor, ticketOf } from "./tickets.js";
import { kindOf, nameOf, namesOf, seatsWhere } from "./words.js";

/** @import { Child } from "../table/dom.js" */
/** @import { Command, Message, Request, RoomState } from "../types.js" */

export class Playing {
  #room;
  #send;
  #table;
  #title;
  /** The latest game's, once it has ended. */
  #record = "";
  #hasFault = false;
  #news = h("div", { className: "news", role: "status" });
  #result = h("div", { slot: "result", className: "actions" });
  #who = h("p", { className: "help about" });

  /**
   * @param {RoomState} room
   * @param {(message: Command | Request) => void} send
   */
  constructor(room, send) {
    this.#room = room;
    this.#send = send;
    this.#title = titleOf(room.game);
    const table = (this.#table = newTable(room.game));
    const isSeated = room.you !== null;
    const sharing = h("details", {}, h("summary", {}, say("invite_to_watch")), invitation(room));
    const { open, dialog } = menu(
      table,
      kindOf(room),
      this.#who,
      sharing,
      isSeated && button(say("resign"), () => confirm(say("sure")) && send({ resign: true })),
      wayBack(),
    );
    const controls = isSeated
      ? ["undo", "hint"].map((word) => button(say(word), () => send({ [word]: true })))
      : h("span", { className: "help" }, say("you_watch"));
    table.append(h("div", { slot: "controls", className: "actions" }, controls, open), this.#result);
    table.addEventListener("request", (event) => {
      const request = /** @type {CustomEvent<Request>} */ (event).detail;
      if (request.ask !== undefined) document.title = this.#title;
      send(request);
    });
    this.element = h("div", { className: "stage room" }, this.#news, table, dialog);
  }

  /** @param {RoomState} room */
  show(room) {
    if (room.round !== this.#room.round) [this.#record, this.#hasFault] = ["", false];
    this.#room = room;
    this.#table.notes = room.seats.map(({ taken, present, stand_in }) =>
      stand_in ? say("stand_in") : taken && !present ? say("away") : "",
    );
    const leader = room.leader != null && say("leader", nameOf(room, room.leader));
    const watchers = room.spectators > 0 && say("watching", room.spectators);
    this.#who.textContent = [leader, watchers].filter(Boolean).join("\n");
    this.#draw();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "start") this.#title = message.catalog.game.name;
    // The tab's title calls someone who has gone to another.
    if ("view" in message)
      document.title = message.type === "ask" ? say("your_turn", this.#title) : this.#title;
    this.#table.receive(message);
    if (message.type !== "fault") return;
    this.#hasFault = true;
    this.#draw();
  }

  /** @param {string} record */
  end(record) {
    this.#record = record;
    this.#draw();
  }

  #draw() {
    const afterwards = this.#room.phase === "over" ? this.#afterwards() : [];
    // A game that has gone wrong has no result to show them in.
    const parts = new Map([
      [this.#result, this.#hasFault ? [] : afterwards],
      [this.#news, this.#hasFault ? afterwards : this.#latest()],
    ]);
    for (const [element, children] of parts) {
      const fresh = h("div", {}, children);
      // What stays the same keeps the focus, and is not read out again.
      if (fresh.textContent !== element.textContent) element.replaceChildren(...fresh.childNodes);
    }
  }

  /** @returns {Child[]} Whatever the room is waiting for, besides an answer. */
  #latest() {
    const room = this.#room;
    const { you, undo, awaits = [] } = room;
    const tell = (/** @type {string} */ key, /** @type {string} */ names) => h("p", {}, say(key, names));
    if (room.phase === "playing" && awaits.length > 0) return [tell("awaiting", namesOf(room, awaits))];
    if (undo && room.phase === "playing") {
      const asked = tell("wants_undo", nameOf(room, undo.by));
      if (you === null) return [asked];
      const decline = () => this.#send({ type: "decline" });
      const silent = seatsWhere(room, (it, seat) => it.taken && !undo.agreed.includes(seat));
      if (undo.agreed.includes(you))
        return [tell("undo_asked", namesOf(room, silent)), button(say("cancel"), decline)];
      const agree = button(say("agree"), () => this.#send({ undo: true }), { className: "main" });
      return [asked, agree, button(say("decline"), decline)];
    }
    const keen = seatsWhere(room, (it) => it.rematch);
    if (keen.length === 0) return [];
    const others = seatsWhere(room, (it) => it.taken && !it.rematch);
    if (you !== null && keen.includes(you))
      return others.length ? [tell("rematch_asked", namesOf(room, others))] : [];
    return [h("p", {}, say("wants_rematch", namesOf(room, keen), keen.length)), this.#rematch()];
  }

  #rematch() {
    const { you, seats } = this.#room;
    const ask = () => this.#send({ type: "rematch", entropy: entropyFor(this.#room) });
    return you !== null && !seats[you].rematch && button(say("rematch"), ask, { className: "main" });
  }

  /** @returns {Child[]} */
  #afterwards() {
    const [{ id, game, round }, record] = [this.#room, this.#record];
    if (!record) return [this.#rematch()];
    const stepThrough = () =>
      openRecord(new File([record], game)).then(
        (address) => (location.hash = address),
        (error) => notify(explain(error)),
      );
    // Only someone who has added to the seed can tell that the others did not settle it among themselves.
    const pledge = ticketOf(id).pledges[round];
    const verdict =
      pledge && this.#room.you !== null && (isFair(record, pledge, this.#room) ? "fair" : "unfair");
    return [
      this.#rematch(),
      button(say("download"), () => download(game, record)),
      hasEngine && button(say("steps"), stepThrough),
      verdict && h("p", { className: `summary ${verdict === "fair" ? "help" : "problem"}` }, say(verdict)),
    ];
  }
}

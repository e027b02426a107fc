// All that is on the screen for one game, and what the player's taps and keys do to it.

import { Bar } from "./bar.js";
import { Board } from "./board.js";
import { ChainStrip, chainDetails, missedTimings } from "./chain.js";
import { all, button, closest, html, set } from "./dom.js";
import { moveFocus } from "./keys.js";
import { Log } from "./log.js";
import { Motion } from "./motion.js";
import { Panel, choiceDetails, placeDetails, resultDetails, rulesDetails } from "./panel.js";
import { Peek } from "./peek.js";
import { Scene, placeKey } from "./scene.js";
import { Selection } from "./selection.js";

/** @import { Event, Message, Outcome, Request } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Offer } from "./selection.js" */
/** @typedef {{ number: number, selection: Selection }} Ask */

export class Screen {
  motion = new Motion();
  #chain = new ChainStrip();
  /** The open ask. @type {Ask | null} */
  #ask = null;
  /** The latest, even if it has been answered, since it may come again. @type {Ask | null} */
  #latest = null;
  /** @type {Outcome | null} */
  #outcome = null;
  /** A hint, a refusal or a reason, until the player's next action. */
  #notice = "";
  /** Which past moment is shown, in words. */
  #moment = "";
  /** What the game said last. */
  #lastWords = "";
  /** The missed timings that the log has told of. @type {string[]} */
  #missed = [];
  /** Whether events are being played. */
  isBusy = false;

  /**
   * @param {Game} game
   * @param {{ request: (request: Request) => void, skip: () => void, isInUse: () => boolean, notes: () => string[] }} host
   */
  constructor(game, host) {
    this.game = game;
    this.host = host;
    this.scene = new Scene(game);
    this.board = new Board(game);
    this.log = new Log(game);
    this.panel = new Panel(game, this.board.element);
    this.bar = new Bar(game, {
      take: (offer) => this.#take(offer),
      count: (number) => this.#select((it) => (it.number = number)),
      decline: () => (this.#selection?.declined ? this.#confirm() : this.#select((it) => it.decline())),
      clear: () => this.#select((it) => it.clear()),
      confirm: () => this.#confirm(),
      list: () => this.#listChoices(),
    });
    this.skipper = button({ class: "skip" }, host.skip, game.say("table.skip"));
    this.resulter = button({ class: "show-result" }, () => this.#showResult(), game.say("table.result"));
    this.element = this.#frame();
    this.peek = new Peek(this.element, game, (handle) => this.scene.find(handle)?.card);
    this.element.append(this.peek.element);
    this.element.addEventListener("click", (event) => this.#tap(event));
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  #frame() {
    const { game, log, panel } = this;
    const [rules, logged, chain] = [game.say("table.rules"), game.say("table.log"), game.say("table.chain")];
    const showLog = () => {
      const lines = /** @type {HTMLElement} */ (log.lines.cloneNode(true));
      panel.open("log", logged, [lines]);
      lines.parentElement?.scrollTo(0, lines.scrollHeight);
    };
    const showChain = () => panel.open("chain", chain, chainDetails(game, this.scene));
    this.#chain.element.addEventListener("click", showChain);
    const head = html(
      "div",
      { class: "head" },
      html("h1", { class: "title" }, game.catalog.game.name),
      html("slot", { name: "controls" }),
    );
    const tools = html(
      "div",
      { class: "tools" },
      game.start.view.chain && button({ class: "show-chain" }, showChain, chain),
      button({ class: "show-log" }, showLog, logged),
      button(
        { class: "show-rules" },
        () => panel.open("rules", game.catalog.game.name, rulesDetails(game)),
        rules,
      ),
    );
    const history = html(
      "div",
      { class: "history", tabindex: 0, role: "group", "aria-label": logged },
      log.lines,
    );
    const side = html("div", { class: "side" }, log.latest, this.#chain.element, history, tools);
    const stage = html("div", { class: "stage" }, this.board.element, this.motion.element, panel.element);
    const attributes = {
      class: "screen",
      lang: game.catalog.language,
      role: "group",
      "aria-label": game.say("table.name"),
    };
    return html("div", attributes, head, side, stage, this.bar.element);
  }

  get #selection() {
    return this.#ask?.selection ?? null;
  }

  /**
   * Takes note of an event. It is seen at the next `draw`.
   * @param {Event} event
   */
  apply(event) {
    this.#endAsk();
    this.scene.apply(event);
    this.log.tell(event);
    if (event.news) this.#lastWords = event.kind === "said" ? event.news : "";
    if (event.chain) this.#tellMissed();
  }

  /**
   * Takes note of any other message.
   * @param {Message} message
   * @param {number} age The milliseconds since it came.
   */
  receive(message, age) {
    if ("view" in message) this.#show(message);
    if (message.type === "ask") this.#open(message);
    if ("time_left" in message && message.time_left != null) {
      this.bar.countDown(performance.now() + message.time_left - age);
    }
    switch (message.type) {
      case "over":
        this.#outcome = message;
        return this.#showResult();
      case "step":
        this.#outcome = message.outcome ?? null;
        this.#moment = this.game.list([
          this.game.say("table.step", message.step, message.steps),
          message.answer,
        ]);
        return;
      case "hint":
        this.#selection?.adopt(message.answer);
        return this.#notify(this.game.say("terminal.hint", message.text));
      case "why":
        return this.#notify(message.reason ?? this.game.say("terminal.can_be_used"));
      case "refused":
        return this.#notify(message.message);
      case "undone":
        this.#endAsk();
        this.#latest = null;
        this.scene.playedBy.clear();
        this.panel.close();
        return this.log.add([message.text]);
      case "fault":
        this.#endAsk();
        return this.#notify(this.game.say("session.stopped"));
    }
  }

  /** @param {Extract<Message, { view: unknown }>} message */
  #show(message) {
    if (message.type !== "ask") this.#endAsk();
    if (this.panel.subject === "result") this.panel.close();
    this.scene.show(message.view);
    this.#outcome = null;
    this.#moment = "";
    this.#tellMissed();
  }

  /** @param {Extract<Message, { type: "ask" }>} message */
  #open({ ask, prompt, view }) {
    // An ask comes again after a refusal, or when another seat has answered, and the selection stands.
    const same = this.#latest?.number === ask ? this.#latest : null;
    if (!same) this.#endAsk();
    this.#ask = this.#latest = same ?? { number: ask, selection: new Selection(prompt, view) };
  }

  #endAsk() {
    if (this.panel.subject === "choices") this.panel.close();
    this.bar.countDown(null);
    this.#ask = null;
    this.#notice = "";
  }

  /** @param {string} notice */
  #notify(notice) {
    this.#notice = notice;
    if (!this.#ask) this.log.add([notice]);
  }

  #tellMissed() {
    const missed = missedTimings(this.game, this.scene);
    for (const line of missed) if (!this.#missed.includes(line)) this.log.add([line]);
    this.#missed = missed;
  }

  draw() {
    const { game, scene, board, panel } = this;
    const selection = this.#selection;
    board.draw(scene, selection, this.#outcome?.winners ?? [], this.host.notes());
    this.#chain.draw(game, scene);
    const listed = scene.view.places.find((it) => placeKey(it) === panel.subject);
    if (listed) panel.mark(game, listed, selection);
    if (selection) {
      const cards = "cards" in selection.prompt ? selection.prompt.cards : [];
      this.bar.ask(
        selection,
        this.#notice,
        cards.filter((it) => !board.isInReach(it.handle)),
      );
    } else {
      const awaitsBot = scene.view.waiting.some((it) => game.start.players[it] !== "human");
      const action =
        this.isBusy || (awaitsBot && !this.#moment) ? this.skipper : this.#outcome && this.resulter;
      this.bar.rest(this.#notice || this.#status(), action);
    }
    set(this.element, {
      "data-ask": this.#ask?.number,
      "data-past": this.#moment !== "",
      "data-over": this.#outcome !== null,
    });
    board.fit(selection !== null);
    if (selection) this.#keepFocus();
  }

  #status() {
    const { game } = this;
    const others = this.scene.view.waiting.filter((it) => it !== game.seat).map((it) => game.name(it));
    const waiting = others.length && !this.isBusy ? game.say("table.waiting", game.list(others)) : "";
    return game.list([this.#moment, this.#outcome?.text]) || waiting;
  }

  /** When what had the focus has gone, gives it to the next thing to choose. */
  #keepFocus() {
    if (!this.host.isInUse() || document.activeElement !== document.body || this.panel.subject) return;
    const first = [
      "[data-plain]:only-child",
      ".amount input",
      "button.card[data-offer]",
      ".choice",
      ".confirm",
    ];
    first
      .flatMap((it) => all(this.element, it))
      .at(0)
      ?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const [card, opener] = [closest(event, "[data-handle]"), closest(event, "[data-place]")];
    const contents = this.scene.view.places.find((it) => placeKey(it) === opener?.dataset.place);
    if (this.isBusy && closest(event, ".felt")) this.host.skip();
    else if (card) this.#tapCard(card);
    else if (contents)
      this.panel.open(placeKey(contents), contents.name, placeDetails(this.game, contents, this.#selection));
  }

  /** @param {HTMLElement} element */
  #tapCard(element) {
    const handle = Number(element.dataset.handle);
    const selection = this.#selection;
    if (selection?.confirms(handle)) this.#confirm();
    else if (selection?.offered.has(handle)) this.#select((it) => it.toggle(handle));
    else {
      if (!this.panel.subject) this.peek.open(element);
      if (selection) this.host.request({ why: handle });
    }
  }

  /**
   * A choice is taken if it is the player's second step: it is armed, or its cards have been picked.
   * @param {Offer} offer
   */
  #take(offer) {
    const selection = this.#selection;
    const isMeant = selection?.armed === offer || (!selection?.armed && selection?.isComplete(offer));
    this.#select((it) => it.arm(offer));
    if (isMeant && offer.choice.min == null) this.#confirm();
  }

  #listChoices() {
    if (!this.#selection) return;
    const details = choiceDetails(this.game, this.#selection, (offer) => {
      this.panel.close();
      this.#select((it) => it.arm(offer));
      this.bar.confirm.focus();
    });
    this.panel.open("choices", this.game.say("table.choices"), details);
  }

  /** @param {(selection: Selection) => void} change */
  #select(change) {
    if (!this.#selection) return;
    change(this.#selection);
    this.#notice = "";
    this.draw();
  }

  #confirm() {
    const ask = this.#ask;
    const answer = ask?.selection.answer;
    if (!ask || !answer) return;
    this.#endAsk();
    this.panel.close();
    this.peek.close();
    this.draw();
    this.host.request({ ...answer, ask: ask.number });
  }

  #showResult() {
    if (!this.#outcome) return;
    this.panel.open("result", this.#outcome.text, resultDetails(this.game, this.#outcome, this.#lastWords));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key !== "Escape") moveFocus(this.element, event);
    else if (this.peek.isOpen) this.peek.close();
    else if (this.panel.subject) this.panel.close();
    else this.#select((it) => it.clear());
  }
}

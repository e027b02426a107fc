// The screen for deck lists: paste one, deal opening hands, and see the odds.

import { engine, preferences, say, wayBack } from "./app.js";
import { button, field, h } from "./dom.js";
import { percent, plot } from "./plot.js";

/** @import { Deck } from "../types.js" */

/** How many cards past the opening hand the plot goes. */
const LATER_DRAWS = 15;

/**
 * @param {Deck} deck
 * @param {(name: string) => void} want
 */
function listing({ sections, warnings }, want) {
  const lists = sections.flatMap(({ heading, cards }, index) => [
    h("h2", {}, `${heading} (${cards.reduce((sum, [, count]) => sum + count, 0)})`),
    h(
      "ul",
      { className: "names" },
      cards.map(([name, count]) =>
        h(
          "li",
          {},
          button(`${count} × ${name}`, () => want(name), { disabled: index > 0 }),
        ),
      ),
    ),
  ]);
  return [...warnings.map((warning) => h("p", { className: "problem" }, warning)), ...lists];
}

/**
 * @param {number[]} chances
 * @param {number} hand
 */
function odds(chances, hand) {
  const head = h("tr", {}, h("th", {}, say("drawn")), h("th", {}, say("chance")));
  const rows = chances.map((chance, drawn) =>
    h("tr", {}, h("td", {}, String(drawn)), h("td", {}, percent(chance))),
  );
  return [
    h("p", { className: "figure", role: "status" }, say("odds", hand, percent(chances[hand]))),
    plot(chances, hand),
    h("details", {}, h("summary", {}, say("chance")), h("table", {}, head, rows.slice(1))),
  ];
}

export function decks() {
  const list = h("textarea", {
    rows: 8,
    spellcheck: false,
    value: String(preferences.get("deck list") ?? ""),
  });
  const size = h("input", { type: "number", min: "1", value: "5", required: true });
  const want = h("input", { spellcheck: false, autocapitalize: "off" });
  const [understood, dealt, chart] = [
    h("div"),
    h("ul", { className: "names hand", ariaLive: "polite" }),
    h("div"),
  ];
  const problem = h("p", { className: "problem", role: "alert" });
  let [latest, timer] = [0, 0];

  /** @param {(isLatest: () => boolean) => Promise<void>} work */
  const attempt = async (work) => {
    const own = ++latest;
    problem.textContent = "";
    await work(() => own === latest).catch(
      (error) => own === latest && (problem.textContent = error.message),
    );
  };
  const wantCard = (/** @type {string} */ name) => {
    want.value = `${JSON.stringify(name)} >= 1`;
    update();
  };
  const update = () =>
    attempt(async (isLatest) => {
      preferences.set("deck list", list.value);
      [understood, chart].forEach((part) => part.replaceChildren());
      if (!list.value.trim()) return;
      const deck = await engine.readDeck(list.value);
      const { cards } = deck.sections[0];
      if (!isLatest()) return;
      understood.replaceChildren(...listing(deck, wantCard));
      const total = cards.reduce((sum, [, count]) => sum + count, 0);
      size.max = String(total);
      if (total === 0 || !size.reportValidity()) return;
      want.placeholder = `${JSON.stringify(cards[0][0])} >= 1`;
      const hand = size.valueAsNumber;
      const chances = await engine.odds(
        list.value,
        want.value || want.placeholder,
        Math.min(total, hand + LATER_DRAWS),
      );
      if (isLatest()) chart.replaceChildren(...odds(chances, hand));
    });
  const deal = async () => {
    if (!size.reportValidity()) return;
    const names = await engine.drawHand(list.value, size.valueAsNumber).catch((error) => {
      problem.textContent = error.message;
      return [];
    });
    dealt.replaceChildren(...names.map((name) => h("li", {}, name)));
  };
  for (const input of [list, size, want]) {
    input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = window.setTimeout(update, 250);
    });
  }

  update();
  return h(
    "div",
    { className: "sheet" },
    h("header", {}, h("h1", {}, say("decks")), wayBack()),
    field(say("paste"), list),
    problem,
    field(say("hand_size"), size),
    button(say("deal"), deal, { className: "main" }),
    dealt,
    field(say("want"), want, say("want_help")),
    chart,
    understood,
  );
}

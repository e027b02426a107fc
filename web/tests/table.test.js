// What the table does with a tap, a press or a message.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { numberAt } from "../client/table/amount.js";
import { Game } from "../client/table/game.js";
import { Selection } from "../client/table/selection.js";
import { nextAsk, screenOf } from "./player.js";
import { DESKTOP, PHONE, ROOT, assertClean, launch, newPage, scratch, servePlay } from "./support.js";

const BAZAAR = ["web/tests/games/bazaar.fuda", "--bots", "human,random,random"];
/** The strip of a card that its neighbours leave in sight. */
const CORNER = { position: { x: 14, y: 16 } };

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

/** Starts `fuda play`, and waits for its first ask. */
async function sit(context, args, device = PHONE) {
  const command = await servePlay(...args, "--seed", "3");
  const page = await newPage(browser, device);
  context.after(() => Promise.all([command.close(), page.context().close()]));
  await page.addInitScript(() => {
    window.requests = [];
    document.addEventListener("request", ({ detail }) => window.requests.push(detail));
  });
  await page.goto(command.link);
  await nextAsk(page);
  const screen = screenOf(page);
  return {
    page,
    screen,
    hand: screen.locator('[data-side="near"] [data-hand] .card'),
    chosen: screen.locator('.card[aria-pressed="true"]'),
    answers: () => page.evaluate(() => window.requests.filter((it) => "ask" in it)),
    log: () => screen.locator(".history li").allTextContents(),
    async confirm() {
      const ask = await nextAsk(page);
      await screen.locator(".confirm").click();
      await nextAsk(page, ask);
    },
  };
}

test("one tap commits nothing, on a choice or on a card", async (context) => {
  const { screen, answers, log, confirm } = await sit(context, ["holdem"]);
  await screen.locator(".confirm").tap({ force: true });
  for (const name of [/^all in/, "fold"]) await screen.getByRole("button", { name }).tap();
  assert.deepEqual(await answers(), []);
  await confirm();
  assert((await log()).includes("Player 1 folds."));

  const memory = await sit(context, ["concentration"]);
  const cards = memory.screen.locator(".felt .card");
  for (const at of [0, 1]) await cards.nth(at).tap();
  assert.deepEqual(await memory.answers(), []);
  await cards.nth(1).tap();
  assert.equal((await memory.answers()).length, 1);
});

test("a pile is looked through in the middle of a selection, and any other card tells why not", async (context) => {
  const { page, screen, hand, chosen, answers } = await sit(context, BAZAAR);
  await hand.nth(1).tap(CORNER);
  await screen.getByRole("button", { name: /^discard: 5 cards/ }).tap();
  const names = await screen.getByRole("dialog").locator("strong").allTextContents();
  assert.deepEqual(names, ["Salt", "Saffron", "Indigo", "Salt", "Lantern"]);
  await assertClean(page);
  await screen.getByRole("button", { name: "Close" }).tap();
  await screen
    .getByRole("group", { name: /^Market/ })
    .getByRole("button")
    .first()
    .tap();
  await screen.getByRole("status").getByText("That is not yours to sell.").waitFor();
  assert.equal(await chosen.getAttribute("data-handle"), await hand.nth(1).getAttribute("data-handle"));
  assert.deepEqual(await answers(), []);
});

test("no cards, a number, an order and a card in a pile reach the game", async (context) => {
  const { page, screen, hand, log, confirm } = await sit(context, BAZAAR);
  await screen.getByRole("button", { name: "None" }).tap();
  await confirm();
  await screen.getByRole("spinbutton").fill("136");
  await screen.getByRole("button", { name: "More", exact: true }).tap();
  await assertClean(page);
  await confirm();
  const market = screen.getByRole("group", { name: /^Market/ });
  for (const name of [/^Indigo/, /^Lantern/]) await market.getByRole("button", { name }).tap();
  await confirm();
  await screen.getByRole("button", { name: /^discard: .* can be chosen/ }).tap();
  await screen
    .getByRole("dialog")
    .getByRole("button", { name: /^Lantern/ })
    .tap();
  await confirm();
  const lines = await log();
  assert(lines.includes("Player 1 bids 137."), lines);
  assert(lines.includes("Player 1 lays out Indigo, Lantern and Salt."), lines);
  assert(lines.includes("discard → Player 1's hand: Lantern"), lines);
  assert.equal(await hand.count(), 7);
});

test("each of 40 cards in a hand has 24 by 24 pixels to itself at 360 px", async (context) => {
  const { hand } = await sit(context, [...BAZAAR, "--set", "dealt=40"]);
  const reached = await hand.evaluateAll(
    (cards) =>
      cards.filter((card) => {
        const { left, top } = card.getBoundingClientRect();
        const points = [
          [3, 3],
          [27, 3],
          [3, 27],
          [27, 27],
        ];
        return points.every(([x, y]) => card.getRootNode().elementFromPoint(left + x, top + y) === card);
      }).length,
  );
  assert.equal(reached, 40);
});

test("a long press shows a card's text as text, and picks nothing", async (context) => {
  const { page, screen, hand, chosen } = await sit(context, [...BAZAAR, "--set", "dealt=20"]);
  const { x, y } = await hand
    .and(screen.getByRole("button", { name: /^Lantern/ }))
    .first()
    .boundingBox();
  const finger = await page.context().newCDPSession(page);
  const peek = screen.locator(".peek");
  await finger.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: x + 14, y: y + 16 }],
  });
  await peek.waitFor();
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.match(await peek.locator(".card-text").innerText(), /Price 8\s+<img src=x> It lights/);
  assert.equal(await screen.locator("img").count(), 0);
  await screen.getByRole("status").tap();
  await peek.waitFor({ state: "hidden" });
  assert.equal(await chosen.count(), 0);
});

test("hovering shows a card's text, and the rules have the options", async (context) => {
  const { page, screen } = await sit(context, BAZAAR, DESKTOP);
  await screen
    .getByRole("group", { name: /^Market/ })
    .getByRole("button", { name: /^Lantern/ })
    .hover();
  await screen.locator(".peek .card-text").getByText("It lights the way home.").waitFor();
  await screen.getByRole("button", { name: "Rules" }).click();
  assert.match(await screen.getByRole("dialog").innerText(), /Sell your wares[^]*Cards in a hand\s+6/);
  await assertClean(page);
  await page.keyboard.press("Escape");
  assert.equal(await screen.locator(".show-rules:focus").count(), 1);
});

test("a hint is shown on the cards, and a list has every combination", async (context) => {
  const { page, screen, chosen, answers, confirm } = await sit(context, [
    "daifugo",
    "--seats",
    "3",
    "--set",
    "decks=2",
  ]);
  await screen.locator(".all").tap();
  const count = Number((await screen.locator(".all").innerText()).replace(/\D/g, ""));
  assert.equal(await screen.getByRole("dialog").locator(".choice").count(), Math.min(count, 120));
  await assertClean(page);
  await screen.getByRole("dialog").locator(".choice").last().tap();
  assert((await chosen.count()) > 0);

  await page.getByRole("button", { name: "Hint" }).tap();
  await screen.getByRole("status").getByText("Hint: ").waitFor();
  const hinted = await screen.locator(".card[data-hinted] text").allTextContents();
  const told = (await screen.getByRole("status").innerText()).match(/Jk|10|[2-9AJQK](?=[♠♥♦♣])/g);
  assert.deepEqual(hinted.sort(), told.sort());
  assert.deepEqual(await answers(), []);
  await confirm();
});

/** So slow that nothing but skipping ends a move. */
const slowDown = (page) => page.locator("fuda-table").evaluate((table) => (table.pace = 10_000));

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`a move waits to be seen, and can be skipped, with reduced motion: ${reducedMotion}`, async (context) => {
    const { page, screen, hand } = await sit(context, BAZAAR, { ...PHONE, reducedMotion });
    await slowDown(page);
    await hand.first().tap(CORNER);
    await screen.locator(".confirm").tap();
    const skip = screen.getByRole("button", { name: "Skip" });
    await skip.waitFor();
    assert.equal(await screen.locator(".air .card").count(), reducedMotion === "reduce" ? 0 : 1);
    await assertClean(page);
    await skip.tap();
    await screen.getByRole("status").getByText("What do you bid?").waitFor();
    assert.deepEqual([await screen.locator(".air .card").count(), await hand.count()], [0, 5]);
  });
}

test("two cards that do not match stay in sight for a while, and are then forgotten", async (context) => {
  const { page, screen, log, confirm } = await sit(context, ["concentration"]);
  const [cards, faces] = [screen.locator(".felt .card"), screen.locator(".felt .playing")];
  await cards.nth(0).tap();
  await confirm();
  await slowDown(page);
  await cards.nth(1).tap();
  await screen.locator(".confirm").tap();
  await faces.nth(1).waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  await nextAsk(page);
  assert((await log()).includes("No match."));
  assert.equal(await faces.count(), 0);
  assert.equal(await screen.getByRole("button", { name: /^A face-down card/ }).count(), 52);
});

test("the chain is shown as it builds and resolves, and a missed timing with its reason", async (context) => {
  const { page, screen, log, confirm } = await sit(context, ["web/tests/games/belfry.fuda"], {
    ...DESKTOP,
    pace: 0.05,
  });
  await screen.locator(".chain").evaluate((chain) => {
    window.chains = [];
    const mark = (link) =>
      link.querySelector(".number").textContent + ("resolving" in link.dataset ? "!" : "");
    const note = () => window.chains.push([...chain.children].map(mark).join(" "));
    new MutationObserver(note).observe(chain, { childList: true });
  });
  await screen.getByRole("button", { name: "ring" }).click();
  await confirm();
  assert.deepEqual(await page.evaluate(() => window.chains), ["1 •", "1 2", "1 2!", "1!", "✕ ✕"]);
  assert((await log()).includes("Tenor: missed the timing. The last thing to happen was: a hush (Tenor)"));
  await screen.getByRole("button", { name: "Chain" }).click();
  assert.match(await screen.getByRole("dialog").innerText(), /Treble[^]*missed the timing[^]*a hush/);
  await assertClean(page);
});

test("a game's hints and pictures are drawn", async (context) => {
  const folder = scratch();
  copyFileSync(join(ROOT, BAZAAR[0]), join(folder, "bazaar.fuda"));
  writeFileSync(join(folder, "table.toml"), 'zones.market.style = "column"\nentries.coins.style = "hidden"');
  mkdirSync(join(folder, "pictures"));
  copyFileSync(join(ROOT, "web/client/icon.png"), join(folder, "pictures/Salt.png"));
  const { screen } = await sit(context, [folder, ...BAZAAR.slice(1)]);
  const market = screen.getByRole("group", { name: /^Market/ }).getByRole("button");
  const boxes = await Promise.all((await market.all()).map((card) => card.boundingBox()));
  assert(boxes.every(({ x, y }, at) => at === 0 || (x === boxes[0].x && y > boxes[at - 1].y)));
  assert.equal(await market.locator("img").count(), 1);
  await market
    .nth(1)
    .locator("img")
    .evaluate((picture) => picture.decode());
  assert.equal(await screen.getByText("Coins").count(), 0);
});

test("with two decks, either of two like cards makes a combination", () => {
  const cards = ["5s", "5s", "5h", "9c"].map((face, handle) => ({ handle, face, face_up: false }));
  const play = (index, ...handles) => ({
    index,
    values: [{ kind: "cards", value: handles.map((it) => cards[it]) }],
  });
  const choices = [play(0, 0), play(1, 0, 2), play(2, 0, 1)];
  const selection = new Selection({ kind: "combination", choices }, { places: [{ cards }] });
  assert.deepEqual([...selection.offered].sort(), [0, 1, 2]);
  const after = (handle) => (selection.toggle(handle), selection.answer?.choice);
  // No choice has all three fives, so the third starts afresh.
  assert.deepEqual([1, 2, 0, 1].map(after), [0, 1, 0, 2]);
});

test("a slider rises from one end of any range to the other", () => {
  for (const [min, max] of [
    [0, 0],
    [1, 12],
    [20, 1000],
    [-500, 500],
    [100_003, 100_900],
    [-(2 ** 31) + 1, 2 ** 31 - 1],
  ]) {
    const numbers = Array.from({ length: 101 }, (_, notch) => numberAt({ min, max }, notch / 100));
    assert.deepEqual([numbers[0], numbers[100]], [min, max]);
    assert(numbers.every((it, at) => Number.isInteger(it) && it >= (numbers[at - 1] ?? min)));
    assert(new Set(numbers).size > Math.min(max - min, 50));
  }
});

test("phrases choose their forms as docs/language.md says", () => {
  const forms = (phrase_language, template, counts) => {
    const lists = { zones: [], faces: [], entries: [], attributes: [] };
    const game = new Game({ catalog: { ...lists, phrase_language, phrases: { it: template } } }, {}, {});
    return counts.map((count) => game.say("it", count)).join(" ");
  };
  assert.equal(forms("en", "{{{0}{0|c|cs}}}", [0, 1, 2]), "{0cs} {1c} {2cs}");
  assert.equal(forms("fr", "{0|carte|cartes}", [0, 1, 2]), "carte carte cartes");
  assert.equal(forms("pl", "{0|karta|karty|kart}", [1, 3, 5, 22]), "karta karty kart karty");
  assert.equal(forms("not a tag", "{0|one|many}", [1, 2]), "one many");
});

test("the catalogue has every phrase that the table says", () => {
  const folder = join(ROOT, "web/client/table");
  const source = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("");
  const said = source.match(/(?<=")(table|terminal|news|refusal|session|value)\.(?!css)\w+(?=")/g);
  const known = readFileSync(join(ROOT, "core/phrases/en.txt"), "utf8").match(/(?<=^@)[\w.]+/gm);
  assert(said.length > 50);
  assert.deepEqual(
    said.filter((key) => !known.includes(key)),
    [],
  );
});

// Plays every bundled game to its end, on a phone and on a desktop, on both back ends.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { HANDS, nextAsk, screenOf, seeded } from "./player.js";
import { DESKTOP, PHONE, assertClean, fuda, launch, newPage, servePlay, serveSite } from "./support.js";

const against = (bot, count) => ["human", ...Array(count).fill(bot)];

/** Short setups, with bots that need no time to think. */
const SETUPS = {
  concentration: { settings: { options: { ranks: 2 } } },
  daifugo: { settings: { options: { rounds: 1 } } },
  "dogma-blade": {},
  duel: { players: against("eager", 1) },
  hearts: { settings: { options: { target: 1 } }, players: against("random", 3) },
  holdem: { settings: { options: { hands: 3 } }, players: against("random", 5) },
  "junk-blade": {},
  kuhn: { players: against("random", 1) },
  "solo-holdem": {},
};
const MOST_ASKS = 600;

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), serveSite()])));
after(() => Promise.all([browser?.close(), site?.close()]));

/** Deals a game as if its setup had just been filled in. */
async function open(link, game, device, { settings, players } = {}) {
  const [page, key] = [await newPage(browser, device), game.replaceAll("-", "_")];
  const form = { settings: { seed: "5".repeat(64), ...settings }, players: players ?? [] };
  await page.addInitScript(
    ([key, form]) => localStorage.setItem(key, form),
    [`fuda setup ${key}`, JSON.stringify(form)],
  );
  await page.goto(`${link}#new=${key}`);
  return page;
}

function assertFits(page) {
  return page.evaluate(() => {
    const felt = document.querySelector("fuda-table").shadowRoot.querySelector(".felt");
    for (const { scrollHeight, clientHeight, localName } of [document.documentElement, felt]) {
      if (scrollHeight > clientHeight + 1) throw new Error(`the ${localName} scrolls`);
    }
    if (document.documentElement.scrollWidth > innerWidth) throw new Error("the page is too wide");
  });
}

async function playToEnd(page, hand) {
  const random = seeded(12345);
  let asks = 0;
  try {
    for (let ask = await nextAsk(page); ask !== "over"; ask = await nextAsk(page, ask)) {
      assert(++asks < MOST_ASKS, "the game does not end");
      if (asks === 2) await assertClean(page);
      await assertFits(page);
      await HANDS[hand](page, ask, random);
    }
    assert(asks > 0);
    assert.match(await screenOf(page).getByRole("dialog").getByRole("heading").innerText(), /^Game over/);
    await assertClean(page);
  } finally {
    await page.context().close();
  }
}

test("every bundled game has a setup here", () => {
  const names = fuda(["list"])
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ")[0]);
  assert.deepEqual(names.sort(), Object.keys(SETUPS));
});

// Each back end meets both colour schemes, as does each size of screen.
const light = (device) => ({ ...device, colorScheme: "light" });
const dark = (device) => ({ ...device, colorScheme: "dark" });

for (const [game, setup] of Object.entries(SETUPS)) {
  describe(game, { concurrency: 2 }, () => {
    let command;
    before(async () => (command = await servePlay(game)));
    after(() => command?.close());
    const play = async (link, device, hand) => playToEnd(await open(link, game, device, setup), hand);
    test("by taps, under `fuda play --web`", () => play(command.link, light(PHONE), "finger"));
    test("by taps, on a site", () => play(site.link, dark(PHONE), "finger"));
    test("by mouse, under `fuda play --web`", () => play(command.link, dark(DESKTOP), "mouse"));
    test("by mouse, on a site", () => play(site.link, light(DESKTOP), "mouse"));
  });
}

for (const game of ["daifugo", "holdem", "junk-blade"]) {
  test(`${game} by keyboard`, async () => {
    const page = await open(site.link, game, DESKTOP, SETUPS[game]);
    await nextAsk(page);
    await tabToTable(page);
    await playToEnd(page, "keyboard");
  });
}

test("a game that has no hints, by taps and by keyboard", async (context) => {
  const command = await servePlay("web/tests/games/bazaar.fuda");
  context.after(command.close);
  const setup = { players: against("random", 2) };
  await playToEnd(await open(command.link, "bazaar", PHONE, setup), "finger");
  const page = await open(command.link, "bazaar", DESKTOP, setup);
  await nextAsk(page);
  await tabToTable(page);
  await playToEnd(page, "keyboard");
});

async function tabToTable(page) {
  const arrived = screenOf(page).locator(":is(.card, .choice):focus");
  for (let tabs = 0; !(await arrived.count()); tabs++) {
    assert(tabs < 30, "Tab does not reach the cards");
    await page.keyboard.press("Tab");
  }
}

// The page around the table, on the static site: setting up, keeping games, records and deck lists.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  DESKTOP,
  PHONE,
  ROOT,
  TALLY,
  add,
  assertClean,
  deal,
  downloadRecord,
  fuda,
  launch,
  newPage,
  press,
  scratch,
  serveSite,
} from "./support.js";

const [browser, site] = await Promise.all([launch(), serveSite(TALLY, "hearts", "daifugo", "duel")]);
after(() => Promise.all([browser.close(), site.close()]));

async function open(t, address, options = PHONE) {
  const page = await newPage(browser, options);
  t.after(() => page.context().close());
  await page.goto(address);
  return page;
}

const tally = (t, options) => open(t, deal(site.link, "tally", { seats: 1 }), options);
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
const notice = (page, words) => page.locator(".notice", { hasText: words }).waitFor();

/** The latest kept game, once it has been given any `save` of `change`. */
function stored(page, change = {}) {
  return page.evaluate(async (change) => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("fuda"));
    const games = database.transaction("games", "readwrite").objectStore("games");
    const [game] = (await result(games.getAll())).sort((one, other) => other.time - one.time);
    if (change.save) await result(games.put(Object.assign(game, change)));
    return game;
  }, change);
}

async function answersKept(page, count) {
  for (let tries = 0; (await stored(page)).save.match(/^0 choose/gm)?.length !== count; tries++) {
    assert(tries < 200, `the kept game never had ${count} answers`);
    await page.waitForTimeout(50);
  }
}

test("a game is kept through a reload, taken back, shared and replayed by the command", async (t) => {
  const page = await tally(t);
  await add(page, 2, 2);
  await add(page, 1, 3);
  await answersKept(page, 2);
  await page.reload();
  await press(page, "Undo");
  await add(page, 2, 4);
  await add(page, 2, 6);
  await page.getByText("I made 6.").waitFor();
  assert.match(
    await page.getByRole("link", { name: "Play the same deal" }).getAttribute("href"),
    /#deal=tally&seed=01(&|$)/,
  );
  await assertClean(page);
  await answersKept(page, 3);
  await page.goto(`${site.link}#games`);
  const replay = JSON.parse(fuda(["replay", await downloadRecord(page), "--json"]));
  assert.deepEqual([replay.decisions, replay.over, replay.checked], [3, true, true]);
  assert.equal(await page.locator("b, i, img[src=x]").count(), 0);
  await assertClean(page);
});

test("a record of the first release opens, and is stepped through as any seat", async (t) => {
  const page = await open(t, site.link, DESKTOP);
  await page.locator("[type=file]").setInputFiles(join(ROOT, "tests/fixtures/0.1/hearts.record"));
  const { decisions } = JSON.parse(fuda(["replay", "tests/fixtures/0.1/hearts.record", "--json"]));
  for (const [word, step] of [
    ["Next step", 1],
    ["Next step", 2],
    ["Previous step", 1],
  ]) {
    await press(page, word);
    await page.getByText(`${step} / ${decisions}`).waitFor();
  }
  await press(page, "Menu");
  await page.getByLabel("Seen by").selectOption("Player 3");
  await press(page, "Close");
  await page.getByRole("slider", { name: "Step through" }).fill(String(decisions));
  await page.getByText("Game over").first().waitFor();
  await assertClean(page);
});

test("people who share a device see only their own turns", async (t) => {
  const page = await open(t, `${site.link}#setup=hearts`);
  await page.getByLabel("Name of Player 1").fill("Ann");
  await page.getByLabel("Name of Player 2").fill("<u>Bo</u>");
  await page.locator('[id="player 1"]').selectOption("human");
  await press(page, "Start");
  await press(page, "I am Ann");
  await page.locator(".confirm").waitFor();
  await press(page, "Hint");
  await page.locator(".confirm[aria-disabled=false]").click();
  await page.getByText("Pass to <u>Bo</u>").waitFor();
  assert(await page.locator("fuda-table").isHidden());
  await assertClean(page);
  await press(page, "I am <u>Bo</u>");
  await page.locator(".confirm").waitFor();
});

test("local rules are explained and chosen, in Japanese and in the dark", async (t) => {
  const page = await open(t, `${site.link}#setup=daifugo`, {
    ...PHONE,
    locale: "ja-JP",
    colorScheme: "dark",
  });
  await page.getByLabel("ルールセット").selectOption("");
  await page.locator("[id^=module]:checked").first().waitFor({ state: "detached" });
  const rule = page.locator(".module", { has: page.locator('[id="module eight_cut"]') });
  assert.match(await rule.locator(".help").textContent(), /8/);
  await rule.getByRole("checkbox").first().check();
  await assertClean(page);
  await press(page, "はじめる");
  await page.locator("fuda-table").waitFor();
  assert.deepEqual((await stored(page)).save.match(/^module .*/gm), ["module eight_cut"]);
});

test("a pasted deck list is checked, and played", async (t) => {
  const page = await open(t, `${site.link}#setup=duel`);
  const { catalog } = JSON.parse(fuda(["play", "duel", "--json"], { input: "" }).split("\n")[0]);
  const names = catalog.faces.slice(0, 20).map((face) => face.name);
  const list = page.getByLabel("Deck list of Player 1");
  await list.fill("40 No Such Card");
  await press(page, "Start");
  await page.locator(".problem", { hasText: "No Such Card" }).waitFor();
  await list.fill(names.map((name) => `2 ${name}`).join("\n"));
  await press(page, "Start");
  await page.locator("fuda-table").waitFor();
  assert.equal((await stored(page)).save.match(/^card /gm).length, 40);
});

test("the deck page deals hands and plots exact odds", async (t) => {
  const page = await open(t, `${site.link}#decks`);
  await page.getByLabel("Paste a deck list").fill("3 Ash\n37 Bolt");
  // 1 − C(37, 5) / C(40, 5) = 1 − 435,897 / 658,008.
  await page.getByText("With a hand of 5: 33.8%").first().waitFor();
  assert.equal(await page.locator(".plot circle").count(), 21);
  await press(page, "Deal a hand");
  await page.locator(".hand li").nth(4).waitFor();
  await assertClean(page);
  await page.getByLabel("What the hand should hold").fill('"Asj" >= 1');
  await page.locator(".problem", { hasText: "Ash" }).waitFor();
});

test("a damaged link, pack or kept game is explained, and nothing is lost", async (t) => {
  const page = await tally(t);
  await add(page, 1, 1);
  await answersKept(page, 1);
  const { id, save } = await stored(page);
  for (const [route, words] of [
    ["deal=tally&seed=xyz", "The link is damaged"],
    ["deal=tally&seed=1&settings={%22seats%22:9}", "seats"],
    ["deal=chess&seed=1", "no such game"],
    ["play=nothing", "does not have that game"],
  ]) {
    await page.goto(`${site.link}#${route}`);
    await notice(page, words);
  }
  await page.route("**/game.pack", (route) => route.fulfill({ body: "fudapack and no more" }));
  await page.goto(`${site.link}#new=tally`);
  await notice(page, "pack");
  const damaged = save.replace("choose add(1)", "choose add(7)");
  await stored(page, { save: damaged });
  await page.goto(`${site.link}#play=${id}`);
  await notice(page, "not a legal answer");
  assert.equal(readFileSync(await downloadRecord(page), "utf8"), damaged);
  const picture = join(scratch(), "cat.png");
  writeFileSync(picture, "\x89PNG");
  await page.locator("[type=file]").setInputFiles(picture);
  await notice(page, "neither a fuda record nor a save");
  assert.deepEqual(page.errors, []);
});

test("with storage full the game goes on, and its last save stays", async (t) => {
  const page = await tally(t);
  await add(page, 1, 1);
  await answersKept(page, 1);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  await add(page, 1, 2);
  await notice(page, "no room");
  assert.equal(JSON.parse(fuda(["replay", await downloadRecord(page), "--json"])).decisions, 2);
  await page.reload();
  await add(page, 2, 3);
});

test("a second tab takes a game over, and the first cannot overwrite it", async (t) => {
  const first = await tally(t);
  await add(first, 1, 1);
  await answersKept(first, 1);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await add(second, 2, 3);
  await answersKept(second, 2);
  await first.bringToFront();
  await add(first, 1, 2);
  await notice(first, "another tab");
  await press(first, "Play here");
  await add(first, 2, 5);
});

test("after the Worker crashes, the game goes on from its last answer", async (t) => {
  const page = await tally(t);
  await add(page, 2, 2);
  await answersKept(page, 1);
  await page.workers()[0].evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await press(page, "Hint");
  await notice(page, "The engine has stopped");
  await press(page, "Continue");
  await add(page, 1, 3);
});

test("after one visit the site can be installed, and plays with no server", async (t) => {
  const own = await serveSite(TALLY);
  t.after(own.close);
  const page = await open(t, own.link, { ...PHONE, serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter((it) => it.errorId !== "in-incognito"),
    [],
  );
  own.close();
  await page.reload();
  await follow(page, "Play: <b>Tally</b>");
  await add(page, 2, 2);
});

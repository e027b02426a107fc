// Online rooms of both kinds, with each person in a browser profile of their own.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { isFair } from "../client/room/deal.js";
import { sha256 } from "../client/room/sha256.js";
import { HANDS, nextAsk, seeded } from "./player.js";
import {
  DESKTOP,
  ENGINE,
  PHONE,
  ROOT,
  TALLY,
  add,
  assertClean,
  downloadRecord,
  fuda,
  launch,
  newPage,
  press,
  scratch,
  serveRooms,
  told,
} from "./support.js";

// The hosted rooms' servers have no engine, as after `cargo install`.
const [browser, plain, hasty, full] = await Promise.all([
  launch(),
  serveRooms("hearts"),
  serveRooms(TALLY, "--stand-in=3"),
  serveRooms("kuhn", "--engine", ENGINE, "--url=https://cards.example/"),
]);
after(() => Promise.all([browser, plain, hasty, full].map((it) => it.close())));

const see = (page, words) => page.getByText(words).first().waitFor();
const digest = (text) => createHash("sha256").update(text).digest("hex");

async function visit(t, address, options = PHONE, prepare = async () => {}) {
  const page = await newPage(browser, options);
  t.after(() => page.context().close());
  await prepare(page);
  await page.goto(address);
  return page;
}

/** Sends the form, and gives the room's link. */
async function openRoom(page) {
  await press(page, "Open the room");
  return page.getByLabel("The room's link").inputValue();
}

async function sit(page, name) {
  await page.locator("form input").fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".seats li:has(button)", { hasText: name }).waitFor();
}

const replay = (path) => JSON.parse(fuda(["replay", path, "--json"]));

test("friends play Hearts in a hosted room, through a reload, and a third watches", async (t) => {
  const ann = await visit(t, plain.link);
  await ann.getByRole("link", { name: "Play with friends: Hearts" }).click();
  await ann.locator('[id="option target"]').fill("1");
  assert.equal(await ann.getByRole("radio").count(), 1);
  for (const seat of [2, 3]) await ann.locator(`[id="player ${seat}"]`).selectOption("random");
  await assertClean(ann);
  const link = await openRoom(ann);
  await sit(ann, "Ann");
  const bo = await visit(t, link, { ...DESKTOP, locale: "ja-JP", colorScheme: "dark" });
  await sit(bo, "Bo");
  await see(bo, "ホストがゲームを始める");
  await assertClean(bo);
  await press(ann, "Start");
  const watcher = await visit(t, link);
  await see(watcher, "You are watching");
  await watcher.locator("[data-hand] .back").first().waitFor();
  assert.equal(await watcher.locator("[data-hand] .playing").count(), 0);
  await watcher.goto(`${plain.link}#games`);

  const play = async (page, hand, reloadAt) => {
    const random = seeded(7);
    for (let ask = await nextAsk(page), count = 0; ask !== "over"; ask = await nextAsk(page, ask)) {
      if (count++ === reloadAt) {
        const seen = () =>
          page
            .locator('[data-style="trick"] .card')
            .evaluateAll((cards) =>
              cards.map((it) => [it.ariaLabel, it.style.getPropertyValue("--bearing")]),
            );
        const before = await seen();
        await page.reload();
        assert.equal(await nextAsk(page), ask);
        assert.deepEqual(await seen(), before);
      }
      await HANDS[hand](page, ask, random);
    }
  };
  await Promise.all([play(ann, "finger", 3), play(bo, "mouse", 6)]);
  await Promise.all([see(ann, "A fair deal"), see(bo, "公正な配り")]);
  await assertClean(ann);
  await watcher.goto(link);
  const { over, checked } = replay(await downloadRecord(watcher));
  assert.deepEqual([over, checked, bo.errors, watcher.errors], [true, true, [], []]);
});

test("a hosted room has votes, clocks, a stand-in and a rematch, and outlasts a dead connection", async (t) => {
  const ann = await visit(t, `${hasty.link}#host=tally`);
  await ann.getByLabel("Number of players").selectOption("2");
  await ann.getByLabel("Time for each move").selectOption("60");
  const link = await openRoom(ann);
  await sit(ann, "<u>Ann</u>");
  // Bo's line can go dead with no word to either end, as a sleeping phone's does.
  const line = { isDead: false, answers: 0 };
  const bo = await visit(t, link, PHONE, (page) =>
    page.routeWebSocket(/rooms/, (socket) => {
      const server = socket.connectToServer();
      line.isDead = false;
      server.onMessage((text) => line.isDead || socket.send(text));
      socket.onMessage((text) => {
        line.answers += text.includes('"ask"');
        if (!line.isDead) server.send(text);
      });
    }),
  );
  await bo.getByLabel("Your name").fill("<u>Ann</u>");
  await press(bo, "Sit down");
  await see(bo, "Someone here has that name.");
  await press(bo, "Close");
  await sit(bo, "Bo");
  await press(ann, "Start");
  for (const page of [ann, bo])
    await page
      .getByRole("timer")
      .getByText(/^(5\d|60) s$/)
      .waitFor();

  await add(ann, 2, 2);
  await press(ann, "Undo");
  await press(bo, "Decline");
  await ann.locator(".news:empty").waitFor({ state: "attached" });
  await press(ann, "Undo");
  await see(bo, "<u>Ann</u> asks to take back a move.");
  await assertClean(bo);
  await press(bo, "Agree");
  await add(ann, 1, 1);

  await bo.getByRole("button", { name: "add 2" }).click();
  line.isDead = true;
  await bo.locator(".confirm").click();
  await told(ann, 3);
  assert.equal(line.answers, 2);

  await bo.goto(`${hasty.link}#games`);
  await see(ann, "a bot stands in");
  await bo.getByRole("link", { name: /^Back to the room/ }).click();
  await ann.getByText("a bot stands in").waitFor({ state: "detached" });
  for (const [turn, page] of [ann, bo, ann, bo].entries()) await add(page, 1, 4 + turn);
  await press(ann, "Rematch");
  await see(bo, "<u>Ann</u> wants a rematch.");
  await press(bo, "Rematch");
  await add(ann, 2, 2);
  await told(bo, 2);
  assert.equal(await bo.locator("b:not([data-face], .entry b), u").count(), 0);
  assert.deepEqual([ann.errors, bo.errors], [[], []]);
});

test("a relayed room plays a pack that its server lacks, and goes on when its leader leaves", async (t) => {
  const pack = join(scratch(), "tally.pack");
  fuda(["build", TALLY, "-o", pack]);
  const ann = await visit(t, `${full.link}#own`);
  await ann.locator("[type=file]").setInputFiles(pack);
  await ann.getByLabel("Number of players").selectOption("2");
  assert.match(await openRoom(ann), /^https:\/\/cards.example\/rooms\/\w+$/);
  await sit(ann, "Ann");
  const address = ann.url();
  const bo = await visit(t, address, DESKTOP);
  await bo.getByRole("img", { name: "The link as a QR code" }).evaluate((it) => it.decode());
  await see(bo, "Play here only with people you trust.");
  await assertClean(bo);
  await sit(bo, "Bo");
  await press(ann, "Start");
  const pages = [ann, bo];
  let total = 0;
  const answer = async () => {
    await add(pages[total % 2], 1, ++total);
    for (const page of pages) if (page.url().includes("#room")) await told(page, total);
  };
  await answer();
  const leader = Number((await ann.getByText("device runs the game").textContent()).startsWith("Bo"));
  if (total % 2 === leader) await answer();

  // It is the other's turn, whose answer only a new leader can commit.
  await pages[leader].goto(`${full.link}#games`);
  await answer();
  await pages[1 - leader].getByText(`${["Bo", "Ann"][leader]}'s device runs`).waitFor({ state: "attached" });
  await pages[leader].goto(address);
  await answer();
  await pages[total % 2].reload();
  while (total < 6) await answer();
  await Promise.all(pages.map((page) => see(page, "A fair deal")));
  const { decisions, over, checked } = replay(await downloadRecord(ann));
  assert.deepEqual([decisions, over, checked, ann.errors, bo.errors], [6, true, true, [], []]);
  await press(ann, "Step through");
  await see(ann, "0 / 6");
});

test("a room that has gone, and a file that is no pack, are explained", async (t) => {
  // The sample of a ticket of version 1, which must always be read.
  const ticket =
    '{"version":1,"token":"0123456789abcdef0123456789abcdef","pledges":{},"game":"kuhn","time":0}';
  const sent = [];
  const page = await visit(t, full.link, PHONE, (page) => {
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
    return page.addInitScript(
      (ticket) => localStorage.setItem(`fuda room ${"a".repeat(20)}`, ticket),
      ticket,
    );
  });
  await page.getByRole("link", { name: /^Back to the room: Kuhn/ }).click();
  await see(page, "There is no such room.");
  assert.equal(sent[0].token, JSON.parse(ticket).token);
  await assertClean(page);
  await page.goto(`${full.link}#own`);
  await page.locator("[type=file]").setInputFiles(TALLY);
  await see(page, "this is not a fuda pack");
});

test("a deal is fair only if it has the server's promise and the player's digits", () => {
  for (let length = 0; length < 200; length++) {
    const text = "札a".repeat(length).slice(0, length);
    assert.equal(sha256(text), digest(text));
    assert.equal(sha256("a".repeat(length)), digest("a".repeat(length)));
  }
  const record = (deal, seed = digest(deal)) => `fuda record 2\n# deal ${deal}\ngame g 0\nseed ${seed}\n`;
  const pledge = { commitment: digest("5ec2e7"), entropy: "abc" };
  const passes = (record) => isFair(record, pledge, { you: 1, seats: [{ taken: false }, { taken: true }] });
  assert(passes(record("5ec2e7 - abc")));
  for (const deal of ["07e2 - abc", "5ec2e7 - abd", "5ec2e7 123 abc", "5ec2e7 - abc 123"]) {
    assert(!passes(record(deal)), deal);
  }
  assert(!passes(record("5ec2e7 - abc", "0".repeat(64))));
  assert(!passes(`${record("5ec2e7 - abc")}seed ${"0".repeat(64)}\n`));
});

test("the page has each of its phrases in every language, with the same arguments", () => {
  const read = (...path) => readFileSync(join(ROOT, "web/client", ...path), "utf8");
  const list = (folder) => readdirSync(join(ROOT, "web/client", folder));
  const shape = (name) =>
    Object.entries(JSON.parse(read("phrases", name))).map(([key, text]) => [
      key,
      text.match(/\{\d\}/g)?.sort(),
    ]);
  for (const name of list("phrases")) assert.deepEqual(shape(name), shape("en.json"));
  const source = ["page", "room"]
    .flatMap((folder) => list(folder).map((name) => read(folder, name)))
    .join("");
  const said = source.match(/(?<=\b(say|tell|tile|go|action)\(")\w+/g);
  const known = shape("en.json").map(([key]) => key);
  assert(said.length > 100);
  assert.deepEqual(
    said.filter((key) => !known.includes(key)),
    [],
  );
});

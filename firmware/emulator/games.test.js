// Whole games on the real image, played by pressing buttons and looking at the panel.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { within } from "./budget.js";
import { Firmware, inRepository, tool } from "./firmware.js";
import { Handheld } from "./handheld.js";

/** @typedef {import("./firmware.js").Button} Button */

const OUTPUT = inRepository("target/firmware/emulated");
const WHOLE_SCREEN = [0, 0, 240, 240];
mkdirSync(OUTPUT, { recursive: true });

/** Runs the `fuda` command. @param {string[]} words */
const fuda = (...words) =>
  execFileSync(inRepository("target/debug/fuda"), words, { encoding: "utf8" });

/** Builds a game, and gives the file's path. @param {string} game @param {string} file */
function build(game, file) {
  fuda("build", game, "-o", `${OUTPUT}/${file}`);
  return `${OUTPUT}/${file}`;
}

/** @param {Handheld[]} lives each start of one device */
const lines = (...lives) => lives.flatMap((life) => life.log().map(({ text }) => text));

/** The device's latest hash must be the host's after the same answers.
 * @param {string} game @param {Handheld[]} lives */
function assertHostAgrees(game, ...lives) {
  const log = lines(...lives);
  const onDevice = log
    .filter((line) => / at hash /.test(line))
    .at(-1)
    ?.split(" ")
    .at(-1);
  const [onHost] = tool(["replay", build(game, "replayed.pack")], Buffer.from(log.join("\n")));
  console.log(`hash: ${onDevice} on the device, ${onHost} on the host`);
  assert.equal(onDevice, onHost);
}

/** @param {string} game @param {Handheld[]} lives */
function checkStack(game, ...lives) {
  const top = lives[0].firmware.symbol(/^_stack_start$/).address;
  const lowest = Math.min(...lives.map((life) => life.lowestStack));
  within(`stack in ${game}`, (top - lowest) / 1024, 46, "KB");
}

/** Lets the bots play until a person is asked or the game ends. @param {Handheld} handheld */
function awaitTurn(handheld) {
  for (let waits = 0; !/^(asking|game over)/.test(lines(handheld).at(-1) ?? ""); waits++) {
    assert(waits < 60, "nobody is asked");
    // Only a page that waits for A stays still for this long.
    const pictures = handheld.pictures.length;
    handheld.run(1600);
    if (handheld.pictures.length === pictures) handheld.press("a");
  }
  handheld.settle();
}

/** A bot that has not searched gets longer for its next move. @param {Handheld[]} lives */
function checkBots(...lives) {
  const [behind, times] = [new Set(), [0]];
  for (const line of lines(...lives)) {
    const [, bot, millis] = /^bot (\d+) (?:took (\d+) ms|did not search)/.exec(line) ?? [];
    if (bot && !millis) behind.add(bot);
    else if (behind.delete(bot)) within("a bot catching up", Number(millis), 8500, "ms");
    else if (bot) times.push(Number(millis));
  }
  within("slowest computer move", Math.max(...times), 500, "ms");
}

/** @param {Handheld} handheld */
const unsearched = (handheld) => lines(handheld).filter((it) => /did not search/.test(it)).length;

test("a whole game of concentration, with the power cut in the middle", () => {
  let handheld = new Handheld(new Firmware("picosystem"), { noise: 7 });
  const lives = [handheld];
  handheld.press("a", "a", "a");
  handheld.settle(300);
  let cursor = 0;
  /** Turns a card, and reads its rank as the pixels that have ink. @param {number} index */
  const turn = (index) => {
    // The last row is short, so cross the columns on the upper row.
    const [column, row] = [index % 9, Math.floor(index / 9)];
    /** @param {Button} button @param {number} step */
    const move = (button, step) => (handheld.press(button), (cursor += step));
    while (Math.floor(cursor / 9) > row) move("up", -9);
    while (cursor % 9 < column) move("right", 1);
    while (cursor % 9 > column) move("left", -1);
    while (cursor < index) move("down", 9);
    handheld.press("a");
    return handheld.panel
      .crop([6 + 26 * column, 35 + 34 * row, 20, 13])
      .map((pixel) => +(((pixel >> 5) & 63) < 16))
      .join("");
  };
  /** The face-down card of each rank that has been seen. @type {Map<string, number[]>} */
  const seen = new Map();
  for (let index = 0; index < 52; index += 2) {
    const ranks = [index, index + 1].map(turn);
    if (index === 24) handheld.panel.savePicture(`${OUTPUT}/concentration.png`);
    handheld.run(2700);
    if (ranks[0] !== ranks[1])
      ranks.forEach((rank, second) => seen.set(rank, [...(seen.get(rank) ?? []), index + second]));
    if (index === 24) {
      const before = lines(handheld).at(-1);
      lives.push((handheld = handheld.restart()));
      handheld.run(3500);
      assert.equal(lines(handheld).at(-1), before);
      cursor = 0;
    }
  }
  assert(seen.size <= 13);
  for (const cards of seen.values()) {
    for (const card of cards) {
      turn(card);
      handheld.run(700);
    }
  }
  assert.match(lines(handheld).at(-1) ?? "", /^game over/);
  assertHostAgrees("concentration", ...lives);
  within(
    "slowest press in concentration",
    Math.max(...lives.map((life) => life.slowestPress)),
    33,
    "ms",
  );
  checkStack("concentration", ...lives);
});

test("a hand of hold'em against five bots", () => {
  const handheld = new Handheld(new Firmware("pico-lcd"), { noise: 3 });
  handheld.press("a", "down", "a", "a");
  awaitTurn(handheld);
  const hole = () => handheld.panel.crop([5, 168, 58, 46]).join();
  const [firstHand, table] = [hole(), handheld.panel.crop(WHOLE_SCREEN)];
  // Into the raise picker and out again, then the history.
  handheld.press("right", "a", "up", "right", "b", "left", "y", "b");
  assert(handheld.panel.crop(WHOLE_SCREEN).join() === table.join(), "the table has changed");
  // It checks and calls until it holds other cards, or has no chips left.
  while (hole() === firstHand) {
    handheld.panel.savePicture(`${OUTPUT}/holdem.png`);
    handheld.press("a");
    awaitTurn(handheld);
  }
  assertHostAgrees("holdem", handheld);
  within("slowest press in hold'em", handheld.slowestPress, 33, "ms");
  checkBots(handheld);
  checkStack("holdem", handheld);
});

test("a cartridge is dropped, installed and played against the search bot", () => {
  const game = inRepository("firmware/app/tests/games/bazaar.fuda");
  const first = new Handheld(new Firmware("picosystem"), { noise: 5 });
  first.press("down", "a");
  const handheld = first.restart(readFileSync(build(game, "bazaar.uf2")));
  handheld.settle(300);
  handheld.press("a", "up", "up", "up", "a", "a");
  /** @type {Button[][]} */
  const answers = [
    ["y", "down", "b", "a"],
    ["a", "x"],
    ["up", "a"],
    ["right", "a", "x"],
    ["x", "a", "a"],
    ["down", "a"],
  ];
  for (const buttons of answers) {
    awaitTurn(handheld);
    handheld.press(...buttons);
  }
  awaitTurn(handheld);
  assert.match(lines(handheld).at(-1) ?? "", /^game over/);
  assertHostAgrees(game, handheld);
  // Its first move has six answers to guess, one of them among 300.
  assert(unsearched(handheld) <= 1);
  within("slowest press at the general table", handheld.slowestPress, 33, "ms");
  checkBots(handheld);
});

test("a few turns of Daifugo, after a look at its modules", () => {
  const handheld = new Handheld(new Firmware("picosystem"), { noise: 11 });
  handheld.press("a", "up", "up", "up", "a");
  handheld.press("down", "a", "down", "a", "down", "b", "b", "down", "a", "down", "b", "down", "a");
  for (let turn = 0; turn < 2; turn++) {
    awaitTurn(handheld);
    handheld.panel.savePicture(`${OUTPUT}/daifugo.png`);
    // The first of the listed choices: a pass, or the lowest play.
    handheld.press("right", "x", "a");
  }
  awaitTurn(handheld);
  assertHostAgrees("daifugo", handheld);
  within("slowest press in Daifugo", handheld.slowestPress, 33, "ms");
  checkBots(handheld);
  checkStack("daifugo", handheld);
});

test("the duel, the largest game, runs as a cartridge within the stack", () => {
  const first = new Handheld(new Firmware("picosystem"), { noise: 3 });
  first.press("a");
  const handheld = first.restart(readFileSync(build("duel", "duel.uf2")));
  handheld.settle(3000);
  handheld.press("a", "up", "up", "up", "a", "a");
  for (let turn = 0; turn < 3; turn++) {
    awaitTurn(handheld);
    handheld.panel.savePicture(`${OUTPUT}/duel.png`);
    handheld.press("x", "up", "a");
  }
  awaitTurn(handheld);
  assertHostAgrees("duel", handheld);
  checkStack("the duel", handheld);
  checkBots(handheld);
});

for (const game of ["hearts", inRepository("tests/fixtures/0.1/hearts.pack")]) {
  const name = game === "hearts" ? "Hearts" : "Hearts of 0.1";
  test(`${name} is played against three bots that search, also after a restart`, () => {
    const first = new Handheld(new Firmware("picosystem"), { noise: 3 });
    first.press("a");
    const handheld = first.restart(readFileSync(build(game, "hearts.uf2")));
    /** @param {Handheld} life @param {number} turns */
    const play = (life, turns) => {
      for (awaitTurn(life); turns > 0; turns--, awaitTurn(life)) life.press("a");
      checkBots(life);
    };
    handheld.settle(3000);
    handheld.press("a", "up", "up", "up", "a", "a");
    awaitTurn(handheld);
    handheld.press("a", "right", "a", "right", "a", "x");
    play(handheld, 3);
    assert.equal(unsearched(handheld), 0);
    handheld.panel.savePicture(`${OUTPUT}/${name}.png`);
    const again = handheld.restart();
    again.run(3500);
    play(again, 2);
    assert(unsearched(again) <= 3);
    assertHostAgrees(game, handheld, again);
  });
}

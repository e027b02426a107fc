// What the command does for the page: the server of `play --web`, and `site`.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import {
  ENGINE,
  ROOT,
  TALLY,
  add,
  assertClean,
  fuda,
  launch,
  newPage,
  scratch,
  servePlay,
} from "./support.js";

function status(url, options = {}) {
  return new Promise((resolve, reject) => {
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

test("the server replies only to its own page, with the link's token", async (t) => {
  const { link, close } = await servePlay(TALLY);
  t.after(close);
  const { origin, hostname, port } = new URL(link);
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await status(link), 200);
  assert.equal(await status(`${link}engine`, { method: "POST", headers: { origin } }), 200);
  assert.equal(await status(`${origin}/`), 403);
  assert.equal(await status(`${origin}/${"0".repeat(32)}/site.json`), 403);
  assert.equal(
    await status(`${link}engine`, { method: "POST", headers: { origin: "http://example.org" } }),
    403,
  );
  assert.equal(await status(link, { headers: { host: `example.org:${port}` } }), 403);
  assert.equal(await status(`${link}..%2fCargo.toml`), 404);
  assert.throws(() => fuda(["play", "kuhn", "--web", "--no-open", "--port", port]), /cannot listen on port/);
});

test("the page follows a game's source, and shows its errors", async (t) => {
  const [path, source] = [join(scratch(), "tally.fuda"), readFileSync(TALLY, "utf8")];
  writeFileSync(path, source);
  const [browser, { link, close }] = await Promise.all([
    launch(),
    servePlay(path, "--seats=1", "--players=Ann"),
  ]);
  t.after(() => Promise.all([browser.close(), close()]));
  const page = await newPage(browser);
  await page.goto(link);
  await add(page, 2, 2);
  writeFileSync(path, source.replace("total += amount", "totl += amount"));
  await page.getByRole("dialog").getByText("totl").waitFor();
  await assertClean(page);
  writeFileSync(path, source.replace("total += amount", "total += 10 * amount"));
  await page.getByText("The rules have changed").waitFor();
  await add(page, 1, 30);
  await page.getByText("Ann makes it").first().waitFor({ state: "attached" });
  assert.deepEqual(page.errors, []);
});

test("a site takes a game's hints and pictures, and says what is wrong with them", () => {
  const [game, out] = [scratch(), scratch()];
  const build = () => fuda(["site", game, "--engine", ENGINE, "-o", out]);
  const listing = () => JSON.parse(readFileSync(join(out, "site.json"))).games[0];
  writeFileSync(
    join(game, "game.fuda"),
    "game g { seats 1 }\ncard tile: 1..2\nzone row: row\nfirst rule start {}",
  );
  build();
  const { pack_hash } = listing();
  mkdirSync(join(game, "pictures"));
  for (const name of ["Tile-2.PNG", "back.png"])
    copyFileSync(join(ROOT, "web/client/icon.png"), join(game, "pictures", name));
  writeFileSync(join(game, "table.toml"), '\ufeffcentre = [["row"]]\r\n');
  build();
  assert.deepEqual([listing().pack_hash, listing().hints.centre], [pack_hash, [["row"]]]);
  assert.deepEqual(Object.keys(listing().pictures), ["back", "tile:2"]);
  assert(existsSync(join(out, listing().pictures["tile:2"])));
  for (const [hints, cause] of [
    ['centre = [["rwo"]]', /no zone `rwo`/],
    ['seat = [["row"]]', /belongs in `centre`/],
    ['attributes.rnak.style = "big"', /no attribute `rnak`/],
    ['attributes.rank.colors.1 = "url(x)"', /"url\(x\)" is not a colour/],
    ["center = []", /unknown field `center`/],
  ]) {
    writeFileSync(join(game, "table.toml"), hints);
    assert.throws(build, cause);
  }
  writeFileSync(join(game, "table.toml"), "");
  symlinkSync(TALLY, join(game, "pictures/tile-1.png"));
  assert.throws(build, /is a link/);
});

test("a site replaces nothing but a site, and says how to get the engine", () => {
  const folder = scratch();
  writeFileSync(join(folder, "index.html"), "mine");
  assert.throws(() => fuda(["site", "kuhn", "--engine", ENGINE, "-o", folder]), /is not a site/);
  assert.equal(readFileSync(join(folder, "index.html"), "utf8"), "mine");
  assert.throws(() => fuda(["site", "kuhn", "-o", scratch()]), /web\/build.sh/);
});

// Opens the page in Chromium, on any back end. `.ci/run browser` builds what this needs.
//
//   FUDA     the command [target/debug/fuda]
//   ENGINE   what web/build.sh made [target/engine]
//   LIVE=1   takes the page's files, but for index.html, from web/client, so that a change needs no build

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FUDA = process.env.FUDA ?? join(ROOT, "target/debug/fuda");
export const ENGINE = process.env.ENGINE ?? join(ROOT, "target/engine");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** A folder that lasts as long as the process. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "fuda-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fuda(args, options = {}) {
  return execFileSync(FUDA, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe", ...options });
}

/** A plain file host on loopback. `sent` has the gzipped size of each file that it has been asked for. */
export async function serveFolder(folder) {
  const sent = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const bytes = await readFile(join(folder, path)).catch(() => undefined);
    if (bytes) sent.set(path, () => gzipSync(bytes).length);
    response.writeHead(bytes ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  return { link: `http://127.0.0.1:${server.address().port}/`, folder, sent, close };
}

/** The WebAssembly back end: the site of these games, or of all the bundled ones. */
export function serveSite(...games) {
  const folder = scratch();
  fuda(["site", ...games, "--engine", ENGINE, "-o", folder]);
  return serveFolder(folder);
}

/** Runs a command that serves the page, once it has printed its link. */
async function serve(...args) {
  const command = spawn(FUDA, args, { cwd: ROOT, stdio: ["ignore", "pipe", "ignore"] });
  for await (const link of createInterface(command.stdout)) return { link, close: () => void command.kill() };
  throw new Error(`fuda ${args.join(" ")} printed no link`);
}

/** The second back end: `fuda play … --web`. */
export const servePlay = (...args) => serve("play", ...args, "--web", "--no-open");

/** The third: `fuda serve …`. */
export const serveRooms = (...args) => serve("serve", ...args, "--port=0", "--data", scratch());

/** The address that starts a game on the first two. `settings` are as in client/types.d.ts. */
export function deal(link, game, settings = {}, seed = "01") {
  return `${link}#${new URLSearchParams({ deal: game, seed, settings: JSON.stringify(settings) })}`;
}

export function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  assert(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath });
}

/**
 * A page of its own profile. `page.errors` gathers what its console complains of. `options` are
 * Playwright's for a context, with `pace` for the table, which is 0 unless given.
 */
export async function newPage(browser, { pace = 0, ...options } = PHONE) {
  const context = await browser.newContext({ locale: "en", serviceWorkers: "block", ...options });
  context.setDefaultTimeout(60_000);
  await context.addInitScript((pace) => localStorage.setItem("fuda pace", pace), pace);
  if (process.env.LIVE) {
    const own = (url) => join(ROOT, "web/client", url.pathname.replace(/^\/[0-9a-f]{32}/, ""));
    await context.route(
      (url) => extname(own(url)) && existsSync(own(url)),
      (route) => route.fulfill({ path: own(new URL(route.request().url())) }),
    );
  }
  const page = await context.newPage();
  page.errors = [];
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  page.on("pageerror", (error) => page.errors.push(error.stack));
  return page;
}

/** Fails if the console has had an error, or axe has a finding on the page as it is. */
export async function assertClean(page) {
  // To preload, axe copies the stylesheets inline, which the page's policy forbids.
  const axe = new AxeBuilder({ page }).options({ preload: false }).setLegacyMode();
  const { violations } = await axe.analyze();
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    [],
  );
  assert.deepEqual(page.errors, []);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** Presses the button for that, and gives the file's path. */
export async function downloadRecord(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the record")]);
  return download.path();
}

/** A game of three answers, for tests of the page around the table. */
export const TALLY = join(ROOT, "web/tests/tally.fuda");

/** Waits until the table tells of a `total` in that game. */
export const told = (page, total) =>
  page.getByText(`makes it <i>${total}</i>.`).first().waitFor({ state: "attached" });

/** Answers in that game, and waits for the same. */
export async function add(page, amount, total) {
  await page.getByRole("button", { name: `add ${amount}`, exact: true }).click();
  await page.locator(".confirm").click();
  await told(page, total);
}

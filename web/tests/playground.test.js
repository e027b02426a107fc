// The playground, on the static site.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";

import { moduleTransport } from "../client/engine/module.js";
import { examples } from "../examples.js";
import { HANDS, nextAsk, seeded } from "./player.js";
import { DESKTOP, PHONE, ROOT, TALLY, assertClean, launch, newPage, press, serveSite } from "./support.js";

const [browser, site] = await Promise.all([launch(), serveSite(TALLY)]);
after(() => Promise.all([browser.close(), site.close()]));

/** A link of version 1, which every later release must open. */
const STORED_LINK =
  "1.eJyLjlYqycyr1EsrTUlU0lFQSk_MTVUAiShUKxSnJpYUKxgp1MbkpWUWFZcoFJXmpCoUlyQWlQBl0zLzMoszNMoz8_JSi4qtFBKLsxUMFJIz8vOLU4HSQGNs7RSiDWIVajVBJpSkVpQoZCVCZGKUni9vfNy47mn33MeNC2OUQAqUYmMBpzEzew";

async function open(t, route, options = DESKTOP, { link } = site) {
  const page = await newPage(browser, options);
  t.after(() => page.context().close());
  await page.goto(link + route);
  return page;
}

const linkTo = (files) => `#playground&link=1.${deflateSync(JSON.stringify(files)).toString("base64url")}`;
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const seesCode = (page, text) => sees(page, ".cm-line", text);

/** Types in place of the first word on the page that is spelt so. */
async function retype(page, word, text) {
  await page.locator(".cm-content").getByText(word, { exact: true }).first().dblclick();
  await page.keyboard.type(text);
}

async function typeAtTop(page, text) {
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.insertText(`${text}\n`);
}

test("from an empty tab, a rule is changed, played, tested, simulated and shared", async (t) => {
  const own = await serveSite(TALLY);
  t.after(own.close);
  const page = await open(t, "", { ...DESKTOP, serviceWorkers: "allow" }, own);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert(![...own.sent.keys()].some((path) => path.includes("playground")));
  await page.getByRole("link", { name: "Playground" }).click();
  await nextAsk(page);
  assert.equal(await page.locator("button.card[data-offer]").count(), 5);

  await retype(page, "5", "8");
  await page.locator("button.card[data-offer]").nth(7).waitFor();
  const ask = await nextAsk(page);
  await HANDS.mouse(page, ask, seeded(1));
  await nextAsk(page, ask);

  // The game goes on from that move under the next rules.
  const cards = () => page.locator("button.card").evaluateAll((all) => all.map((it) => it.ariaLabel));
  const played = await cards();
  await typeAtTop(page, 'zone spare: pile\ntext en { spare "Spare" }');
  await page.locator("fuda-table").getByText("Spare").first().waitFor();
  await nextAsk(page);
  assert.deepEqual(await cards(), played);
  await assertClean(page);

  await press(page, "Tests");
  await sees(page, ".report", "3 passed, 0 failed");
  await press(page, "Simulation");
  await sees(page, ".report tbody", "Player 2");
  await assertClean(page);

  await press(page, "Share");
  const shared = await page.getByLabel("The link to this source").inputValue();
  await seesCode(await open(t, new URL(shared).hash), "hand_size: 3..10 = 8");

  assert(await page.evaluate(() => caches.match("playground.wasm").then(Boolean)));
  own.close();
  await page.reload();
  await page.locator("fuda-table").getByText("Spare").first().waitFor();
});

test("the language server marks, mends and explains, across a game's files", async (t) => {
  const page = await open(t, "#playground&example=hearts");
  await nextAsk(page);
  await page.getByLabel("File").selectOption("bots.fuda");
  await typeAtTop(page, "fn mine() = deck.shufle()");
  await sees(page, ".cm-lintRange-error", "shufle");
  await sees(page, ".banner", "the last rules that compiled");
  await assertClean(page);
  await press(page, "Change to `shuffle`");
  await sees(page, ".status", "No errors");
  await page.locator(".cm-content").getByText("shuffle", { exact: true }).hover();
  await sees(page, ".cm-tooltip-hover", "fn shuffle");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await seesCode(page, "zone deck");
  assert.deepEqual(page.errors, []);
});

test("nothing that was typed is lost to an example, a link, another tab or full storage", async (t) => {
  const page = await open(t, "?lang=ja#playground", PHONE);
  await typeAtTop(page, "# first");
  await page.waitForURL(/draft=/);
  const first = page.url();
  await page.getByLabel("編集するゲーム").selectOption("kuhn");
  await seesCode(page, "game kuhn");
  await page.goto(`${site.link}?lang=ja#playground&link=${STORED_LINK}`);
  await seesCode(page, "私の勝ち");
  await typeAtTop(page, "# second");
  await sees(page, ".status", "エラーはありません");
  await assertClean(page);

  const other = await page.context().newPage();
  await Promise.all([page.goto(first), other.goto(first)]);
  await Promise.all([seesCode(page, "# first"), seesCode(other, "# first")]);
  await typeAtTop(other, "# theirs");
  await page.waitForFunction(() => Object.values(localStorage).join().includes("# theirs"));
  await typeAtTop(page, "# ours");
  await other.reload();
  await seesCode(other, "# theirs");
  assert.equal(await other.locator('optgroup[label="下書き"] option').count(), 3);
  await other.close();

  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await typeAtTop(page, `# too much ${"!".repeat(99)}`);
  await sees(page, ".warning", "保存できません");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "ダウンロード")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^# too much !+\n# ours\n# first\n/);
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([asked, page.reload()]);
  await seesCode(page, "# ours");
});

test("a link stays data, and neither endless rules nor a crash holds the page up", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const source = `game spin { seats 2 }
first rule start { ask 0 choose { go => push spin } }
rule spin { push spin }
text en { go "${markup}" }
test "${markup}" { print 6 * 7; seat 0 chooses go }`;
  const page = await open(t, linkTo([["spin.fuda", source]]));
  await press(page, markup);
  await page.locator(".confirm").click();
  await press(page, "Simulation");
  await press(page, "Tests");
  await sees(page, ".report", markup);
  await sees(page, ".report", "1 failed");
  await sees(page, ".report pre", "42");
  assert.equal(await page.locator("img").count(), 0);

  // Each Worker's next reply is what a trap in its module would give.
  const crash = () => {
    const post = self.postMessage.bind(self);
    self.postMessage = () => post({ crash: "unreachable" });
  };
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate(crash)));
  await typeAtTop(page, "# a crash");
  await sees(page, ".problems", "unreachable");
  await typeAtTop(page, "fn mine() = nothing");
  await sees(page, ".cm-lintRange-error", "nothing");
  assert.deepEqual(page.errors, []);

  for (const [route, words] of [
    [linkTo([["big.fuda", "#".repeat(512 * 1024)]]), "at most 512 KiB"],
    [linkTo([["../up.fuda", source]]), "damaged"],
    [linkTo([["spin.fuda", source]]).slice(0, -9), "damaged"],
    ["#playground&link=2.abc", "newer release"],
  ]) {
    await page.goto(site.link + route);
    await sees(page, ".notice", words);
    await seesCode(page, "fn mine() = nothing");
  }
});

test("every example compiles in the module, and every language has each phrase", async () => {
  const call = moduleTransport();
  for (const { key, files } of examples) {
    const reply = await call(`file://${site.folder}/playground.wasm`, JSON.stringify({ compile: { files } }));
    const { problems, pack } = JSON.parse(reply).ok;
    assert.deepEqual([key, problems, Boolean(pack)], [key, [], true]);
  }
  const folder = join(ROOT, "web/client/playground/phrases");
  const keys = (name) => Object.keys(JSON.parse(readFileSync(join(folder, name), "utf8")));
  for (const name of readdirSync(join(ROOT, "web/client/phrases")))
    assert.deepEqual(keys(name), keys("en.json"));
  for (const { group, name } of examples) assert(group === "bundled" || keys("en.json").includes(name), name);
});

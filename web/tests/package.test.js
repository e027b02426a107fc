// The npm package, installed from its tarball outside the checkout, with the programs of its README.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DESKTOP, ENGINE, ROOT, TALLY, add, fuda, launch, newPage, scratch, serveFolder } from "./support.js";

const project = scratch();
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(join(project, name), text);
const examples = readFileSync(join(ROOT, "web/README.md"), "utf8").matchAll(/```js\n(.*?)```/gs);
const [inPage, inNode] = [...examples].map((match) => match[1]);

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", run(join(ROOT, "web/pack.sh"), ENGINE, project).trim());

test("in Node it plays the game that the command does", () => {
  fuda(["build", "hearts", "-o", join(project, "game.pack")]);
  write("play.js", `${inNode}console.log(await session.save());`);
  const printed = run("node", "play.js");
  write("game.record", printed.slice(printed.indexOf("fuda record")));
  const replay = JSON.parse(fuda(["replay", join(project, "game.record"), "--json"]));
  assert.deepEqual([replay.game, replay.over, replay.checked], ["hearts", true, true]);
});

test("its types catch a wrong call", () => {
  const check = (call) => {
    write(
      "typed.ts",
      `import { Engine } from "fuda";\nimport type { Progress } from "fuda/types";
      const session = await new Engine().start(new Uint8Array());\nexport const progress: Progress = await ${call};`,
    );
    run(join(ROOT, "web/node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
  };
  check("session.run()");
  assert.throws(
    () => check("session.save()"),
    ({ stdout }) => stdout.includes("'string' is not assignable"),
  );
});

test("in a page, its element plays", async (t) => {
  fuda(["build", TALLY, "-o", join(project, "game.pack")]);
  write("main.js", inPage);
  write(
    "index.html",
    `<!doctype html><link rel="icon" href="data:,"><fuda-table style="height: 600px"></fuda-table>
    <script type="importmap">{ "imports": { "fuda": "./node_modules/fuda/index.js" } }</script>
    <script type="module" src="main.js"></script>`,
  );
  const [browser, { link, close }] = await Promise.all([launch(), serveFolder(project)]);
  t.after(() => Promise.all([browser.close(), close()]));
  const page = await newPage(browser, DESKTOP);
  await page.goto(link, { waitUntil: "commit" });
  await add(page, 2, 2);
  await page.getByText("Ann makes it").first().waitFor({ state: "attached" });
  assert.deepEqual(page.errors, []);
});

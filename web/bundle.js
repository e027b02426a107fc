// Prints the page's scripts and stylesheets, bundled and minified, as JSON: each one's text by its path.
// `fuda site` writes them in place of the plain modules. With --notices, it prints the licences of the
// packages in them instead.
//
// A module finds the Worker, the stylesheet and the WebAssembly by way of `../`, so that it does not matter
// in which of client/'s folders its bundle lies.

import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { examples } from "./examples.js";

const client = fileURLToPath(new URL("client", import.meta.url));
const { outputFiles, metafile } = await build({
  absWorkingDir: client,
  entryPoints: [
    "page/main.js",
    "page/page.css",
    "table/all.css",
    "engine/worker.js",
    "offline.js",
    "playground/style.css",
  ],
  outdir: ".",
  chunkNames: "page/[name]-[hash]",
  format: "esm",
  charset: "utf8",
  bundle: true,
  splitting: true,
  minify: true,
  allowOverwrite: true,
  write: false,
  metafile: true,
});
const read = (...path) => readFileSync(join(client, ...path), "utf8");

function files() {
  const built = outputFiles.map(({ path, text }) => [relative(client, path).replaceAll("\\", "/"), text]);
  const phrases = readdirSync(join(client, "playground/phrases")).map((name) => `playground/phrases/${name}`);
  const grammar = JSON.parse(read("../../editors/vscode/fuda.tmLanguage.json"));
  return JSON.stringify({
    ...Object.fromEntries([...built, ...phrases.map((path) => [path, read(path)])]),
    "playground/content.json": JSON.stringify({ examples, grammar }),
  });
}

function notices() {
  const inputs = Object.keys(metafile.inputs);
  const folders = new Set(
    inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const texts = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json"));
    const file = readdirSync(join(client, folder)).find((it) => /^licen[cs]e/i.test(it));
    if (!file) throw new Error(`${name} has no licence text`);
    return `${"=".repeat(80)}\n${name} v${version}: ${license}\n\n${read(folder, file).trim()}`;
  });
  return ["\n\nThe playground's script holds code from the npm packages below.", ...texts].join("\n\n");
}

console.log(process.argv.includes("--notices") ? notices() : files());

// Prints the page's scripts and stylesheets, bundled and minified, as JSON: each one's text by its path.
// `fuda site` writes them in place of the plain modules.
//
// A module finds the Worker, the stylesheet and the WebAssembly by way of `../`, so that it does not matter
// in which of client/'s folders its bundle lies.

import { relative } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const client = fileURLToPath(new URL("client", import.meta.url));
const { outputFiles } = await build({
  absWorkingDir: client,
  entryPoints: ["page/main.js", "page/page.css", "table/all.css", "engine/worker.js", "offline.js"],
  outdir: ".",
  chunkNames: "page/[name]-[hash]",
  format: "esm",
  charset: "utf8",
  bundle: true,
  splitting: true,
  minify: true,
  allowOverwrite: true,
  write: false,
});
const files = outputFiles.map(({ path, text }) => [relative(client, path).replaceAll("\\", "/"), text]);
console.log(JSON.stringify(Object.fromEntries(files)));

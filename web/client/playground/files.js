// A game's files, and how they leave the page: in a link, or as a download.
//
// A link holds `1.` and then the files as JSON, compressed by zlib, in Base64 for URLs. The 1 is the
// format's version, and later releases must still open it.

import { zipSync } from "fflate";

import { base64 } from "../engine/calls.js";
import { download } from "../page/app.js";
import { word } from "./words.js";

/** @typedef {[name: string, text: string][]} Files */

/** The most that a link holds, once it is unpacked. */
const MOST_KIB = 512;
const MOST_FILES = 200;

/** A path that stays inside the game's folder, and needs no escapes but for letters. */
const NAME = /^(?:(?:[\p{L}\p{N}_-]+\/){0,4}[\p{L}\p{N}_-]+\.fuda|table\.toml)$/u;

/**
 * @param {unknown} files
 * @returns {files is Files}
 */
export function areFiles(files) {
  const isFile = (/** @type {unknown} */ it) =>
    Array.isArray(it) && it.length === 2 && it.every((part) => typeof part === "string") && NAME.test(it[0]);
  return (
    Array.isArray(files) && files.length > 0 && files.every(isFile) && new Map(files).size === files.length
  );
}

const GAME = /^game +([\p{L}\p{N}_]{1,40})/mu;

/**
 * The one that declares the game.
 * @param {Files} files
 */
export const mainFile = (files) => files.find(([, text]) => GAME.test(text)) ?? files[0];

/** @param {Files} files */
export const gameName = (files) => GAME.exec(mainFile(files)[1])?.[1] ?? "game";

const tooLarge = () => new RangeError(word("too_large", MOST_KIB, MOST_FILES));

/** @param {Files} files */
export async function writeLink(files) {
  const json = new Blob([JSON.stringify(files)]);
  if (json.size > MOST_KIB * 1024) throw tooLarge();
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  return `1.${base64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * It stops at the limit, however much more the bytes would make.
 * @param {string} code
 */
async function unpack(code) {
  const packed = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  // In small pieces, since each is unpacked whole before it can be measured.
  let [at, size] = [0, 0];
  const pieces = new ReadableStream({
    pull: (out) => (at < packed.length ? out.enqueue(packed.subarray(at, (at += 1024))) : out.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let read; !(read = await reader.read()).done; parts.push(read.value)) {
    if ((size += read.value.length) > MOST_KIB * 1024) throw tooLarge();
  }
  return JSON.parse(await new Blob(parts).text());
}

/**
 * @param {string} code What `writeLink` gave.
 * @returns {Promise<Files>}
 */
export async function readLink(code) {
  const version = /^(\d+)\./.exec(code)?.[1];
  if (version && version !== "1") throw new Error(word("newer_link"));
  const files = await unpack(code.slice(2)).catch((error) => {
    if (error instanceof RangeError) throw error;
  });
  if (!version || !areFiles(files)) throw new Error(word("damaged_link"));
  if (files.length > MOST_FILES) throw tooLarge();
  return files;
}

/**
 * One file as it is, or several as a folder in a ZIP archive.
 * @param {Files} files
 */
export function downloadFiles(files) {
  const name = gameName(files);
  if (files.length === 1) return download(name, files[0][1], "fuda");
  const entries = files.map(([path, text]) => [`${name}/${path}`, new TextEncoder().encode(text)]);
  download(name, zipSync(Object.fromEntries(entries)), "zip");
}

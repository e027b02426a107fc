// What has been typed, which the browser keeps.
//
// A draft is written at every key, to localStorage: that has it at once, where IndexedDB might not
// before a reload. A tab that finds that another has written its draft goes on in a new one.

import { randomSeed } from "../engine/index.js";
import { preferences } from "../page/app.js";
import { areFiles } from "./files.js";
import { word } from "./words.js";

/** @import { Files } from "./files.js" */

/**
 * @typedef {object} Stored What is under the key `fuda draft ID`. A later release must still open these.
 * @property {1} version
 * @property {string} id
 * @property {Files} files
 * @property {number} time
 * @property {string} stamp It is new at each write.
 */

/** @type {Map<string, Stored>} What the browser would not keep, for as long as the page is open. */
const unkept = new Map();

addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());

const newId = () => randomSeed(8).slice(0, 16);

/**
 * @param {string} id
 * @returns {Stored | undefined}
 */
function read(id) {
  const stored = unkept.get(id) ?? preferences.get(`draft ${id}`);
  return stored?.version === 1 && areFiles(stored.files) ? stored : undefined;
}

/** @returns {Stored[]} Latest first. */
export function listDrafts() {
  const kept = preferences.keys().flatMap((key) => /^draft (.*)/.exec(key)?.[1] ?? []);
  const drafts = [...new Set([...kept, ...unkept.keys()])].flatMap((id) => read(id) ?? []);
  return drafts.sort((one, other) => other.time - one.time);
}

export class Draft {
  /** It is empty until the first edit. */
  id = "";
  /** That of the last write of this draft that this tab knows the browser to have. */
  #stamp = "";

  /** @param {Files} files */
  constructor(files) {
    this.files = files;
  }

  /** @param {string} id */
  static open(id) {
    const stored = read(id);
    if (!stored) throw new Error(word("no_such_draft"));
    const draft = new Draft(stored.files);
    [draft.id, draft.#stamp] = [id, stored.stamp];
    return draft;
  }

  get isKept() {
    return !unkept.has(this.id);
  }

  /**
   * It may get a new `id`. If the browser has no room, the last write that fitted stays there.
   * @param {Files} files
   */
  write(files) {
    unkept.delete(this.id);
    const theirs = preferences.get(`draft ${this.id}`)?.stamp ?? this.#stamp;
    if (!this.id || theirs !== this.#stamp) this.id = newId();
    this.files = files;
    /** @type {Stored} */
    const stored = { version: 1, id: this.id, files, time: Date.now(), stamp: newId() };
    if (preferences.set(`draft ${this.id}`, stored)) this.#stamp = stored.stamp;
    else unkept.set(this.id, { ...stored, stamp: this.#stamp });
  }

  remove() {
    unkept.delete(this.id);
    if (read(this.id)) localStorage.removeItem(`fuda draft ${this.id}`);
  }
}

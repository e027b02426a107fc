// The playground's own phrases, which no other screen should have to fetch.

import { fetchFile, pageLanguage } from "../page/app.js";
import { speaker } from "../table/phrases.js";

/** @type {Record<string, string>} CodeMirror's are among them, each under its English words. */
export const phrases = await (await fetchFile(`playground/phrases/${pageLanguage}.json`)).json();

/** One of them, filled in. A key that has no phrase stands for itself. */
export const word = speaker(phrases, pageLanguage);

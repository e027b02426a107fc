// What the tools have found: a game's problems, its tests' results, and a simulation's figures.

import { randomSeed } from "../engine/index.js";
import { pageLanguage, say } from "../page/app.js";
import { button, h } from "../page/dom.js";
import { inWorker } from "./tools.js";
import { word } from "./words.js";

/** @import { Settings } from "../types.js" */
/** @import { Fix } from "./editor.js" */
/** @import { Files } from "./files.js" */
/** @import { Call, Compiled, Problem } from "./tools.js" */
/** @typedef {(problem: Problem) => void} GoTo */
/** @typedef {{ call: Call, show(summary: string, ...details: HTMLElement[]): void }} Job */
/** @typedef {{ name: string, failure: Problem | null, printed: string[] }} TestResult */
/** @typedef {{ mean: number, low: number, high: number }} Interval */

/**
 * @typedef {object} Report What is shown of that of `fuda sim --json`.
 * @property {number} games
 * @property {{ win_rate: Interval | null, score: Interval | null }[]} by_seat
 * @property {{ mean: number | null, min: number, max: number }} length
 * @property {string[]} never_ran
 * @property {{ message: string, games: number }[]} troubles
 */

/** Fixes are sought for only so many problems. */
const MOST_FIXED = 5;
/** A simulation plays as many games as fit in about this time, up to the most. */
const SIMULATION_MS = 2000;
const MOST_GAMES = 1000;

/**
 * @param {Problem} problem
 * @param {GoTo} goTo
 */
function problemLine(problem, goTo) {
  const { is_error, file, line, message, help } = problem;
  const place = [file, line].filter(Boolean).join(":");
  return h(
    "div",
    { className: is_error ? "finding error" : "finding" },
    place && button(place, () => goTo(problem), { className: "place" }),
    h("p", {}, is_error ? message : word("warning", message), help && h("span", { className: "help" }, help)),
  );
}

/**
 * @param {Problem[]} problems
 * @param {GoTo} goTo
 * @param {(problem: Problem) => Promise<Fix[]>} [fixesOf]
 */
export function problemList(problems, goTo, fixesOf) {
  const lines = problems.map((problem) => problemLine(problem, goTo));
  problems.slice(0, MOST_FIXED).forEach(async (problem, index) => {
    // Fixes are by the line, so they go with its last problem.
    const next = problems[index + 1];
    if (index + 1 < MOST_FIXED && next?.line === problem.line && next?.file === problem.file) return;
    const fixes = (await fixesOf?.(problem)) ?? [];
    lines[index].append(...fixes.map(({ title, apply }) => button(title, apply)));
  });
  return h("div", {}, lines);
}

/**
 * A pane for work that may never end, and so can be stopped.
 * @param {AbortSignal} leaving
 * @param {(job: Job) => Promise<void>} work
 */
export function jobPane(leaving, work) {
  const [status, details] = [h("p", { role: "status" }), h("div")];
  const control = button("", () => (running ? stop() : run()));
  /** @type {AbortController | undefined} */
  let running;

  function stop(why = word("was_stopped")) {
    if (running && !details.hasChildNodes()) status.textContent = why;
    running?.abort();
    [running, control.textContent] = [undefined, word("run_again")];
  }

  async function run() {
    stop();
    const { signal } = (running = new AbortController());
    /** @type {Job["show"]} */
    const show = (summary, ...parts) => {
      status.textContent = summary;
      details.replaceChildren(...parts);
    };
    control.textContent = word("stop");
    show(word("running"));
    const why = await work({ call: inWorker(signal), show }).catch((error) => word("stopped", error.message));
    if (!signal.aborted) stop(why ?? status.textContent ?? "");
  }

  leaving.addEventListener("abort", () => stop());
  const head = h("div", { className: "head" }, status, control);
  return { element: h("div", { className: "report" }, head, details), run, stop };
}

/**
 * @param {Job} job
 * @param {Files} files
 * @param {GoTo} goTo
 */
export async function tests({ call, show }, files, goTo) {
  /** @type {{ problems: Problem[], results?: TestResult[] }} */
  const { problems, results } = await call({ test: { files } });
  if (!results) return show(word("mend_first"), problemList(problems, goTo));
  const [failed, passed] = [results.filter((it) => it.failure), results.filter((it) => !it.failure)];
  const sourceOf = (/** @type {Problem} */ { file = "", line = 0 }) =>
    new Map(files).get(file)?.split("\n")[line - 1]?.trim();
  const items = [...failed, ...passed].map(({ name, failure, printed }) =>
    h(
      "li",
      { className: failure ? "failed" : "passed" },
      h("span", { role: "img", ariaLabel: word(failure ? "failed" : "passed") }, failure ? "✗" : "✓"),
      h(
        "div",
        {},
        name,
        printed.length > 0 && h("pre", {}, printed.join("\n")),
        failure && h("pre", {}, sourceOf(failure)),
        failure && problemLine(failure, goTo),
      ),
    ),
  );
  if (items.length === 0) return show(word("no_tests"));
  show(word("tested", passed.length, failed.length), h("ul", {}, items));
}

/** @param {Report} report */
function figures({ by_seat, length, never_ran, troubles }) {
  const percent = new Intl.NumberFormat(pageLanguage, { style: "percent" }).format;
  const decimal = new Intl.NumberFormat(pageLanguage, { maximumFractionDigits: 1 }).format;
  const rows = by_seat.flatMap(({ win_rate: wins, score }, seat) => {
    if (!wins || !score) return [];
    const cells = [percent(wins.mean), `${percent(wins.low)} – ${percent(wins.high)}`, decimal(score.mean)];
    const heading = h("th", { scope: "row" }, say("seat", seat + 1));
    return h("tr", {}, heading, ...cells.map((text) => h("td", {}, text)));
  });
  const headings = ["seat", "wins", "interval", "score"].map((key) => h("th", { scope: "col" }, word(key)));
  return [
    ...troubles.map((it) => h("p", { className: "problem" }, word("trouble", it.games, it.message))),
    rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    length.mean !== null && h("p", {}, word("length", decimal(length.mean), length.min, length.max)),
    never_ran.length > 0 && h("p", { className: "help" }, word("never_ran", never_ran.join(", "))),
  ].flatMap((it) => it || []);
}

/**
 * The module has no clock, so this plays a few games, and then as many more as there seems time for.
 * @param {Job} job
 * @param {Files} files
 * @param {Settings} chosen
 * @param {GoTo} goTo
 */
export async function simulation({ call, show }, files, chosen, goTo) {
  /** @type {Compiled} */
  const { problems, pack } = await call({ compile: { files } });
  if (!pack) return show(word("mend_first"), problemList(problems, goTo));
  const settings = { ...chosen, seed: randomSeed() };
  for (let games = 1, before = 0; games > 1.5 * before;) {
    const start = performance.now();
    /** @type {Report} */
    const report = await call({ simulate: { pack, settings, games } });
    show(word("simulated", report.games), ...figures(report));
    const fitting = Math.floor((games * SIMULATION_MS) / (performance.now() - start));
    [before, games] = [games, Math.min(fitting, games * 10, MOST_GAMES)];
  }
}

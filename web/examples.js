// The playground's examples, from docs/tutorial.md and games/. bundle.js puts them in the site.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8").replaceAll("\r\n", "\n");

/**
 * The tutorial's game, and each section that adds to it. A step has all the pieces up to its own, and at
 * least those that make a game that can be played.
 */
function tutorial() {
  const sections = read("docs/tutorial.md").split(/^## /m).slice(1);
  const steps = sections.flatMap((text) => {
    const [name] = text.split("\n");
    const blocks = text.match(/(?<=^```fuda\n).*?(?=^```$)/gms);
    return blocks
      ? { name, piece: [`# ${name}\n`, ...blocks].join("\n"), plays: /^fuda play/m.test(text) }
      : [];
  });
  const source = (count) =>
    steps
      .slice(0, count)
      .map((it) => it.piece)
      .join("\n");
  const playable = steps.findIndex((it) => it.plays) + 1;
  if (playable === 0) throw new Error("docs/tutorial.md no longer says where its game can be played");
  const example = (key, name, count, line) => {
    return { key, group: "tutorial", name, files: [["climb.fuda", source(count)]], line };
  };
  return [
    example("climb", "Climb, the whole game", steps.length, 1),
    ...steps.map(({ name }, index) => {
      const line = index === 0 ? 1 : source(index).split("\n").length + 1;
      return example(`climb-${index + 1}`, name, Math.max(index + 1, playable), line);
    }),
  ];
}

/** Each folder but those that games/build.rs leaves out. */
function bundled() {
  const folders = readdirSync(join(ROOT, "games"), { withFileTypes: true }).filter((it) => it.isDirectory());
  return folders.flatMap(({ name }) => {
    if (["src", "tests", "native", "std", "target"].includes(name)) return [];
    const paths = readdirSync(join(ROOT, "games", name), { recursive: true });
    const files = paths
      .filter((path) => path.endsWith(".fuda") || path === "table.toml")
      .map((path) => [path.replaceAll("\\", "/"), read("games", name, path)]);
    // In the compiler's order, on which the pack depends.
    const key = ([path]) => path.replaceAll("/", "\0");
    files.sort((one, other) => (key(one) < key(other) ? -1 : 1));
    return { key: name, group: "bundled", name, files };
  });
}

export const examples = [...tutorial(), ...bundled()];

// Prints the browser's figures, a row for each game, for `cargo bench -- browser`.
//
// It plays the static site by taps, as a phone whose processor is four times slower than this one.
// Chromium slows the page's thread, and not the Worker's.

import { HANDS, nextAsk, seeded } from "./player.js";
import { PHONE, launch, newPage, serveSite } from "./support.js";

const SEARCH = ["human", "search", "search", "search"];
const GAMES = { hearts: SEARCH, daifugo: [], holdem: [], duel: [] };
const ASKS = 8;

/** In the page: times each tap to the frame after it, and notes the longest task. */
function startWatching() {
  window.figures = { taps: [], longest: 0 };
  const onTap = ({ timeStamp }) => {
    const painted = () => window.figures.taps.push(performance.now() - timeStamp);
    requestAnimationFrame(() => setTimeout(painted));
  };
  addEventListener("pointerup", onTap, true);
  const note = (list) => {
    for (const { duration } of list.getEntries()) {
      window.figures.longest = Math.max(window.figures.longest, duration);
    }
  };
  new PerformanceObserver(note).observe({ type: "longtask" });
}

async function measure(browser, site, game, players) {
  const page = await newPage(browser, { ...PHONE, pace: 1 });
  const form = JSON.stringify({ settings: { seed: "5".repeat(64) }, players });
  await page.addInitScript(([key, form]) => localStorage.setItem(key, form), [`fuda setup ${game}`, form]);
  site.sent.clear();
  await page.goto(`${site.link}#new=${game}`);
  let ask = await nextAsk(page);
  const bytes = [...site.sent.values()].reduce((sum, size) => sum + size(), 0);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(startWatching);
  const random = seeded(1);
  for (let asks = 0; asks < ASKS && ask !== "over"; asks++, ask = await nextAsk(page, ask)) {
    await HANDS.finger(page, ask, random);
  }
  const { taps, longest } = await page.evaluate(() => window.figures);
  await page.context().close();
  taps.sort((one, other) => one - other);
  const times = [taps[taps.length >> 1], taps.at(-1)].map((time) => `${Math.round(time)} ms`);
  const task = longest ? `${Math.round(longest)} ms` : "under 50 ms";
  return [`\`${game}\``, `${Math.round(bytes / 1000)} KB`, ...times, task];
}

const [browser, site] = await Promise.all([launch(), serveSite()]);
for (const [game, players] of Object.entries(GAMES)) {
  console.log((await measure(browser, site, game, players)).join("\t"));
}
await Promise.all([browser.close(), site.close()]);

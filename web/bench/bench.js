// Measures the page's size and speed, and fails if a limit is missed. `.ci/page` builds the inputs.

import { statSync } from "node:fs";
import {
  pageUrl,
  cycle,
  launch,
  newUser,
  press,
  waitForText,
  terminal,
  type,
} from "../tests/support.js";

const ROUNDS = 10;
const LARGE = { seed: 1, size: "1000x1000", hills: 100, "max-ants": 1500, "raid-odds": 0 };
const TRAILS = { seed: 1, rules: "trails", size: "300x300", hills: 16, "max-ants": 1000 };
const CROWD = { ...TRAILS, food: 5000, "raid-odds": 0 };
const BOARD = { seed: 1, size: "10x15", difficulty: "hard" };

const browser = await launch();
const shell = terminal();

const link = (game, settings) => `#play/${game}/${new URLSearchParams(settings)}`;
const flags = (game, settings) =>
  [game, ...Object.entries(settings).map(([name, value]) => `--${name} ${value}`)].join(" ");

function report(what, figure, isMet, limit) {
  console.log(`${what.padEnd(52)}${figure.padEnd(34)}${isMet ? "within" : "MISSES"} ${limit}`);
  if (!isMet) process.exitCode = 1;
}

/** Opens `hash` as a new user, and returns the result of `measure`. */
async function measureAt(hash, measure) {
  const { context, page } = await newUser(browser);
  context.setDefaultTimeout(120_000);
  await page.goto(pageUrl() + hash);
  await page.locator("main h1").waitFor();
  return measure(page).finally(() => context.close());
}

async function milliseconds(work) {
  const startTime = performance.now();
  await work();
  return performance.now() - startTime;
}

/** Returns the duration of each frame while `work` runs. */
async function frames(page, work) {
  await page.evaluate(() => {
    const times = (window.times = []);
    const note = () => times.push(performance.now()) && requestAnimationFrame(note);
    note();
  });
  await work();
  const times = await page.evaluate(() => [...window.times, performance.now()]);
  return times.slice(1).map((time, index) => time - times[index]);
}

async function measureStartup() {
  const { size } = statSync(new URL(pageUrl()));
  report("size", `${Math.round(size / 1000)} kB`, size < 4e6, "4 MB");
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const shown = (page) =>
      waitForText(page, ".status", "ycle").then(() => page.evaluate("performance.now()"));
    times.push(await measureAt("", shown));
  }
  const slowest = Math.max(...times);
  report(
    "from disk to a war in play, at the slowest",
    `${slowest.toFixed(0)} ms`,
    slowest < 2000,
    "2 s",
  );
}

async function measureFrameRate(what, hash, minimum) {
  const measure = async (page) => {
    const first = await cycle(page);
    await press(page, "Play");
    const gaps = await frames(page, () => page.waitForTimeout(5000));
    const rate = Math.round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap));
    return { rate, cycles: (await cycle(page)) - first };
  };
  const rounds = [];
  for (let round = 0; round < 3; round++) rounds.push(await measureAt(hash, measure));
  const [{ rate, cycles }] = rounds.sort((a, b) => b.rate - a.rate);
  report(
    `frames a second, ${what}`,
    `${rate}, with ${cycles} cycles in 5 s`,
    rate >= minimum,
    minimum,
  );
}

/** Times the page and the native program alternately, and compares their fastest runs. */
async function compareWithNative(what, hash, play, args, input = "") {
  const [own, native] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(await milliseconds(() => shell.run(args, input)));
    own.push(await measureAt(hash, play));
  }
  const [time, baseline] = [own, native].map((times) => Math.min(...times));
  const figure = `${(time / baseline).toFixed(2)} (${time.toFixed(0)} ms, ${baseline.toFixed(0)} ms)`;
  report(`time over native, ${what}`, figure, time <= 1.5 * baseline, 1.5);
}

/** The native program is run at a prompt, since it then records a timeline as the page does. */
function compareFarm(what, settings, cycles) {
  const [hash, args] = [`${link("ants", settings)}/cycle=1`, `${flags("ants", settings)} --quiet`];
  return compareWithNative(what, hash, run(cycles), args, `run ${cycles}\n`);
}

/** A pause of a quarter of a second feels like a freeze. */
async function measureLongestFrame(what, hash, work) {
  const longest = Math.max(...(await measureAt(hash, (page) => frames(page, () => work(page)))));
  report(`longest frame, ${what}`, `${longest.toFixed(0)} ms`, longest < 250, "250 ms");
}

async function measureStop(what, hash, begin) {
  const time = await measureAt(hash, async (page) => {
    await begin(page);
    await press(page, "Stop");
    return milliseconds(() => waitForText(page, ".info, .messages", "Stopped"));
  });
  report(`time to stop ${what}`, `${time.toFixed(0)} ms`, time < 2000, "2 s");
}

/** Types `line`, and returns the time until the element at `selector` contains `text`. */
const typing = (line, selector, text) => async (page) => {
  await page.locator("#line").fill(line);
  const time = ([selector, text]) =>
    new Promise((resolve) => {
      const [element, startTime] = [document.querySelector(selector), performance.now()];
      const look = () =>
        element.textContent.includes(text) && resolve(performance.now() - startTime);
      new MutationObserver(look).observe(element, { childList: true, subtree: true });
      document.querySelector(".command-line [type=submit]").click();
    });
  return page.evaluate(time, [selector, text]);
};
const run = (cycles) => typing(`run ${cycles - 1}`, ".status", `Cycle ${cycles},`);
const solve = typing("solve", ".messages", "Solution");
const large = `${link("ants", LARGE)}/cycle=1`;

async function load(page) {
  await page.getByRole("link", { name: "Saves" }).click();
  await page.getByLabel("Load a file").setInputFiles(shell.path("large.json"));
}

await measureStartup();
await measureFrameRate("the default war", "#play/ants/seed=1&rules=trails/cycle=140", 60);
await measureFrameRate("10,000 ants", `${link("ants", CROWD)}/cycle=400`, 30);
await compareFarm("100,000 ants", LARGE, 1000);
await compareFarm("the trails rules", CROWD, 4000);
await compareWithNative(
  "the solver",
  link("knight", BOARD),
  solve,
  flags("knight", BOARD),
  "solve\n",
);

shell.run(`${flags("ants", LARGE)} --cycles 300 --quiet --save ./large.json`);
await measureLongestFrame("a run of 100,000 ants", large, run(300));
await measureLongestFrame("a solve", link("knight", BOARD), solve);
await measureLongestFrame("a load of 100,000 ants", "#games", (page) =>
  load(page).then(() => waitForText(page, ".status", "Cycle 300,")),
);
await measureStop("a run", large, (page) => type(page, "run 1000000"));
await browser.close();

// The page against its limits. `.ci/page` builds what this needs. It fails if a limit is missed.

import { statSync } from "node:fs";
import { built, cycle, launch, newcomer, press, sees, terminal, type } from "../tests/support.js";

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

function tell(what, figure, isMet, limit) {
  console.log(`${what.padEnd(52)}${figure.padEnd(34)}${isMet ? "within" : "MISSES"} ${limit}`);
  if (!isMet) process.exitCode = 1;
}

/** What `measure` gives for a new user at `hash`. */
async function at(hash, measure) {
  const { context, page } = await newcomer(browser);
  context.setDefaultTimeout(120_000);
  await page.goto(built() + hash);
  await page.locator("main h1").waitFor();
  return measure(page).finally(() => context.close());
}

async function milliseconds(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The time between each frame and the next, while `work` goes on. */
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

async function opening() {
  const { size } = statSync(new URL(built()));
  tell("size", `${Math.round(size / 1000)} kB`, size < 2e6, "2 MB");
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const shown = (page) =>
      sees(page, ".status", "ycle").then(() => page.evaluate("performance.now()"));
    times.push(await at("", shown));
  }
  const slowest = Math.max(...times);
  tell(
    "from disk to a war in play, at the slowest",
    `${slowest.toFixed(0)} ms`,
    slowest < 2000,
    "2 s",
  );
}

async function motion(what, hash, least) {
  const measure = async (page) => {
    const first = await cycle(page);
    await press(page, "Play");
    const gaps = await frames(page, () => page.waitForTimeout(5000));
    const rate = Math.round((1000 * gaps.length) / gaps.reduce((sum, it) => sum + it));
    return { rate, cycles: (await cycle(page)) - first };
  };
  const rounds = [];
  for (let round = 0; round < 3; round++) rounds.push(await at(hash, measure));
  const [{ rate, cycles }] = rounds.sort((a, b) => b.rate - a.rate);
  tell(`frames a second, ${what}`, `${rate}, with ${cycles} cycles in 5 s`, rate >= least, least);
}

/** Each takes turns with the other, and keeps its least time. */
async function engine(what, hash, play, args, input = "") {
  const [own, native] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(await milliseconds(() => shell.run(args, input)));
    own.push(await at(hash, play));
  }
  const [time, baseline] = [own, native].map((it) => Math.min(...it));
  const figure = `${(time / baseline).toFixed(2)} (${time.toFixed(0)} ms, ${baseline.toFixed(0)} ms)`;
  tell(`time over native, ${what}`, figure, time <= 1.5 * baseline, 1.5);
}

/** The page keeps a timeline, and so does the terminal's program at a prompt. */
function farm(what, settings, cycles) {
  const [hash, args] = [`${link("ants", settings)}/cycle=1`, `${flags("ants", settings)} --quiet`];
  return engine(what, hash, run(cycles), args, `run ${cycles}\n`);
}

/** A pause of a quarter of a second would be felt as a freeze. */
async function freezes(what, hash, work) {
  const longest = Math.max(...(await at(hash, (page) => frames(page, () => work(page)))));
  tell(`longest frame, ${what}`, `${longest.toFixed(0)} ms`, longest < 250, "250 ms");
}

async function stopping(what, hash, begin) {
  const time = await at(hash, async (page) => {
    await begin(page);
    await press(page, "Stop");
    return milliseconds(() => sees(page, ".remark, .said", "Stopped"));
  });
  tell(`time to stop ${what}`, `${time.toFixed(0)} ms`, time < 2000, "2 s");
}

/** Types `line`, and gives the time until `text` is in what `selector` finds. */
const typing = (line, selector, text) => async (page) => {
  await page.locator("#line").fill(line);
  const time = ([selector, text]) =>
    new Promise((resolve) => {
      const [element, began] = [document.querySelector(selector), performance.now()];
      const look = () => element.textContent.includes(text) && resolve(performance.now() - began);
      new MutationObserver(look).observe(element, { childList: true, subtree: true });
      document.querySelector(".typed").requestSubmit();
    });
  return page.evaluate(time, [selector, text]);
};
const run = (cycles) => typing(`run ${cycles - 1}`, ".status", `Cycle ${cycles},`);
const solve = typing("solve", ".said", "Solution");
const large = `${link("ants", LARGE)}/cycle=1`;

async function load(page) {
  await page.getByRole("link", { name: "Saves" }).click();
  await page.getByLabel("Load a file").setInputFiles(shell.path("large.json"));
}

await opening();
await motion("the default war", "#play/ants/seed=1&rules=trails/cycle=140", 60);
await motion("10,000 ants", `${link("ants", CROWD)}/cycle=400`, 30);
await farm("100,000 ants", LARGE, 1000);
await farm("the trails rules", CROWD, 4000);
await engine("the solver", link("knight", BOARD), solve, flags("knight", BOARD), "solve\n");

shell.run(`${flags("ants", LARGE)} --cycles 300 --quiet --save ./large.json`);
await freezes("a run of 100,000 ants", large, run(300));
await freezes("a solve", link("knight", BOARD), solve);
await freezes("a load of 100,000 ants", "#games", (page) =>
  load(page).then(() => sees(page, ".status", "Cycle 300,")),
);
await stopping("a run", large, (page) => type(page, "run 1000000"));
await browser.close();

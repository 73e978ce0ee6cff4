// Helpers that open the built page in Chromium, and run the terminal program for comparison.
//
// `.ci/page` builds both. Set CHROMIUM to use a browser other than the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const PROJECT = resolve(import.meta.dirname, "../..");
const TARGET = join(PROJECT, "target");

export const WAR = "#play/ants/seed=1&rules=trails";

/** A narrow phone. The height is what remains below the browser's own bars. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1366, height: 860 } };

/** Returns the URL of the page that was built under this name. */
export function pageUrl(name = "tiltyard") {
  return pathToFileURL(join(TARGET, "pages", name, "index.html")).href;
}

/** Runs Cargo in the project's folder. */
export function cargo(args, env = {}) {
  return spawnSync("cargo", args, {
    cwd: PROJECT,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
}

/** Builds a page under this name, with these flags for `cargo web`. */
export function buildPage(name, ...flags) {
  const { status, stderr } = cargo(["web", "--out", `target/pages/${name}`, ...flags]);
  assert.equal(status, 0, stderr);
}

/** Returns the scripts, the sources and the engine of a page, as one text. */
export function unpacked(name) {
  const html = readFileSync(new URL(pageUrl(name)), "utf8");
  const parts = html.matchAll(/<script type="text\/plain" id="\w+">([^<]*)</g);
  const texts = Array.from(parts, ([, base64]) =>
    gunzipSync(Buffer.from(base64, "base64")).toString("latin1"),
  );
  assert.equal(texts.length, 2);
  return texts.join("\n");
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

/**
 * Opens an empty browser profile, whose home screen shows the war with `demoSeed`. `faults` collects
 * script errors, and network requests other than those for the URL `allowed`.
 */
export async function newUser(browser, { demoSeed = 1, allowed, ...options } = {}) {
  const context = await browser.newContext({ ...DESKTOP, ...options });
  await context.addInitScript((seed) => {
    crypto.getRandomValues = (numbers) => numbers.fill(seed);
  }, demoSeed);
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => faults.push(error.error().stack ?? String(error.error())));
  context.on("console", (message) => {
    if (message.type() === "error" && message.location().url !== allowed)
      faults.push(message.text());
  });
  context.on("request", (request) => {
    const isOwn = /^(blob|data):/.test(request.url()) || request.isNavigationRequest();
    if (!isOwn && request.url() !== allowed) faults.push(`a request for ${request.url()}`);
  });
  return { context, faults, page: await context.newPage() };
}

/** Runs `use` with a new user at `hash`, and fails if the page had any fault. */
export async function visit(hash, use, { name, before, ...options } = {}) {
  const browser = await launch();
  try {
    const { context, faults, page } = await newUser(browser, options);
    if (before) await context.addInitScript(before);
    await page.goto(pageUrl(name) + hash);
    await page.locator("main h1").waitFor();
    await use(page, context);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

export async function cycle(page) {
  return Number(/ycle (\d+)/.exec(await page.locator(".status").innerText())[1]);
}

/** Waits until the game has reached the cycle `minimum`. */
export function reaches(page, minimum) {
  const hasRun = (minimum) =>
    /ycle (\d+)/.exec(document.querySelector(".status").innerText)?.[1] >= minimum;
  return page.waitForFunction(hasRun, minimum);
}

/** Waits until an element that matches `selector` contains `text`. */
export function waitForText(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function type(page, line) {
  await page.locator("#line").fill(line);
  await page.keyboard.press("Enter");
}

/** Presses "Why?" for the latest event that matches `pattern`, and returns the answer. */
export async function askWhy(page, pattern = /./) {
  await page.locator(".feed li", { hasText: pattern }).locator(".why").first().click();
  return page.locator(".answer p").last().innerText();
}

/** Closes the open dialog, and waits until it has left the browser's history too. */
export async function closeDialog(page) {
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => !document.querySelector("dialog") && !history.state?.dialog);
}

/** Asserts that all of `element` can be seen without scrolling. */
export async function assertIsInView(element) {
  const { y, height } = await element.boundingBox();
  const isInView = y >= 0 && y + height <= element.page().viewportSize().height;
  assert.ok(isInView, `${element} is from ${y} to ${y + height}`);
}

/** Presses the button `name`, and returns the text of the file that it downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

export function uploadFile(name, contents) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
}

/** Creates an empty folder, which is deleted when this process exits. */
export function tempFolder() {
  const path = mkdtempSync(join(tmpdir(), "tiltyard-page-"));
  process.on("exit", () => rmSync(path, { recursive: true }));
  return path;
}

/** Returns helpers that run the terminal program in a temporary folder. */
export function terminal() {
  const cwd = tempFolder();
  return {
    path: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    run: (args, input = "") =>
      execFileSync(join(TARGET, "release/tiltyard"), args.split(" "), {
        cwd,
        input,
        maxBuffer: Infinity,
      }).toString(),
  };
}

/** The lessons that have a scene. */
export const SCENES = readdirSync(`${PROJECT}/docs/examples`).filter((name) => !name.includes("."));

/** Goes to `hash` in the open page, and waits until the new screen is shown. */
export async function open(page, hash) {
  const old = await page.locator("main > *").elementHandle();
  await page.evaluate((hash) => (location.hash = hash), hash);
  await old.waitForElementState("hidden");
}

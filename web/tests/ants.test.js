// The home screen, and the ant farm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cycle, press, waitForText, type, visit, WAR } from "./support.js";

/** Waits until the game has reached the cycle `minimum`. */
function reaches(page, minimum) {
  const hasRun = (minimum) =>
    /ycle (\d+)/.exec(document.querySelector(".status").innerText)?.[1] >= minimum;
  return page.waitForFunction(hasRun, minimum);
}

test("the home screen shows a running war with the trails rules, and links to the other screens", () =>
  visit("", async (page) => {
    await reaches(page, 145);
    const picture = () => page.locator(".playfield").screenshot();
    assert.notDeepEqual(await picture(), await picture());
    await waitForText(page, ".legend", "trail");
    await page.getByRole("link", { name: "Take the lessons" }).waitFor();

    await page.getByRole("link", { name: "Take the controls" }).click();
    await waitForText(page, "h1", "Ant");
    assert.match(page.url(), /rules=trails.*cycle=1\d\d/);
  }));

test("with reduced motion, nothing moves until Play is pressed", () =>
  visit(
    "",
    async (page) => {
      await reaches(page, 140);
      await page.waitForTimeout(500);
      assert.equal(await cycle(page), 140);
      await press(page, "Play");
      await reaches(page, 141);
    },
    { reducedMotion: "reduce" },
  ));

test("the home screen shows a short war from its start, and not after its end", () =>
  visit(
    "",
    async (page) => {
      await page.getByRole("button", { name: "Pause" }).waitFor();
      await waitForText(page, ".status", /ycle \d\d?, 4 hills/);
    },
    { demoSeed: 129 },
  ));

test("a war runs to its end, and the slider moves it back and forward", () =>
  visit(WAR, async (page) => {
    await page.getByLabel("Speed").selectOption("Full speed");
    await waitForText(page, ".response", "Winner");
    const last = await cycle(page);
    assert.ok((await page.locator(".plot polyline").count()) >= 4);

    await page.getByRole("slider").fill("50");
    await waitForText(page, ".counter", `50 of ${last}`);
    await page.locator("main").press(".");
    await waitForText(page, ".counter", `51 of ${last}`);
    await page.getByRole("slider").press("End");
    await reaches(page, last);
  }));

test("a warrior's perks are shown as nested layers", () =>
  visit(`${WAR}/cycle=300`, async (page) => {
    await page.locator(".close-up .tabs button", { hasText: "#" }).first().click();
    await waitForText(page, ".close-up .layer .layer.core", "plain");
    await page.locator(".highlight").waitFor();
  }));

test("reordering a stack changes the odds", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    const odds = page.locator(".odds strong").first();
    const before = await odds.innerText();
    await press(page, "Move fury of the first stack inward");
    await odds.filter({ hasNotText: before }).waitFor();
    assert.match(await odds.innerText(), /First wins (49|50|51)%/);

    await press(page, "Step through one duel");
    await waitForText(page, "dialog .step-details", "calls");
  }));

test("a duel cannot be stepped through if a stack is invalid", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    const step = page.getByRole("button", { name: "Step through one duel" });
    const wrap = page.getByRole("button", { name: /Wrap the first stack in armour/ });
    for (let layers = 0; layers <= 24; layers += 1) await wrap.click();
    await page.locator(".odds .error").waitFor();
    assert.ok(await step.isDisabled());
  }));

test("the form starts a game, and shows each error at its field", () =>
  visit("#games", async (page) => {
    await page.getByRole("button", { name: /New game of Ant/ }).click();
    await waitForText(page, "#setting-queens-hint", "balanced, industrious, warlike");
    await page.getByLabel("Hills", { exact: true }).fill("many");
    await press(page, "Start");
    await waitForText(page, "#setting-hills-error", "many");

    await page.getByLabel("Hills", { exact: true }).fill("7");
    await press(page, "Start");
    await waitForText(page, ".status", "7 hills");
  }));

test("the command line accepts the same commands as the terminal", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await type(page, "run 20");
    await waitForText(page, ".status", "Cycle 21");
    await type(page, "rewind 5");
    await waitForText(page, ".status", "Cycle 16");
    await type(page, "inspcet 1");
    await waitForText(page, ".messages .error", "inspect");
    await press(page, "Help");
    await waitForText(page, ".picture", "duel");
  }));

test("a response is scrolled into view, and Play restarts a finished war", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    await type(page, "run all");
    await waitForText(page, ".picture", "Winner");
    await page.waitForFunction(() => scrollY > 0);
    await press(page, "Play");
    await waitForText(page, ".status", /Cycle \d\d?, [34] hills/);
  }));

test("the labels of chart lines with equal values do not overlap", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    const label = (name) => page.locator(".plot g:not(.axes) > text", { hasText: name });
    await page.waitForFunction(() => document.querySelectorAll(".plot polyline").length > 0);
    const top = (name) => label(name).evaluate((text) => text.getBoundingClientRect().top);
    assert.ok(Math.abs((await top("1")) - (await top("3"))) >= 10);
  }));

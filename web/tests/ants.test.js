// The first screen, and the ant farm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cycle, press, sees, type, visit, WAR } from "./support.js";

/** Waits until the game has run to `least`. */
function reaches(page, least) {
  const hasRun = (least) =>
    /ycle (\d+)/.exec(document.querySelector(".status").innerText)?.[1] >= least;
  return page.waitForFunction(hasRun, least);
}

test("it opens on a live war under the trails rules, with the ways on", () =>
  visit("", async (page) => {
    await reaches(page, 145);
    const picture = () => page.locator(".field").screenshot();
    assert.notDeepEqual(await picture(), await picture());
    await sees(page, ".legend", "trail");
    await page.getByRole("link", { name: "Take the lessons" }).waitFor();

    await page.getByRole("link", { name: "Take the controls" }).click();
    await sees(page, "h1", "Ant");
    assert.match(page.url(), /rules=trails.*cycle=1\d\d/);
  }));

test("under reduced motion nothing moves until it is asked to", () =>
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

test("a war runs to its end, and the slider takes it back and forth", () =>
  visit(WAR, async (page) => {
    await page.getByLabel("Speed").selectOption("Flat out");
    await sees(page, ".answer", "Winner");
    const last = await cycle(page);
    assert.ok((await page.locator(".plot polyline").count()) >= 4);

    await page.getByRole("slider").fill("50");
    await sees(page, ".cycle", `50 of ${last}`);
    await page.locator("main").press(".");
    await sees(page, ".cycle", `51 of ${last}`);
    await page.getByRole("slider").press("End");
    await reaches(page, last);
  }));

test("a warrior's perks are layers, each around the next", () =>
  visit(`${WAR}/cycle=300`, async (page) => {
    await page.locator(".close-up .tabs button", { hasText: "#" }).first().click();
    await sees(page, ".close-up .layer .layer.core", "plain");
    await page.locator(".ring").waitFor();
  }));

test("reordering a stack changes the odds", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    const odds = page.locator(".odds strong").first();
    const before = await odds.innerText();
    await press(page, "Move fury of the first stack inward");
    await odds.filter({ hasNotText: before }).waitFor();
    assert.match(await odds.innerText(), /First wins (49|50|51)%/);

    await press(page, "Step through one duel");
    await sees(page, "dialog .told", "calls");
  }));

test("stacks that cannot fight offer no duel to step through", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    const step = page.getByRole("button", { name: "Step through one duel" });
    const wrap = page.getByRole("button", { name: /Wrap the first stack in armour/ });
    for (let layers = 0; layers <= 24; layers += 1) await wrap.click();
    await page.locator(".odds .trouble").waitFor();
    assert.ok(await step.isDisabled());
  }));

test("the form starts a game, and puts each mistake at its field", () =>
  visit("#games", async (page) => {
    await page.getByRole("button", { name: /New game of Ant/ }).click();
    await sees(page, "#setting-queens-hint", "balanced, industrious, warlike");
    await page.getByLabel("Hills", { exact: true }).fill("many");
    await press(page, "Start");
    await sees(page, "#setting-hills-trouble", "many");

    await page.getByLabel("Hills", { exact: true }).fill("7");
    await press(page, "Start");
    await sees(page, ".status", "7 hills");
  }));

test("the line takes what the prompt takes", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await type(page, "run 20");
    await sees(page, ".status", "Cycle 21");
    await type(page, "rewind 5");
    await sees(page, ".status", "Cycle 16");
    await type(page, "inspcet 1");
    await sees(page, ".said .trouble", "inspect");
    await press(page, "Help");
    await sees(page, ".picture", "duel");
  }));

test("an answer is brought into sight, and Play starts an ended war again", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    await type(page, "run all");
    await sees(page, ".picture", "Winner");
    await page.waitForFunction(() => scrollY > 0);
    await press(page, "Play");
    await sees(page, ".status", /Cycle \d\d?, [34] hills/);
  }));

test("lines that tie in the chart keep their labels apart", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    const label = (name) => page.locator(".plot g:not(.axes) > text", { hasText: name });
    await page.waitForFunction(() => document.querySelectorAll(".plot polyline").length > 0);
    const top = (name) => label(name).evaluate((text) => text.getBoundingClientRect().top);
    assert.ok(Math.abs((await top("1")) - (await top("3"))) >= 10);
  }));

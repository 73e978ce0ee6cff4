// The home screen, and the list of games.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askWhy,
  closeDialog,
  cycle,
  pageUrl,
  press,
  reaches,
  type,
  visit,
  waitForText,
} from "./support.js";

const LATER_EVENT = /^\s*[1-9]\d*: /;

test("the home screen shows a running war with the trails rules, and links to the other screens", () =>
  visit("", async (page) => {
    await waitForText(page, ".legend", "trail");
    const picture = () => page.locator(".hero .playfield").screenshot();
    assert.notDeepEqual(await picture(), await picture());
    await page.getByRole("link", { name: "Take the lessons" }).waitFor();

    const reached = await cycle(page);
    await page.getByRole("link", { name: "Take the controls" }).click();
    await waitForText(page, "h1", "Ant war");
    assert.ok((await cycle(page)) >= reached);
  }));

for (const demoSeed of [1, 2, 129]) {
  test(`with reduced motion, the war of seed ${demoSeed} waits at its first events`, () =>
    visit(
      "",
      async (page) => {
        await waitForText(page, ".status", /hills left/);
        await waitForText(page, ".feed li", LATER_EVENT);
        const first = await cycle(page);
        await page.waitForTimeout(500);
        assert.equal(await cycle(page), first);
        await press(page, "Play");
        await reaches(page, first + 1);
      },
      { reducedMotion: "reduce", demoSeed },
    ));
}

test("the war pauses for a Why?, and continues after Escape", () =>
  visit("", async (page) => {
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await askWhy(page, /founded/);
    const paused = await cycle(page);
    await closeDialog(page);
    await reaches(page, paused + 5);
  }));

test("the next war replaces the events of the last, also under the pointer", () =>
  visit(
    "",
    async (page) => {
      await page.locator(".feed ol").hover();
      await waitForText(page, ".banner", "Winner");
      await waitForText(page, ".feed", "the last one standing");
      await page.evaluate(() => (crypto.getRandomValues = (numbers) => numbers.fill(1)));
      await waitForText(page, ".status", "4 hills left");
      await page
        .locator(".feed li", { hasText: "last one standing" })
        .waitFor({ state: "detached" });
    },
    { demoSeed: 129 },
  ));

test("each way to play has a card with its picture, its patterns and its progress", () =>
  visit("#play/knight/puzzles", async (page) => {
    for (const line of ["1", "U1 F"]) await type(page, line);
    await waitForText(page, ".status", "Won");
    await page.goto(`${pageUrl()}#games`);
    for (const [title, picture, pattern, progress] of [
      ["Ant war", "canvas", "Strategy", "No game"],
      ["Ant farm", "canvas", "Decorator", "No game"],
      ["The knight's puzzles", ".board svg", "Command", "1 of 28"],
      ["Stingy knight", ".board svg", "Composite", "No game"],
      ["Warriors", "table", "Command", "No game"],
    ]) {
      const card = page.locator(".game", { has: page.getByRole("heading", { name: title }) });
      await card.locator(`.showcase ${picture}`).first().waitFor();
      await card.getByRole("link", { name: pattern }).waitFor();
      await waitForText(card, ".game-progress", progress);
    }
    await page.getByRole("link", { name: "Saves" }).click();
    await waitForText(page, "h1", "Saves");
    assert.equal(await page.locator("main li").count(), 1, "the pictures started no games");
  }));

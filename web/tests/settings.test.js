// The form for a new game, and messages that name its settings.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertIsInView,
  closeDialog,
  pageUrl,
  PHONE,
  press,
  type,
  visit,
  waitForText,
} from "./support.js";

const TERMINAL_WORDS = /--[a-z]|RxC|Ctrl-|\bmenu\b/;
const LAPTOP = { viewport: { width: 1280, height: 800 } };
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("the form shows all its errors at once, each at its field, and then starts the game", () =>
  visit("#games", async (page) => {
    await press(page, "New game of Ant farm");
    await field(page, "Hills").fill("many");
    for (const side of ["rows", "columns"]) await field(page, `Size in ${side}`).fill("2");
    await field(page, "Kill odds").fill("200");
    await press(page, "Start");
    await waitForText(page, "#setting-hills-error", "many");
    await waitForText(page, "#setting-size-error", "4x4");
    await waitForText(page, "#setting-kill-odds-error", "200");
    assert.doesNotMatch(await page.locator("dialog").innerText(), TERMINAL_WORDS);

    for (const name of ["Hills", "Kill odds"]) await field(page, name).fill("");
    assert.ok(await page.locator("#setting-hills-error").isHidden());
    for (const side of ["rows", "columns"]) await field(page, `Size in ${side}`).fill("30");
    for (const queen of ["warlike", "warlike", "balanced"]) await press(page, `Add ${queen}`);
    await press(page, "Start");
    await page.waitForURL(/queens=warlike%2Cwarlike%2Cbalanced&size=30x30/);
  }));

test("a size with an empty side asks for both sides", () =>
  visit("#games", async (page) => {
    await press(page, "New game of Ant farm");
    await field(page, "Size in rows").fill("10");
    await press(page, "Start");
    await waitForText(page, "#setting-size-error", /^Enter both the rows and the columns$/);
  }));

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, every form has Start in view, and no form or help uses a terminal's words`, () =>
    visit(
      "#games",
      async (page) => {
        for (const game of ["ants", "ants/trails", "knight", "knight/puzzles", "warriors"]) {
          const old = await page.locator("main > *").elementHandle();
          await page.goto(`${pageUrl()}#play/${game}`);
          await old.waitForElementState("hidden");
          await press(page, "New game…");
          await assertIsInView(page.getByRole("button", { name: "Start", exact: true }));
          assert.doesNotMatch(await page.locator("dialog").innerText(), TERMINAL_WORDS);
          await closeDialog(page);
          await press(page, "Help");
          assert.doesNotMatch(await page.locator("dialog").innerText(), TERMINAL_WORDS);
          await closeDialog(page);
        }
      },
      device,
    ));
}

test("a double click on Start starts one game, and a message says where the last one is", () =>
  visit("#play/knight/seed=3/do=U1", async (page) => {
    await press(page, "New game…");
    await page.locator("dialog [type=submit]").evaluate((start) => [start.click(), start.click()]);
    await waitForText(page, ".info", /^Your previous game is under Saves, as “autosave”.$/);
    await page.goBack();
    await waitForText(page, ".status", "5 spent");
  }));

test("an error that a setting would cure has a button that opens that setting", () =>
  visit("#play/warriors", async (page) => {
    await field(page, "The file").fill("Warrior Ada Axe 5\nStatus\n");
    await press(page, "Run");
    await waitForText(page, ".errors", "needs the setting “Weapons”");
    await press(page, "Change “Weapons”…");
    await page.keyboard.press("Space");
    await press(page, "Start");
    await waitForText(page, ".output", /Ada.*Axe/);
  }));

test("asking for the puzzles in a campaign leads to the list of games", () =>
  visit("#play/knight/seed=3", async (page) => {
    await type(page, "puzzles");
    await page.getByRole("link", { name: "Go to Games" }).waitFor();
    assert.doesNotMatch(await page.locator("main").innerText(), TERMINAL_WORDS);
  }));

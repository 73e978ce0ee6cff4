// The knight's game, played by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertIsInView, closeDialog, PHONE, press, waitForText, type, visit } from "./support.js";

const GAME = "#play/knight/seed=3&size=5x7";

/** Returns the first free cell two steps from the knight, and its centre in the board's pixels. */
async function freeCell(page) {
  const description = await page.locator(".board svg").getAttribute("aria-label");
  const [row, column] = /hero[^;]* at (\d+),(\d+)/.exec(description).slice(1).map(Number);
  const cells = Array.from({ length: 35 }, (_, n) => [Math.floor(n / 7) + 1, (n % 7) + 1]);
  const cell = cells.find(
    ([r, c]) =>
      Math.abs(r - row) + Math.abs(c - column) === 2 && !description.includes(`at ${r},${c}`),
  );
  const { width, height } = await page.locator(".board").boundingBox();
  return {
    cell,
    position: { x: ((cell[1] - 0.5) * width) / 7, y: ((cell[0] - 0.5) * height) / 5 },
  };
}

async function standsAt(page, cell) {
  await page.getByRole("img", { name: new RegExp(`hero facing \\w+ at ${cell}`) }).waitFor();
}

test("hovering previews a path, and a click plays it", () =>
  visit(GAME, async (page) => {
    const [{ cell, position }, status] = [await freeCell(page), page.locator(".status")];
    const before = await status.innerText();
    await page.locator(".board").hover({ position });
    await page.locator("[data-preview=stand]").waitFor();
    assert.equal(await status.innerText(), before);

    await page.locator(".board").click({ position });
    await standsAt(page, cell);
    await page.getByRole("button", { name: "Undo" }).click();
    await waitForText(page, ".status", before);
  }));

test("the first tap previews a move, and the second plays it", () =>
  visit(
    GAME,
    async (page) => {
      const { cell, position } = await freeCell(page);
      await page.locator(".board").tap({ position });
      await page.locator(".awaits-confirmation [data-preview=stand]").waitFor();
      await page.locator(".board").tap({ position });
      await standsAt(page, cell);
    },
    PHONE,
  ));

test("keys move, preview an attack, and ask for a hint", () =>
  visit(GAME, async (page) => {
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("img", { name: /hero facing left/ }).waitFor();
    await page.keyboard.press("f");
    await page.locator(".awaits-confirmation [data-preview]").first().waitFor();
    await page.keyboard.press("Escape");
    await page.locator("[data-preview]").first().waitFor({ state: "detached" });

    await page.getByRole("button", { name: "Hint" }).click();
    await waitForText(page, ".feed", "Hint");
  }));

test("a puzzle is chosen and solved, and the list remembers that after a reload", () =>
  visit("#games", async (page) => {
    await page.getByRole("link", { name: /puzzles/i }).click();
    await page.locator(".choice").nth(27).waitFor();
    await page.locator(".choice").first().click();
    await page.locator(".board").waitFor();
    await type(page, "U1 F");
    await type(page, "puzzles");
    await waitForText(page, ".choice", "you have met it");
    await page.reload();
    await type(page, "puzzles");
    await waitForText(page, ".choice", "you have met it");
  }));

for (const origin of ["a link", "a save"]) {
  test(`in puzzles from ${origin}, Back returns to their list, and Forward to the same attempt`, () =>
    visit("#games", async (page) => {
      const list = page.locator(".stage .choice").nth(27);
      await page.getByRole("link", { name: /puzzles/i }).click();
      if (origin === "a save") {
        await type(page, "save mine");
        await waitForText(page, ".messages", "Saved");
        await type(page, "load mine");
        await waitForText(page, ".messages", "Loaded");
      }
      await page.locator(".stage .choice").first().click();
      await type(page, "U1");
      await waitForText(page, ".status", "puzzle 1, 5 spent");
      await page.goBack();
      await list.waitFor();
      await page.goForward();
      await waitForText(page, ".status", "puzzle 1, 5 spent");

      await page.reload();
      await waitForText(page, ".status", "puzzle 1, 5 spent");
      await page.goBack();
      await list.waitFor();
      await page.goBack();
      await waitForText(page, "h1", "Games");
    }));
}

test("a click on End asks for confirmation, and an ended game offers a new one", () =>
  visit("#play/knight/seed=3/do=L", async (page) => {
    await press(page, "End");
    await press(page, "Cancel");
    await type(page, "U1");
    await waitForText(page, ".status", /Playing.*5 spent/);
    await press(page, "End");
    await press(page.locator("dialog"), "End");
    await waitForText(page, ".status", "Ended");
    await press(page.locator(".key-pad"), "New game…");
    await waitForText(page, "dialog", "Difficulty");
  }));

/** A slash clears this board. */
const LAST_BLOW = "#play/knight/puzzle=5/do=F+U1+L1+U";

function buttonPlaces(page) {
  const places = (buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON());
  return page.locator(".keys button").evaluateAll(places);
}

async function centreOf(page, name) {
  const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
  return [x + width / 2, y + height / 2];
}

test("on a phone no button moves, and the board, the buttons and the result fit the screen", () =>
  visit(
    LAST_BLOW,
    async (page) => {
      const [places, slash] = [await buttonPlaces(page), await centreOf(page, "Slash")];
      for (const result of ["The slash would cost 80", "Cleared for 140"]) {
        await page.touchscreen.tap(...slash);
        await waitForText(page, ".below", result);
        assert.deepEqual(await buttonPlaces(page), places);
        for (const part of [".board", ".below", ".keys"]) await assertIsInView(page.locator(part));
      }
    },
    PHONE,
  ));

test("on a phone, a campaign shows the cleared level until the player continues", () =>
  visit(
    "#play/knight/seed=3/do=D1+R2+U+F+F",
    async (page) => {
      const [places, chop] = [await buttonPlaces(page), await centreOf(page, "Axe-chop")];
      for (const result of ["would cost", "Level cleared", "Level cleared"]) {
        await page.touchscreen.tap(...chop);
        await waitForText(page, ".stage", result);
        await assertIsInView(page.locator(".stage"));
      }
      await page.getByRole("button", { name: "Continue" }).tap();
      await waitForText(page, ".stage", /Board 4x6[^]*Spent 0/);
      assert.deepEqual(await buttonPlaces(page), places);
    },
    PHONE,
  ));

test("a double click on the winning blow leaves the puzzle won", () =>
  visit(LAST_BLOW, async (page) => {
    const slash = await centreOf(page, "Slash");
    await page.mouse.click(...slash);
    await waitForText(page, ".status", "Won");
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await type(page, "seed");
    await waitForText(page, ".feed", "Seed");
    await waitForText(page, ".status", "Won");
  }));

test("the keyboard alone plays a puzzle, and the focus ring is always visible", () =>
  visit("#play/knight/puzzles", async (page) => {
    const pressKey = async (key, focused) => {
      await page.keyboard.press(key);
      await waitForText(page, "main :focus-visible", focused);
    };
    await pressKey("ArrowDown", "1. First punch");
    const first = await page.locator(":focus").boundingBox();
    await pressKey("ArrowDown", /^[2-9]\. /);
    const below = await page.locator(":focus").boundingBox();
    assert.ok(below.x === first.x && below.y > first.y);
    await pressKey("ArrowUp", "1. First punch");

    await pressKey("Enter", "Spent 0");
    await pressKey("ArrowUp", "Spent 5");
    await pressKey("f", "Punch");
    await pressKey("Enter", "Next puzzle");
    await pressKey("Enter", "2. The door");

    await page.getByRole("button", { name: "Help" }).press("Enter");
    await page.locator("dialog").waitFor();
    await closeDialog(page);
    await waitForText(page, "main :focus-visible", "Help");
    await type(page, "help");
    await page.getByRole("button", { name: "Close this" }).press("Enter");
    await page.locator("#line:focus-visible").waitFor();
  }));

test("Enter after a preview plays that move, and not the button that was used last", () =>
  visit("#play/knight/puzzle=1/do=L", async (page) => {
    await press(page, "Restart");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("f");
    await page.locator(".awaits-confirmation").waitFor();
    await page.keyboard.press("Enter");
    await waitForText(page, ".status", "Won");
  }));

test("[ and ] work on a keyboard that needs Option or AltGr for them", () =>
  visit("#play/knight/puzzle=1/do=U1", async (page) => {
    await page.keyboard.press("Alt+[");
    await waitForText(page, ".status", "0 spent");
    await page.keyboard.press("Control+Alt+]");
    await waitForText(page, ".status", "5 spent");
  }));

// The knight's game, played by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, waitForText, type, visit } from "./support.js";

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

test("a click on End asks for confirmation", () =>
  visit("#play/knight/seed=3/do=L", async (page) => {
    const end = page.getByRole("button", { name: "End", exact: true });
    page.once("dialog", (question) => question.dismiss());
    await end.click();
    await type(page, "U1");
    await waitForText(page, ".status", /Playing.*5 spent/);
    page.once("dialog", (question) => question.accept());
    await end.click();
    await waitForText(page, ".status", "Ended");
  }));

// Accessibility of every screen: axe's checks, the width on a phone, and keyboard use.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { askWhy, open, DESKTOP, PHONE, press, waitForText, type, visit, WAR } from "./support.js";

/** Each screen's address, and what to do there before it is checked. */
const SCREENS = [
  ["", (page) => page.locator(".feed button").first().waitFor()],
  ["#games", (page) => page.getByRole("button", { name: /New game of Ant farm/ }).click()],
  ["#play/knight/seed=3", (page) => press(page, "Help")],
  ["#play/knight/puzzles"],
  ["#play/knight/puzzle=1/do=U1&do=F"],
  [
    `${WAR}/cycle=300`,
    (page) => page.locator(".close-up button", { hasText: "#" }).first().click(),
  ],
  [
    `${WAR}/cycle=301`,
    async (page) => {
      await askWhy(page);
      await press(page, "Step through the calls");
    },
  ],
  [
    "#play/warriors",
    async (page) => {
      await page.getByRole("textbox", { name: "The file" }).fill("Warrior A 1\nWarrior\nStatus");
      await press(page, "Check");
      await type(page, "nonsense");
      await waitForText(page, ".error", "nonsense");
    },
  ],
  ["#saves"],
  ["#lessons"],
  [
    "#lesson/command",
    async (page) => {
      // The right option disables the others of its question, so some clicks need `force`.
      for (const option of (await page.locator(".options button").all()).slice(0, 5))
        await option.click({ force: true });
    },
  ],
  ["#exercises"],
  ["#exercise/state2"],
  ["#challenges"],
  [
    "#challenge/parking",
    async (page) => {
      await press(page, "Measure");
      await waitForText(page, ".cost", "Your design has");
    },
  ],
  [
    "#challenge/parking/predict",
    async (page) => {
      await press(page, "Strategy");
      await page.getByText("Show the diff").first().click();
    },
  ],
  [
    "#exercise/builder1",
    async (page) => {
      await press(page, "Show hint 1 of 3");
      await page
        .getByRole("textbox", { name: "Your code" })
        .fill("// This is refused here.\nenv!()");
      await press(page, "Check");
      await waitForText(page, ".errors", "Line 2");
    },
  ],
  ["#lesson/glossary"],
  ["#manual/xray"],
  ["#search/q=coupling"],
  ["#nowhere"],
];

async function visitEachScreen(page, check) {
  for (const [hash, use] of SCREENS) {
    await open(page, hash);
    await use?.(page);
    await check(hash);
  }
}

async function assertFitsWidth(page, hash) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, hash);
}

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`on a ${colorScheme} ${size}, axe finds nothing and no screen is too wide`, () =>
      visit(
        "#lesson/bridge",
        async (page) => {
          await page.evaluate(axe.source);
          await visitEachScreen(page, async (hash) => {
            const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
            const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
            assert.deepEqual(found, [], hash);
            await assertFitsWidth(page, hash);
          });
        },
        { ...device, colorScheme, reducedMotion: "reduce" },
      ));
  }
}

test("the stepper for a battle can be reached from the home screen by keyboard alone", () =>
  visit("", async (page) => {
    async function choose(name) {
      const focused = () => document.activeElement.ariaLabel ?? document.activeElement.innerText;
      for (let tabs = 0; tabs < 100; tabs++) {
        await page.keyboard.press("Tab");
        if (name.test(await page.evaluate(focused))) return page.keyboard.press("Enter");
      }
      assert.fail(`Tab does not reach ${name}`);
    }
    await choose(/^Play a game$/);
    await waitForText(page, "h1", "Games");
    await choose(/^Play Warriors$/);
    await waitForText(page, "h1", "Warriors");
    await choose(/^Run$/);
    await waitForText(page, ".feed", "defeats");
    await choose(/defeats[^]*Why\?$/);
    await waitForText(page, "dialog :focus", "Step through the calls");
    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowRight");
    await waitForText(page, "dialog .counter", "2 of");
    await page.keyboard.press("Escape");
    await waitForText(page, ".feed :focus", "defeats");
  }));

test("with text of twice the size, no screen is wider than a phone", () =>
  visit(
    "#lesson/bridge",
    async (page) => {
      await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
      await visitEachScreen(page, (hash) => assertFitsWidth(page, hash));
    },
    { ...PHONE, reducedMotion: "reduce" },
  ));

test("on a narrow phone, the header has every link on one line", () =>
  visit(
    "#games",
    async (page) => {
      const links = page.locator(".site-header nav a:visible");
      const names = ["Games", "Lessons", "Exercises", "Manual", "Saves"];
      assert.deepEqual(await links.allInnerTexts(), names);
      const { height } = await page.locator(".site-header").boundingBox();
      assert.ok(height <= 48, `${height}`);
    },
    PHONE,
  ));

test("the chosen theme survives a reload", () =>
  visit("#games", async (page) => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.locator(".site-header button").click();
    await page.reload();
    await waitForText(page, "h1", "Games");
    assert.notEqual(await paper(), light);
  }));

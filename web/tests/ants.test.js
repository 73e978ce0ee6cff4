// The ant farm's panels: the close-up, the duelling ground, the command line and the chart.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, waitForText, type, visit, WAR } from "./support.js";

test("a warrior's perks are shown as nested layers", () =>
  visit(`${WAR}/cycle=300`, async (page) => {
    await page.locator(".close-up .tabs button", { hasText: "#" }).first().click();
    await waitForText(page, ".close-up .layer .layer.core", "plain");
    await page.locator(".highlight").waitFor();
  }));

test("reordering a stack changes the odds, and equal stacks have no winner", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await waitForText(page, ".odds", "The first stack is stronger");
    await press(page, "Move fury of the first stack inward");
    await waitForText(page, ".odds", /Too close to call.*First (49|50)\.\d%/);

    await press(page, "Step through one duel");
    await waitForText(page, "dialog .step-details", "calls");
  }));

test("the duelling ground follows the perks of a new game", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await waitForText(page, ".odds", "stronger");
    await press(page, "New game…");
    await page.getByText("Play without…").click();
    await page.getByRole("checkbox", { name: "fury" }).check();
    await press(page, "Start");
    await waitForText(page, ".odds", "Too close to call");
    assert.doesNotMatch(await page.locator(".duels").innerText(), /fury/);
  }));

test("a double click on Remove removes one layer", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await page.getByRole("button", { name: "Remove blade of the second stack" }).dblclick();
    await page.waitForURL(/duel=fury,blade\+vs\+fury$/);
  }));

test("edited stacks survive a reload, and are part of the link", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    const stacks = async (page) => {
      await waitForText(page, ".odds", "%");
      return page.locator(".duels .layers").allInnerTexts();
    };
    await page.getByRole("button", { name: /Wrap the second stack in armour/ }).click();
    await page.waitForURL(/duel=.*armour/);
    const edited = await stacks(page);
    assert.match(edited[1], /^armour/);
    await page.reload();
    assert.deepEqual(await stacks(page), edited);
    await visit(new URL(page.url()).hash, async (other) =>
      assert.deepEqual(await stacks(other), edited),
    );
  }));

test("a duel can be stepped through while the game waits for an answer", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await type(page, "run");
    await waitForText(page, ".command-line label", /how many/i);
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

test("the command line accepts the same commands as the terminal", () =>
  visit(`${WAR}/cycle=1`, async (page) => {
    await type(page, "run 20");
    await waitForText(page, ".status", "Cycle 21");
    await type(page, "rewind 5");
    await waitForText(page, ".status", "Cycle 16");
    await type(page, "inspcet 1");
    await waitForText(page, ".messages .error", "inspect");
    await press(page, "Help");
    await waitForText(page, "dialog", "duel");
  }));

test("a response is scrolled into view", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    await type(page, "inspect 1");
    await page.locator(".picture").waitFor();
    await page.waitForFunction(() => scrollY > 0);
  }));

test("from the tenth on, a hill has the same number on the map, in the chart and in the tables", () =>
  visit(
    "#play/ants/seed=2&hills=12&size=40x40&raid-odds=0/cycle=5",
    async (page) => {
      await waitForText(page, ".plot text", /^12$/);
      await waitForText(page, ".tables td", /^12 \w+$/);
      const drawn = await page.evaluate(() => [...window.drawn]);
      assert.ok(
        ["10", "11", "12"].every((label) => drawn.includes(label)),
        drawn.join(),
      );
      assert.doesNotMatch(drawn.join(), /[A-C]/);
    },
    {
      before: () => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        window.drawn = new Set();
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
          window.drawn.add(text);
          fillText.call(this, text, ...place);
        };
      },
    },
  ));

test("the labels of chart lines with equal values do not overlap", () =>
  visit("#play/ants/seed=7/cycle=40", async (page) => {
    const label = (name) => page.locator(".plot g:not(.axes) > text", { hasText: name });
    await page.waitForFunction(() => document.querySelectorAll(".plot polyline").length > 0);
    const top = (name) => label(name).evaluate((text) => text.getBoundingClientRect().top);
    assert.ok(Math.abs((await top("1")) - (await top("3"))) >= 10);
  }));

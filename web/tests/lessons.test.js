// The stepper and the course.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  askWhy,
  pageUrl,
  cycle,
  downloaded,
  press,
  PROJECT,
  waitForText,
  visit,
  WAR,
} from "./support.js";

/** Asserts that the highlighted line is visible, and matches that line of the real file. */
async function assertSourceIsShown(page) {
  const [path] = (await page.locator(".source .title code").innerText()).split(":");
  const line = page.locator(".source [aria-current]");
  const real = readFileSync(`${PROJECT}/${path}`, "utf8").split("\n");
  assert.equal(await line.textContent(), real[(await line.getAttribute("data-line")) - 1]);
  const inner = await line.boundingBox();
  const outer = await page.locator(".source .scroller").boundingBox();
  assert.ok(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height, path);
}

test("choosing an event steps through the calls behind it, and changes nothing", () =>
  visit(`${WAR}/cycle=300`, async (page) => {
    await askWhy(page, /falls/);
    await press(page, "Step through the calls");
    await waitForText(page, "dialog .counter", "1 of");
    const arrows = page.locator(".sequence .call");
    const atFirst = await arrows.count();
    await assertSourceIsShown(page);
    for (let step = 0; step < 8; step++) await page.keyboard.press("ArrowRight");
    await waitForText(page, "dialog .counter", "9 of");
    await assertSourceIsShown(page);
    assert.ok((await arrows.count()) > atFirst);

    const saved = await downloaded(page, "Save as SVG");
    const count = (svg) =>
      new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll(".call").length;
    assert.equal(await page.evaluate(count, saved), await arrows.count());
    assert.match(saved, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);

    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.equal(await cycle(page), 300);
  }));

test("every lesson of the manual opens, and each scene can be stepped to its end", () =>
  visit("#lessons", async (page) => {
    const lessons = readdirSync(`${PROJECT}/docs/lessons`);
    assert.equal(await page.locator(".choice").count(), lessons.length);
    await page.locator(".choice").first().click();
    let scenes = 0;
    for (const place of lessons.keys()) {
      await page.locator(".lesson").waitFor();
      const markdown = readFileSync(
        `${PROJECT}/docs/lessons/${page.url().split("/").at(-1)}.md`,
        "utf8",
      );
      await waitForText(page, "h1", /^# (.*)/.exec(markdown)[1]);
      assert.equal(
        await page.locator(".lesson-diagram svg").count(),
        markdown.split("```text").length - 1,
      );
      if (await page.locator(".stepper").count()) {
        scenes++;
        await assertSourceIsShown(page);
        await press(page, "Step");
        await assertSourceIsShown(page);
        await page.keyboard.press("End");
        await page.locator(".caption.ending").waitFor();
      }
      if (place < lessons.length - 1)
        await page.locator(".lesson-nav a", { hasText: "Next" }).click();
    }
    assert.equal(scenes, 12);
  }));

test("a diagram's lines and arrows are drawn, and its words stay text", () =>
  visit("#lesson/observer", async (page) => {
    await waitForText(page, ".lesson-diagram text", "--events");
    await page.goto(`${pageUrl()}#lesson/strategy`);
    await waitForText(page, ".lesson-diagram text", "dyn Temperament");
    const words = await page.locator(".lesson-diagram text").allTextContents();
    assert.doesNotMatch(words.join(), /[-+|^>]/);
  }));

test("a lesson's answers stay hidden until they are asked for", () =>
  visit("#lesson/decorator", async (page) => {
    const answer = page.locator("details li").first();
    assert.ok(await answer.isHidden());
    await page.getByText("Show the answers").click();
    assert.ok(await answer.isVisible());
  }));

test("Back returns to the same place in a lesson", () =>
  visit("#lesson/decorator", async (page) => {
    const next = page.locator(".lesson-nav a", { hasText: "Next" });
    await next.scrollIntoViewIfNeeded();
    const position = await page.evaluate("scrollY");
    await next.click();
    await waitForText(page, "h1", "Composite");
    assert.equal(await page.evaluate("scrollY"), 0);
    await page.goBack();
    await waitForText(page, "h1", "Decorator");
    assert.equal(await page.evaluate("scrollY"), position);
  }));

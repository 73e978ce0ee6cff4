// The textbook: lessons, quizzes, the manual, search, links and printing.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertIsInView,
  downloaded,
  open,
  pageUrl,
  press,
  PROJECT,
  SCENES,
  terminal,
  uploadFile,
  visit,
  waitForText,
} from "./support.js";

const pagesIn = (folder) =>
  readdirSync(`${PROJECT}/${folder}`).flatMap((file) => /^(.*)\.md$/.exec(file)?.[1] ?? []);
const markdownOf = (lesson) => readFileSync(`${PROJECT}/docs/lessons/${lesson}.md`, "utf8");
const scrollPosition = (page) => page.evaluate(() => Math.round(scrollY));

/** Returns the right and a wrong option of a lesson's first question, as its Markdown marks them. */
function firstOptions(page, lesson) {
  const marks = Array.from(markdownOf(lesson).matchAll(/- \[(.)\]/g), (match) => match[1]);
  const options = page.locator(".options li");
  return { right: options.nth(marks.indexOf("x")), wrong: options.nth(marks.indexOf(" ")) };
}

test("Next leads through every lesson, each with its diagrams, its questions and its scene", () =>
  visit("#lessons", async (page) => {
    const unseen = new Set(pagesIn("docs/lessons"));
    assert.equal(await page.locator(".choice").count(), unseen.size);
    await page.locator(".choice").first().click();
    while (unseen.size > 0) {
      const name = page.url().split("/").at(-1);
      const markdown = markdownOf(name);
      await waitForText(page, "h1", /^# (.*)/.exec(markdown)[1]);
      const counts = [".lesson-diagram svg", ".question", ".stepper"].map((part) =>
        page.locator(part).count(),
      );
      const expected = ["```text", "- [x]", " --step\n"].map(
        (mark) => markdown.split(mark).length - 1,
      );
      assert.deepEqual(await Promise.all(counts), expected, name);
      const words = await page.locator(".lesson-diagram text").allTextContents();
      assert.doesNotMatch(words.join(" "), /--|\.\.|[+|^]|<>|(^| ):( |$)/, name);
      assert.ok(unseen.delete(name), name);
      if (unseen.size > 0) await page.locator(".lesson-nav a", { hasText: "Next" }).click();
    }
  }));

test("every link in the lessons and the manual leads to its section", () =>
  visit("#manual", async (page) => {
    const hrefs = () =>
      page
        .locator(".lesson a")
        .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    const folders = ["learning", "teaching", "playing", "developing"];
    const names = [...folders.flatMap((folder) => pagesIn(`docs/${folder}`)), "changelog"];
    assert.equal(new Set(names).size, names.length, "two pages have the same address");
    const manual = names.map((name) => `#manual/${name}`);
    assert.deepEqual(new Set(await hrefs()), new Set(manual));
    const lessons = pagesIn("docs/lessons").map((name) => `#lesson/${name}`);
    const exercises = readdirSync(`${PROJECT}/exercises/course`).map((it) => `#exercise/${it}`);
    const [places, links] = [new Set(["#manual", ...manual, ...lessons, ...exercises]), new Set()];
    for (const address of [...manual, ...lessons]) {
      await open(page, address);
      const slugs = await page
        .locator("[data-place]")
        .evaluateAll((all) => all.map((one) => one.dataset.place));
      for (const slug of slugs) places.add(`${address}/${slug}`);
      for (const href of await hrefs()) if (!href.includes("/step=")) links.add(href);
      if (lessons.includes(address)) assert.equal(await page.locator(".path").count(), 0, address);
    }
    assert.deepEqual(
      [...links].filter((link) => link.startsWith("#") && !places.has(link)),
      [],
    );
  }));

test("a link leads to a section, a step or a page of the manual, also by an old name", () =>
  visit("#lesson/decorator/questions", async (page) => {
    await assertIsInView(page.locator("h2:focus", { hasText: "Questions" }));
    await open(page, "#lesson/decorator/step=6");
    await assertIsInView(page.locator(".counter", { hasText: /^6 of/ }));
    await open(page, "#lesson/decorator/step=999");
    await page.locator(".caption.ending").waitFor();
    await open(page, "#manual/xray/the-stepper");
    await assertIsInView(page.locator(".lesson img"));
    assert.ok(
      await page
        .locator(".lesson img")
        .evaluate((image) => image.decode().then(() => image.naturalWidth)),
    );
    for (const [name, title] of [
      ["factory+method", "Factory"],
      ["typestate", "Builder"],
      ["fa%C3%A7ade", "Facade"],
      ["state/gone", "State"],
    ]) {
      await open(page, `#lesson/${name}`);
      await waitForText(page, "h1", title);
    }
    await open(page, "#manual/nothing");
    await waitForText(page, "main", "The manual has no page called 'nothing'.");
  }));

test("the contents lead to a section every time, and keep the scene's step", () =>
  visit("#lesson/decorator/step=6", async (page) => {
    for (let time = 0; time < 2; time++) {
      await page.evaluate(() => scrollTo(0, 0));
      await page.locator(".contents a", { hasText: "Trade-offs" }).click();
      await assertIsInView(page.locator("h2:focus", { hasText: "Trade-offs" }));
    }
    await waitForText(page, ".counter", /^6 of/);
  }));

test("Back and a reload return to the same place and the same step", () =>
  visit("#lesson/decorator/step=2", async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/step=3$/);
    const link = page.locator(".lesson a", { hasText: "how the exercises work" });
    await link.scrollIntoViewIfNeeded();
    const position = await scrollPosition(page);
    await page.waitForFunction(() => history.state.scroll === scrollY);

    await page.reload();
    await waitForText(page, ".counter", /^3 of/);
    assert.equal(await scrollPosition(page), position);
    await link.click();
    await waitForText(page, "h1", "Exercises");
    assert.equal(await scrollPosition(page), 0);
    await page.goBack();
    await waitForText(page, ".counter", /^3 of/);
    assert.equal(await scrollPosition(page), position);
  }));

test("the diffs are side by side, and the chosen language stays for the next lesson", () =>
  visit("#lesson/strategy", async (page) => {
    const [left, right] = await Promise.all(
      (await page.locator(".diffs figure").all()).map((diff) => diff.boundingBox()),
    );
    assert.ok(left.y === right.y && left.x + left.width <= right.x);
    await waitForText(page, ".diffs .side-2", /^fn$/);
    const shown = () => page.locator(".languages figcaption:visible").allInnerTexts();
    assert.deepEqual(await shown(), ["docs/examples/strategy/After.java"]);
    await press(page, "Python");
    await open(page, "#lesson/state");
    assert.deepEqual(await shown(), ["docs/examples/state/after.py"]);
  }));

test("a quiz marks each answer with its reason, and remembers it until it is cleared", () =>
  visit("#lesson/strategy/questions", async (page) => {
    const { right, wrong } = firstOptions(page, "strategy");
    const reasons = () => page.locator(".reason:visible").count();
    assert.equal(await reasons(), 0);
    await wrong.getByRole("button").click();
    assert.match(await wrong.textContent(), /Wrong\. \w/);
    assert.equal(await reasons(), 1);
    await right.getByRole("button").click();
    assert.match(await right.textContent(), /Right\. \w/);
    assert.equal(await reasons(), 3);

    // The address is then already that of the step which the question links to.
    for (let step = 1; step < 4; step++) await press(page, "Step");
    await page.waitForURL(/step=4$/);
    await press(page, "breed 1:0");
    await page.getByRole("link", { name: "See step 4 in the scene" }).click();
    await assertIsInView(page.locator(".step-details", { hasText: "returns breed 1:0" }));
    await open(page, "#lessons");
    await page.reload();
    await waitForText(page, ".choice", /Strategy.*2 of 5 solved/);
    await open(page, "#lesson/strategy");
    await waitForText(page, ".score", "2 of 5 solved, 1 at the first try.");
    await press(page, "Clear my answers");
    await open(page, "#lessons");
    await page.reload();
    await open(page, "#lesson/strategy");
    assert.equal(await reasons(), 0);
  }));

test("answers from two tabs are merged, and a backup moves them to another browser", () =>
  visit("#lesson/state", async (page, context) => {
    const second = await context.newPage();
    await second.goto(`${pageUrl()}#lesson/builder`);
    const answer = (tab, lesson) => firstOptions(tab, lesson).right.getByRole("button").click();
    await answer(page, "state");
    await open(page, "#saves");
    await answer(second, "builder");
    await open(second, "#lessons");
    await page.reload();
    const backup = uploadFile("backup.json", await downloaded(page, "Download a backup"));
    await visit("#saves", async (other) => {
      await other.getByLabel("Restore a backup").setInputFiles(backup);
      await waitForText(other, ".notice", "Restored");
      await open(other, "#lessons");
      assert.equal(await other.locator(".choice", { hasText: "1 of 5 solved" }).count(), 2);
    });
  }));

test("a plugin's quiz is marked as text, and a faulty one does not stop the search", () =>
  visit(
    "#lesson/markup",
    async (page) => {
      await press(page, "<b>bold</b>");
      await waitForText(page, ".right", "Right. It shows that <img src=x> stays text.");
      await open(page, "#lesson/unmarked");
      await waitForText(page, "main", "line 3: this question has 0 options marked [x]");
      await open(page, "#search/q=%3Cb%3E");
      await waitForText(page, ".results", "Which is <b>?");
    },
    { name: "faulty" },
  ));

test("search finds the best section first, in either spelling, and Back returns to the results", () =>
  visit("#lesson/state", async (page) => {
    await page.getByRole("searchbox").fill("coupling");
    await page.keyboard.press("Enter");
    const first = page.locator(".results a").first();
    assert.equal(await first.getAttribute("href"), "#lesson/design-principles/coupling");
    for (const [query, address] of [
      ["Decorators", "#lesson/decorator"],
      ["rust_log", "#manual/events"],
      ["state changes behavior", "#lesson/state"],
    ]) {
      await page.getByRole("searchbox").fill(query);
      assert.ok((await first.getAttribute("href")).startsWith(address), query);
    }
    await first.click();
    await waitForText(page, "h1", "State");
    await page.goBack();
    await waitForText(page, ".results mark", "behaviour");
    await page.getByRole("searchbox").fill("(zzz[*");
    await waitForText(page, "[role=status]", "No section");
  }));

test("a printed lesson has all its code, its whole scene and its answers, in dark text", () =>
  visit(
    "#lessons",
    async (page) => {
      await page.locator(".site-header button").click();
      await page.emulateMedia({ media: "print" });
      const { run } = terminal();
      for (const name of SCENES) {
        await open(page, `#lesson/${name}`);
        const count = (selector) => page.locator(`${selector}:visible`).count();
        const calls = run(`explain ${name} --step`).split(" -> ").length - 1;
        assert.equal(await count(".sequence svg:has(.call)"), calls, name);
        assert.deepEqual([await count(".languages figure"), await count(".stepper")], [3, 0]);
        assert.equal(await count(".answer-key > ol > li"), await count(".question"));
        const faults = await page.evaluate(() => {
          const isLight = (colour) =>
            colour
              .match(/\d+/g)
              .slice(0, 3)
              .every((part) => part > 140);
          const isFaulty = (part) =>
            part instanceof SVGElement
              ? isLight(getComputedStyle(part).fill)
              : isLight(getComputedStyle(part).color) || part.scrollWidth > part.clientWidth + 1;
          const parts = document.querySelectorAll(".lesson :is(p, pre, .scroller, text)");
          return [...parts]
            .filter((part) => part.checkVisibility() && isFaulty(part))
            .map((part) => part.textContent);
        });
        assert.deepEqual(faults, [], name);
      }
    },
    // The width of the text on an A4 page.
    { viewport: { width: 672, height: 1000 } },
  ));

test("a lesson's delayed address update does not undo a move to another screen", () =>
  visit("#lesson/decorator/step=2", async (page) => {
    await page.locator(".diagram .current").waitFor();
    const hash = await page.evaluate(() => {
      // Run the delayed update after the address has changed, and before "hashchange" is emitted.
      const [delayed, { setTimeout }] = [[], window];
      window.setTimeout = (callback) => delayed.push(callback);
      document
        .querySelector(".scene .diagram")
        .dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
      window.setTimeout = setTimeout;
      location.hash = "#games";
      for (const callback of delayed) callback();
      return delayed.length > 0 && location.hash;
    });
    assert.equal(hash, "#games");
    await waitForText(page, "h1", "Games");
  }));

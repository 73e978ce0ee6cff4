// The warriors' editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  pageUrl,
  downloaded,
  uploadFile,
  PHONE,
  press,
  PROJECT,
  waitForText,
  terminal,
  visit,
} from "./support.js";

const GAME = "#play/warriors";
const FILE = "Warrior Ada 5\nWarrior Bo 3\nBattle Ada Bo\n";
const field = (page, name) => page.getByRole("textbox", { name });

/** Drops a file on `element`. Returns whether the browser would leave the page to show the file. */
function drop(element, text) {
  return element.evaluate((target, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.txt"));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return target.dispatchEvent(new DragEvent("drop", options));
  }, text);
}

/** Waits for the page's writes so far. A new transaction starts only after those have ended. */
function waitForStorage(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
    await done(database.transaction("state").objectStore("state").count());
  });
}

test("the sample's output is the same as in the terminal", () =>
  visit(GAME, async (page) => {
    await press(page, "Run");
    await waitForText(page, ".verdict", "no error");
    const expected = terminal().run("warriors -", readFileSync(`${PROJECT}/warriors.txt`));
    assert.equal(await downloaded(page, "Download the output"), expected);
  }));

test("a link's file appears in the editor, but replaces the user's text only on request", () =>
  visit(`${GAME}//line=Warrior+Cai+5&line=Status`, async (page) => {
    assert.equal(await field(page, "The file").inputValue(), "Warrior Cai 5\nStatus\n");
    await field(page, "The file").fill(FILE);
    await page.goto(`${pageUrl()}${GAME}//line=Warrior+Dee+1`);
    await waitForText(page, ".stage", "Dee");
    assert.equal(await field(page, "The file").inputValue(), FILE);
    await press(page, "Use the link's file");
    assert.equal(await field(page, "The file").inputValue(), "Warrior Dee 1\n");
  }));

test("an edit removes the success message", () =>
  visit(GAME, async (page) => {
    await press(page, "Run");
    await waitForText(page, ".verdict", "no error");
    await field(page, "The file").fill("Bogus");
    await waitForText(page, ".output", "has changed");
    assert.equal(await page.locator(".verdict").count(), 0);
  }));

test("an error is marked at its line, and the draft survives a reload", () =>
  visit(GAME, async (page) => {
    const text = FILE.replace("3", "three");
    await field(page, "The file").fill(text);
    await press(page, "Run");
    await waitForText(page, ".gutter .wrong", "2");
    await press(page, "Line 2");
    const selected = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
    assert.equal(await field(page, "The file").evaluate(selected), "Warrior Bo three");

    await page.reload();
    assert.equal(await field(page, "The file").inputValue(), text);
  }));

test("the settings survive a file that is too long for a link", () =>
  visit(`${GAME}/weapons`, async (page) => {
    const armed = (name) => `Warrior ${name} Axe 5\n`;
    const long = armed("Ada") + "Status\n".repeat(10_001);
    await page.locator("input[type=file]").first().setInputFiles(uploadFile("long.txt", long));
    await waitForText(page, ".verdict", "no error");

    await page.goto(`${pageUrl()}${GAME}`);
    await page.reload();
    await field(page, "The file").fill(`${armed("Bo")}Status\n`);
    await press(page, "Run");
    await waitForText(page, ".output", /Bo.*Axe/);
  }));

test("a dropped file is run, and the text that it replaces can be brought back", () =>
  visit(GAME, async (page) => {
    await field(page, "The file").fill("Warrior Typed 1");
    await drop(page.getByText("drop your own here"), FILE);
    await waitForText(page, ".output", "Ada defeats Bo");
    await page.reload();
    await press(page, "Warrior Typed 1");
    assert.equal(await field(page, "The file").inputValue(), "Warrior Typed 1");
  }));

test("a file that is dropped outside an editor does not replace the page", () =>
  visit(GAME, async (page) => {
    assert.equal(await drop(page.locator("h1"), FILE), false);
    await waitForText(page, ".info", "Drop a file on an editor");
  }));

test("a file that is too long to edit can be cleared", () =>
  visit(GAME, async (page) => {
    await drop(field(page, "The file"), "Status\n".repeat(30_000));
    await waitForText(page, ".editor", "too long to edit");
    await press(page, "Clear");
    await page.keyboard.type("Status");
    await waitForStorage(page);
    await page.reload();
    assert.equal(await field(page, "The file").inputValue(), "Status");
  }));

test("after a failed check, the link still holds the whole file", () =>
  visit(GAME, async (page) => {
    await field(page, "The file").fill(`${FILE}Warrior Cai 1\n`);
    await field(page, "Your output").fill("Wrong\n");
    await press(page, "Check");
    await waitForText(page, ".errors li", "Line 1");
    await page.waitForURL(/line=Warrior\+Cai\+1$/);
  }));

test("on a phone, neither the output nor the report of a check scrolls sideways", () =>
  visit(
    GAME,
    async (page) => {
      await field(page, "Your output").fill("A wrong line, which is much wider than a phone");
      await press(page, "Check");
      await waitForText(page, ".errors pre", "wider than a phone");
      const overflows = (all) => all.map((box) => box.scrollWidth - box.clientWidth);
      assert.deepEqual(await page.locator(".main-column .scroller").evaluateAll(overflows), [0, 0]);
    },
    PHONE,
  ));

test("typing in a second tab adds to the first tab's text", () =>
  visit(GAME, async (first, context) => {
    const second = await context.newPage();
    await second.goto(pageUrl() + GAME);
    await field(second, "The file").waitFor();
    await field(first, "The file").fill(FILE);
    await second.waitForFunction((text) => document.querySelector("textarea").value === text, FILE);
    await field(second, "The file").press("Control+End");
    await second.keyboard.type(" ");
    await first.waitForFunction(() => document.querySelector("textarea").value.endsWith(" "));
    await first.reload();
    assert.equal(await field(first, "The file").inputValue(), `${FILE} `);
  }));

test("a tab that has missed another's text keeps that as an earlier version", () =>
  visit(
    GAME,
    async (first, context) => {
      const second = await context.newPage();
      await second.goto(pageUrl() + GAME);
      await field(second, "The file").waitFor();
      await field(first, "The file").fill("Warrior First 1");
      await press(first, "Run");
      await waitForText(first, ".stage", "First");
      await field(second, "The file").press("Space");
      await press(second, "Warrior First 1");
      assert.equal(await field(second, "The file").inputValue(), "Warrior First 1");
    },
    { before: () => (BroadcastChannel.prototype.postMessage = () => {}) },
  ));

test("a file is read in each encoding that the terminal reads", () =>
  visit(GAME, async (page) => {
    const text = (name) => FILE.replaceAll("Ada", name).replaceAll("\n", "\r\n");
    const picker = page.locator("input[type=file]").first();
    for (const [name, bytes] of [
      ["Zoë", Buffer.from(`\ufeff${text("Zoë")}`)],
      ["Åke", Buffer.from(`\ufeff${text("Åke")}`, "utf16le")],
      ["Jörg", Buffer.from(`\ufeff${text("Jörg")}`, "utf16le").swap16()],
    ]) {
      await picker.setInputFiles(uploadFile("mine.txt", bytes));
      await waitForText(page, ".output", `${name} defeats Bo`);
    }
    const stray = Buffer.concat([
      Buffer.from("Warrior René 1\n", "latin1"),
      Buffer.from(text("Иван")),
    ]);
    await picker.setInputFiles(uploadFile("mine.txt", stray));
    await waitForText(page, ".errors li", /Line 1.*save it as UTF-8/);
    await waitForText(page, ".output", "Иван defeats Bo");
  }));

test("the user's own output is checked", () =>
  visit(GAME, async (page) => {
    await field(page, "The file").fill(FILE);
    await field(page, "Your output").fill("Ada battles Bo\nBo defeats Ada\n");
    await press(page, "Check");
    await waitForText(page, ".errors li", /Line 2[^]*Ada defeats Bo/);

    await field(page, "Your output").fill("Ada battles Bo\nAda defeats Bo\n");
    await press(page, "Check");
    await waitForText(page, ".verdict", /2 lines[^]*never reached/);

    await field(page, "The file").fill(FILE.replace("Ada 5", "Ada Axe 5"));
    await press(page, "Check");
    await waitForText(page, ".error", /cannot check Your output.*Weapons/);
  }));

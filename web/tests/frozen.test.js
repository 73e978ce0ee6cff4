// What each released version of the page has stored or downloaded must still open completely.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  downloaded,
  open,
  pageUrl,
  press,
  PROJECT,
  type,
  uploadFile,
  visit,
  waitForText,
} from "./support.js";

const frozen = (path) => readFileSync(`${PROJECT}/tests/frozen/${path}`);
const textIn = (page, name) => page.getByRole("textbox", { name }).inputValue();

/** Writes the records of a frozen `browser.storage` to the page's database, and reloads the page. */
async function loadStorage(page, version) {
  const stored = JSON.parse(frozen(`${version}/browser.storage`));
  await page.evaluate(async (stored) => {
    const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
    for (const [store, records] of Object.entries(stored)) {
      for (const [key, record] of Object.entries(records))
        await done(database.transaction(store, "readwrite").objectStore(store).put(record, key));
    }
  }, stored);
  await page.reload();
  await page.locator("main h1").waitFor();
}

async function hasDataOfVersion1_1(page) {
  await page.goto(`${pageUrl()}#saves`);
  for (const text of [/^Ant war: cycle 32/, /puzzles: .*puzzle 28/, /^Warriors: 1 warrior/])
    await waitForText(page, "main li", text);
  await waitForText(page, ".saves li", /mine.*cycle 30/);
  await waitForText(page, ".saves li", /autosave.*Stingy knight: playing on 5x7/);
  await page.goto(`${pageUrl()}#play/knight/puzzles`);
  await type(page, "puzzles");
  await waitForText(page, ".stage", "1 of 28 at par");
  await type(page, "28");
  await waitForText(page, ".status", "puzzle 28");
  await page.goto(`${pageUrl()}#play/warriors`);
  assert.equal(await textIn(page, "The file"), "Warrior Zoë 9\nStatus\n");
}

test("data stored by version 1.1 opens completely, and a backup moves it to another browser", () =>
  visit("#lessons", async (page) => {
    await loadStorage(page, "v1");
    await hasDataOfVersion1_1(page);
    await page.reload();
    await hasDataOfVersion1_1(page);
    await page.goto(`${pageUrl()}#play/ants/trails`);
    await page.waitForURL(/cycle=30&do=run\+2&cycle=32$/);
    await waitForText(page, ".feed", "founded");

    await page.getByRole("link", { name: "Saves" }).click();
    await waitForText(page, "h1", "Saves");
    assert.equal(await page.locator(".saves li").count(), 2);
    const backup = uploadFile("backup.json", await downloaded(page, "Download a backup"));
    await visit("#saves", async (other) => {
      await other.getByLabel("Restore a backup").setInputFiles(backup);
      await waitForText(other, ".status", "Cycle 32");
      await other.reload();
      await hasDataOfVersion1_1(other);
    });
  }));

async function hasGamesOfVersion1_2(page) {
  await open(page, "#saves");
  for (const text of [
    /^Ant war: cycle 32,/,
    /^Ant farm: cycle 10,/,
    /^Stingy knight: playing on .*, 65 spent/,
    /puzzles: playing puzzle 28, 5 spent/,
    /^Warriors: 2 warriors/,
  ])
    await waitForText(page, "[aria-label='In progress'] li", text);
  await waitForText(page, ".saves li", /^mine.*Ant war: cycle 30,/);
  await waitForText(page, ".saves li", /^autosave.*Stingy knight: playing on 5x7, 5 spent/);
  const { games } = JSON.parse(frozen("v1.2/page.backup"));
  assert.deepEqual(JSON.parse(await downloaded(page, "Download")).games, JSON.parse(games).games);

  await open(page, "#play/knight/puzzles");
  await type(page, "puzzles");
  await waitForText(page, ".stage", "1 of 28 at par");
  await open(page, "#play/warriors");
  assert.equal(await textIn(page, "The file"), "Warrior Zoë 9\nWarrior Bo 3\nBattle Zoë Bo\n");
  assert.equal(await textIn(page, "Your output"), "Zoë battles Bo\n");
}

async function hasCourseworkOfVersion1_2(page) {
  await open(page, "#lesson/strategy");
  await waitForText(page, ".quiz .score", /^1 of \d+ solved, 0 at the first try/);
  await open(page, "#lesson/state");
  await waitForText(page, ".quiz .score", /^1 of \d+ solved, 1 at the first try/);

  await open(page, "#challenge/parking");
  await waitForText(page, ".stages", "Attempt 2, change 1 of 3");
  await open(page, "#challenge/parking/debrief");
  await waitForText(page, "h2", "All changes");
  await waitForText(page, ".cost-chart", "Your attempt 2");

  await open(page, "#exercises");
  await waitForText(page, ".is-good", /^chain1.*Done$/);
  await waitForText(page, ".is-good", /^parking.*Done$/);
  await waitForText(page, ".choice", /^builder1.*Passed, but changed since$/);
  const [archive] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download to hand in"),
  ]);
  assert.deepEqual(readFileSync(await archive.path()), frozen("v1.2/page-hand-in.zip"));

  await open(page, "#exercise/state1");
  assert.equal(await page.locator(".hints li:visible").count(), 1);
  assert.equal(await textIn(page, "Your code"), "// Élève ☺\nstruct SecondTry;\n");
  await press(page, "Version 1 (1 line)");
  assert.equal(await textIn(page, "Your code"), "struct FirstTry;");
}

test("data stored by version 1.2 opens completely, and gives the same archive to hand in", () =>
  visit("#lessons", async (page) => {
    await loadStorage(page, "v1.2");
    await hasGamesOfVersion1_2(page);
    await hasCourseworkOfVersion1_2(page);
    await open(page, "#play/ants/trails");
    await page.waitForURL(/cycle=30&do=run\+2&cycle=32$/);
    await waitForText(page, ".feed", "founded");
    assert.equal(await page.locator(".warning").count(), 0);
  }));

test("a backup from version 1.2 is restored completely, and gives the same archive to hand in", () =>
  visit("#saves", async (page) => {
    const backup = uploadFile("tiltyard-backup.json", frozen("v1.2/page.backup"));
    await page.getByLabel("Restore a backup").setInputFiles(backup);
    await waitForText(page, ".status", "Cycle 32");
    await page.reload();
    await waitForText(page, ".status", "Cycle 32");
    await hasGamesOfVersion1_2(page);
    await hasCourseworkOfVersion1_2(page);
  }));

// Saves, links, reloads and the browser's history.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  built,
  cycle,
  downloaded,
  file,
  press,
  sees,
  terminal,
  type,
  visit,
  WAR,
} from "./support.js";

test("a save goes to the terminal and back, and is the same bytes", () =>
  visit(`${WAR}/cycle=100`, async (page) => {
    const shell = terminal();
    shell.run("ants --seed 1 --rules trails --cycles 100 --save ./own.json");
    const saved = await downloaded(page, "Download save");
    assert.ok(saved === shell.read("own.json"));

    writeFileSync(shell.path("page.json"), saved);
    shell.run("ants --load ./page.json --cycles 50 --save ./later.json");
    await page.getByRole("link", { name: "Saves" }).click();
    await page
      .getByLabel("Load a file")
      .setInputFiles(file("later.json", shell.read("later.json")));
    await sees(page, ".status", "Cycle 150");
    await type(page, "run 50");
    await sees(page, ".status", "Cycle 200");
    shell.run("ants --load ./later.json --cycles 50 --save ./last.json");
    assert.ok((await downloaded(page, "Download save")) === shell.read("last.json"));
  }));

test("a copied link takes a stranger to the same moment", () =>
  visit(
    "#play/knight/size=6x8",
    async (page) => {
      for (const line of ["L", "2(R R)", "undo"]) await type(page, line);
      await sees(page, ".feed", "Undone");
      await press(page, "Copy link");
      await sees(page, ".remark", "Copied");
      const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
      const saved = await downloaded(page, "Download save");
      await visit(link.hash, async (stranger) =>
        assert.equal(await downloaded(stranger, "Download save"), saved),
      );
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("play survives a reload and a closed tab", () =>
  visit("#play/knight/seed=3/do=L", async (page, context) => {
    await page.goto(built() + WAR);
    await sees(page, ".status", /Cycle [1-9]\d/);
    await press(page, "Pause");
    await page.waitForTimeout(200);
    const reached = await cycle(page);
    await page.reload();
    await sees(page, ".status", `Cycle ${reached},`);
    const saved = await downloaded(page, "Download save");
    await page.close();

    const next = await context.newPage();
    await next.goto(`${built()}#saves`);
    await sees(next, "li", "knight");
    assert.ok((await downloaded(next, "Download")) === saved);
  }));

test("back and forward lead through screens and games", () =>
  visit("#lessons", async (page) => {
    await page.getByRole("link", { name: /Decorator/ }).click();
    await sees(page, "h1", "Decorator");
    await page.goto(`${built()}#play/knight/seed=3&size=5x7`);
    await type(page, "L");
    await press(page, "New game…");
    await page.getByLabel("Size").fill("6x6");
    await press(page, "Start");
    const board = (name) => page.getByRole("img", { name }).waitFor();
    await board(/6 rows/);

    await page.goBack();
    await board(/5 rows/);
    assert.match(page.url(), /do=L$/);
    await page.goBack();
    await sees(page, "h1", "Decorator");
    await page.goForward();
    await page.goForward();
    await board(/6 rows/);
  }));

test("a save is made, loaded and deleted under Saves", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const openSaves = () => page.getByRole("link", { name: "Saves" }).click();
    await openSaves();
    await page.getByLabel("The save's name").fill("ten");
    await press(page, "Save");
    await sees(page, ".saves", "cycle 10");
    await page.goBack();
    await type(page, "run 5");
    await openSaves();
    await press(page, "Load ten");
    await sees(page, ".status", "Cycle 10,");

    await openSaves();
    page.on("dialog", (question) => question.accept());
    await press(page, "Delete ten");
    await page
      .getByRole("button", { name: "Load ten", exact: true })
      .waitFor({ state: "detached" });
  }));

// Saves, links, reloads and the browser's history.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  pageUrl,
  cycle,
  downloaded,
  uploadFile,
  press,
  waitForText,
  terminal,
  type,
  visit,
  WAR,
} from "./support.js";

test("the page and the terminal load each other's saves, and write identical ones", () =>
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
      .setInputFiles(uploadFile("later.json", shell.read("later.json")));
    await waitForText(page, ".status", "Cycle 150");
    await type(page, "run 50");
    await waitForText(page, ".status", "Cycle 200");
    shell.run("ants --load ./later.json --cycles 50 --save ./last.json");
    assert.ok((await downloaded(page, "Download save")) === shell.read("last.json"));
  }));

test("a copied link opens the same game state for another user", () =>
  visit(
    "#play/knight/size=6x8",
    async (page) => {
      for (const line of ["L", "2(R R)", "undo"]) await type(page, line);
      await waitForText(page, ".feed", "Undone");
      await press(page, "Copy link");
      await waitForText(page, ".info", "Copied");
      // The page is a file, so the link leaves out its path.
      const link = await page.evaluate(() => navigator.clipboard.readText());
      assert.match(link, /^#play\/knight\//);
      const saved = await downloaded(page, "Download save");
      await visit(link, async (otherUser) =>
        assert.equal(await downloaded(otherUser, "Download save"), saved),
      );
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("play survives a reload and a closed tab", () =>
  visit("#play/knight/seed=3/do=L", async (page, context) => {
    await page.goto(pageUrl() + WAR);
    await waitForText(page, ".status", /Cycle [1-9]\d/);
    await press(page, "Pause");
    await page.waitForTimeout(200);
    const reached = await cycle(page);
    await page.reload();
    await waitForText(page, ".status", `Cycle ${reached},`);
    const saved = await downloaded(page, "Download save");
    await page.close();

    const next = await context.newPage();
    await next.goto(`${pageUrl()}#saves`);
    await waitForText(next, "li", "knight");
    assert.ok((await downloaded(next, "Download")) === saved);
  }));

test("a reload does not undo moves that are not in the address yet", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const old = page.url();
    await type(page, "run 5");
    await page.waitForURL(/cycle=15/);
    await page.evaluate((old) => history.replaceState(null, "", old), old);
    await page.reload();
    await waitForText(page, ".status", "Cycle 15,");
  }));

test("a reload does not move a game that was loaded from a save", () =>
  visit("#saves", async (page) => {
    const shell = terminal();
    shell.run("ants --seed 2 --rules trails --cycles 50 --save ./a.json");
    await page.getByLabel("Load a file").setInputFiles(uploadFile("a.json", shell.read("a.json")));
    await type(page, "run 20");
    await waitForText(page, ".status", "Cycle 70,");
    const saved = await downloaded(page, "Download save");
    await page.reload();
    assert.ok((await downloaded(page, "Download save")) === saved);
  }));

test("the lists in a second tab follow the games and the saves of the first", () =>
  visit(`${WAR}/cycle=10`, async (first, context) => {
    const second = await context.newPage();
    await second.goto(`${pageUrl()}#games`);
    await waitForText(second, ".game", "cycle 10");
    await type(first, "run 5");
    await waitForText(second, ".game", "cycle 15");

    await second.goto(`${pageUrl()}#saves`);
    await waitForText(second, "h1", "Saves");
    await type(first, "run 5");
    await type(first, "save mine");
    await waitForText(second, "main li", "Ant war: cycle 20");
    await waitForText(second, ".saves li", "mine");
  }));

test("Back and Forward move between screens and games", () =>
  visit("#lessons", async (page) => {
    await page.getByRole("link", { name: /Decorator/ }).click();
    await waitForText(page, "h1", "Decorator");
    await page.goto(`${pageUrl()}#play/knight/seed=3&size=5x7`);
    await type(page, "L");
    await press(page, "New game…");
    for (const side of ["rows", "columns"]) await page.getByLabel(`Size in ${side}`).fill("6");
    await press(page, "Start");
    const board = (name) => page.getByRole("img", { name }).waitFor();
    await board(/6 rows/);

    await page.goBack();
    await board(/5 rows/);
    assert.match(page.url(), /do=L$/);
    await page.goBack();
    await waitForText(page, "h1", "Decorator");
    await page.goForward();
    await page.goForward();
    await board(/6 rows/);
  }));

test("a save is made, loaded and deleted under Saves", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const openSaves = () => page.getByRole("link", { name: "Saves" }).click();
    await openSaves();
    await page.getByLabel("The save's name").fill("  ");
    await press(page, "Save");
    await page.locator("input:invalid").waitFor();
    await page.getByLabel("The save's name").fill("ten");
    await press(page, "Save");
    await waitForText(page, ".info", /^Saved as ten\.$/);
    await waitForText(page, ".saves p", /^Ant war: cycle 10/);
    assert.equal(await page.locator(".saves li").count(), 1);
    await page.goBack();
    await type(page, "run 5");
    await openSaves();
    await press(page, "Load ten");
    await waitForText(page, ".status", "Cycle 10,");

    await openSaves();
    await press(page, "Delete ten");
    await press(page, "Delete");
    await page
      .getByRole("button", { name: "Load ten", exact: true })
      .waitFor({ state: "detached" });
  }));

test("Back and Forward do not replace an uploaded game", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const shell = terminal();
    shell.run("ants --seed 2 --rules trails --cycles 50 --save ./a.json");
    await page.getByRole("link", { name: "Saves" }).click();
    await page.getByLabel("Load a file").setInputFiles(uploadFile("a.json", shell.read("a.json")));
    await waitForText(page, ".status", "Cycle 50");
    for (const way of ["goBack", "goForward"]) {
      await page[way]();
      await waitForText(page, "h1", "Saves");
      await page[way]();
      await waitForText(page, ".status", "Cycle 50");
    }
  }));

test("looking at the puzzles or at a war leaves the other games in progress", () =>
  visit("#play/knight/seed=3&size=5x7/do=U1", async (page) => {
    await page.goto(`${pageUrl()}#play/ants/seed=1/cycle=10`);
    await waitForText(page, ".status", "Cycle 10");
    for (const name of [/puzzles/, /Ant war/, /puzzles/]) {
      await page.getByRole("link", { name: "Games" }).click();
      await page.getByRole("link", { name }).click();
      await page.locator(".play").waitFor();
    }
    await page.getByRole("link", { name: "Saves" }).click();
    await page.reload();
    for (const game of [/^Ant farm: cycle 10/, /^Ant war: /, /knight: .*5 spent/, /puzzles: /])
      await waitForText(page, "main li", game);
    assert.equal(await page.locator(".saves li").count(), 0);
  }));

test("the browser is asked to make the storage persistent", () =>
  visit("#play/knight", (page) => page.waitForFunction(() => window.hasAsked), {
    before: () => (StorageManager.prototype.persist = async () => (window.hasAsked = true)),
  }));

test("random play, saves, loads and reloads lose no played game", () =>
  visit("#games", async (page) => {
    let state = 7;
    const random = (below) => (state = (state * 48271) % 2147483647) % below;
    // Each game is identified by its seed, and each move is one cycle.
    const [inProgress, played] = [new Map(), new Map()];
    let [name, seeds] = ["", 0];
    const show = async () => {
      await page.goto(`${pageUrl()}#play/${name}`);
      await waitForText(
        page,
        ".status",
        new RegExp(`Cycle ${played.get(inProgress.get(name)) ?? 0},`),
      );
    };
    for (let step = 0; step < 40; step++) {
      const choice = name ? random(8) : 0;
      if (choice < 3) {
        const rules = ["classic", "trails"][random(2)];
        name = rules === "trails" ? "ants/trails" : "ants";
        inProgress.set(name, ++seeds);
        played.set(seeds, 1);
        await page.goto(`${pageUrl()}#play/ants/seed=${seeds}&size=12x12&rules=${rules}/cycle=1`);
        await page.waitForURL(new RegExp(`seed=${seeds}&rules=${rules}&size`));
      } else if (choice < 5) {
        const seed = inProgress.get(name);
        played.set(seed, played.get(seed) + 1);
        await type(page, "run 1");
        await waitForText(page, ".status", `Cycle ${played.get(seed)},`);
      } else if (choice === 5) {
        await type(page, "save");
        await waitForText(page, ".messages", "Saved to");
        await type(page, "load");
        await waitForText(page, ".messages", "Loaded");
      } else {
        await page.goto(`${pageUrl()}#saves`);
        await waitForText(page, "h1", "Saves");
        if (choice === 6) await page.reload();
        name = [...inProgress.keys()][random(inProgress.size)];
        await show();
      }
    }
    await page.goto(`${pageUrl()}#saves`);
    await waitForText(page, "h1", "Saves");
    await page.reload();
    const { games, files } = JSON.parse(await downloaded(page, "Download a backup"));
    const kept = [games, ...Object.values(files).map(({ text }) => text)]
      .flatMap((save) => Object.values(JSON.parse(save).games))
      .map(({ state }) => `${state["ants.farm"].seed} at ${state["ants.farm"].cycle}`);
    assert.ok(played.size > 8);
    for (const [seed, cycle] of played) assert.ok(kept.includes(`${seed} at ${cycle}`), `${seed}`);
  }));

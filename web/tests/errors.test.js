// Every failure produces a clear message, and loses no game.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askWhy,
  closeDialog,
  pageUrl,
  cycle,
  downloaded,
  uploadFile,
  press,
  waitForText,
  type,
  visit,
  WAR,
} from "./support.js";

const MARKUP = "<img/src=x/onerror=document.title='run'>";

test("what is typed, saved or linked stays text", () =>
  visit(`#play/warriors//do=${encodeURIComponent(`Warrior ${MARKUP} 5`)}`, async (page) => {
    const showsAsText = async (selector) => {
      await waitForText(page, selector, "<img");
      assert.equal(await page.locator("img").count(), 0);
    };
    await showsAsText(".stage");
    await type(page, `Warrior Bo 1 Battle Bo ${MARKUP}`);
    await askWhy(page);
    await showsAsText("dialog");
    await closeDialog(page);

    const saved = await downloaded(page, "Download save");
    await page.goto(`${pageUrl()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(uploadFile("<img src=x>.json", saved));
    await showsAsText(".info");
    for (const screen of [
      "saves",
      `lesson/${encodeURIComponent(MARKUP)}`,
      `play/ants/${encodeURIComponent(MARKUP)}`,
    ]) {
      await page.goto(`${pageUrl()}#${screen}`);
      await showsAsText("main");
    }
  }));

test("a damaged save is reported by name, and the game continues", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const saved = await downloaded(page, "Download save");
    await page.goto(`${pageUrl()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(uploadFile("cut.json", saved.slice(0, 900)));
    await waitForText(page, ".warning", "cut.json");
    assert.ok((await downloaded(page, "Download")) === saved);
    await page.getByRole("link", { name: "Games" }).click();
    await page.locator(".warning").waitFor({ state: "detached" });
  }));

test("stored games that do not open are kept as a save", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    await page.goto(`${pageUrl()}#saves`);
    await waitForText(page, "li", "cycle 10");
    await page.evaluate(async () => {
      const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
      const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
      const state = database.transaction("state", "readwrite").objectStore("state");
      const play = await done(state.get("play ants/trails"));
      play.checkpoint.world = play.checkpoint.world.replace('"version":1', '"version":99');
      await done(state.put(play, "play ants/trails"));
    });
    await page.reload();
    await waitForText(page, ".warning", /kept under Saves as unopened.*newer/);
    assert.match(await downloaded(page, "Download unopened"), /"version":99/);
  }));

test("a link that asks for too much is refused", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    await page.goto(`${pageUrl()}#play/ants/size=99999x99999`);
    await waitForText(page, ".warning", /your current game continues[^]*Size/);
    assert.equal(await cycle(page), 10);
    await page.goto(`${pageUrl()}#play/knight//undo=99999999999`);
    await waitForText(page, "h1", "cannot be opened");
  }));

test("replaying a long link can be stopped, and the previous game is under Saves", () =>
  visit("#play/ants/seed=1/cycle=10", async (page) => {
    await page.goto(
      `${pageUrl()}#play/ants/seed=1&size=300x300&hills=20&raid-odds=0/cycle=1000000`,
    );
    await press(page, "Stop");
    await waitForText(page, ".info", "Stopped");
    await page.getByRole("link", { name: "Saves" }).click();
    await waitForText(page, ".saves li", /autosave.*cycle 10,/);
  }));

test("a typed run can be stopped", () =>
  visit("#play/ants/seed=1&raid-odds=0/cycle=1", async (page) => {
    await type(page, "run 999999999");
    await press(page, "Stop");
    await waitForText(page, ".messages", "Stopped");
    assert.ok((await cycle(page)) > 1);
  }));

test("the solver can be stopped, and leaves the board as it was", () =>
  visit("#play/knight/seed=1&size=10x15&difficulty=hard", async (page) => {
    const saved = await downloaded(page, "Download save");
    // Drop the order, so that the engine appears slow on any machine.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (!String(message).includes('"to":"type"')) postMessage.call(this, message);
      };
    });
    await type(page, "solve");
    await press(page, "Stop");
    await waitForText(page, ".info", "Stopped. The game is back where it was");
    assert.ok((await downloaded(page, "Download save")) === saved);
  }));

const STORAGE = {
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  },
  "blocks storage": () => {
    for (const name of ["indexedDB", "localStorage", "BroadcastChannel"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
};
for (const [cause, before] of Object.entries(STORAGE)) {
  test(`after "${cause}", the game continues and can be downloaded`, () =>
    visit(
      `${WAR}/cycle=10`,
      async (page) => {
        await waitForText(page, ".warning", cause);
        await type(page, "run 5");
        await waitForText(page, ".status", "Cycle 15");
        assert.match(JSON.parse(await downloaded(page, "Download a backup")).games, /"cycle":15,/);
        await type(page, "save typed");
        await waitForText(page, ".messages", "did not store that");
        await page.getByRole("link", { name: "Saves" }).click();
        await press(page, "Save");
        await waitForText(page, ".saves li", /quicksave.*Not stored/);
        assert.doesNotMatch(await page.locator("body").innerText(), /Saved (as|to)/);
      },
      { before },
    ));
}

test("two tabs each warn about the other, and neither loses its game", () =>
  visit(`${WAR}/cycle=10`, async (first, context) => {
    const second = await context.newPage();
    await second.goto(`${pageUrl()}#play/ants/trails`);
    for (const page of [first, second]) await waitForText(page, ".warning", "another tab");
    await type(second, "run 7");
    await waitForText(second, ".status", "Cycle 17");
    await second.getByRole("link", { name: "Saves" }).click();
    await waitForText(second, "li", "cycle 17");

    await type(first, "run 1");
    await waitForText(first, ".status", "Cycle 11");
    await first.getByRole("link", { name: "Saves" }).click();
    await waitForText(first, ".saves li", /tab-.*cycle 17/);
  }));

test("a database connection that the browser has closed is opened again", () =>
  visit(
    `${WAR}/cycle=10`,
    async (page) => {
      await page.evaluate(() => window.connections.forEach((database) => database.close()));
      await type(page, "save mine");
      await waitForText(page, ".messages", "Saved to");
      await page.goto(`${pageUrl()}#saves`);
      await page.reload();
      await waitForText(page, ".saves li", /mine.*cycle 10/);
    },
    {
      before: () => {
        const { transaction } = IDBDatabase.prototype;
        window.connections = new Set();
        IDBDatabase.prototype.transaction = function (...details) {
          window.connections.add(this);
          return transaction.apply(this, details);
        };
      },
    },
  ));

test("a stale tab that opens another game does not undo moves in the first game", () =>
  visit("#play/knight/seed=3&size=5x7", async (stale, context) => {
    const other = await context.newPage();
    await other.goto(`${pageUrl()}#play/knight`);
    await type(other, "U1");
    await waitForText(other, ".status", "5 spent");
    await other.getByRole("link", { name: "Saves" }).click();
    await press(other, "Save");
    await waitForText(other, ".info", "Saved as");
    await other.close();

    await stale.goto(`${pageUrl()}#play/warriors`);
    await waitForText(stale, "h1", "Warriors");
    await stale.goto(`${pageUrl()}#play/knight`);
    await waitForText(stale, ".status", "5 spent");
    await stale.reload();
    await waitForText(stale, ".status", "5 spent");
  }));

test("a save with bytes that are not UTF-8 is refused with its line", () =>
  visit("#play/warriors//do=Warrior+Zo%C3%AB+5", async (page) => {
    const saved = Buffer.from(await downloaded(page, "Download save"), "latin1");
    await page.goto(`${pageUrl()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(uploadFile("old.json", saved));
    await waitForText(page, ".warning", "old.json: cannot load: line 1 is not UTF-8");
  }));

test("after a panic the engine restarts, with the game unchanged", () =>
  visit(
    "#play/warriors//do=Warrior+Ada+5+Warrior+Bo+3",
    async (page) => {
      const saved = await downloaded(page, "Download save");
      await type(page, "Battle Ada Bo");
      await waitForText(page, ".warning", /engine failed[^]*a plugin has a bug/);
      assert.equal(await downloaded(page, "Download save"), saved);
      await type(page, "Warrior Cai 1");
      await waitForText(page, ".stage", "Cai");

      await page.goto(`${pageUrl("faulty")}#play/ants/seed=1`);
      await waitForText(page, ".warning", /engine failed.*cycle \d+/);
      assert.ok((await cycle(page)) >= 3);
    },
    { name: "faulty" },
  ));

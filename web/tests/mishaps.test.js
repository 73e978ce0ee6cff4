// Whatever goes wrong gets a clear message, and costs no game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { built, cycle, downloaded, file, press, sees, type, visit, WAR } from "./support.js";

const MARKUP = "<img/src=x/onerror=document.title='run'>";

test("what is typed, saved or linked stays text", () =>
  visit(`#play/warriors//do=${encodeURIComponent(`Warrior ${MARKUP} 5`)}`, async (page) => {
    const showsAsText = async (selector) => {
      await sees(page, selector, "<img");
      assert.equal(await page.locator("img").count(), 0);
    };
    await showsAsText(".stage");
    await type(page, `Warrior Bo 1 Battle Bo ${MARKUP}`);
    await page.locator(".feed button").first().click();
    await showsAsText("dialog");
    await page.keyboard.press("Escape");

    const saved = await downloaded(page, "Download save");
    await page.goto(`${built()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(file("<img src=x>.json", saved));
    await showsAsText(".remark");
    for (const screen of [
      "saves",
      `lesson/${encodeURIComponent(MARKUP)}`,
      `play/ants/${encodeURIComponent(MARKUP)}`,
    ]) {
      await page.goto(`${built()}#${screen}`);
      await showsAsText("main");
    }
  }));

test("a damaged save is named, and the game goes on", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    const saved = await downloaded(page, "Download save");
    await page.goto(`${built()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(file("cut.json", saved.slice(0, 900)));
    await sees(page, ".complaint", "cut.json");
    assert.ok((await downloaded(page, "Download")) === saved);
    await page.getByRole("link", { name: "Games" }).click();
    await page.locator(".complaint").waitFor({ state: "detached" });
  }));

test("stored games that do not open are kept as a save", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    await page.goto(`${built()}#saves`);
    await sees(page, "li", "cycle 10");
    await page.evaluate(async () => {
      const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
      const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
      const state = database.transaction("state", "readwrite").objectStore("state");
      const play = await done(state.get("play ants/trails"));
      play.checkpoint.world = play.checkpoint.world.replace('"version":1', '"version":99');
      await done(state.put(play, "play ants/trails"));
    });
    await page.reload();
    await sees(page, ".complaint", /kept under Saves as unopened.*newer/);
    assert.match(await downloaded(page, "Download unopened"), /"version":99/);
  }));

test("a link that asks for too much is refused", () =>
  visit(`${WAR}/cycle=10`, async (page) => {
    await page.goto(`${built()}#play/ants/size=99999x99999`);
    await sees(page, ".complaint", /your own game goes on[^]*size/);
    assert.equal(await cycle(page), 10);
    await page.goto(`${built()}#play/knight//undo=99999999999`);
    await sees(page, "h1", "leads nowhere");
  }));

test("a long way to a link's moment can be stopped, and the game before it is under Saves", () =>
  visit("#play/ants/seed=1/cycle=10", async (page) => {
    await page.goto(`${built()}#play/ants/seed=1&size=300x300&hills=20&raid-odds=0/cycle=1000000`);
    await press(page, "Stop");
    await sees(page, ".remark", "Stopped");
    await page.getByRole("link", { name: "Saves" }).click();
    await sees(page, ".saves li", /autosave.*cycle 10,/);
  }));

test("a typed run can be stopped", () =>
  visit("#play/ants/seed=1&raid-odds=0/cycle=1", async (page) => {
    await type(page, "run 999999999");
    await press(page, "Stop");
    await sees(page, ".said", "Stopped");
    assert.ok((await cycle(page)) > 1);
  }));

test("the solver can be stopped, and leaves the board as it was", () =>
  visit("#play/knight/seed=1&size=10x15&difficulty=hard", async (page) => {
    const saved = await downloaded(page, "Download save");
    // The engine is kept from answering, so that it is slow on any machine.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (!String(message).includes('"to":"type"')) postMessage.call(this, message);
      };
    });
    await type(page, "solve");
    await press(page, "Stop");
    await sees(page, ".remark", "Stopped. The game stands as it did before");
    assert.ok((await downloaded(page, "Download save")) === saved);
  }));

const STORAGE = {
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  },
  "refuses storage": () => {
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
  test(`after "${cause}", play goes on and can be downloaded`, () =>
    visit(
      `${WAR}/cycle=10`,
      async (page) => {
        await sees(page, ".complaint", cause);
        await type(page, "run 5");
        await sees(page, ".status", "Cycle 15");
        assert.match(JSON.parse(await downloaded(page, "Download a backup")).games, /"cycle":15,/);
        await type(page, "save typed");
        await sees(page, ".said", "did not store that");
        await page.getByRole("link", { name: "Saves" }).click();
        await press(page, "Save");
        await sees(page, ".saves li", /quicksave.*Not stored/);
        assert.doesNotMatch(await page.locator("body").innerText(), /Saved (as|to)/);
      },
      { before },
    ));
}

test("two tabs are told of each other, and neither loses its game", () =>
  visit(`${WAR}/cycle=10`, async (first, context) => {
    const second = await context.newPage();
    await second.goto(`${built()}#play/ants/trails`);
    for (const page of [first, second]) await sees(page, ".complaint", "another tab");
    await type(second, "run 7");
    await sees(second, ".status", "Cycle 17");
    await second.getByRole("link", { name: "Saves" }).click();
    await sees(second, "li", "cycle 17");

    await type(first, "run 1");
    await sees(first, ".status", "Cycle 11");
    await first.getByRole("link", { name: "Saves" }).click();
    await sees(first, ".saves li", /tab-.*cycle 17/);
  }));

test("a database connection that the browser has closed is opened again", () =>
  visit(
    `${WAR}/cycle=10`,
    async (page) => {
      await page.evaluate(() => window.connections.forEach((database) => database.close()));
      await type(page, "save mine");
      await sees(page, ".said", "Saved to");
      await page.goto(`${built()}#saves`);
      await page.reload();
      await sees(page, ".saves li", /mine.*cycle 10/);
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

test("a stale tab that opens another game does not set the first one back", () =>
  visit("#play/knight/seed=3&size=5x7", async (stale, context) => {
    const other = await context.newPage();
    await other.goto(`${built()}#play/knight`);
    await type(other, "U1");
    await sees(other, ".status", "5 spent");
    await other.getByRole("link", { name: "Saves" }).click();
    await press(other, "Save");
    await sees(other, ".remark", "Saved as");
    await other.close();

    await stale.goto(`${built()}#play/warriors`);
    await sees(stale, "h1", "Warriors");
    await stale.goto(`${built()}#play/knight`);
    await sees(stale, ".status", "5 spent");
    await stale.reload();
    await sees(stale, ".status", "5 spent");
  }));

test("a save with bytes that are not UTF-8 is refused with its line", () =>
  visit("#play/warriors//do=Warrior+Zo%C3%AB+5", async (page) => {
    const saved = Buffer.from(await downloaded(page, "Download save"), "latin1");
    await page.goto(`${built()}#saves`);
    await page.getByLabel("Load a file").setInputFiles(file("old.json", saved));
    await sees(page, ".complaint", "old.json: cannot load: line 1 is not UTF-8");
  }));

test("after a panic the engine starts again, with the game as it stood", () =>
  visit(
    "#play/warriors//do=Warrior+Ada+5+Warrior+Bo+3",
    async (page) => {
      const saved = await downloaded(page, "Download save");
      await type(page, "Battle Ada Bo");
      await sees(page, ".complaint", /engine failed[^]*a plugin has a bug/);
      assert.equal(await downloaded(page, "Download save"), saved);
      await type(page, "Warrior Cai 1");
      await sees(page, ".stage", "Cai");

      await page.goto(`${built("faulty")}#play/ants/seed=1`);
      await sees(page, ".complaint", /engine failed.*cycle \d+/);
      assert.ok((await cycle(page)) >= 3);
    },
    { name: "faulty" },
  ));

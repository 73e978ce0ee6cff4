// The timeline of a war, and the answers to "Why?".

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  askWhy,
  closeDialog,
  cycle,
  PHONE,
  press,
  reaches,
  type,
  visit,
  waitForText,
  WAR,
} from "./support.js";

/** Hill 4 falls in cycle 16, and the war ends in cycle 533, after more than 400 other events. */
const LONG_WAR = "#play/ants/seed=7";
const slider = (page) => page.getByRole("slider", { name: "Cycle" });

/** Runs `use` at the end of `LONG_WAR`. */
function afterTheWar(use) {
  return visit(LONG_WAR, async (page) => {
    await page.getByLabel("Speed").selectOption("Full speed");
    await waitForText(page, ".summary", "Winner");
    await use(page);
  });
}

async function goBackTo(page, cycle) {
  await slider(page).fill(String(cycle));
  await waitForText(page, ".counter", `${cycle} of 533`);
}

test("after going back, the feed has the early events of a long war", () =>
  afterTheWar(async (page) => {
    await goBackTo(page, 16);
    await waitForText(page, ".feed li:first-child", "16: hill 4 falls");
    assert.match(
      await askWhy(page, /hill 4 falls/),
      /warrior 5 of hill 2 .* rolled 12 .* 20 or less/,
    );
  }));

test("a mark on the slider and an entry of the feed each jump to their cycle", () =>
  afterTheWar(async (page) => {
    await page.getByRole("button", { name: /^Go to 16: hill 4 falls/ }).click();
    await waitForText(page, ".counter", "16 of 533");
    await page.getByRole("button", { name: /^14: warrior 20 of hill 4 kills/ }).click();
    await waitForText(page, ".counter", "14 of 533");

    const sharedMark = page.getByRole("button", { name: /^Go to 527: hill 3 falls.*533: hill 2/ });
    for (const cycle of [527, 533]) {
      await sharedMark.click();
      await waitForText(page, ".status", `Cycle ${cycle},`);
    }
  }));

test("a command that changes nothing keeps the rest of the war", () =>
  afterTheWar(async (page) => {
    await goBackTo(page, 16);
    await press(page, "Help");
    await waitForText(page, "dialog", "rewind");
    await closeDialog(page);
    for (const [line, response] of [
      ["inspect 1", "Bramble"],
      ["save", "Saved"],
      ["inspcet", "inspcet"],
    ]) {
      await type(page, line);
      await waitForText(page, ".response", response);
    }
    await waitForText(page, ".counter", "16 of 533");
    await page.getByRole("img", { name: /over 533 cycles/ }).waitFor();
    assert.equal(await page.locator(".marks button").count(), 2);
  }));

test("the slider keeps its width, and the shortcuts work while it has the focus", () =>
  afterTheWar(async (page) => {
    const atEnd = await slider(page).boundingBox();
    await goBackTo(page, 50);
    assert.equal((await slider(page).boundingBox()).width, atEnd.width);
    for (const [key, cycle] of [
      [".", 51],
      [",", 50],
      ["ArrowLeft", 49],
    ]) {
      await slider(page).press(key);
      await waitForText(page, ".counter", `${cycle} of 533`);
    }
    await slider(page).press("Space");
    await reaches(page, 533);
  }));

test("the winner is shown at the end of the war only, also after a reload", () =>
  afterTheWar(async (page) => {
    await page.waitForURL(/cycle=533/);
    await page.reload();
    await waitForText(page, ".summary", "Winner");
    await goBackTo(page, 500);
    assert.doesNotMatch(await page.locator("main").innerText(), /Winner/);
    await slider(page).press("End");
    await waitForText(page, ".banner", "Winner");

    await press(page, "Play");
    await waitForText(page, ".status", /Cycle \d\d?, [34] hills/);
  }));

test("on a phone, the war can be paused beside the feed", () =>
  visit(
    LONG_WAR,
    async (page) => {
      await press(page.locator(".feed"), "Pause");
      await waitForText(page, ".playback", "Play");
    },
    PHONE,
  ));

test("Why? starts with the cause, and the calls are those of the rules", () =>
  visit("#play/ants/seed=7&rules=trails/cycle=452", async (page) => {
    for (const [event, cause] of [
      [/452: hill 2 falls/, /no food and no forager left: .* warrior 214 of hill 1 .* rolled 33/],
      [/alarm/, /^Forager \d+ survived an attack/],
      [/sends/, /had \d+ guards, .* she marches when/],
      [/and all \d+ .*die/, /^The last attacker from hill \d died when/],
    ]) {
      assert.match(await askWhy(page, event), cause);
      await press(page, "Step through the calls");
      await waitForText(page, ".source .title", "games/src/ants/");
      await closeDialog(page);
    }
    assert.equal(await cycle(page), 452);
  }));

test("Back leaves the stepper, and Forward returns to the same step", () =>
  visit(`${WAR}/cycle=300`, async (page) => {
    await askWhy(page, /falls/);
    await press(page, "Step through the calls");
    await press(page, "Step");
    await page.goBack();
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.equal(await cycle(page), 300);
    await page.goForward();
    await waitForText(page, "dialog .counter", "2 of");
  }));

// The design challenges, checked by a local stand-in for the Rust Playground.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startPlayground } from "./playground.js";
import {
  PHONE,
  PROJECT,
  buildPage,
  cargo,
  downloaded,
  open,
  press,
  tempFolder,
  unpacked,
  uploadFile,
  visit,
  waitForText,
} from "./support.js";

const CHALLENGES = join(PROJECT, "exercises/course/challenges");
const path = (design, stage) =>
  join(
    CHALLENGES,
    "parking",
    design === "plain" && stage === 0 ? "start.rs" : `designs/${design}/${stage}.rs`,
  );
const read = (design, stage) => readFileSync(path(design, stage), "utf8");

const playground = await startPlayground();
after(playground.close);
buildPage("challenges", "--playground", playground.url);

function work(hash, use, options = {}) {
  const allowed = `${playground.url}/execute`;
  const before = `localStorage.setItem("tiltyard playground", "${allowed}")`;
  return visit(hash, use, { name: "challenges", allowed, before, ...options });
}

const editor = (page) => page.getByRole("textbox", { name: "Your code" });
const keepButton = (page) => page.getByRole("button", { name: "Keep this version" });

async function check(page, code) {
  await editor(page).fill(code);
  await press(page, "Check");
  await page
    .locator(".workbench .row > .primary:not([aria-disabled])", { hasText: "Check" })
    .waitFor();
  return page.locator(".result").innerText();
}

async function passStages(page, design, stages) {
  for (const stage of stages) {
    await check(page, read(design, stage));
    await keepButton(page).click();
    await waitForText(page, "h2", stage < 3 ? `Change ${stage + 1}` : "All changes");
  }
}

/** Returns the lines reopened, the places edited and the lines added that `cargo learn cost` prints. */
function costAtTerminal(design, stage) {
  const { stdout } = cargo(["learn", "cost", path(design, stage - 1), path(design, stage)]);
  const [edited, reopened, added] = stdout.trim().split("\n").at(-1).match(/\d+/g);
  return [reopened, edited, added];
}

/** Chart 0 has the sizes, and the next ones have the changes. */
function chartRow(page, chart, title) {
  const rows = page.locator(".cost-chart").nth(chart).locator("tbody tr");
  return rows.filter({ hasText: title }).locator("td").allInnerTexts();
}

test("a challenge is worked stage by stage, and has the same costs as at a terminal", () =>
  work("#challenge/parking", async (page) => {
    assert.equal(await editor(page).inputValue(), read("plain", 0));
    await open(page, "#challenge/parking/debrief");
    assert.doesNotMatch(await page.locator("main").innerText(), /Change 1|Strategy/);
    await open(page, "#challenge/parking");
    await passStages(page, "strategy", [0]);

    assert.match(
      await check(page, read("strategy", 0)),
      /output is wrong[^]*Input:[^]*Expected:[^]*Actual:/,
    );
    assert.equal(await keepButton(page).count(), 0);
    const panicking = read("strategy", 1).replace(
      /pub fn run.*/,
      '$& println!("mine"); None::<u8>.unwrap();',
    );
    assert.match(
      await check(page, panicking),
      /Line \d+\s+Your code panics[^]*Input:[^]*printed:\s+mine$/,
    );
    await check(page, read("strategy", 1));
    await waitForText(page, ".cost", "fn parse_tariff");
    const table = await page.locator(".cost table").elementHandle();
    await press(page, "Measure");
    await table.waitForElementState("hidden");
    assert.equal(await keepButton(page).count(), 1);
    await editor(page).fill("fn (");
    assert.equal(await keepButton(page).count(), 0);
    await press(page, "Measure");
    await waitForText(page, ".cost", "Not measured: line 1");

    await page.reload();
    await passStages(page, "strategy", [1, 2, 3]);
    for (const stage of [1, 2, 3]) {
      assert.deepEqual(
        await chartRow(page, stage, "Your attempt 1"),
        costAtTerminal("strategy", stage),
      );
      assert.deepEqual(
        await chartRow(page, stage, "The starting code"),
        costAtTerminal("plain", stage),
      );
    }
    await waitForText(page, "main", "not a grade of quality");
    await open(page, "#challenges");
    await waitForText(page, ".is-good", "parking");
  }));

test("attempts survive going back and a backup, and are handed in as from a workbook", async () => {
  let backup;
  await work("#challenge/parking", async (page) => {
    await passStages(page, "enum", [0, 1]);
    await page.getByText("Go back", { exact: true }).click();
    await press(page, "Before change 1");
    await waitForText(page, ".stages", "Attempt 2, change 1");
    assert.equal(await editor(page).inputValue(), read("enum", 0));

    const workbook = tempFolder();
    mkdirSync(join(workbook, "attempts"));
    cpSync(path("enum", 0), join(workbook, "parking.rs"));
    for (const [attempt, stage] of [
      [1, 0],
      [1, 1],
      [2, 0],
    ]) {
      cpSync(
        path("enum", stage),
        join(workbook, `attempts/parking_attempt${attempt}_stage${stage}.rs`),
      );
    }
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download to hand in"),
    ]);
    const archive = join(workbook, "hand-in.zip");
    assert.equal(cargo(["learn", "--workbook", workbook, "hand-in", archive]).status, 0);
    assert.deepEqual(readFileSync(await download.path()), readFileSync(archive));
    await open(page, "#saves");
    backup = await downloaded(page, "Download a backup");
  });
  await work("#challenge/parking", async (page) => {
    await passStages(page, "plain", [0]);
    await open(page, "#saves");
    await page.getByLabel("Restore a backup").setInputFiles(uploadFile("backup.json", backup));
    await waitForText(page, ".notice", "Restored");
    await open(page, "#challenge/parking/debrief");
    await waitForText(page, ".cost-chart", "Your attempt 3");
    assert.deepEqual(await chartRow(page, 1, "Your attempt 1"), costAtTerminal("enum", 1));
  });
});

test("offline, code is measured and can be kept without a check", () =>
  work("#challenge/parking", async (page, context) => {
    await context.setOffline(true);
    assert.match(await check(page, read("enum", 0)), /Not checked/);
    await press(page, "Keep this version without a check, and show change 1");
    await waitForText(page, "h2", "Change 1");
    await editor(page).fill(read("enum", 1));
    await press(page, "Measure");
    await waitForText(page, ".cost", `${costAtTerminal("enum", 1)[0]} lines reopened`);
  }));

test("every challenge can be predicted on a phone, with no request", () =>
  visit(
    "#challenges",
    async (page) => {
      for (const name of readdirSync(CHALLENGES)) {
        await open(page, `#challenge/${name}/predict`);
        let right = 0;
        for (const change of [1, 2, 3]) {
          await page.getByRole("button", { name: "The starting code" }).waitFor();
          assert.equal(await page.locator(".cost-chart").count(), change);
          await press(page, "The starting code");
          await page.locator(".cost-chart").nth(change).waitFor();
          const lines = await page
            .locator(".cost-chart")
            .nth(change)
            .locator("td:has(.bar)")
            .allInnerTexts();
          const isRight = Number(lines[0]) === Math.max(...lines);
          assert.match(
            await page
              .locator(".prediction")
              .nth(change - 1)
              .innerText(),
            isRight ? /^✓/ : /^✕/,
          );
          const mark = (verdict) => getComputedStyle(verdict, "::before").content;
          assert.equal(await page.locator(".prediction p:focus").evaluate(mark), "none");
          right += isRight;
        }
        await waitForText(page, "main", `You predicted ${right} of 3`);
        await page.getByText("Show the diff").last().click();
        await page.locator(".added:visible").first().waitFor();
        assert.ok(
          await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
          name,
        );
      }
      await page.reload();
      await waitForText(page, "main", "You predicted");
    },
    PHONE,
  ));

test("a teacher's page has their challenge, but no reference design", async () => {
  const course = tempFolder();
  const folder = join(course, "challenges/garage");
  cpSync(join(CHALLENGES, "parking"), folder, { recursive: true });
  writeFileSync(join(folder, "designs/enum/3.rs"), "// The secret design");
  writeFileSync(join(folder, "debrief.md"), "The secret discussion");
  buildPage("private", "--course", course, "--playground", "off");
  assert.doesNotMatch(unpacked("private"), /secret (design|discussion)/);

  const use = async (page) => {
    assert.equal(await page.getByRole("link", { name: "Predict" }).count(), 0);
    for (const stage of [0, 1, 2, 3]) {
      await editor(page).fill(read("plain", stage));
      await press(page, "Measure");
      await keepButton(page).click();
      await waitForText(page, "h2", stage < 3 ? `Change ${stage + 1}` : "All changes");
    }
    assert.deepEqual(await chartRow(page, 3, "Your attempt 1"), costAtTerminal("plain", 3));
  };
  await visit("#challenge/garage", use, { name: "private" });
});

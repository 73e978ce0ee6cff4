// The page that `cargo learn tournament` writes.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import axe from "axe-core";
import {
  cargo,
  open,
  PHONE,
  press,
  PROJECT,
  tempFolder,
  unpacked,
  visit,
  waitForText,
} from "./support.js";

const name = "tournament";
const MARKUP = "<img src=x>";

before(() => {
  const read = (file) => readFileSync(join(PROJECT, "exercises/course", file), "utf8");
  const queen = (code) => read("queen.rs").replace("Orders::breed(2, 1)", code);
  const raider = "Orders::breed(2, 1).send(report.guards(), report.patches().next().unwrap().at())";
  const folder = tempFolder();
  for (const [file, code] of Object.entries({
    "ada_987654_901_strategy2.rs": read("strategy2/solution.rs"),
    "bors_2_902_queen.rs": queen(raider),
    [`${MARKUP}_3_903_queen.rs`]: read("queen.rs"),
    "dina_4_904_queen.rs": queen(`assert!(report.cycle() < 30, "top secret"); ${raider}`),
    "eli_5_905_queen.rs": queen("top_secret"),
  }))
    writeFileSync(join(folder, file), code);
  const flags = ["--out", `target/pages/${name}`, "--seed", "1", "--runs", "6"];
  const { status, stderr } = cargo(["learn", "tournament", folder, ...flags]);
  assert.equal(status, 0, stderr);
});

async function goToCycle(page, cycle) {
  const slider = page.getByRole("slider");
  await slider.fill(String(cycle ?? (await slider.getAttribute("max"))));
}

test("the page has no code, messages, ids or paths", () => {
  const contents = unpacked(name);
  assert.ok(contents.includes('"ada"'));
  for (const secret of [
    "Opportunist",
    "top secret",
    "top_secret",
    "987654",
    PROJECT,
    `${homedir()}/`,
  ])
    assert.ok(!contents.includes(secret), secret);
});

test("every game is replayed to the result that the table has", () =>
  visit(
    "",
    async (page) => {
      const table = readFileSync(join(PROJECT, "target/pages", name, "games.csv"), "utf8");
      const games = table.trim().split("\n").slice(1);
      assert.equal(games.length, 36);
      for (const line of games) {
        const [, , , , winner, cycles, forfeit, link] = line.split(",");
        await open(page, link.replace("index.html", ""));
        await goToCycle(page);
        assert.equal(await page.locator(".counter").innerText(), `Cycle ${cycles}`);
        const result = winner ? `${winner} wins${forfeit && " by forfeit"}.` : "A draw.";
        assert.equal(await page.locator(".ending h2").innerText(), result);
      }
    },
    { name },
  ));

test("the results lead to the best games, which play and show the orders", () =>
  visit(
    "",
    async (page) => {
      assert.equal(await page.locator(".standings tbody th").last().innerText(), "dina");
      await waitForText(page, ".standings tbody th", MARKUP);
      await page.getByRole("link", { name: "The final" }).click();
      await waitForText(page, ".counter", /Cycle [1-9]/);
      await press(page, "Pause");
      assert.ok(await page.locator(".ending").isHidden());
      await goToCycle(page, 1);
      await waitForText(page, ".queen li", /Breed (only foragers|2 foragers to 1 warrior)/);
      await goToCycle(page);
      await waitForText(page, ".ending p", /stormed the hill|no food to breed/);
      await page.getByRole("link", { name: "Next game" }).click();
      await waitForText(page, "h1", "The leaders meet");

      await open(page, "");
      await page.getByTitle("ada against bors").click();
      await waitForText(page, "h1", "ada against bors");
      assert.equal(await page.locator("tbody tr").count(), 6);
      await open(page, "game/37");
      await waitForText(page, ".error", "nothing at this address");
    },
    { name },
  ));

for (const colorScheme of ["light", "dark"]) {
  test(`on a ${colorScheme} phone, axe finds nothing and no screen is too wide`, () =>
    visit(
      "#pair/2/1",
      async (page) => {
        await page.evaluate(axe.source);
        for (const hash of ["", "pair/1/2", "game/1"]) {
          await open(page, hash);
          if (hash === "game/1") await goToCycle(page);
          const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
          assert.deepEqual(
            violations.map(({ id, nodes }) => [id, nodes[0].html]),
            [],
            hash,
          );
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          assert.equal(width, PHONE.viewport.width, hash);
        }
      },
      { name, colorScheme, ...PHONE },
    ));
}

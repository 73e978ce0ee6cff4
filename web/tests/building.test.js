// `cargo web`, in this project and in the plugin guide's crate.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  askWhy,
  cargo,
  unpacked,
  pageUrl,
  tempFolder,
  press,
  PROJECT,
  waitForText,
  type,
  visit,
  WAR,
} from "./support.js";

function assertHasNoFolderOf(name, folders) {
  const text = unpacked(name);
  assert.match(text, /cargo\/registry\//);
  for (const folder of folders) {
    const at = text.indexOf(`${folder}/`);
    assert.equal(at, -1, text.slice(at, at + 100));
  }
}

test("the page contains no path from the machine that built it", () =>
  assertHasNoFolderOf("tiltyard", [PROJECT, homedir()]));

test("the page is under 4 MB", () => {
  assert.ok(statSync(new URL(pageUrl())).size < 4_000_000);
});

test("the page is served on localhost", async () => {
  const options = { cwd: PROJECT, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn("cargo", ["web", "--port", "0"], options);
  try {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
    await visit("", async (page) => {
      await page.goto(`${address}#play/knight`);
      await page.locator(".board").waitFor();
    });
    const second = cargo(["web", "--port", new URL(address).port]);
    assert.match(second.stderr, /cannot listen on port \d+.*choose another with --port/);
  } finally {
    server.kill();
  }
});

test("a page that is not Tiltyard's is not replaced", () => {
  const site = tempFolder();
  writeFileSync(join(site, "index.html"), "mine");
  const { status, stderr } = cargo(["web", "--out", site]);
  assert.deepEqual([status, readFileSync(join(site, "index.html"), "utf8")], [1, "mine"]);
  assert.match(stderr, /is not a Tiltyard page/);
});

test("without the WebAssembly target, the error says how to add it", () => {
  const rustc = join(tempFolder(), "rustc");
  const script = `#!/bin/sh\ncase "$*" in *target-libdir*) echo /none ;; *) exec rustc "$@" ;; esac`;
  writeFileSync(rustc, script, { mode: 0o755 });
  const { status, stderr } = cargo(["web", "--out", tempFolder()], { RUSTC: rustc });
  assert.equal(status, 1);
  assert.match(stderr, /rustup target add wasm32-unknown-unknown/);
});

/** Returns the guide's commands and files as one script, without the terminal sections. */
function guide() {
  const text = readFileSync(join(PROJECT, "docs/developing/plugins.md"), "utf8").replace(
    /## 3\.[^]*## 5\./,
    "",
  );
  const blocks = text.matchAll(/(?:<!-- (file|append): (\S+) -->\n```\w+|```sh)\n([^]*?)```/g);
  const steps = Array.from(blocks, ([, how, name, code]) =>
    how ? `cat ${how === "file" ? ">" : ">>"} ${name} <<'END'\n${code}END\n` : code,
  );
  return steps.join("");
}

test("the guide's crate builds a page with its own game, queen and perk", async () => {
  const cwd = tempFolder();
  symlinkSync(PROJECT, join(cwd, "tiltyard"));
  const env = { CARGO_TARGET_DIR: join(PROJECT, "target"), ...process.env };
  const output = execFileSync("sh", ["-ec", guide()], { cwd, env, stdio: "pipe" }).toString();
  const listed = output.match(/^ {2}\S+\.rs$/gm).map((line) => line.split("/spikes/")[1]);
  assert.deepEqual(
    listed.sort(),
    ["life", "lib", "main", "queen"].map((name) => `src/${name}.rs`).sort(),
  );
  mkdirSync(new URL(".", pageUrl("spikes")), { recursive: true });
  cpSync(join(cwd, "spikes/site/index.html"), fileURLToPath(pageUrl("spikes")));
  assertHasNoFolderOf("spikes", [PROJECT, homedir(), cwd]);

  const play = async (page) => {
    await page.getByRole("button", { name: "New game of Life" }).click();
    await page.getByLabel("Density").fill("0");
    await press(page, "Start");
    await page.locator(".play .board").click({ position: { x: 5, y: 5 } });
    await page.getByRole("img", { name: /at 1,1/ }).waitFor();

    await page.goto(`${pageUrl("spikes")}${WAR}&queens=vengeful,vengeful/cycle=5`);
    await waitForText(page, ".tables", "vengeful");
    await type(page, "duel spike vs plain");
    await askWhy(page, /spike/);
    await press(page, "Step through the calls");
    const source = page.locator(".source .title", { hasText: "src/lib.rs" });
    for (let step = 0; step < 50 && !(await source.count()); step++) await press(page, "Step");
    await waitForText(page, ".source", "struct Spike");
    await page.keyboard.press("End");
    await page.goto(`${pageUrl("spikes")}#lesson/decorator`);
    await waitForText(page, ".source .in-function", "fn ");
  };
  await visit("#games", play, { name: "spikes" });
});

// `cargo web`, in this project and in the plugin guide's crate.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { built, folder, press, PROJECT, sees, type, visit, WAR } from "./support.js";

function cargoWeb(args, env = {}) {
  const options = { cwd: PROJECT, env: { ...process.env, ...env }, encoding: "utf8" };
  return spawnSync("cargo", ["web", ...args], options);
}

const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

/** The scripts, the sources and the engine of a page, as one text. */
function unpacked(name) {
  const parts = readFileSync(new URL(built(name)), "utf8").matchAll(/(\d{5,}) (\S{9999,})/g);
  const texts = Array.from(parts, ([, length, code]) => {
    const bytes = Buffer.alloc(Number(length) + 4);
    for (let word = 0; word * 4 < length; word++) {
      const digits = [...code.slice(word * 5, word * 5 + 5)];
      bytes.writeUInt32BE(
        digits.reduce((sum, it) => sum * 85 + Z85.indexOf(it), 0),
        word * 4,
      );
    }
    return gunzipSync(bytes.subarray(0, length)).toString("latin1");
  });
  assert.equal(texts.length, 2);
  return texts.join("\n");
}

function assertHasNoFolderOf(name, folders) {
  const text = unpacked(name);
  assert.match(text, /cargo\/registry\//);
  for (const folder of folders) {
    const at = text.indexOf(`${folder}/`);
    assert.equal(at, -1, text.slice(at, at + 100));
  }
}

test("the page names no folder of the machine that built it", () =>
  assertHasNoFolderOf("tiltyard", [PROJECT, homedir()]));

test("the page is under 2 MB", () => {
  assert.ok(statSync(new URL(built())).size < 2_000_000);
});

test("it is served on localhost", async () => {
  const options = { cwd: PROJECT, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn("cargo", ["web", "--port", "0"], options);
  try {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
    await visit("", async (page) => {
      await page.goto(`${address}#play/knight`);
      await page.locator(".board").waitFor();
    });
    const second = cargoWeb(["--port", new URL(address).port]);
    assert.match(second.stderr, /cannot listen on port \d+.*--port names another/);
  } finally {
    server.kill();
  }
});

test("a page that is not Tiltyard's is not replaced", () => {
  const site = folder();
  writeFileSync(join(site, "index.html"), "mine");
  const { status, stderr } = cargoWeb(["--out", site]);
  assert.deepEqual([status, readFileSync(join(site, "index.html"), "utf8")], [1, "mine"]);
  assert.match(stderr, /another page is there/);
});

test("without the WebAssembly target, it says how to add that", () => {
  const rustc = join(folder(), "rustc");
  const script = `#!/bin/sh\ncase "$*" in *target-libdir*) echo /none ;; *) exec rustc "$@" ;; esac`;
  writeFileSync(rustc, script, { mode: 0o755 });
  const { status, stderr } = cargoWeb(["--out", folder()], { RUSTC: rustc });
  assert.equal(status, 1);
  assert.match(stderr, /rustup target add wasm32-unknown-unknown/);
});

/** The guide's commands and files as one script, but for running and testing at a terminal. */
function guide() {
  const text = readFileSync(join(PROJECT, "docs/plugins.md"), "utf8").replace(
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
  const cwd = folder();
  symlinkSync(PROJECT, join(cwd, "tiltyard"));
  const env = { CARGO_TARGET_DIR: join(PROJECT, "target"), ...process.env };
  const said = execFileSync("sh", ["-ec", guide()], { cwd, env, stdio: "pipe" }).toString();
  const listed = said.match(/^ {2}\S+\.rs$/gm).map((line) => line.split("/spikes/")[1]);
  assert.deepEqual(
    listed.sort(),
    ["life", "lib", "main", "queen"].map((it) => `src/${it}.rs`).sort(),
  );
  mkdirSync(new URL(".", built("spikes")), { recursive: true });
  cpSync(join(cwd, "spikes/site/index.html"), fileURLToPath(built("spikes")));
  assertHasNoFolderOf("spikes", [PROJECT, homedir(), cwd]);

  const play = async (page) => {
    await page.getByRole("button", { name: "New game of Life" }).click();
    await page.getByLabel("Density").fill("0");
    await press(page, "Start");
    await page.locator(".board").click({ position: { x: 5, y: 5 } });
    await page.getByRole("img", { name: /at 1,1/ }).waitFor();

    await page.goto(`${built("spikes")}${WAR}&queens=vengeful,vengeful/cycle=5`);
    await sees(page, ".tables", "vengeful");
    await type(page, "duel spike vs plain");
    await page.locator(".feed button", { hasText: "spike" }).first().click();
    const source = page.locator(".source .title", { hasText: "src/lib.rs" });
    for (let step = 0; step < 50 && !(await source.count()); step++) await press(page, "Step");
    await sees(page, ".source", "struct Spike");
    await page.keyboard.press("End");
    await page.goto(`${built("spikes")}#lesson/decorator`);
    await sees(page, ".source .within", "fn ");
  };
  await visit("#games", play, { name: "spikes" });
});

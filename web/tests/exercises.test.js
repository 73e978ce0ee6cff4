// The exercises, checked by a local stand-in for the Rust Playground.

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
  pageUrl,
  press,
  tempFolder,
  unpacked,
  uploadFile,
  visit,
  waitForText,
} from "./support.js";

const COURSE = join(PROJECT, "exercises/course");
const read = (name, file) => readFileSync(join(COURSE, name, `${file}.rs`), "utf8");

const playground = await startPlayground();
after(playground.close);
buildPage("exercises", "--playground", playground.url);

const editor = (page) => page.getByRole("textbox", { name: "Your code" });

/** Opens an exercise. With `hasAgreed`, the learner has already agreed to send code. */
function work(name, use, { hasAgreed = true, ...options } = {}) {
  Object.assign(playground, { requests: [], answer: undefined });
  const allowed = `${playground.url}/execute`;
  const before = hasAgreed && `localStorage.setItem("tiltyard playground", "${allowed}")`;
  return visit(`#exercise/${name}`, use, { name: "exercises", allowed, before, ...options });
}

/** Checks `code`, and returns the text of the result. */
async function check(page, code) {
  if (code) await editor(page).fill(code);
  await press(page, "Check");
  await page.locator(".workbench .primary:not([aria-disabled])").waitFor();
  return page.locator(".result").innerText();
}

test("nothing is sent until the learner agrees to a message that names the host", () =>
  work(
    "chain1",
    async (page) => {
      await press(page, "Check");
      await waitForText(page, "dialog", `Send your code to ${playground.host}?`);
      await press(page, "Cancel");
      await press(page, "Check");
      assert.equal(playground.requests.length, 0);
      await press(page, "Agree and send");
      await waitForText(page, ".result", "Still to be written");
      const { cookie, referer } = playground.requests.at(-1).headers;
      assert.deepEqual([cookie, referer], [undefined, undefined]);

      await page.reload();
      assert.match(await check(page), /Still to be written/);
      await press(page, "Ask me first");
      await press(page, "Check");
      await waitForText(page, "dialog", playground.host);
    },
    { hasAgreed: false },
  ));

test("the page may connect only to its playground", () => {
  const policy = (name) =>
    /connect-src (\S+);/.exec(readFileSync(new URL(pageUrl(name)), "utf8"))[1];
  assert.equal(policy("tiltyard"), "https://play.rust-lang.org/execute");
  assert.equal(policy("exercises"), `${playground.url}/execute`);
  for (const address of ["example.org", "https://example.org/;script-src", "https://"]) {
    assert.equal(cargo(["web", "--playground", address]).status, 2, address);
  }
});

test("each starter fails and each solution passes, and the progress is kept", () =>
  work("strategy2", async (page) => {
    await waitForText(page, "main", "cargo learn strategy2");
    for (const name of readdirSync(COURSE).filter((name) => name.endsWith("1"))) {
      await open(page, `#exercise/${name}`);
      assert.equal(await editor(page).inputValue(), read(name, "starter"));
      const failure = await check(page);
      assert.ok(/does not pass yet/.test(failure) && !/It does not compile/.test(failure), failure);
      assert.equal(await check(page, read(name, "solution")), `✓ ${name} passes.`);
    }
    await open(page, "#exercises");
    await page.reload();
    await waitForText(page, "h2", "12 of 12 done");
    await open(page, "#lesson/state");
    await waitForText(page, "footer .is-good", "state1");
  }));

test("errors are shown at their lines", () =>
  work("chain1", async (page) => {
    const solution = read("chain1", "solution");
    const withCode = (code) => solution.replace("chain.iter_mut()", `${code}; chain.iter_mut()`);
    const cases = [
      [withCode('let x: u8 = ""'), /Line 29\s+mismatched types[^]*chain1\.rs:29/],
      [withCode('assert!(line.is_empty(), "oh")'), /Line 29\s+Your code panics: oh/],
      [withCode("std::time::Instant::now()"), /Line 29\s+It uses Instant::now/],
      [withCode("unsafe {}"), /Line 29\s+usage of an `unsafe` block/],
      [withCode("if true {"), /Line 29\s+The brackets do not match/],
      [withCode("}"), /Line 28\s+The brackets do not match/],
      [withCode("pass_down(chain, line)"), /It overflows its stack/],
      [withCode("std::process::exit(0)"), /It ends the program/],
      [withCode('println!("<b>{line}"); dbg!(7)'), /passes[^]*printed:\s+<b>save[^]*7 = 7/],
      [solution.replace("pass_down", "hand_on"), /Keep the public names/],
    ];
    for (const [code, expected] of cases) assert.match(await check(page, code), expected);

    await check(page, cases[0][0]);
    await press(page, "Line 29");
    await waitForText(page, ".gutter .wrong", "29");
    const selected = (field) => field.value.slice(field.selectionStart, field.selectionEnd);
    assert.match(await editor(page).evaluate(selected), /let x: u8/);
  }));

test("if the service fails, the page says so, and keeps the code and the progress", () =>
  work("chain1", async (page, context) => {
    const solution = read("chain1", "solution");
    await check(page, solution);
    const endless = solution.replace(
      "chain.iter_mut()",
      "while !line.is_empty() {} chain.iter_mut()",
    );
    assert.match(await check(page, endless), /Not checked.*time limit.*loop that never ends/);
    playground.answer = () => [429, {}];
    assert.match(await check(page), /Not checked.*too many requests/);
    playground.answer = () => [502, "Bad gateway"];
    assert.match(await check(page), /Not checked.*status 502/);
    await context.setOffline(true);
    assert.match(await check(page), /Not checked.*You are offline[^]*Your code is kept/);
    await context.setOffline(false);

    playground.answer = () => new Promise(() => {});
    await page.evaluate(() => {
      const { timeout } = AbortSignal;
      AbortSignal.timeout = () => timeout.call(AbortSignal, 100);
    });
    assert.match(await check(page), /Not checked.*did not answer in time/);
    await page.reload();
    assert.equal(await editor(page).inputValue(), endless);
    await waitForText(page, ".result", /passed its last check.*You have changed the code/);
    await open(page, "#exercises");
    await waitForText(page, ".choice", "Passed, but changed since");
  }));

test("code and hints survive a reset, a second tab and a backup", async () => {
  let backup;
  const edit = async (page, context) => {
    await editor(page).fill("// mine");
    await press(page, "Show hint 1 of 2");
    await press(page, "Start again");
    assert.equal(await editor(page).inputValue(), read("state1", "starter"));
    await press(page, "Version 1 (1 line)");

    const second = await context.newPage();
    await second.goto(page.url());
    await editor(second).fill("// mine, in two tabs");
    await page.waitForFunction(() => document.querySelector("textarea").value.includes("two tabs"));
    await open(page, "#saves");
    backup = await downloaded(page, "Download a backup");
  };
  await work("state1", edit, { hasAgreed: false });
  const restore = async (page) => {
    await open(page, "#saves");
    await page.getByLabel("Restore a backup").setInputFiles(uploadFile("backup.json", backup));
    await waitForText(page, ".notice", "Restored");
    await open(page, "#exercise/state1");
    assert.equal(await editor(page).inputValue(), "// mine, in two tabs");
    assert.equal(await page.locator(".hints li:visible").count(), 1);
  };
  await work("state1", restore, PHONE);
});

test("code survives a reload that comes before its write has finished", () =>
  work("state1", async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {};
      Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} });
    });
    await editor(page).fill("// the last keys");
    await page.reload();
    assert.equal(await editor(page).inputValue(), "// the last keys");
    await editor(page).fill("// later keys");
    await page.reload();
    assert.equal(await editor(page).inputValue(), "// later keys");
  }));

test("the editor indents code, and the keyboard can leave it", () =>
  work("state1", async (page) => {
    await editor(page).fill("");
    await page.keyboard.type("fn f() {\nlet a = 1;\n}");
    assert.equal(await editor(page).inputValue(), "fn f() {\n    let a = 1;\n}");
    for (const key of ["Control+a", "Tab", "Tab", "Shift+Tab"]) await page.keyboard.press(key);
    assert.equal(await editor(page).inputValue(), "    fn f() {\n        let a = 1;\n    }");
    await page.keyboard.press("Control+Enter");
    await waitForText(page, ".result", "does not pass yet");
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").innerText(), "Check");
  }));

test("the download is the archive that `hand-in` writes", () =>
  work("state1", async (page) => {
    await press(page, "Download to hand in");
    await waitForText(page, ".notice", "nothing to hand in");
    const workbook = tempFolder();
    for (const name of ["chain1", "state1"]) {
      const answer = `// Élève ☺\n${read(name, "solution")}`;
      await open(page, `#exercise/${name}`);
      await editor(page).fill(answer);
      writeFileSync(join(workbook, `${name}.rs`), answer);
    }
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download to hand in"),
    ]);
    const archive = join(workbook, download.suggestedFilename());
    assert.equal(cargo(["learn", "--workbook", workbook, "hand-in", archive]).status, 0);
    assert.deepEqual(readFileSync(await download.path()), readFileSync(archive));
  }));

/** Markdown with a diff that names its file, and a diff that follows a listing in Java. */
const DIFFS = `
~~~diff The change
--- a/shop.py
+++ b/shop.py
@@ -1,2 +1,2 @@
-def price(): return fn
+def price(): return new

--- a/notes.txt
+++ b/notes.txt
+if
~~~

Then:

~~~java
class Shop {}
~~~

Then:

~~~diff
+new fn
~~~
`;

test("a teacher's page has their exercises and no solution, and may have no playground", async () => {
  const course = tempFolder();
  const exercise = join(course, "quiz1");
  mkdirSync(exercise);
  cpSync(join(COURSE, "chain1"), exercise, { recursive: true });
  writeFileSync(
    join(exercise, "task.md"),
    `# A <i>private</i> task\n\nDo <script>it</script>.\n${DIFFS}`,
  );
  writeFileSync(join(exercise, "solution.rs"), "// The secret solution");
  buildPage("private", "--course", course, "--playground", "off");
  const content = unpacked("private");
  assert.ok(!content.includes("secret solution") && !content.includes(course));
  assert.ok(!unpacked("tiltyard").includes("A solution to"));
  assert.match(readFileSync(new URL(pageUrl("private")), "utf8"), /connect-src 'none'/);

  const use = async (page) => {
    await waitForText(page, "h2", "0 of 1 done");
    await page.getByRole("link", { name: "A <i>private</i> task" }).click();
    await waitForText(page, ".workbench", "This page does not check code");
    assert.equal(await page.getByRole("button", { name: "Check" }).count(), 0);

    await waitForText(page, "figcaption", "lines: 2 added, 1 removed");
    const keywords = await page.locator(".added .side-2").allInnerTexts();
    assert.deepEqual(keywords, ["def", "return", "new"]);
  };
  await visit("#exercises", use, { name: "private" });
});

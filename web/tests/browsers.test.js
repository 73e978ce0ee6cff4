// The page outside a tab of Chromium: in another site's frame, in Firefox and in WebKit.
//
// `.ci/page` installs the other browsers and their WebDriver servers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { askWhy, pageUrl, press, PROJECT, terminal, visit, waitForText } from "./support.js";

const PAGE = new URL(pageUrl());
const SANDBOX = 'sandbox="allow-scripts"';
const HTML = readFileSync(PAGE, "utf8");
const SOURCE = HTML.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
const FRAMES = {
  "a sandboxed frame": `src="https://files.test/" ${SANDBOX}`,
  "a srcdoc frame": `srcdoc="${SOURCE}"`,
  "a sandboxed srcdoc frame": `srcdoc="${SOURCE}" ${SANDBOX}`,
};

for (const [name, attributes] of Object.entries(FRAMES)) {
  test(`in ${name}, links, forms, typed commands and Why? work`, () =>
    visit("#lessons", async (page) => {
      // The test itself answers for both sites.
      const host = `<meta charset="utf-8"><iframe ${attributes} width="1300" height="800"></iframe>`;
      const serve = (body) => (route) => route.fulfill({ contentType: "text/html", body });
      await page.route("https://course.test/", serve(host));
      await page.route("https://files.test/", serve(HTML));
      await page.goto("https://course.test/");

      const frame = page.frameLocator("iframe");
      await frame.getByRole("link", { name: "Play a game" }).click();
      await waitForText(frame, "h1", "Games");
      await press(frame, "New game of Stingy knight");
      await frame.getByLabel("Seed").fill("3");
      await page.keyboard.press("Enter");
      await frame.locator("#line").fill("D1 R2 U F");
      await page.keyboard.press("Enter");
      await waitForText(frame, ".status", "65 spent");

      assert.match(await askWhy(frame, /punch/), /punch/);
      await press(frame, "Step through the calls");
      await frame.locator("dialog .pattern").click();
      await waitForText(frame, "h1", /Command|Composite/);
    }));
}

const BROWSERS = {
  Firefox: {
    server: [join(PROJECT, "target/tools/bin/geckodriver")],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    server: ["xvfb-run", "-a", "WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};
const TIMEOUT_MS = 60_000;

/** Starts a browser through its WebDriver server, and runs `use` with its driver. */
async function drive({ server: [program, ...args], capabilities }, use) {
  const port = await findFreePort();
  const server = spawn(program, [...args, `--port=${port}`], { detached: true, stdio: "ignore" });
  let driver;
  try {
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, TIMEOUT_MS);
    driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1280, height: 900 });
    await use(driver);
  } finally {
    await driver?.quit();
    process.kill(-server.pid);
  }
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`in ${name}, each game is played, explained and restored, and a lesson is read`, () =>
    drive(browser, async (driver) => {
      const find = (locator) => driver.wait(until.elementLocated(locator), TIMEOUT_MS);
      // An element cannot be clicked until the browser has drawn it.
      const tryClick = (locator) =>
        find(locator)
          .click()
          .then(
            () => true,
            () => false,
          );
      const clickAt = (locator) => driver.wait(() => tryClick(locator), TIMEOUT_MS, `${locator}`);
      const click = (selector) => clickAt(By.css(selector));
      const choose = (label) => clickAt(By.xpath(`//button[.="${label}"]`));
      const shows = (selector, text, timeout = TIMEOUT_MS) => {
        const read = () =>
          driver.executeScript(`return document.querySelector("${selector}")?.textContent`);
        return driver.wait(async () => (await read())?.includes(text), timeout, text);
      };
      const pressKeys = (...keys) =>
        driver
          .actions()
          .sendKeys(...keys)
          .perform();

      await driver.get(`${PAGE}#play/ants/seed=7/cycle=10`);
      await (await find(By.id("line"))).sendKeys("run all", Key.ENTER);
      await shows(
        ".summary",
        /Steps walked: \d+/.exec(terminal().run("ants --seed 7", "run all\n"))[0],
      );
      // The end of the war redraws the marks, and WebDriver does not report a click that missed.
      const jump = () => click(".marks button").then(() => shows(".feed li", "16: hill 4", 10_000));
      await jump().catch(jump);
      await shows(".feed li", "16: hill 4 falls");
      await click(".feed .why");
      await shows(".answer", "rolled 12");
      await choose("Step through the calls");
      await shows(".source", "fn raid_odds");
      await driver.navigate().back();
      await driver.wait(
        async () => !(await driver.findElements(By.css("dialog"))).length,
        TIMEOUT_MS,
      );

      await click(".site-header [href='#games']");
      await find(By.css(".showcase table"));
      await click(".primary[href='#play/knight/puzzles']");
      await click(".choice");
      await find(By.css(".board"));
      await pressKeys(Key.ARROW_UP, "f");
      await find(By.css(".awaits-confirmation"));
      await pressKeys(Key.ENTER);
      await shows(".status", "Won puzzle 1");

      await click(".site-header [href='#games']");
      await click(".primary[href='#play/warriors']");
      await choose("Run");
      await shows(".output", "defeats");

      await click(".site-header [href='#saves']");
      await shows("h1", "Saves");
      await driver.navigate().refresh();
      await shows("main", "won puzzle 1");

      await driver.get(`${PAGE}#lesson/decorator/step=7`);
      await shows(".diagram .current", "8");
      await pressKeys(Key.PAGE_DOWN);
      await shows(".diagram .current", "12");
      await choose("12");
      await shows(".quiz .score", "1 of 5 solved");
      await driver.get(`${PAGE}#search/q=coupling`);
      await shows(".results", "Design principles");

      await driver.get(`${PAGE}#exercise/chain1`);
      await (await find(By.css(".workbench textarea"))).sendKeys("fn f() {", Key.ENTER, "1");
      await driver.navigate().refresh();
      const code = await (await find(By.css(".workbench textarea"))).getAttribute("value");
      assert.ok(code.includes("fn f() {\n    1"), code);
    }));
}

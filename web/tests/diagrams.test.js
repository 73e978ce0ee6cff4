// Checks that Mermaid can render the sequence diagrams that the terminal prints.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, PROJECT, terminal } from "./support.js";

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();
await page.addScriptTag({
  path: `${PROJECT}/web/node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js`,
});

/** Returns the text of each arrow. Throws an error if Mermaid rejects `diagram`. */
function arrows(diagram) {
  return page.evaluate(async (diagram) => {
    const { svg } = await window.mermaid.render("drawn", diagram);
    const drawn = new DOMParser().parseFromString(svg, "text/html");
    return [...drawn.querySelectorAll(".messageText")].map((label) => label.textContent);
  }, diagram);
}

test("each lesson's scene is drawn", async () => {
  const folder = `${PROJECT}/docs/lessons`;
  const hasScene = (name) => readFileSync(`${folder}/${name}`, "utf8").includes("## Watch it");
  const lessons = readdirSync(folder).filter(hasScene);
  assert.equal(lessons.length, 12);
  for (const lesson of lessons) {
    const diagram = terminal().run(`explain ${lesson.replace(".md", "")} --diagram`);
    assert.ok((await arrows(diagram)).length > 1, lesson);
  }
  await assert.rejects(arrows("sequenceDiagram\n    A->>"));
});

test("a name that looks like markup stays text", async () => {
  const name = "<b>#1%%:&amp";
  const output = terminal().run("--seed 1", `warriors\nWarrior ${name} 5\ndiagram command\n`);
  const [diagram] = /^sequenceDiagram\n( .*\n)+/m.exec(output);
  assert.ok((await arrows(diagram)).join("").includes(name));
});

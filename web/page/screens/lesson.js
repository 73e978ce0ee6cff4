// One lesson, with its diagrams drawn and its scene in place.

/** @import { Prose, Trace } from "#protocol" */
/** @import { Visit } from "#main" */
import { drawDiagram } from "#course/diagram";
import { h, scroller } from "#dom";
import { Refusal } from "#engine";
import { addressOf } from "#screens/lessons";
import { codeLine } from "#stepper/source";
import { stepper } from "#stepper/stepper";

/** What stands under this heading is folded away until it is asked for. */
const ANSWERS = "Answers";
const ELSEWHERE =
  "The files that a lesson names, its commands and its exercises come with Tiltyard's source.";

/**
 * @param {Prose} prose
 * @param {Trace | undefined} scene
 * @returns {Element | string}
 */
function draw(prose, scene) {
  const children = "children" in prose ? prose.children.map((it) => draw(it, scene)) : [];
  switch (prose.node) {
    case "text":
      return prose.text;
    case "element":
      if (prose.tag === "table") return scroller("A table", h("table", {}, children));
      // A heading with no text would confuse a screen reader.
      return h(prose.tag === "th" && children.length === 0 ? "td" : prose.tag, {}, children);
    case "lesson":
      return h("a", { href: `#lesson/${encodeURIComponent(prose.name)}` }, children);
    case "link":
      return h("a", { href: prose.address, rel: "noreferrer" }, children);
    case "file":
      return h("span", {}, children, " ", h("span", { class: "path" }, `(${prose.path})`));
    case "code": {
      const code = h(
        "pre",
        { class: "code" },
        prose.lines.map((line) => h("div", {}, codeLine(line))),
      );
      return h("figure", {}, prose.file && h("figcaption", {}, prose.file), scroller("Code", code));
    }
    case "console":
      return h(
        "figure",
        {},
        h("figcaption", {}, "At a terminal"),
        scroller("Commands", h("pre", { class: "code" }, prose.text)),
      );
    case "diagram":
      return h("div", { class: "drawing" }, scroller("A diagram", drawDiagram(prose.text)));
    case "scene":
      return scene?.stops.length ? stepper(scene) : "";
  }
}

/** @param {(Element | string)[]} blocks */
function withAnswersFolded(blocks) {
  const isHeading = (/** @type {Element | string} */ it) => it instanceof HTMLHeadingElement;
  const start = blocks.findIndex((it) => isHeading(it) && it.textContent === ANSWERS);
  if (start < 0) return blocks;
  const next = blocks.findIndex((it, index) => index > start && isHeading(it));
  const end = next < 0 ? blocks.length : next;
  const folded = h(
    "details",
    {},
    h("summary", {}, "Show the answers"),
    blocks.slice(start + 1, end),
  );
  return [...blocks.slice(0, start + 1), folded, ...blocks.slice(end)];
}

/** @param {Visit} visit */
export async function lesson({ world, catalogue, rest }) {
  const asked = new URLSearchParams(`name=${rest}`).get("name") ?? "";
  const [name, page] = (await world.query("lesson", { name: asked })) ?? [];
  if (!name || !page) throw new Refusal("The lesson could not be read.");
  const hasScene = page.some(({ node }) => node === "scene");
  const scene = hasScene ? await world.query("scene", { name }) : undefined;

  const all = catalogue.lessons.flat();
  const place = all.findIndex((it) => it.name === name);
  const neighbours = [all[place - 1], all[place + 1]].map((it, index) =>
    it
      ? h(
          "a",
          { class: "choice", href: addressOf(it) },
          h("span", {}, index ? "Next" : "Before"),
          h("strong", {}, it.title),
        )
      : h("span"),
  );
  const blocks = withAnswersFolded(page.map((prose) => draw(prose, scene)));
  return h(
    "article",
    { class: "lesson" },
    blocks,
    h("p", { class: "hint" }, ELSEWHERE),
    h("nav", { class: "onward", "aria-label": "Other lessons" }, neighbours),
  );
}

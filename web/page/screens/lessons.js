// The list of lessons, and the screen of one lesson with its diagrams and its scene.

/** @import { LessonInfo, LessonNode, Trace } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { Child } from "#ui/dom" */
import { drawDiagram } from "#screens/lesson-diagram";
import { codeLine } from "#stepper/source";
import { stepper } from "#stepper/stepper";
import { capitalise, h } from "#ui/dom";
import { hint, scroller, titledScreen } from "#ui/widgets";
import { RequestError } from "#world/engine";

const SECTION_TITLES = [
  "With a scene to step through",
  "How to choose, and the other classic patterns",
  "From plugins",
];

/** @param {{ name: string }} lesson */
function lessonAddress({ name }) {
  return `#lesson/${encodeURIComponent(name)}`;
}

/**
 * @param {LessonInfo} lesson
 * @param {Child[]} content
 */
function lessonLink(lesson, ...content) {
  return h("a", { class: "choice", href: lessonAddress(lesson) }, ...content);
}

/** @param {ScreenContext} context */
export async function lessonListScreen({ catalogue }) {
  const sections = catalogue.lessons.map((lessons, index) => {
    const items = lessons.map((lesson) => {
      const about = h("span", {}, capitalise(lesson.about));
      return h("li", {}, lessonLink(lesson, h("strong", {}, lesson.title), about));
    });
    const list = h(index === 0 ? "ol" : "ul", { class: "choices" }, items);
    return lessons.length > 0 && h("section", {}, h("h2", {}, SECTION_TITLES[index]), list);
  });
  const lead =
    "Each lesson starts with a problem in one of the games, and ends with the code that runs on this page.";
  return titledScreen("Lessons", lead, "wide lesson-list", sections);
}

/** The section with this heading is collapsed until the user opens it. */
const ANSWERS = "Answers";
const SOURCE_NOTE =
  "The files, commands and exercises that a lesson mentions are in Tiltyard's source code.";

/**
 * @param {LessonNode} prose
 * @param {Trace | undefined} scene
 * @returns {Element | string}
 */
function drawProse(prose, scene) {
  const children =
    "children" in prose ? prose.children.map((child) => drawProse(child, scene)) : [];
  switch (prose.node) {
    case "text":
      return prose.text;
    case "element":
      if (prose.tag === "table") return scroller("A table", h("table", {}, children));
      // A heading with no text would confuse a screen reader.
      return h(prose.tag === "th" && children.length === 0 ? "td" : prose.tag, {}, children);
    case "lesson":
      return h("a", { href: lessonAddress(prose) }, children);
    case "link":
      return h("a", { href: prose.address, rel: "noreferrer" }, children);
    case "file":
      return h("span", {}, children, " ", h("span", { class: "path" }, `(${prose.path})`));
    case "code": {
      const lines = prose.lines.map((line) => h("div", {}, codeLine(line)));
      return codeFigure(prose.file, "Code", lines);
    }
    case "console":
      return codeFigure("At a terminal", "Commands", prose.text);
    case "diagram":
      return h("div", { class: "lesson-diagram" }, scroller("A diagram", drawDiagram(prose.text)));
    case "scene":
      return scene?.stops.length ? stepper(scene) : "";
  }
}

/**
 * @param {string | null} caption
 * @param {string} label The name for screen readers.
 * @param {Child} code
 */
function codeFigure(caption, label, code) {
  const listing = scroller(label, h("pre", { class: "code" }, code));
  return h("figure", {}, caption && h("figcaption", {}, caption), listing);
}

/** @param {(Element | string)[]} blocks */
function collapseAnswers(blocks) {
  const isHeading = (/** @type {Element | string} */ block) => block instanceof HTMLHeadingElement;
  const start = blocks.findIndex((block) => isHeading(block) && block.textContent === ANSWERS);
  if (start < 0) return blocks;
  const next = blocks.findIndex((block, index) => index > start && isHeading(block));
  const end = next < 0 ? blocks.length : next;
  const answers = blocks.slice(start + 1, end);
  const folded = h("details", {}, h("summary", {}, "Show the answers"), answers);
  return [...blocks.slice(0, start + 1), folded, ...blocks.slice(end)];
}

/**
 * @param {string} label
 * @param {LessonInfo | undefined} lesson
 */
function neighbourLink(label, lesson) {
  if (!lesson) return h("span");
  return lessonLink(lesson, h("span", {}, label), h("strong", {}, lesson.title));
}

/** @param {ScreenContext} context */
export async function lessonScreen({ world, catalogue, rest }) {
  const asked = new URLSearchParams(`name=${rest}`).get("name") ?? "";
  const [name, page] = (await world.query("lesson", { name: asked })) ?? [];
  if (!name || !page) throw new RequestError("The lesson could not be read.");
  const hasScene = page.some(({ node }) => node === "scene");
  const scene = hasScene ? await world.query("scene", { name }) : undefined;

  const all = catalogue.lessons.flat();
  const position = all.findIndex((listed) => listed.name === name);
  const neighbours = [
    neighbourLink("Previous", all[position - 1]),
    neighbourLink("Next", all[position + 1]),
  ];
  const blocks = collapseAnswers(page.map((prose) => drawProse(prose, scene)));
  return h(
    "article",
    { class: "lesson" },
    blocks,
    hint(SOURCE_NOTE),
    h("nav", { class: "lesson-nav", "aria-label": "Other lessons" }, neighbours),
  );
}

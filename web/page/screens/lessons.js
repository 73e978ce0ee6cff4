// The textbook's screens: the list of lessons, a lesson with its scene, and a page of the manual.

/** @import { LessonInfo } from "#protocol" */
/** @import { ScreenContext } from "#main" */
/** @import { Page } from "#textbook/library" */
import { exerciseCards } from "#exercises/course";
import { printedScene } from "#stepper/export";
import { stepper } from "#stepper/stepper";
import {
  lessonAddress,
  loadLesson,
  loadManualPage,
  parseAddress,
  placeAddress,
  plainText,
} from "#textbook/library";
import { progress, questionsOf, readAnswers } from "#textbook/quiz";
import { reader } from "#textbook/reader";
import { searchForm } from "#textbook/search";
import { capitalise, h } from "#ui/dom";
import { entryUpdater, markAsTarget, updateEntry } from "#ui/navigation";
import { copyAddress } from "#ui/share";
import { hint, linkCard, titledScreen } from "#ui/widgets";

const SECTION_TITLES = [
  "The course, from easy to hard",
  "Guides and practice",
  "Short lessons on the other classic patterns",
  "From plugins",
];
const SCENE_HELP =
  "Press Step to see the next call or result, with its code. In the diagram, a solid arrow is a " +
  "call, and a dashed arrow is a result.";
const SOURCE_NOTE = "The files and commands that a lesson mentions are in Tiltyard's source code.";

/** The step of each scene, for when the reader follows a link and returns. @type {Map<string, number>} */
const lastSteps = new Map();

/**
 * @param {ScreenContext} context
 * @param {LessonInfo} lesson
 */
async function lessonCard({ world }, { name, title, about }) {
  const answers = readAnswers(world.data, name);
  const page = answers.size > 0 ? await loadLesson(world, name).catch(() => undefined) : undefined;
  const { isStarted, isDone, text } = progress(answers, page ? questionsOf(page) : []);
  return linkCard({
    href: lessonAddress(name),
    title,
    about: capitalise(about),
    score: isStarted && `Questions: ${text}`,
    isDone: isStarted && isDone,
  });
}

/** @param {ScreenContext} context */
export async function lessonListScreen(context) {
  const sections = context.catalogue.lessons.map(async (lessons, index) => {
    const cards = await Promise.all(lessons.map((lesson) => lessonCard(context, lesson)));
    const list = h(index === 0 ? "ol" : "ul", { class: "choices" }, cards);
    return lessons.length > 0 && h("section", {}, h("h2", {}, SECTION_TITLES[index]), list);
  });
  const lead =
    "Each lesson of the course shows one small program before and after a pattern, and then the " +
    "same pattern at work in a game.";
  const content = [searchForm().form, ...(await Promise.all(sections))];
  return titledScreen("Lessons", lead, "wide lesson-list", content);
}

/**
 * Creates the stepper for a lesson's scene. The page's address follows its current step.
 * @param {ScreenContext} context
 * @param {Page} page
 * @param {number} linkedStep The step that the address names, counted from 1, or 0.
 */
async function sceneOf({ world, signal }, { lesson, hasScene, address, nodes }, linkedStep) {
  const trace = lesson && hasScene && (await world.query("scene", { name: lesson }));
  if (!trace || trace.stops.length === 0) return undefined;
  const stepAddress = () => placeAddress(address, `step=${lastSteps.get(address)}`);
  const start = Math.min(linkedStep || (lastSteps.get(address) ?? 1), trace.stops.length);
  lastSteps.set(address, start);

  let [hasStepped, shown] = [false, location.hash];
  const updateAddress = entryUpdater(() => {
    // If the reader goes elsewhere, the address changes shortly before "hashchange" is emitted.
    if (!hasStepped || location.hash !== shown) return;
    updateEntry({}, stepAddress());
    shown = location.hash;
  }, signal);
  const element = stepper(trace, plainText(nodes.slice(0, 1)), {
    start,
    copyLink: () => copyAddress(stepAddress(), "Copied a link to this step."),
    onStep(step) {
      lastSteps.set(address, step);
      hasStepped = true;
      markAsTarget(element);
      updateAddress();
      element.scrollIntoView({ block: "nearest" });
    },
  });
  if (linkedStep) markAsTarget(element);
  return h("div", { class: "scene" }, hint(SCENE_HELP), element, printedScene(trace));
}

/**
 * @param {string} label
 * @param {LessonInfo | undefined} lesson
 */
function neighbourLink(label, lesson) {
  if (!lesson) return h("span");
  const texts = [h("span", {}, label), h("strong", {}, lesson.title)];
  return h("a", { class: "choice", href: lessonAddress(lesson.name) }, texts);
}

/** @param {ScreenContext} context */
export async function lessonScreen(context) {
  const { name, place } = parseAddress(context.rest);
  const page = await loadLesson(context.world, name);
  const scene = await sceneOf(context, page, Number(/^step=(\d+)$/.exec(place)?.[1] ?? 0));

  const all = context.catalogue.lessons.flat();
  const position = all.findIndex((listed) => listed.name === page.lesson);
  const neighbours = [
    neighbourLink("Previous", all[position - 1]),
    neighbourLink("Next", all[position + 1]),
  ];
  const nav = h("nav", { class: "lesson-nav", "aria-label": "Other lessons" }, neighbours);
  const { kit, data } = context.world;
  const exercises = kit.course.exercises.filter(({ lesson }) => lesson === page.lesson);
  const cards = exercises.length > 0 && exerciseCards(data, exercises);
  return reader(context, page, { place, scene, footer: [cards, hint(SOURCE_NOTE), nav] });
}

/** @param {ScreenContext} context */
export async function manualScreen(context) {
  const { name, place } = parseAddress(context.rest);
  const page = await loadManualPage(context.world, name.toLowerCase());
  const footer = name && h("a", { href: "#manual" }, "All pages of the manual");
  return reader(context, page, { place, footer });
}

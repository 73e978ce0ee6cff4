// The list of exercises, and the screen of one exercise.

/** @import { Exercise, Frame } from "#exercises/types" */
/** @import { Task } from "#exercises/workbench" */
/** @import { ScreenContext } from "#main" */
/** @import { World } from "#world/world" */
import { CHALLENGES_LEAD, challengeCards } from "#challenges/cards";
import { exerciseAddress, exerciseCards, readProgress, storeProgress } from "#exercises/course";
import { downloadHandIn } from "#exercises/hand-in";
import { workbench } from "#exercises/workbench";
import { lessonAddress, parseAddress } from "#textbook/library";
import { drawMarkdown } from "#textbook/markdown";
import { fill, h } from "#ui/dom";
import { button, hint, row, titledScreen } from "#ui/widgets";
import { RequestError } from "#world/engine";

const LEAD =
  "Each exercise is a small Rust program for you to finish. Your code is kept in this browser.";
const NEEDS_A_CLONE =
  "These extend the real games, so they need Rust and a copy of Tiltyard on your computer.";

/** @param {ScreenContext} context */
export function exerciseListScreen({ world, signal }) {
  const { exercises, challenges } = world.kit.course;
  const inBrowser = exercises.filter(({ frame }) => frame);
  const atTerminal = exercises.filter(({ frame }) => !frame);
  const cards = h("section");
  const draw = () => {
    const done = inBrowser.filter((exercise) => readProgress(world.data, exercise).isDone).length;
    const heading = h("h2", {}, `In the browser: ${done} of ${inBrowser.length} done`);
    fill(cards, heading, exerciseCards(world.data, inBrowser));
  };
  draw();
  world.data.addEventListener("changeInOtherTab", draw, { signal });

  const handIn = row(
    button("Download to hand in", () => downloadHandIn(world)),
    hint("One zip file, with every exercise that you have changed."),
  );
  /** @type {(title: string, lead: string, list: Element) => Element} */
  const section = (title, lead, list) => h("section", {}, h("h2", {}, title), hint(lead), list);
  const sections = [
    inBrowser.length > 0 && [cards, handIn],
    challenges.length > 0 && section("Design challenges", CHALLENGES_LEAD, challengeCards(world)),
    atTerminal.length > 0 &&
      section("At a terminal", NEEDS_A_CLONE, exerciseCards(world.data, atTerminal)),
  ];
  return titledScreen("Exercises", LEAD, "wide lesson-list", sections);
}

/** @param {ScreenContext} context */
export async function exerciseScreen({ world, catalogue, rest, signal }) {
  const name = parseAddress(rest).name.toLowerCase();
  const { exercises } = world.kit.course;
  const exercise =
    exercises.find((it) => it.name === name) ?? exercises.find((it) => it.lesson === name);
  if (!exercise) throw new RequestError(`There is no exercise called '${name.slice(0, 40)}'.`);

  const lesson = catalogue.lessons.flat().find((it) => it.name === exercise.lesson);
  const next = exercises.slice(exercises.indexOf(exercise) + 1).find((it) => it.frame);
  const links = [
    h("a", { href: "#exercises" }, "All exercises"),
    lesson && h("a", { href: lessonAddress(lesson.name) }, `The lesson: ${lesson.title}`),
    next && h("a", { href: exerciseAddress(next) }, `Next: ${next.name}`),
  ];
  const task = h(
    "article",
    { class: "lesson" },
    h("h1", {}, `${exercise.name}: ${exercise.title}`),
    h("nav", { class: "row", "aria-label": "Other exercises" }, links),
    !exercise.frame && terminalNote(exercise),
    await drawMarkdown(world, exercise.task),
    await hints(world, exercise),
  );
  const editor = exercise.frame && (await exerciseEditor(world, exercise, exercise.frame, signal));
  return h("div", { class: editor && "exercise" }, task, editor);
}

/** @param {Exercise} exercise */
function terminalNote({ name }) {
  const command = h("code", {}, `cargo learn ${name}`);
  const manual = h("a", { href: "#manual/exercises" }, "a copy of Tiltyard");
  const text = ["This exercise extends a real game, so it cannot be done here. Run ", command];
  return h("p", { class: "strong" }, text, " in ", manual, ".");
}

/**
 * Creates the editor, and stores the progress that is made in it.
 * @param {World} world
 * @param {Exercise} exercise
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
async function exerciseEditor(world, exercise, frame, signal) {
  const { data } = world;
  const reset = button("Start again", () => {
    editor.replaceText(exercise.starter);
    storeProgress(data, exercise, { isDone: false });
  });
  /** @type {Task} */
  const task = {
    ...exercise,
    frame,
    buttons: reset,
    onEdit() {
      if (readProgress(data, exercise).isDone) storeProgress(data, exercise, { isEdited: true });
    },
    onCheck(answer, outcome) {
      if (outcome === "unchecked") return;
      storeProgress(data, exercise, {
        isDone: outcome === "pass",
        isEdited: answer !== editor.text(),
      });
    },
  };
  const editor = await workbench(world, task, signal);
  const { isDone, isEdited } = readProgress(data, exercise);
  if (isDone) editor.showEarlierPass(isEdited);
  return editor.element;
}

/**
 * Creates the list of hints, which are revealed one at a time.
 * @param {World} world
 * @param {Exercise} exercise
 */
async function hints(world, exercise) {
  const drawn = await Promise.all(exercise.hints.map((text) => drawMarkdown(world, text)));
  const items = drawn.map((content, index) =>
    h("li", { tabindex: -1 }, h("strong", {}, `Hint ${index + 1}`), content),
  );
  const count = () => readProgress(world.data, exercise).hints;
  const more = button("", () => {
    storeProgress(world.data, exercise, { hints: Math.min(count() + 1, items.length) });
    draw();
    items[count() - 1]?.focus();
  });
  function draw() {
    for (const [index, item] of items.entries()) item.hidden = index >= count();
    fill(more, `Show hint ${count() + 1} of ${items.length}`).hidden = count() >= items.length;
  }
  draw();
  return h("div", { class: "hints" }, h("ol", { "aria-label": "Hints" }, items), more);
}

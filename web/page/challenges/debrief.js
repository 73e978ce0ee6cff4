// The debrief of a challenge, and the same debrief as a series of predictions.

/** @import { Design } from "#challenges/costs" */
/** @import { Challenge } from "#exercises/types" */
/** @import { ScreenContext } from "#main" */
/** @import { World } from "#world/world" */
import {
  costChart,
  describeFigures,
  measureAll,
  measureAttempts,
  placeTable,
  sizeChart,
} from "#challenges/costs";
import { listing } from "#textbook/code";
import { lessonAddress } from "#textbook/library";
import { drawMarkdown } from "#textbook/markdown";
import { fill, focusFirst, h } from "#ui/dom";
import { entryState, updateEntry } from "#ui/navigation";
import { button, collapsible, hint, row } from "#ui/widgets";

const MEASURE =
  "A place is a function, a method, a type or the like. A change reopens all the lines of each " +
  "place that it edits.";
const QUESTION = "In which design will this change reopen the most lines?";

/**
 * @param {ScreenContext} context
 * @param {Challenge} challenge
 */
export async function drawDebrief(context, challenge) {
  const { world } = context;
  const references = await measureAll(world, challenge.debrief?.designs ?? []);
  const designs = [...(await measureAttempts(world, challenge)), ...references];
  const parts = await drawDesigns(world, designs);
  for (const [index, stage] of challenge.stages.slice(1).entries()) {
    if (!designs.some(({ costs }) => costs.changes[index])) break;
    const request = collapsible("The request", await drawMarkdown(world, stage.task));
    parts.push(h("h2", {}, stage.title), request, ...(await drawChange(world, designs, index)));
  }
  return [...parts, ...(await drawConclusion(context, challenge, designs))];
}

/**
 * Shows the reference designs, and reveals each change's costs when the reader has made a prediction.
 * @param {ScreenContext} context
 * @param {Challenge} challenge
 * @param {Element} article
 */
export async function addPredictions(context, challenge, article) {
  const { world } = context;
  const designs = await measureAll(world, challenge.debrief?.designs ?? []);
  const predictions = [...(entryState()?.predictions ?? [])];
  let rightCount = 0;
  article.append(
    ...(await drawMarkdown(world, challenge.story)),
    ...(await drawDesigns(world, designs)),
  );
  await ask(0);

  /** @param {number} index */
  async function ask(index) {
    const stage = challenge.stages[index + 1];
    if (!stage) {
      const conclusion = await drawConclusion(context, challenge, designs);
      const score = `You predicted ${rightCount} of ${index} changes correctly.`;
      return article.append(...conclusion, h("p", { class: "strong" }, score));
    }
    const question = h("div", { class: "prediction", role: "group", "aria-label": QUESTION });
    article.append(h("h2", {}, stage.title), ...(await drawMarkdown(world, stage.task)), question);
    const earlier = predictions[index];
    if (earlier !== undefined) return reveal(index, earlier, question);
    const choices = designs.map(({ title }, choice) =>
      button(title, async () => {
        predictions[index] = choice;
        updateEntry({ predictions });
        await reveal(index, choice, question);
      }),
    );
    return void fill(question, h("p", { class: "strong" }, QUESTION), row(choices));
  }

  /**
   * @param {number} index
   * @param {number} choice
   * @param {Element} question
   * @returns {Promise<void>}
   */
  async function reveal(index, choice, question) {
    const lines = designs.map(({ costs }) => costs.changes[index]?.figures.reopened ?? 0);
    const worst = designs.filter((_, design) => lines[design] === Math.max(...lines));
    const isRight = lines[choice] === Math.max(...lines);
    rightCount += Number(isRight);
    const answer = `Most lines reopened: ${worst.map(({ title }) => title).join(", ")}.`;
    const verdict = isRight
      ? `✓ Right. ${answer}`
      : `✕ You chose: ${designs[choice]?.title}. ${answer}`;
    fill(question, h("p", { class: isRight ? "verdict" : "bad strong", tabindex: -1 }, verdict));
    focusFirst(question, "p");
    article.append(...(await drawChange(world, designs, index)));
    await ask(index + 1);
  }
}

/**
 * @param {World} world
 * @param {Design[]} designs
 * @returns {Promise<(Element | string)[]>}
 */
async function drawDesigns(world, designs) {
  const heading = h("h2", {}, "The designs before the first change");
  /** @type {Element[]} */
  const parts = [heading, hint(MEASURE), sizeChart(designs)];
  for (const { title, notes, versions } of designs) {
    const code = listing({ language: "rust", title: null, text: versions[0] ?? "" });
    parts.push(await drawNote(world, title, notes?.[0], "Show the code", [code]));
  }
  return parts;
}

/**
 * @param {World} world
 * @param {Design[]} designs
 * @param {number} index The change, counted from 0.
 */
async function drawChange(world, designs, index) {
  /** @type {Element[]} */
  const parts = [costChart(designs, (costs) => costs.changes[index]?.figures)];
  for (const { title, notes, costs } of designs) {
    const change = costs.changes[index];
    if (!change) continue;
    const diff = listing({ language: "diff", title: null, text: change.diff }, "rust");
    const summary = `Show the diff: ${describeFigures(change.figures)}`;
    const details = [placeTable(change), h("div", { class: "diffs" }, diff)];
    parts.push(await drawNote(world, title, notes?.[index + 1], summary, details));
  }
  return parts;
}

/**
 * @param {World} world
 * @param {string} title
 * @param {string | undefined} note
 * @param {string} summary
 * @param {(Element | false)[]} details
 */
async function drawNote(world, title, note, summary, details) {
  return h(
    "section",
    { class: "design-note" },
    h("h3", {}, title),
    note && (await drawMarkdown(world, note)),
    collapsible(summary, details),
  );
}

/**
 * @param {ScreenContext} context
 * @param {Challenge} challenge
 * @param {Design[]} designs
 */
async function drawConclusion({ world, catalogue }, { stages, debrief }, designs) {
  const finished = designs.filter(({ versions }) => versions.length === stages.length);
  if (finished.length === 0) return [];
  const [cheapest] = finished
    .filter(({ notes }) => notes)
    .toSorted((a, b) => a.costs.total.reopened - b.costs.total.reopened);
  const lessons = catalogue.lessons.flat().filter(({ name }) => debrief?.lessons.includes(name));
  const links = lessons.map(({ name, title }) =>
    h("a", { href: lessonAddress(name) }, `The lesson: ${title}`),
  );
  return [
    h("h2", {}, "All changes"),
    costChart(finished, (costs) => costs.total),
    cheapest
      ? h("p", {}, `The reference design that reopens the fewest lines: ${cheapest.title}.`)
      : "",
    ...(await drawMarkdown(world, debrief?.discussion ?? "")),
    h("p", { class: "strong" }, world.kit.course.notAGrade),
    links.length > 0 ? h("nav", { class: "row", "aria-label": "Lessons" }, links) : "",
  ];
}

// The exercises that were built into the page, and the learner's work on them.

/** @import { Exercise } from "#exercises/types" */
/** @import { PlayerData } from "#storage/player-data" */
import { appendToLog, readLog } from "#storage/log";
import { h } from "#ui/dom";
import { linkCard } from "#ui/widgets";

/**
 * @typedef {object} Progress
 * @property {boolean} isDone Whether the last check passed.
 * @property {boolean} isEdited Whether the code has changed since that check.
 * @property {number} hints How many hints are shown.
 */

/** An entry has the time, the exercise, and the part of its progress that has changed. */
const PROGRESS_FILE = "exercise-progress.txt";

/** @param {Exercise} exercise */
export const exerciseAddress = ({ name }) => `#exercise/${name}`;

/** @param {{ name: string }} task An exercise or a challenge. */
export const draftKey = ({ name }) => `exercise ${name}`;

/**
 * @param {PlayerData} data
 * @param {Exercise} exercise
 * @returns {Progress}
 */
export function readProgress(data, exercise) {
  const entries = readLog(data, PROGRESS_FILE).filter(([, name]) => name === exercise.name);
  return Object.assign(
    { isDone: false, isEdited: false, hints: 0 },
    ...entries.map(([, , change]) => change),
  );
}

/**
 * @param {PlayerData} data
 * @param {Exercise} exercise
 * @param {Partial<Progress>} change
 */
export function storeProgress(data, exercise, change) {
  const before = readProgress(data, exercise);
  if (JSON.stringify({ ...before, ...change }) === JSON.stringify(before)) return;
  appendToLog(data, PROGRESS_FILE, exercise.name, change);
}

/**
 * Creates the cards that lead to `exercises`, with the learner's progress.
 * @param {PlayerData} data
 * @param {Exercise[]} exercises
 */
export function exerciseCards(data, exercises) {
  const cards = exercises.map((exercise) => {
    const { isDone, isEdited } = readProgress(data, exercise);
    return linkCard({
      href: exerciseAddress(exercise),
      title: exercise.name,
      about: exercise.title,
      score: isDone && (isEdited ? "Passed, but changed since" : "Done"),
      isDone: isDone && !isEdited,
    });
  });
  return h("ul", { class: "choices" }, cards);
}

/**
 * Returns the lines of Rust code, without line comments.
 * @param {string} source
 */
export function codeLines(source) {
  return source.split("\n").map((line) => line.split("//")[0] ?? "");
}

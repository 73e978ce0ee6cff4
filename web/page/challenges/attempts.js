// The learner's attempts at the challenges: a copy of the program for each stage that was passed.

/** @import { Challenge } from "#exercises/types" */
/** @import { PlayerData } from "#storage/player-data" */
import { appendToLog, readLog } from "#storage/log";

/**
 * @typedef {object} Attempt
 * @property {number} id The time at which it began, so that merged backups keep attempts apart.
 * @property {string[]} versions The program at each stage, from stage 0.
 */

/** An entry has the time, the challenge and the attempt's id. It may also have a stage and its copy. */
const ATTEMPTS_FILE = "challenge-attempts.txt";

/**
 * Returns the attempts, oldest first. The last is the current one.
 * @param {PlayerData} data
 * @param {Challenge} challenge
 * @returns {Attempt[]}
 */
export function readAttempts(data, { name, stages }) {
  /** @type {Map<number, string[]>} */
  const attempts = new Map();
  for (const [, challenge, id, stage, text] of readLog(data, ATTEMPTS_FILE)) {
    if (challenge !== name) continue;
    const versions = attempts.get(id) ?? [];
    const isNext = stage === versions.length && stage < stages.length && typeof text === "string";
    attempts.set(id, isNext ? [...versions, text] : versions);
  }
  // An attempt without any copy matters only while it is the current one.
  const all = [...attempts].map(([id, versions]) => ({ id, versions }));
  return all.filter(({ versions }, index) => versions.length > 0 || index === all.length - 1);
}

/**
 * Returns the copies of the current attempt. Their number is the stage to work on.
 * @param {PlayerData} data
 * @param {Challenge} challenge
 */
export function currentVersions(data, challenge) {
  return readAttempts(data, challenge).at(-1)?.versions ?? [];
}

/**
 * @param {PlayerData} data
 * @param {Challenge} challenge
 */
export function hasFinishedOnce(data, challenge) {
  const attempts = readAttempts(data, challenge);
  return attempts.some(({ versions }) => versions.length === challenge.stages.length);
}

/**
 * Stores the program that has passed the open stage.
 * @param {PlayerData} data
 * @param {Challenge} challenge
 * @param {string} text
 */
export function keepVersion(data, challenge, text) {
  const { id, versions } = readAttempts(data, challenge).at(-1) ?? { id: Date.now(), versions: [] };
  appendToLog(data, ATTEMPTS_FILE, challenge.name, id, versions.length, text);
}

/**
 * Starts a new attempt that has already passed the stages in `earlier`.
 * @param {PlayerData} data
 * @param {Challenge} challenge
 * @param {string[]} earlier
 */
export function beginAttempt(data, challenge, earlier) {
  const ids = readAttempts(data, challenge).map(({ id }) => id);
  const id = Math.max(Date.now(), Math.max(...ids) + 1);
  appendToLog(data, ATTEMPTS_FILE, challenge.name, id);
  for (const text of earlier) keepVersion(data, challenge, text);
}

/**
 * Returns every copy, with the path that it has in a workbook.
 * @param {PlayerData} data
 * @param {Challenge} challenge
 */
export function copyFiles(data, challenge) {
  return readAttempts(data, challenge).flatMap(({ versions }, index) =>
    versions.map((text, stage) => {
      return { path: `attempts/${challenge.name}_attempt${index + 1}_stage${stage}.rs`, text };
    }),
  );
}

// The reader's answers to the quizzes.
//
// An entry of their log has the time, the lesson, the question and the chosen option. An option of
// `null` means that the reader has cleared that question.

/** @import { PlayerData } from "#storage/player-data" */
import { appendToLog, readLog } from "#storage/log";

const FILE = "quiz-answers.txt";

/**
 * Returns the options that have been chosen for each question of `lesson`, in order.
 * @param {PlayerData} data
 * @param {string} lesson
 */
export function readAnswers(data, lesson) {
  /** @type {Map<string, string[]>} */
  const answers = new Map();
  for (const [, name, question, option] of readLog(data, FILE)) {
    if (name !== lesson) continue;
    answers.set(question, option === null ? [] : [...(answers.get(question) ?? []), option]);
  }
  return answers;
}

/**
 * @param {PlayerData} data
 * @param {string} lesson
 * @param {string} question
 * @param {string | null} option
 */
export function storeAnswer(data, lesson, question, option) {
  appendToLog(data, FILE, lesson, question, option);
}

// Quizzes that mark themselves, and the reader's progress in them.

/** @import { MarkdownNode, Question, QuizOption } from "#protocol" */
/** @import { PlayerData } from "#storage/player-data" */
/** @import { Page } from "#textbook/library" */
import { appendToLog, readLog } from "#storage/log";
import { placeAddress, plainText } from "#textbook/library";
import { fill, focusFirst, h } from "#ui/dom";
import { button, row } from "#ui/widgets";

/** @typedef {(nodes: MarkdownNode[]) => (Element | string)[]} Draw */

/** An entry has the time, the lesson, the question and the chosen option. `null` clears a question. */
const ANSWERS_FILE = "quiz-answers.txt";

/**
 * Returns the options that have been chosen for each question of `lesson`, in order.
 * @param {PlayerData} data
 * @param {string} lesson
 */
export function readAnswers(data, lesson) {
  /** @type {Map<string, string[]>} */
  const answers = new Map();
  for (const [, name, question, option] of readLog(data, ANSWERS_FILE)) {
    if (name !== lesson) continue;
    answers.set(question, option === null ? [] : [...(answers.get(question) ?? []), option]);
  }
  return answers;
}

/** @param {QuizOption} option */
const optionKey = (option) => plainText(option.text).trim();

/**
 * Identifies a question by its content, so that an answer survives when a lesson is rearranged.
 * @param {Question} question
 */
function questionKey({ text, options }) {
  return [plainText(text).trim(), ...options.filter((one) => one.isRight).map(optionKey)].join("|");
}

/**
 * Returns the options of `question` that have been chosen, in order.
 * @param {Map<string, string[]>} answers
 * @param {Question} question
 */
function attemptsAt(answers, question) {
  const keys = answers.get(questionKey(question)) ?? [];
  return keys.flatMap((key) => question.options.filter((option) => optionKey(option) === key));
}

/** @param {Page} page */
export function questionsOf({ nodes }) {
  return nodes.flatMap((node) => (node.node === "quiz" ? node.questions : []));
}

/**
 * Counts the `questions` that are solved, and those that were right at the first try.
 * @param {Map<string, string[]>} answers
 * @param {Question[]} questions
 */
export function progress(answers, questions) {
  const attempts = questions.map((question) => attemptsAt(answers, question));
  const solved = attempts.filter((chosen) => chosen.some((option) => option.isRight)).length;
  return {
    isStarted: attempts.some((chosen) => chosen.length > 0),
    isDone: solved === questions.length,
    text: `${solved} of ${questions.length} solved`,
    firstTries: attempts.filter(([first]) => first?.isRight).length,
  };
}

/**
 * @param {PlayerData} data
 * @param {Page} page
 * @param {Question[]} questions
 * @param {Draw} draw
 */
export function quiz(data, { lesson = "", address }, questions, draw) {
  const views = questions.map((question) =>
    questionView(question, address, draw, (option) => {
      appendToLog(data, ANSWERS_FILE, lesson, questionKey(question), optionKey(option));
      update();
    }),
  );
  const score = h("span", { class: "score" });
  const clearButton = button("Clear my answers", () => {
    for (const question of questions)
      appendToLog(data, ANSWERS_FILE, lesson, questionKey(question), null);
    update();
    focusFirst(list, "button");
  });

  function update() {
    const answers = readAnswers(data, lesson);
    for (const view of views) view.show(attemptsAt(answers, view.question));
    const { isStarted, text, firstTries } = progress(answers, questions);
    fill(score, isStarted && `${text}, ${firstTries} at the first try.`);
    clearButton.hidden = !isStarted;
  }
  const items = views.map((view) => view.element);
  const list = h("ol", { start: questions[0]?.number }, items);
  update();
  return h("div", { class: "quiz" }, list, row(score, clearButton));
}

/**
 * @param {Question} question
 * @param {string} pageAddress
 * @param {Draw} draw
 * @param {(option: QuizOption) => void} onChoose
 */
function questionView(question, pageAddress, draw, onChoose) {
  const options = question.options.map((option) => {
    const choose = button(h("span", {}, draw(option.text)), () => {
      if (choose.ariaDisabled !== "true") onChoose(option);
    });
    const reason = h("div", { class: "reason", role: "status" });
    return { option, choose, reason, item: h("li", {}, choose, reason) };
  });
  const { step, earlierSteps } = question;
  const href = placeAddress(pageAddress, `step=${step}`);
  const stepLink = h("a", { class: "step-link", href }, `See step ${step} in the scene`);
  const items = options.map(({ item }) => item);
  const element = h(
    "li",
    { class: "question" },
    draw(question.text),
    earlierSteps && h("pre", { class: "code earlier-steps" }, earlierSteps),
    h("ol", { class: "options", type: "a" }, items),
    stepLink,
  );

  /** A wrong option shows its reason. The right one shows every reason. @param {QuizOption[]} chosen */
  function show(chosen) {
    const isSolved = chosen.some((option) => option.isRight);
    stepLink.hidden = !isSolved || step === null;
    for (const { option, choose, reason, item } of options) {
      const isChosen = chosen.includes(option);
      const className = !isChosen ? "" : option.isRight ? "right" : "wrong";
      const isExplained = isSolved || isChosen;
      // Leave an unchanged option alone, so that a screen reader does not read it again.
      if (item.className === className && choose.ariaDisabled === String(isExplained)) continue;
      item.className = className;
      choose.ariaDisabled = String(isExplained);
      const verdict = isChosen && h("strong", {}, option.isRight ? "Right. " : "Wrong. ");
      fill(reason, isExplained && [verdict, draw(option.reason)]);
    }
  }
  return { question, element, show };
}

/**
 * Draws the answers to `questions` for a printed handout.
 * @param {Question[]} questions
 * @param {Draw} draw
 */
export function answerKey(questions, draw) {
  const answers = questions.map(({ number, options }) => {
    const reasons = options.map(({ isRight, reason }) =>
      h("li", {}, isRight && h("strong", {}, "Right. "), draw(reason)),
    );
    return h("li", { value: number }, h("ol", { type: "a" }, reasons));
  });
  const list = h("ol", {}, answers);
  return h("section", { class: "answer-key print-only" }, h("h2", {}, "Answers"), list);
}

// Checks an answer, and turns what the compiler and the check printed into a report.

/** @import { Course, Frame } from "#exercises/types" */
/** @import { Execution } from "#exercises/playground" */
import { codeLines } from "#exercises/course";
import { ServiceError, execute } from "#exercises/playground";

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {number} [line] The line in the answer, if the fault is there.
 * @property {string} [details] The compiler's whole message, or the case that fails.
 */

/** @typedef {{ faults: Fault[], output: string }} Report An answer passes if it has no faults. */

/** The check prints this between the answer's own output and its result. */
const MARKER = "\n[tiltyard] ";
const MAX_ERRORS = 5;
const BRACKETS = "The brackets do not match: one is missing, or there is one too many.";
const CHECK_ADVICE =
  "Keep the public names from the starter, and support every call that the task describes.";

const lineCount = (/** @type {string} */ text) => text.split("\n").length;

/**
 * Returns `undefined` if the learner does not agree to send the code.
 * @param {Course} course
 * @param {{ name: string, frame: Frame }} task
 * @param {string} answer
 * @param {() => void} onSend
 * @returns {Promise<Report | undefined>}
 */
export async function check(course, { name, frame }, answer, onSend) {
  if (!course.playground) return undefined;
  const forbidden = findForbidden(course, answer);
  if (forbidden) return { faults: [forbidden], output: "" };

  const code = frame[0] + answer.replace(/^\ufeff/, "") + frame[1];
  const execution = await execute(course.playground, code, onSend);
  if (!execution) return undefined;
  // Hide the code around the answer, so that a message shows what the learner typed.
  const stderr = execution.stderr.replaceAll(frame[0], "");
  return focusOnLastCase(readExecution({ ...execution, stderr }, course, name, answer));
}

/**
 * A challenge's check prints each case before it runs it. This keeps only the last case's output,
 * and adds that case to the explanation of a panic or a crash.
 * @param {Report} report
 * @returns {Report}
 */
function focusOnLastCase(report) {
  const [, lastCase, output = ""] =
    /^(?:.*\n)?\[case]\n(.*?)\n\[output](.*)/s.exec(report.output) ?? [];
  if (!lastCase) return report;
  const faults = report.faults.map((fault) => {
    if (!fault.message.includes("\nActual:")) return { ...fault, details: lastCase };
    const [message = "", ...details] = fault.message.split("\n");
    return { message, details: details.join("\n") };
  });
  return { faults, output: output.trim() };
}

/**
 * @param {Course} course
 * @param {string} answer
 * @returns {Fault | undefined}
 */
function findForbidden({ forbidden }, answer) {
  for (const [index, line] of codeLines(answer).entries()) {
    const [code, reason] = forbidden.find(([code]) => line.includes(code)) ?? [];
    if (code)
      return { line: index + 1, message: `It uses ${code.replace(/\($/, "")}, but ${reason}.` };
  }
  return undefined;
}

/**
 * @param {Execution} execution
 * @param {Course} course
 * @param {string} name
 * @param {string} answer
 * @returns {Report}
 */
function readExecution({ stdout, stderr, exitDetail }, { crashes }, name, answer) {
  // Cargo's messages come first. What follows its last line is the program's.
  const [buildLog = "", ...rest] = stderr.split(/^ +Running `.*\n/m);
  const printed = rest.join("");
  const markerAt = stdout.lastIndexOf(MARKER);
  if (markerAt >= 0) {
    const result = stdout.slice(markerAt + MARKER.length);
    const output = [stdout.slice(0, markerAt).trim(), printed.trim()].join("\n").trim();
    return { faults: result === "passed" ? [] : [checkFault(result, answer)], output };
  }
  if (rest.length === 0) {
    const faults = compilerErrors(buildLog, name, answer);
    if (faults.length > 0) return { faults, output: "" };
    throw new ServiceError(
      `The service could not build the check: ${exitDetail || "no reason given"}.`,
    );
  }
  let message = crashes.exit;
  if (printed.includes("overflowed its stack")) message = crashes.stackOverflow;
  else if (/memory allocation of|SIGKILL/.test(printed + exitDetail)) message = crashes.outOfMemory;
  return { faults: [{ message }], output: stdout.trim() };
}

/**
 * @param {string} result
 * @param {string} answer
 * @returns {Fault}
 */
function checkFault(result, answer) {
  const [message = "", line] = result.replace(/^failed: /, "").split(/\n {2}at \S*main\.rs:(\d+)$/);
  return { message, line: Number(line) <= lineCount(answer) ? Number(line) : undefined };
}

/**
 * @param {string} buildLog
 * @param {string} name
 * @param {string} answer
 * @returns {Fault[]}
 */
function compilerErrors(buildLog, name, answer) {
  const blocks = buildLog.split(/^(?=error|Some errors|For more information)/m);
  const faults = blocks.flatMap((block) => readError(block, name, answer) ?? []);
  // If the answer has errors, then any errors in the check are only their consequences.
  const inAnswer = faults.filter((fault) => fault.line);
  return (inAnswer.length > 0 ? inAnswer : faults).slice(0, MAX_ERRORS);
}

/**
 * @param {string} block One of the compiler's messages.
 * @param {string} name
 * @param {string} answer
 * @returns {Fault | undefined}
 */
function readError(block, name, answer) {
  const message = /^error(?:\[\w+\])?: (.*)/.exec(block)?.[1];
  const line = Number(/^ *--> \S*main\.rs:(\d+)/m.exec(block)?.[1]);
  if (!message || !line) return undefined;
  const details = block
    .trim()
    .replace(/\S*main\.rs:(\d+)/g, (place, line) =>
      line <= lineCount(answer) ? `${name}.rs:${line}` : place,
    );
  if (line <= lineCount(answer)) return { message, line, details };
  // The compiler notices a wrong bracket only after the end of the answer.
  if (message.includes("delimiter")) return { message: BRACKETS, line: findWrongBracket(answer) };
  return { message: `It does not compile with the check: ${message}\n${CHECK_ADVICE}`, details };
}

/**
 * Guesses the line of a wrong curly bracket. It is the first that closes nothing, or that opens a
 * block whose end is indented differently.
 * @param {string} answer
 */
function findWrongBracket(answer) {
  const open = [];
  for (const [index, line] of codeLines(answer.replace(/"(\\.|[^"\\\n])*"/g, "")).entries()) {
    const indent = line.search(/\S/);
    for (const { 0: bracket, index: column } of line.matchAll(/[{}]/g)) {
      if (bracket === "{") {
        open.push({ number: index + 1, indent });
        continue;
      }
      const start = open.pop();
      if (!start || (column === indent && indent !== start.indent))
        return start?.number ?? index + 1;
    }
  }
  return open.pop()?.number;
}

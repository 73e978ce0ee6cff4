// The editor for an exercise or a challenge, with its buttons and the result of its check.

/** @import { Frame } from "#exercises/types" */
/** @import { Report } from "#exercises/report" */
/** @import { Child } from "#ui/dom" */
/** @import { World } from "#world/world" */
import { KEYS_HELP, addCodeKeys } from "#exercises/code-keys";
import { draftKey } from "#exercises/course";
import { downloadHandIn } from "#exercises/hand-in";
import { ServiceError, hasConsent, withdrawConsent } from "#exercises/playground";
import { check } from "#exercises/report";
import { counted, fill, h } from "#ui/dom";
import { acceptDrops } from "#ui/files";
import { TextEditor } from "#ui/text-editor";
import { button, errorText, hint, panel, row, scroller } from "#ui/widgets";

const MAX_OUTPUT_LENGTH = 5000;
const CHECKING_IS_OFF =
  "This page does not check code. You can still write your answer here, and hand it in.";

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string} starter
 * @property {Frame} frame
 * @property {Child} buttons The buttons beside Check.
 * @property {() => unknown} onEdit
 * @property {(answer: string, outcome: "pass" | "fail" | "unchecked") => unknown} onCheck
 */

/**
 * @param {World} world
 * @param {Task} task
 * @param {AbortSignal} signal
 */
export async function workbench(world, task, signal) {
  const { data, kit } = world;
  const { playground } = kit.course;
  const fileName = `${task.name}.rs`;
  const result = h("div", { class: "result", role: "status" });
  const outdatedNote = hint("You have changed the code since this check.");

  const markAsEdited = () => {
    if (result.firstChild) result.append(outdatedNote);
    task.onEdit();
  };
  const editor = new TextEditor("Your code", draftKey(task), data.drafts, markAsEdited, signal);
  // All versions of a program start with the same text, so they are told apart by number.
  editor.labelVersion = (text, index) =>
    `Version ${index + 1} (${counted(text.trimEnd().split("\n").length, "line")})`;
  const draft = await data.drafts.read(draftKey(task));
  editor.document = draft ?? { name: fileName, text: task.starter };
  editor.onEdit = markAsEdited;

  const checkButton = button("Check", runCheck, { class: "primary" });
  const handInButton = button("Download to hand in", () => downloadHandIn(world));
  const serviceNote = row();
  addCodeKeys(editor.field, runCheck);
  showService();

  async function runCheck() {
    if (checkButton.ariaDisabled || !playground) return;
    checkButton.ariaDisabled = "true";
    const [answer, { frame }] = [editor.document.text, task];
    try {
      const report = await check(kit.course, task, answer, () => fill(result, hint("Checking…")));
      // A challenge may have moved to another stage in the meantime.
      if (frame !== task.frame) return;
      if (!report) return void (await task.onCheck(answer, "unchecked"));
      const isEdited = answer !== editor.document.text;
      if (!isEdited) editor.markErrors(new Set(report.faults.flatMap(({ line }) => line ?? [])));
      fill(result, drawReport(report), isEdited && outdatedNote);
      await task.onCheck(answer, report.faults.length === 0 ? "pass" : "fail");
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      fill(result, errorText(`Not checked. ${error.message}`), hint("Your code is kept."));
      await task.onCheck(answer, "unchecked");
    } finally {
      checkButton.ariaDisabled = null;
      showService();
    }
    result.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} verb */
  function passMessage(verb) {
    return h("p", { class: "verdict" }, `✓ ${task.name} ${verb}.`);
  }

  /** @param {Report} report */
  function drawReport({ faults, output }) {
    const items = faults.map(({ message, line, details }) => {
      const quote = details && scroller("Details", h("pre", {}, details));
      return h("li", {}, row(line && editor.lineButton(line), h("p", {}, message)), quote);
    });
    const failure = [
      errorText(`${task.name} does not pass yet.`),
      h("ul", { class: "errors" }, items),
    ];
    const printed = scroller("Your output", h("pre", {}, output.slice(0, MAX_OUTPUT_LENGTH)));
    return [
      faults.length ? failure : passMessage("passes"),
      output ? [hint("Your code printed:"), printed] : null,
    ];
  }

  function showService() {
    if (!playground) return fill(serviceNote, hint(CHECKING_IS_OFF));
    const { host } = new URL(playground);
    if (!hasConsent(playground))
      return fill(serviceNote, hint(`Check asks before it sends your code to ${host}.`));
    const withdraw = button("Ask me first", () => {
      withdrawConsent();
      showService();
      checkButton.focus();
    });
    return fill(serviceNote, hint(`Check sends your code to ${host}.`), withdraw);
  }

  const buttons = row(playground && checkButton, task.buttons, editor.picker, handInButton);
  const keys = h("p", { class: "hint key-help" }, KEYS_HELP);
  const element = panel(fileName, "workbench", editor.element, buttons, result, keys, serviceNote);
  acceptDrops(element, editor.open);
  return {
    element,
    result,
    text: () => editor.document.text,
    /** @param {string} text The current text is kept as an earlier version. */
    replaceText(text) {
      editor.open({ name: fileName, text });
      fill(result);
    },
    /** @param {boolean} isEdited */
    showEarlierPass(isEdited) {
      fill(result, passMessage("passed its last check"), isEdited && outdatedNote);
    },
  };
}

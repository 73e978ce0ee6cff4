// The editor for a game that reads a file. The user can edit and run the file, and check the output
// that their own program prints for it.

/** @import { Document, GameInfo, Report, Trouble } from "#protocol" */
/** @import { Child } from "#ui/dom" */
/** @import { World } from "#world/world" */
import { fileInLink } from "#play/address";
import { fixButtonFor } from "#play/settings";
import { fill, h } from "#ui/dom";
import { acceptDrops, download } from "#ui/files";
import { STOPPED, formatTrouble, showInfo, showMessages } from "#ui/notices";
import { TextEditor } from "#ui/text-editor";
import { button, errorText, hint, panel, row, scroller } from "#ui/widgets";
import { withoutMoves } from "#world/links";

const MAX_OUTPUT_LINES = 2000;
/** The file name used for the output being checked. */
const USER_OUTPUT = "Your output";

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {object} options
 * @param {boolean} options.isFromLink Whether a link has just started the game.
 * @param {(name: string, onStart: () => unknown) => unknown} options.changeSettings
 * @param {AbortSignal} signal
 */
export async function editor(world, { name: game, reads }, { isFromLink, changeSettings }, signal) {
  const [name = "", text = ""] = reads ?? [];
  const { drafts } = world.data;
  /** @type {TextEditor} */
  const source = new TextEditor("The file", `${game} file`, drafts, run, signal);
  const userOutput = new TextEditor(USER_OUTPUT, `${game} output`, drafts, check, signal);
  const [draft, linked] = [await drafts.read(`${game} file`), fileInLink(world)];
  source.document = draft ?? linked ?? { name, text };
  const offer = row();
  if (isFromLink && draft && linked && linked.text.trim() !== draft.text.trim()) {
    const replace = button("Use the link's file", () => source.open(linked));
    fill(offer, h("span", {}, "This is your own text. The link ran a different file."), replace);
  }
  userOutput.document = (await drafts.read(`${game} output`)) ?? { name: USER_OUTPUT, text: "" };
  const [errors, verdict] = [h("div", { role: "status" }), h("div", { role: "status" })];
  const output = h("div", {}, hint("Run the file to see what it prints."));
  const outdatedNote = hint("The file has changed since this output was printed.");
  userOutput.onEdit = () => removeVerdicts(verdict);
  source.onEdit = () => {
    [errors, verdict].forEach(removeVerdicts);
    if (output.querySelector("pre")) output.prepend(outdatedNote);
  };

  /** @param {Trouble} trouble */
  const fixButton = (trouble) => fixButtonFor(trouble, (name) => changeSettings(name, run));

  /**
   * Runs the file in a new game with the same settings.
   * @param {Document | null} submission
   */
  async function runFile(submission) {
    const started = await world.order({ to: "follow", link: await freshGameLink(world, game) });
    if (started) showMessages(started);
    if (!started || started.troubles.length) return undefined;
    return world.order({ to: "feed", file: source.document, submission });
  }

  async function run() {
    fill(verdict);
    fill(offer);
    userOutput.markErrors(new Set());
    const report = await runFile(null);
    if (!report) return;
    const success = h("p", { class: "verdict" }, "✓ The file ran with no error.");
    fill(errors, drawTroubles(report.troubles, source, fixButton) || success);
    fill(output, drawOutput(report));
  }

  async function check() {
    const report = await runFile({ name: USER_OUTPUT, text: userOutput.document.text });
    if (!report) return;
    // A check stops at the first wrong line, but the game and its link should hold the whole file.
    if (!report.isStopped) await run();
    const failures = report.troubles.filter(({ isWarning }) => !isWarning);
    const wrong = failures.filter(({ place }) => place?.startsWith(USER_OUTPUT));
    // The cause may be in the file, and not in the output.
    const others = failures
      .filter((trouble) => !wrong.includes(trouble))
      .map((trouble) => [errorText(formatTrouble(trouble)), fixButton(trouble)]);
    const outcome = report.isStopped ? h("p", {}, STOPPED) : report.remarks.map(drawVerdict);
    fill(verdict, drawTroubles(wrong, userOutput, fixButton), others, outcome);
  }

  const save = button("Download", () => download(source.document.name, source.document.text));
  return [
    editorPanel(
      "The file",
      source,
      hint("Edit it, or drop your own here. Running it restarts the game."),
      source.element,
      offer,
      row(button("Run", run, { class: "primary" }), source.picker, save),
      errors,
    ),
    panel("What it prints", "output", output),
    editorPanel(
      "Check your own program",
      userOutput,
      hint("Paste or drop what your program prints for that file, to find its first wrong line."),
      userOutput.element,
      row(button("Check", check, { class: "primary" }), userOutput.picker),
      verdict,
    ),
  ];
}

/**
 * Creates a panel that passes any file dropped on it to `field`.
 * @param {string} title
 * @param {TextEditor} field
 * @param {Child[]} children
 */
function editorPanel(title, field, ...children) {
  const element = panel(title, "editor", ...children);
  acceptDrops(element, field.open);
  return element;
}

/**
 * Returns the link to a new game with the same settings as the current one.
 * @param {World} world
 * @param {string} game
 */
async function freshGameLink({ view, data }, game) {
  const name = `${game} settings`;
  // After a long file the game has no link, so store the settings while there is one.
  if (view?.link)
    void data.drafts.replace(name, { name, text: withoutMoves(view.link), isCopy: true });
  const link = (await data.drafts.read(name))?.text ?? game;
  if (view?.isLoaded) {
    showInfo("This run does not use the loaded game's settings. Set them with 'New game…'.");
  }
  return link;
}

/**
 * The first line of `verdict` is the result. Any other lines list what was not tested.
 * @param {string} verdict
 */
function drawVerdict(verdict) {
  const [first, ...rest] = verdict.split("\n");
  const limits = rest.length > 0 && hint(rest.join("\n"));
  return h("div", { class: "verdict" }, h("p", {}, `✓ ${first}`), limits);
}

/**
 * Removes success messages, which an edit invalidates. Errors stay, as a list of things to fix.
 * @param {HTMLElement} place
 */
function removeVerdicts(place) {
  for (const verdict of place.querySelectorAll(".verdict")) verdict.remove();
}

/**
 * Marks the lines with errors in `field`, and returns a list with a button for each line.
 * @param {Trouble[]} troubles
 * @param {TextEditor} field
 * @param {(trouble: Trouble) => Child} fixButton
 */
function drawTroubles(troubles, field, fixButton) {
  const wrongLines = new Set();
  const items = troubles.map((trouble) => {
    const line = Number(/:(\d+)$/.exec(trouble.place ?? "")?.[1]);
    wrongLines.add(line);
    const lineButton = line > 0 && field.lineButton(line);
    const cause = lineButton ? trouble.cause : formatTrouble(trouble);
    const isMultiline = cause.includes("\n");
    const text = isMultiline ? scroller("The error", h("pre", {}, cause)) : h("span", {}, cause);
    return h("li", {}, lineButton, text, fixButton(trouble));
  });
  field.markErrors(wrongLines);
  return items.length > 0 && h("ul", { class: "errors" }, items);
}

/** @param {Report} report */
function drawOutput({ output }) {
  if (output.length === 0) return hint("It prints nothing.");
  const shown = output
    .slice(0, MAX_OUTPUT_LINES)
    .join("\n")
    .split("\n", MAX_OUTPUT_LINES + 1);
  const isTruncated = shown.length > MAX_OUTPUT_LINES || output.length > MAX_OUTPUT_LINES;
  return [
    scroller("The output", h("pre", {}, shown.slice(0, MAX_OUTPUT_LINES).join("\n"))),
    isTruncated && hint(`Only the first ${MAX_OUTPUT_LINES} lines are shown.`),
    button("Download the output", () => download("output.txt", `${output.join("\n")}\n`)),
  ];
}

// The editor for a game that reads a file. The user can edit and run the file, and check the output
// that their own program prints for it.

/** @import { Document, Report, Trouble } from "#protocol" */
/** @import { Drafts } from "#storage/drafts" */
/** @import { World } from "#world/world" */
import { fileInLink } from "#play/address";
import { fill, h } from "#ui/dom";
import { acceptDrops, download, filePicker } from "#ui/files";
import { STOPPED, formatTrouble, showInfo, showMessages } from "#ui/notices";
import { button, errorText, hint, panel, row, scroller } from "#ui/widgets";
import { withoutMoves } from "#world/links";

const MAX_OUTPUT_LINES = 2000;
/** The file name used for the output being checked. */
const USER_OUTPUT = "Your output";

/**
 * @param {World} world
 * @param {string} game
 * @param {Document} sample
 * @param {boolean} isFromLink Whether a link has just started the game.
 * @param {AbortSignal} signal
 */
export async function editor(world, game, sample, isFromLink, signal) {
  const { drafts } = world.data;
  /** @type {TextEditor} */
  const source = new TextEditor("The file", `${game} file`, drafts, run, signal);
  const userOutput = new TextEditor(USER_OUTPUT, `${game} output`, drafts, check, signal);
  const [draft, linked] = [await drafts.read(`${game} file`), fileInLink(world)];
  source.document = draft ?? linked ?? sample;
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

  /**
   * Runs the file in a new game with the same settings.
   * @param {Document | null} submission
   */
  async function feed(submission) {
    const started = await world.order({ to: "follow", link: await freshGameLink(world, game) });
    if (started) showMessages(started);
    if (!started || started.troubles.length) return undefined;
    return world.order({ to: "feed", file: source.document, submission });
  }

  /** Runs the file, and returns whether it ran to its end. */
  async function run() {
    fill(verdict);
    fill(offer);
    userOutput.markErrors(new Set());
    const report = await feed(null);
    if (!report) return false;
    const success = h("p", { class: "verdict" }, "✓ The file ran with no error.");
    fill(errors, drawTroubles(report.troubles, source) || success);
    fill(output, drawOutput(report));
    return !report.isStopped;
  }

  /** A check stops at the first wrong line, so the file is run first to get the whole output. */
  async function check() {
    const report =
      (await run()) && (await feed({ name: USER_OUTPUT, text: userOutput.document.text }));
    if (!report) return;
    const failures = report.troubles.filter(({ isWarning }) => !isWarning);
    const wrong = failures.filter(({ place }) => place?.startsWith(USER_OUTPUT));
    // The cause may be in the file, and not in the output.
    const others = failures
      .filter((trouble) => !wrong.includes(trouble))
      .map((trouble) => errorText(formatTrouble(trouble)));
    const outcome = report.isStopped ? h("p", {}, STOPPED) : report.remarks.map(drawVerdict);
    fill(verdict, drawTroubles(wrong, userOutput), others, outcome);
  }

  const save = button("Download", () => download(source.document.name, source.document.text));
  return [
    panel(
      "The file",
      "editor",
      hint("Edit it, or drop your own here. Running it restarts the game."),
      source.element,
      offer,
      row(button("Run", run, { class: "primary" }), source.picker, save),
      errors,
    ),
    panel("What it prints", "output", output),
    panel(
      "Check your own program",
      "editor",
      hint("Paste or drop what your program prints for that file, to find its first wrong line."),
      userOutput.element,
      row(button("Check", check, { class: "primary" }), userOutput.picker),
      verdict,
    ),
  ];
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
  for (const tick of place.querySelectorAll(".verdict")) tick.remove();
}

/**
 * Marks the lines with errors in `field`, and returns a list with a button for each line.
 * @param {Trouble[]} troubles
 * @param {TextEditor} field
 */
function drawTroubles(troubles, field) {
  const wrongLines = new Set();
  const items = troubles.map((trouble) => {
    const line = Number(/:(\d+)$/.exec(trouble.place ?? "")?.[1]);
    wrongLines.add(line);
    const lineButton = line > 0 && button(`Line ${line}`, () => field.selectLine(line));
    const cause = lineButton ? trouble.cause : formatTrouble(trouble);
    const isMultiline = cause.includes("\n");
    const text = isMultiline ? scroller("The error", h("pre", {}, cause)) : h("span", {}, cause);
    return h("li", {}, lineButton, text);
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

/** A text area with more text would freeze the page, so only the start is shown. */
const MAX_EDITABLE_LENGTH = 200_000;

/** A text area with line numbers and error marks. Its text is stored as a draft. */
class TextEditor {
  /** Called when the user has changed the text. */
  onEdit = () => {};

  #field;
  #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  #note = h("p", { class: "hint" });
  /** @type {Document} */
  #document = { name: "", text: "" };
  /** @type {Set<number>} */
  #wrongLines = new Set();
  #versions = h("div", { class: "row versions" });
  #key;
  #drafts;

  /**
   * @param {string} label
   * @param {string} key The key under which the draft is stored.
   * @param {Drafts} drafts
   * @param {() => unknown} onOpen Called when a file has been opened or dropped.
   * @param {AbortSignal} signal
   */
  constructor(label, key, drafts, onOpen, signal) {
    this.#key = key;
    this.#drafts = drafts;
    drafts.addEventListener(key, () => this.#showDraft(), { signal });
    this.#field = h("textarea", {
      "aria-label": label,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    });
    this.#field.addEventListener("scroll", () => this.#drawLineNumbers());
    this.#field.addEventListener("input", () => {
      this.#document = { ...this.#document, text: this.#field.value };
      this.markErrors(new Set());
      void drafts.edit(key, this.#document);
      this.onEdit();
    });
    new ResizeObserver(() => this.#drawLineNumbers()).observe(this.#field);

    /** @param {Document} file */
    this.open = (file) => {
      void drafts.replace(key, { ...file, isCopy: true });
      this.document = file;
      onOpen();
    };
    this.picker = filePicker("Open a file", this.open);
    const frame = h("div", { class: "text-editor" }, this.#gutter, this.#field);
    this.element = h("div", {}, frame, this.#note, this.#versions);
    acceptDrops(this.element, this.open);
  }

  get document() {
    return this.#document;
  }

  set document({ name, text }) {
    this.#document = { name, text };
    this.#showVersions();
    const isTruncated = text.length > MAX_EDITABLE_LENGTH;
    this.#field.value = text.slice(0, MAX_EDITABLE_LENGTH);
    this.#field.readOnly = isTruncated;
    const note = `${name} is too long to edit here. Only its start is shown, but all of it is used.`;
    fill(this.#note, isTruncated && note);
    this.markErrors(new Set());
  }

  /** @param {Set<number>} lines */
  markErrors(lines) {
    this.#wrongLines = lines;
    this.#drawLineNumbers();
  }

  /** @param {number} line */
  selectLine(line) {
    const lines = this.#field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.#field.focus();
    this.#field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#field.scrollTop = (line - 3) * this.#lineHeight();
  }

  /** Shows the stored draft, which another tab may have changed. */
  #showDraft() {
    const draft = this.#drafts.get(this.#key);
    if (!draft || draft.text === this.#document.text) return this.#showVersions();
    this.document = draft;
    this.onEdit();
  }

  /** Shows a button to restore each typed text that has been replaced. */
  #showVersions() {
    const buttons = (this.#drafts.get(this.#key)?.earlier ?? []).toReversed().map((version) => {
      const start = version.text.trim().replace(/\s+/g, " ");
      return button(start.length > 24 ? `${start.slice(0, 24)}…` : start, () => {
        void this.#drafts.replace(this.#key, version);
        this.#showDraft();
        this.#field.focus();
      });
    });
    const label = h("span", { class: "hint" }, "Go back to what you typed:");
    fill(this.#versions, buttons.length > 0 && [label, buttons]).hidden = buttons.length === 0;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.#field).lineHeight) || 20;
  }

  /** Draws numbers for the visible lines only. */
  #drawLineNumbers() {
    const height = this.#lineHeight();
    const { scrollTop, clientHeight, value } = this.#field;
    const first = Math.floor(scrollTop / height) + 1;
    const remaining = value.split("\n").length - first + 1;
    const count = Math.min(Math.ceil(clientHeight / height) + 1, remaining);
    const numbers = Array.from({ length: count }, (_, index) => {
      const isWrong = this.#wrongLines.has(first + index);
      return h("div", { class: isWrong && "wrong" }, h("span", {}, isWrong && "✕ ", first + index));
    });
    fill(this.#gutter, numbers).style.translate = `0 ${-(scrollTop % height)}px`;
  }
}

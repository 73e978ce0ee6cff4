// The command line, and the area that shows the response to a command.

/** @import { Report } from "#protocol" */
/** @import { MoveInput } from "#play/moves" */
/** @import { ChangeSetting } from "#play/settings" */
/** @import { World } from "#world/world" */
import { fixButtonFor } from "#play/settings";
import { drawParts } from "#scene/picture";
import { openDialog } from "#ui/dialogs";
import { capitalise, fill, h } from "#ui/dom";
import { formatTrouble } from "#ui/notices";
import { button, errorText, iconButton, row, scroller, submitButton } from "#ui/widgets";

/**
 * @param {World} world
 * @param {MoveInput} moves
 * @param {ResponseArea} response
 * @param {AbortSignal} signal
 */
export function commandLine(world, moves, response, signal) {
  const label = h("label", { for: "line" });
  const input = h("input", {
    id: "line",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const suggestions = h("div", { class: "tabs" });
  /** @type {string[]} */
  const history = [];
  let historyIndex = 0;

  /** Suggests completions for the word that is being typed. */
  async function suggest() {
    const [, before = "", typed = ""] = /^(.*?)(\S*)$/s.exec(input.value.slice(0, 200)) ?? [];
    const found = typed ? await world.query("completions", { before, typed }) : [];
    const matches =
      input.value === before + typed ? (found ?? []).filter((word) => word !== typed) : [];
    /** @param {string} word */
    const complete = (word) => {
      input.value = `${before}${word} `;
      input.focus();
      fill(suggestions);
    };
    const buttons = matches.slice(0, 6).map((word) => button(word, () => complete(word)));
    fill(suggestions, buttons);
  }
  input.addEventListener("input", () =>
    Promise.all([moves.preview(input.value.trim()), suggest()]),
  );
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    historyIndex = Math.min(Math.max(historyIndex + step, 0), history.length);
    input.value = history[historyIndex] ?? "";
  });

  async function send() {
    const line = input.value.trim();
    if (!line) return;
    historyIndex = history.push(line);
    input.value = "";
    fill(suggestions);
    await moves.play(line, true);
    // The result of a move on a board is shown there, so the board should stay in view.
    if (!world.view?.keys.length || response.hasPicture)
      response.element.scrollIntoView({ block: "nearest" });
  }

  const help = button("Help", () => moves.play("help"));
  const cancel = button("Cancel", () => world.cancelQuestion());
  const update = () => {
    const question = world.view?.question;
    const text = question ?? "Type a command";
    if (label.textContent !== text) label.textContent = text;
    cancel.hidden = !question;
  };
  world.observe(update, signal);
  const controls = row(input, submitButton("Send", send), help);
  return h("form", { class: "command-line" }, label, controls, suggestions, cancel);
}

/** Shows the response to a command: messages, errors, or a picture such as the help. */
export class ResponseArea {
  #messages = h("div", { class: "messages", role: "status" });
  #picture = h("div");
  element = h("div", { class: "response" }, this.#messages, this.#picture);
  #choose;
  #changeSetting;

  /**
   * @param {(line: string) => unknown} choose
   * @param {ChangeSetting} changeSetting
   */
  constructor(choose, changeSetting) {
    this.#choose = choose;
    this.#changeSetting = changeSetting;
  }

  get hasPicture() {
    return this.#picture.hasChildNodes();
  }

  /** @param {Pick<Report, "remarks" | "troubles" | "picture" | "events">} report */
  show({ remarks, troubles, picture, events }) {
    const latestEvents = events.slice(-3).map(({ line }) => line[0]);
    fill(
      this.#messages,
      troubles.map((trouble) => [
        errorText(formatTrouble(trouble)),
        fixButtonFor(trouble, this.#changeSetting),
      ]),
      remarks.map((remark) => h("p", {}, remark)),
      // This is for screen readers. Sighted users see the events in the feed.
      h("p", { class: "visually-hidden" }, latestEvents.join(". ")),
    );
    const close = iconButton("close", "Close this", () => fill(this.#picture));
    const parts = picture && drawParts(picture, this.#choose);
    fill(this.#picture, parts && h("div", { class: "panel picture" }, close, parts));
  }

  /**
   * Shows the response to a button. A picture opens in a dialog, so that the page does not scroll.
   * @param {string} line
   * @param {Report} report
   */
  showForButton(line, report) {
    this.show({ ...report, picture: null });
    if (!report.picture) return;
    const parts = drawParts(report.picture, (choice) => {
      dialog.close();
      this.#choose(choice);
    });
    const title = capitalise(line);
    const content = scroller(title, h("div", { class: "parts" }, parts));
    const dialog = openDialog(title, "narrow", content);
  }
}

// The command line, and the area that shows the response to a command.

/** @import { Picture, Report } from "#protocol" */
/** @import { MoveInput } from "#play/moves" */
/** @import { World } from "#world/world" */
import { drawParts } from "#scene/picture";
import { fill, h } from "#ui/dom";
import { formatTrouble } from "#ui/notices";
import { button, errorText, iconButton, row } from "#ui/widgets";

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

  /** @param {string} line */
  async function send(line) {
    await moves.play(line);
    if (response.element.offsetHeight > 0) response.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    historyIndex = history.push(line);
    input.value = "";
    fill(suggestions);
    void send(line);
  }
  const update = () => {
    const text = world.view?.question ?? "Type a command";
    if (label.textContent !== text) label.textContent = text;
  };
  world.observe(update, signal);
  const help = button("Help", () => send("help"));
  const controls = row(input, h("button", {}, "Send"), help);
  return h("form", { class: "command-line", onsubmit }, label, controls, suggestions);
}

/** Shows the response to a command: messages, errors, or a picture such as the help. */
export class ResponseArea {
  #messages = h("div", { class: "messages", role: "status" });
  #picture = h("div");
  element = h("div", { class: "response" }, this.#messages, this.#picture);
  #choose;

  /** @param {(line: string) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {Pick<Report, "remarks" | "troubles" | "picture" | "events">} report */
  show({ remarks, troubles, picture, events }) {
    const latestEvents = events.slice(-3).map(({ line }) => line[0]);
    fill(
      this.#messages,
      troubles.map((trouble) => errorText(formatTrouble(trouble))),
      remarks.map((remark) => h("p", {}, remark)),
      // This is for screen readers. Sighted users see the events in the feed.
      h("p", { class: "visually-hidden" }, latestEvents.join(". ")),
    );
    this.showPicture(picture);
  }

  /** @param {Picture | null} picture */
  showPicture(picture) {
    const close = iconButton("close", "Close this", () => this.showPicture(null));
    fill(
      this.#picture,
      picture && h("div", { class: "panel picture" }, close, drawParts(picture, this.#choose)),
    );
  }
}

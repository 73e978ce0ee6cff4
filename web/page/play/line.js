// The line to type at, and the answer to it.

/** @import { Picture, Report } from "#protocol" */
/** @import { Hand } from "#play/hand" */
/** @import { World } from "#world" */
import { button, fill, h } from "#dom";
import { iconButton } from "#icons";
import { described } from "#notices";
import { drawParts } from "#scene/parts";

/**
 * @param {World} world
 * @param {Hand} hand
 * @param {Answer} answer
 * @param {AbortSignal} signal
 */
export function typedLine(world, hand, answer, signal) {
  const label = h("label", { for: "line" });
  const input = h("input", {
    id: "line",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const words = h("div", { class: "tabs" });
  /** @type {string[]} */
  const history = [];
  let recalled = 0;

  /** Offers the words that could finish the one that is being typed. */
  async function suggest() {
    const [, before = "", typed = ""] = /^(.*?)(\S*)$/s.exec(input.value.slice(0, 200)) ?? [];
    const found = typed ? await world.query("completions", { before, typed }) : [];
    const fitting =
      input.value === before + typed ? (found ?? []).filter((it) => it !== typed) : [];
    fill(
      words,
      fitting.slice(0, 6).map((word) =>
        button(word, () => {
          input.value = `${before}${word} `;
          input.focus();
          fill(words);
        }),
      ),
    );
  }
  input.addEventListener("input", () => Promise.all([hand.preview(input.value.trim()), suggest()]));
  input.addEventListener("keydown", (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + way, 0), history.length);
    input.value = history[recalled] ?? "";
  });

  /** @param {string} line */
  async function send(line) {
    await hand.play(line);
    if (answer.element.offsetHeight > 0) answer.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    recalled = history.push(line);
    input.value = "";
    fill(words);
    void send(line);
  }
  const update = () => {
    const text = world.view?.question ?? "Type a command";
    if (label.textContent !== text) label.textContent = text;
  };
  world.follow(update, signal);
  const help = button("Help", () => send("help"));
  const row = h("div", { class: "row" }, input, h("button", {}, "Send"), help);
  return h("form", { class: "typed", onsubmit }, label, row, words);
}

/** Where a line's answer is shown: a remark, a mistake, or a picture such as help. */
export class Answer {
  #said = h("div", { class: "said", role: "status" });
  #picture = h("div");
  element = h("div", { class: "answer" }, this.#said, this.#picture);
  #choose;

  /** @param {(line: string) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {Pick<Report, "remarks" | "troubles" | "picture" | "events">} report */
  show({ remarks, troubles, picture, events }) {
    const told = events.slice(-3).map(({ line }) => line[0]);
    fill(
      this.#said,
      troubles.map((it) => h("p", { class: "trouble" }, described(it))),
      remarks.map((it) => h("p", {}, it)),
      // Others read them in the feed.
      h("p", { class: "unseen" }, told.join(". ")),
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

// The stepper's source: the file that a step is in, with its function set off and its line marked.

/** @import { Code, Stop, Tinted } from "#protocol" */
import { button, fill, h, scroller } from "#dom";
import { inkName } from "#scene/ink";

/** @param {Tinted[]} line */
export function codeLine(line) {
  return line.map(([text, ink]) =>
    ink === "plain" ? text : h("span", { class: inkName(ink) }, text),
  );
}

export class SourcePane {
  #title = h("span");
  #toggle = button("Show the caller", () => this.#stop && this.show(this.#stop, !this.#isOnCaller));
  #code = h("pre", { class: "code numbered" });
  #window = scroller("The source", this.#code);
  element = h(
    "div",
    { class: "pane source" },
    h("div", { class: "title" }, this.#title, this.#toggle),
    this.#window,
  );

  #files;
  /** @type {Stop | undefined} */
  #stop;
  #isOnCaller = false;
  #file = "";

  /** @param {Record<string, Code>} files */
  constructor(files) {
    this.#files = files;
    // It can scroll only once it is on the page.
    new ResizeObserver(() => this.#scroll()).observe(this.#window);
  }

  /** @param {Stop} stop */
  show(stop, isOnCaller = false) {
    [this.#stop, this.#isOnCaller] = [stop, isOnCaller];
    const source = isOnCaller ? stop.caller : stop.source;
    this.#toggle.hidden = !stop.caller;
    this.#toggle.textContent = isOnCaller ? "Show the method" : "Show the caller";
    if (!source) return;

    const isDefault = source.isDefault && !isOnCaller && "call" in stop;
    const note =
      isDefault && h("span", { class: "hint" }, ` the default, which ${stop.call.to} keeps`);
    fill(this.#title, h("code", {}, `${source.file}:${source.line}`), note);
    if (this.#file !== source.file) this.#open(source.file);
    const [first, last] = source.function ?? [source.line, source.line];
    const current = stop.kind === "return" && !isOnCaller ? last : source.line;
    for (const [index, line] of Array.from(this.#code.children).entries()) {
      const number = index + 1;
      line.classList.toggle(
        "within",
        (number >= first && number <= last) || number === source.block,
      );
      line.classList.toggle("opening", number === first);
      line.ariaCurrent = number === current ? "step" : null;
    }
    this.#scroll();
  }

  /** @param {string} file */
  #open(file) {
    this.#file = file;
    const lines = this.#files[file]?.map((line, index) => {
      // These only mark what the lessons list.
      const isAnchor = line
        .map(([text]) => text)
        .join("")
        .trim()
        .startsWith("// ANCHOR");
      return h("div", { "data-line": index + 1, hidden: isAnchor }, codeLine(line));
    });
    fill(this.#code, lines ?? "The source of this plugin is not in the page.");
  }

  /** Shows the function from a little above its start, if the line is then in sight too. */
  #scroll() {
    const [first, current] = [".opening", "[aria-current]"].map((it) =>
      this.#code.querySelector(it),
    );
    if (!(first instanceof HTMLElement && current instanceof HTMLElement)) return;
    const { clientHeight } = this.#window;
    const highest = current.offsetTop - Math.max(0.85 * clientHeight - current.offsetHeight, 0);
    this.#window.scrollTop = Math.max(first.offsetTop - clientHeight / 4, highest);
  }
}

// A text with numbered lines, some of which may be marked as wrong. It is kept as a draft.

/** @import { Document } from "#protocol" */
/** @import { Keeper } from "#keeper" */
import { fill, h } from "#dom";
import { acceptDrops, filePicker } from "#files";

/** A field with more text than this would freeze the page, so it shows only the start. */
const LONGEST = 200_000;

export class Pad {
  /** Called when the user has changed the text. */
  onEdit = () => {};

  #field;
  #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  #note = h("p", { class: "hint" });
  /** @type {Document} */
  #document = { name: "", text: "" };
  /** @type {Map<number, string>} */
  #faults = new Map();
  #keep;

  /**
   * @param {string} label
   * @param {string} key Under this its draft is kept.
   * @param {Keeper} keeper
   * @param {() => unknown} onOpen Called when a file has been opened or dropped.
   */
  constructor(label, key, keeper, onOpen) {
    this.#keep = () => keeper.keepDraft(key, this.#document);
    this.#field = h("textarea", {
      "aria-label": label,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    });
    this.#field.addEventListener("scroll", () => this.#number());
    this.#field.addEventListener("input", () => {
      this.#document = { ...this.#document, text: this.#field.value };
      this.mark(new Map());
      this.#keep();
      this.onEdit();
    });
    new ResizeObserver(() => this.#number()).observe(this.#field);

    /** @param {Document} file */
    this.open = (file) => {
      this.document = file;
      this.#keep();
      onOpen();
    };
    this.picker = filePicker("Open a file", this.open);
    this.element = h(
      "div",
      {},
      h("div", { class: "pad-of-text" }, this.#gutter, this.#field),
      this.#note,
    );
    acceptDrops(this.element, this.open);
  }

  get document() {
    return this.#document;
  }

  set document(document) {
    this.#document = document;
    const isCut = document.text.length > LONGEST;
    Object.assign(this.#field, { value: document.text.slice(0, LONGEST), readOnly: isCut });
    fill(
      this.#note,
      isCut &&
        `${document.name} is too long to edit here. Its start is shown, and all of it is used.`,
    );
    this.mark(new Map());
  }

  /** @param {Map<number, string>} faults The cause, by the number of the line. */
  mark(faults) {
    this.#faults = faults;
    this.#number();
  }

  /** @param {number} line */
  select(line) {
    const lines = this.#field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, it) => length + it.length + 1, 0);
    this.#field.focus();
    this.#field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#field.scrollTop = (line - 3) * this.#lineHeight();
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.#field).lineHeight) || 20;
  }

  /** Numbers the lines that are in sight. */
  #number() {
    const [height, { scrollTop, clientHeight, value }] = [this.#lineHeight(), this.#field];
    const first = Math.floor(scrollTop / height) + 1;
    const count = Math.min(
      Math.ceil(clientHeight / height) + 1,
      value.split("\n").length - first + 1,
    );
    const numbers = Array.from({ length: count }, (_, index) => {
      const isWrong = this.#faults.has(first + index);
      return h("div", { class: isWrong && "wrong" }, h("span", {}, isWrong && "✕ ", first + index));
    });
    fill(this.#gutter, numbers).style.translate = `0 ${-(scrollTop % height)}px`;
  }
}

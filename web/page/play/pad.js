// A text with numbered lines, some of which may be marked as wrong. It is kept as a draft.

/** @import { Document } from "#protocol" */
/** @import { Drafts } from "#drafts" */
import { button, fill, h } from "#dom";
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
  #versions = h("div", { class: "row versions" });
  #key;
  #drafts;

  /**
   * @param {string} label
   * @param {string} key Under this its draft is kept.
   * @param {Drafts} drafts
   * @param {() => unknown} onOpen Called when a file has been opened or dropped.
   * @param {AbortSignal} signal
   */
  constructor(label, key, drafts, onOpen, signal) {
    this.#key = key;
    this.#drafts = drafts;
    drafts.addEventListener(key, () => this.#followDraft(), { signal });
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
      void drafts.edit(key, this.#document);
      this.onEdit();
    });
    new ResizeObserver(() => this.#number()).observe(this.#field);

    /** @param {Document} file */
    this.open = (file) => {
      void drafts.replace(key, { ...file, isCopy: true });
      this.document = file;
      onOpen();
    };
    this.picker = filePicker("Open a file", this.open);
    this.element = h(
      "div",
      {},
      h("div", { class: "pad-of-text" }, this.#gutter, this.#field),
      this.#note,
      this.#versions,
    );
    acceptDrops(this.element, this.open);
  }

  get document() {
    return this.#document;
  }

  set document({ name, text }) {
    const document = (this.#document = { name, text });
    this.#offerVersions();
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

  /** Shows the stored draft, which another tab may have changed. */
  #followDraft() {
    const draft = this.#drafts.get(this.#key);
    if (!draft || draft.text === this.#document.text) return this.#offerVersions();
    this.document = draft;
    this.onEdit();
  }

  /** Offers a way back to each typed text that has been replaced. */
  #offerVersions() {
    const buttons = (this.#drafts.get(this.#key)?.earlier ?? []).toReversed().map((version) => {
      const start = version.text.trim().replace(/\s+/g, " ");
      return button(start.length > 24 ? `${start.slice(0, 24)}…` : start, () => {
        void this.#drafts.replace(this.#key, version);
        this.#followDraft();
        this.#field.focus();
      });
    });
    const label = h("span", { class: "hint" }, "Go back to what you typed:");
    fill(this.#versions, buttons.length > 0 && [label, buttons]).hidden = buttons.length === 0;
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

// A text area with line numbers and error marks. Its text is stored as a draft.

/** @import { Document } from "#protocol" */
/** @import { Drafts } from "#storage/drafts" */
import { fill, h } from "#ui/dom";
import { filePicker } from "#ui/files";
import { button, hint, row } from "#ui/widgets";

/** A text area with more text would freeze the page, so only the start is shown. */
const MAX_EDITABLE_LENGTH = 200_000;

export class TextEditor {
  /** Called when the user has changed the text. */
  onEdit = () => {};
  /**
   * Returns the label of the button that restores an earlier text.
   * @type {(text: string, index: number) => string}
   */
  labelVersion = (text) => {
    const start = text.trim().replace(/\s+/g, " ");
    return start.length > 24 ? `${start.slice(0, 24)}…` : start;
  };

  field;
  #gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  #note = h("div");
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
    this.field = h("textarea", {
      "aria-label": label,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    });
    this.field.addEventListener("scroll", () => this.#drawLineNumbers());
    this.field.addEventListener("input", () => {
      this.#document = { ...this.#document, text: this.field.value };
      this.markErrors(new Set());
      void drafts.edit(key, this.#document);
      this.onEdit();
    });
    new ResizeObserver(() => this.#drawLineNumbers()).observe(this.field);

    /** @param {Document} file */
    this.open = (file) => {
      void drafts.replace(key, { ...file, isCopy: true });
      this.document = file;
      onOpen();
    };
    this.picker = filePicker("Open a file", this.open);
    const frame = h("div", { class: "text-editor" }, this.#gutter, this.field);
    this.element = h("div", {}, frame, this.#note, this.#versions);
  }

  get document() {
    return this.#document;
  }

  set document({ name, text }) {
    this.#document = { name, text };
    this.#showVersions();
    const isTruncated = text.length > MAX_EDITABLE_LENGTH;
    this.field.value = text.slice(0, MAX_EDITABLE_LENGTH);
    this.field.readOnly = isTruncated;
    const note = `${name} is too long to edit here. Only its start is shown, but all of it is used.`;
    const clear = button("Clear", () => this.#switchTo({ name, text: "" }));
    fill(this.#note, isTruncated && row(hint(note), clear));
    this.markErrors(new Set());
  }

  /** @param {Set<number>} lines */
  markErrors(lines) {
    this.#wrongLines = lines;
    this.#drawLineNumbers();
  }

  /** Creates a button that selects `line`. @param {number} line */
  lineButton(line) {
    return button(`Line ${line}`, () => this.#selectLine(line));
  }

  /** @param {number} line */
  #selectLine(line) {
    const lines = this.field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.field.focus();
    this.field.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.field.scrollTop = (line - 3) * this.#lineHeight();
  }

  /** @param {Document} version */
  #switchTo(version) {
    void this.#drafts.replace(this.#key, version);
    this.#showDraft();
    this.field.focus();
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
    const { earlier = [] } = this.#drafts.get(this.#key) ?? {};
    const buttons = earlier.map((version, index) =>
      button(this.labelVersion(version.text, index), () => this.#switchTo(version)),
    );
    const label = h("span", { class: "hint" }, "Go back to what you typed:");
    fill(this.#versions, label, buttons.toReversed()).hidden = buttons.length === 0;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.field).lineHeight) || 20;
  }

  /** Draws numbers for the visible lines only. */
  #drawLineNumbers() {
    const height = this.#lineHeight();
    const { scrollTop, clientHeight, value } = this.field;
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

// A game's picture: its map or board with the lines around that, and its tables to one side.

/** @import { Cell, Grid, Land, Picture } from "#protocol" */
import { fill, filler, h } from "#dom";
import { drawGrid, fitField } from "#scene/board";
import { LandView } from "#scene/land";
import { drawParts } from "#scene/parts";

/** Nobody reads a table that changes faster. */
const TABLES_MS = 200;

export class Stage {
  #above = h("div", { class: "above" });
  #chief = h("div", { class: "chief" });
  #below = h("div", { class: "below" });
  #board = h("div", { class: "field board" });
  element = h("div", { class: "stage", tabindex: -1 }, this.#above, this.#chief, this.#below);
  tables = h("div", { class: "tables" });
  land;

  /** @type {Grid | Land | undefined} */
  #shown;
  #fills;
  /** @type {{ timer: number, parts: Picture }} */
  #due = { timer: 0, parts: [] };

  /**
   * @param {(line: string) => unknown} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    this.land = new LandView(signal);
    /** @param {HTMLElement} element */
    const of = (element) => filler(element, (/** @type {Picture} */ it) => drawParts(it, choose));
    this.#fills = { above: of(this.#above), below: of(this.#below), tables: of(this.tables) };
  }

  /**
   * @param {Picture} picture
   * @param {number} milliseconds How long things take to move to their new places.
   */
  show(picture, milliseconds = 0) {
    const chief = picture.find((part) => part.part === "grid" || part.part === "map");
    const index = chief ? picture.indexOf(chief) : picture.length;
    const rest = picture.slice(index + 1);
    this.#fills.above(picture.slice(0, index));
    this.#fills.below(rest.filter(({ part }) => part !== "table"));
    this.#showTables(rest.filter(({ part }) => part === "table"));

    if (chief?.part !== this.#shown?.part) {
      fill(this.#chief, chief && (chief.part === "map" ? this.land.element : this.#board));
    }
    this.#shown = chief;
    if (chief?.part === "map") this.land.show(chief, milliseconds);
    else if (chief) fill(fitField(this.#board, chief), drawGrid(chief));
  }

  /**
   * The cell that a pointer is on.
   * @param {MouseEvent} event
   * @returns {Cell | undefined}
   */
  cellAt({ clientX, clientY }) {
    if (!this.#shown) return undefined;
    const { part, size, scale } = this.#shown;
    const box = (part === "map" ? this.land.field : this.#board).getBoundingClientRect();
    const [down, right] = [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
    if (Math.min(down, right) < 0 || Math.max(down, right) >= 1) return undefined;
    return [Math.floor(down * size[0] * scale), Math.floor(right * size[1] * scale)];
  }

  /** @param {Picture} parts */
  #showTables(parts) {
    this.#due.parts = parts;
    if (this.#due.timer) return;
    this.#fills.tables(parts);
    this.#due.timer = setTimeout(() => {
      this.#due.timer = 0;
      if (this.#due.parts !== parts) this.#showTables(this.#due.parts);
    }, TABLES_MS);
  }
}

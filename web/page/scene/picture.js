// Shows a game's picture. `Stage` lays out its parts, and `drawParts` draws those that become HTML:
// lines, tables, layers and choices.

/** @import { Cell, Choice, Part, Picture, Table, TintedText } from "#protocol" */
/** @import { Child } from "#ui/dom" */
import { drawGrid, fitToGrid, smallGrid } from "#scene/board";
import { badge, tintName } from "#scene/colours";
import { MapView } from "#scene/map";
import { fill, h, renderOnChange } from "#ui/dom";
import { isReservedKey } from "#ui/input";
import { button, scroller } from "#ui/widgets";

/** A table that changed more often would be unreadable. */
const TABLE_REDRAW_MS = 200;

export class Stage {
  #above = h("div", { class: "above" });
  #mainView = h("div", { class: "main-view" });
  #banner = h("p", { class: "banner", hidden: true });
  #below = h("div", { class: "below" });
  #board = h("div", { class: "playfield board" });
  element = h("div", { class: "stage", tabindex: -1 });
  tables = h("div", { class: "tables" });
  map;

  /** @type {Extract<Part, { part: "grid" | "map" }> | undefined} */
  #shown;
  #render;
  /** @type {Picture} */
  #latestTables = [];
  #isTableRedrawDelayed = false;

  /**
   * @param {(line: string) => unknown} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    this.element.append(this.#above, this.#mainView, this.#below, this.#banner);
    this.map = new MapView(signal);
    /** @param {HTMLElement} element */
    const renderer = (element) =>
      renderOnChange(element, (/** @type {Picture} */ parts) => drawParts(parts, choose));
    this.#render = {
      above: renderer(this.#above),
      below: renderer(this.#below),
      tables: renderer(this.tables),
    };
  }

  /**
   * @param {Picture} picture
   * @param {number} milliseconds The duration of the animation to the new positions.
   */
  show(picture, milliseconds = 0) {
    const mainPart = picture.find((part) => part.part === "grid" || part.part === "map");
    const index = mainPart ? picture.indexOf(mainPart) : picture.length;
    const rest = picture.slice(index + 1);
    this.#render.above(picture.slice(0, index));
    this.#render.below(rest.filter(({ part }) => part !== "table"));
    this.#showTables(rest.filter(({ part }) => part === "table"));

    if (mainPart?.part !== this.#shown?.part) {
      fill(this.#mainView, mainPart && (mainPart.part === "map" ? this.map.element : this.#board));
    }
    this.#shown = mainPart;
    if (mainPart?.part === "map") this.map.show(mainPart, milliseconds);
    else if (mainPart) fill(fitToGrid(this.#board, mainPart), drawGrid(mainPart));
  }

  /**
   * Shows the first line of a game's `summary` on top of the picture.
   * @param {Picture | null} summary
   */
  announce(summary) {
    const [first] = summary ?? [];
    const text = first?.part === "line" ? first.text[0] : "";
    if (text !== this.#banner.textContent) fill(this.#banner, text).hidden = !text;
  }

  /**
   * Returns the cell under the pointer.
   * @param {MouseEvent} event
   * @returns {Cell | undefined}
   */
  cellAt({ clientX, clientY }) {
    if (!this.#shown) return undefined;
    const { part, size, scale } = this.#shown;
    const box = (part === "map" ? this.map.field : this.#board).getBoundingClientRect();
    const [down, right] = [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
    if (Math.min(down, right) < 0 || Math.max(down, right) >= 1) return undefined;
    return [Math.floor(down * size[0] * scale), Math.floor(right * size[1] * scale)];
  }

  /** @param {Picture} parts */
  #showTables(parts) {
    this.#latestTables = parts;
    if (this.#isTableRedrawDelayed) return;
    this.#render.tables(parts);
    this.#isTableRedrawDelayed = true;
    setTimeout(() => {
      this.#isTableRedrawDelayed = false;
      if (this.#latestTables !== parts) this.#showTables(this.#latestTables);
    }, TABLE_REDRAW_MS);
  }
}

/** A longer table would make each frame slow. */
const MAX_ROWS = 300;

/** @type {string[]} */
const layerNames = [];

/**
 * @param {Picture} picture
 * @param {(line: string) => unknown} choose
 */
export function drawParts(picture, choose) {
  /** @type {HTMLElement[]} */
  const drawn = [];
  for (const part of picture) {
    if (part.part === "table" && part.rows.length === 0) continue;
    if (part.part !== "choice") drawn.push(drawPart(part));
    else if (drawn.at(-1)?.matches(".choices")) drawn.at(-1)?.append(drawChoice(part, choose));
    else
      drawn.push(h("div", { class: "choices", onkeydown: moveInGrid }, drawChoice(part, choose)));
  }
  return drawn;
}

/** @param {Exclude<Part, Choice>} part */
function drawPart(part) {
  switch (part.part) {
    case "line":
      return h("p", { class: "line" }, tintedText(part.text));
    case "table":
      return drawTable(part);
    case "layers":
      return drawLayers(part.names);
    case "grid":
      return smallGrid(part);
    case "map":
      return h("p", { class: "line faint" }, "(a map)");
  }
}

/** Text for a side gets that side's badge instead of its colour. @param {TintedText} text */
export function tintedText([text, tint]) {
  return typeof tint === "number"
    ? h("span", {}, badge(tint), text)
    : h("span", { class: tint }, text);
}

/** @param {Table} table */
function drawTable({ heading, rows }) {
  const shown = rows.slice(0, MAX_ROWS);
  const width = Math.max(heading.length, ...shown.map(([, cells]) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => {
    const isNumeric = shown.every(([, cells]) => /^[-\d.%]*$/.test(cells[column] ?? ""));
    return { column, class: column > 0 && isNumeric && "number" };
  });
  const head = columns.map((format) =>
    h(heading[format.column] ? "th" : "td", { class: format.class }, heading[format.column]),
  );
  const body = shown.map(([tint, cells]) => {
    const side = typeof tint === "number" && badge(tint);
    const cell = (/** @type {typeof columns[0]} */ format) =>
      h("td", { class: format.class }, format.column === 0 && side, cells[format.column]?.trim());
    return h("tr", { class: !side && tint }, columns.map(cell));
  });
  const rest = rows.length - shown.length;
  const table = h(
    "table",
    {},
    rest > 0 && h("caption", {}, `The first ${shown.length} rows; ${rest} more are left out.`),
    heading.length > 0 && h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  const element = scroller(`Table: ${heading.slice(0, 3).join(", ")}`, table);
  element.dataset.key = heading.join();
  return element;
}

/**
 * Draws layers as nested boxes, outermost first.
 * @param {string[]} names
 * @param {(index: number) => Child} [controls] Creates the controls next to a layer's name.
 */
export function drawLayers(names, controls = () => null) {
  /** @type {HTMLElement | undefined} */
  let nested;
  for (const [index, name] of [...names.entries()].reverse()) {
    const title = h("div", { class: "name" }, h("span", {}, name), nested && controls(index));
    /** @type {string} */
    const className = nested ? `layer ${tintName(colourIndex(name))}` : "layer core";
    nested = h("div", { class: className }, title, nested);
  }
  const label = `Layers, outermost first: ${names.join(", ")}`;
  const style = `--depth: ${names.length}`;
  return h("div", { class: "layers", role: "group", "aria-label": label, style }, nested);
}

/** Returns the same colour for a name every time. @param {string} name */
function colourIndex(name) {
  if (!layerNames.includes(name)) layerNames.push(name);
  return layerNames.indexOf(name);
}

/**
 * @param {Choice} choice
 * @param {(line: string) => unknown} choose
 */
function drawChoice({ label: [text, tint], note, line }, choose) {
  const attributes = { class: `choice is-${tintName(tint)}`, "data-key": line };
  const notes = note.split("\n").map((noteLine) => h("span", {}, noteLine));
  return button([h("strong", {}, text), notes], () => choose(line), attributes);
}

/** Moves the focus to the neighbouring choice, however many columns fit. @param {KeyboardEvent} event */
function moveInGrid(event) {
  const { currentTarget: grid, target, key } = event;
  if (!(grid instanceof Element && target instanceof Element) || isReservedKey(event)) return;
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  if (!step) return;
  event.preventDefault();
  const choices = [...grid.children];
  const neighbour = choices[choices.indexOf(target) + step];
  if (neighbour instanceof HTMLElement) neighbour.focus();
}

// Draws the parts of a sequence diagram: a header with the types, and one row for each step.
//
// Colours and fonts are plain attributes, because many programs that open an SVG file ignore CSS.
// On the page, the style sheet overrides the colours.

/** @import { Stop, Values } from "#protocol" */
import { svg } from "#ui/dom";

/**
 * A strip of the diagram. Its content is between `left` and `right`.
 * @typedef {{ parts: SVGElement[], height: number, left: number, right: number }} Strip
 */

const [CHARACTER_WIDTH, LINE_HEIGHT, MARGIN, COLUMN_GAP] = [7.3, 16, 6, 6];
const MAX_COLUMN_WIDTH = 240;
export const FONT = {
  "font-family": "'DejaVu Sans Mono', Menlo, Consolas, monospace",
  "font-size": 12,
};
const INK = { class: "ink", fill: "#2a2118" };
const PAPER = { class: "paper", fill: "#ffffff" };
const BOX = { class: "box", fill: "#f3ecdd", stroke: "#8a7a62", rx: 4 };
const LIFELINE = { class: "lifeline", fill: "none", stroke: "#ddd2bd" };
const ARROW = { class: "arrow", fill: "none", stroke: "#2a2118", "stroke-width": 1.2 };
const REMARK = { class: "remark", fill: "#685c4b", "font-style": "italic" };

/** @param {string[]} lines */
const widthOf = (lines) => Math.max(...lines.map((line) => line.length)) * CHARACTER_WIDTH;

/** A typestate builder changes its type parameters, but keeps its column. @param {string} type */
const columnName = (type) => type.replace(/<.*/, "");

/** @param {Values} values */
function formatValues(values) {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ");
}

/**
 * Breaks `text` into lines that fit in `width`. XML does not allow control characters.
 * @param {string} text
 * @param {number} width
 */
function wrap(text, width) {
  const length = Math.max(Math.floor(width / CHARACTER_WIDTH), 8);
  const line = new RegExp(`\\S.{0,${length - 1}}(?= |$)|\\S{${length}}`, "gu");
  return text.replace(/\p{Cc}/gu, " ").match(line) ?? [];
}

/**
 * @param {string[]} lines
 * @param {number} x
 * @param {number} top
 * @param {object} style
 */
function drawLines(lines, x, top, style) {
  return lines.map((line, index) =>
    svg("text", { ...style, x, y: top + (index + 1) * LINE_HEIGHT - 4 }, line),
  );
}

export class Drawing {
  #stops;
  #textWidth;
  /** @type {Map<string, { x: number, lines: string[], since: number }>} */
  #columns = new Map();
  /** The position of the type that is running at each step. @type {number[]} */
  #running = [];

  /**
   * Lays out the columns to fit in `room`. If they cannot, `width` is larger than that.
   * @param {Stop[]} stops
   * @param {number} room
   */
  constructor(stops, room) {
    this.#stops = stops;
    this.#textWidth = room - 2 * MARGIN;
    for (const [since, stop] of stops.entries()) {
      for (const name of "call" in stop ? [stop.call.from, stop.call.to].map(columnName) : []) {
        if (!this.#columns.has(name)) this.#columns.set(name, { x: 0, lines: [name], since });
      }
    }
    const columns = [...this.#columns.values()];
    const sizeOf = (/** @type {{ lines: string[] }} */ { lines }) =>
      widthOf(lines) + 6 + COLUMN_GAP;
    const needed = () => columns.reduce((sum, column) => sum + sizeOf(column), MARGIN);
    if (needed() > room) {
      for (const [name, column] of this.#columns) column.lines = name.split(/(?<=[a-z])(?=[A-Z])/);
    }
    const spare = Math.max(room - needed(), 0) / columns.length;
    let edge = MARGIN / 2;
    for (const column of columns) {
      const width = Math.max(Math.min(sizeOf(column) + spare, MAX_COLUMN_WIDTH), sizeOf(column));
      column.x = Math.round(edge + width / 2);
      edge += width;
    }
    this.width = Math.max(room, Math.floor(needed()));

    for (const stop of stops) {
      const type = "call" in stop && (stop.kind === "call" ? stop.call.to : stop.call.from);
      this.#running.push(type ? this.#xOf(type) : (this.#running.at(-1) ?? 0));
    }
  }

  /** @param {string} type */
  #xOf(type) {
    return this.#columns.get(columnName(type))?.x ?? 0;
  }

  /**
   * Draws the name of each type that has appeared by `step`.
   * @returns {Strip}
   */
  header(step = Infinity) {
    const columns = [...this.#columns.values()];
    const height = Math.max(1, ...columns.map(({ lines }) => lines.length)) * LINE_HEIGHT + 8;
    const parts = columns.flatMap(({ x, lines, since }) => {
      const [width, top] = [widthOf(lines) + 6, 6 + (height - lines.length * LINE_HEIGHT) / 2];
      const box = svg("rect", { ...BOX, x: x - width / 2, y: 6, width, height });
      const name = drawLines(lines, x, top, { ...INK, "text-anchor": "middle" });
      return since <= step ? [box, ...name] : [];
    });
    return { parts, height: height + 7, left: 0, right: this.width };
  }

  /**
   * Draws a paragraph across the whole diagram.
   * @param {string} text
   * @returns {Strip}
   */
  paragraph(text, { isBold = false } = {}) {
    const lines = wrap(text, this.width - 2 * MARGIN);
    const parts = drawLines(lines, MARGIN, 10, { ...INK, "font-weight": isBold && "bold" });
    return { parts, height: lines.length * LINE_HEIGHT + 16, left: 0, right: this.width };
  }

  /**
   * Draws one step, with the lifelines behind it. An export also has the step's remarks, and the
   * lifelines of types that appear later.
   * @param {number} step
   * @returns {Strip}
   */
  row(step, { isForExport = false } = {}) {
    const stop = /** @type {Stop} */ (this.#stops[step]);
    const strip =
      "call" in stop
        ? this.#message(stop, isForExport)
        : this.#note(stop.kind === "output" ? `“${stop.text}”` : stop.text, step);
    const columns = [...this.#columns.values()].filter(({ since }) => isForExport || since <= step);
    const d = columns.map(({ x }) => `M${x} 0v${strip.height}`).join("");
    return { ...strip, parts: [svg("path", { ...LIFELINE, d }), ...strip.parts] };
  }

  /**
   * Returns where to start something of this `width`: at `x`, or further left if it would not fit.
   * @param {number} x
   * @param {number} width
   */
  #fit(x, width) {
    return Math.max(Math.min(x, this.width - MARGIN - width), MARGIN);
  }

  /**
   * @param {Extract<Stop, { call: unknown }>} stop
   * @param {boolean} hasRemarks
   * @returns {Strip}
   */
  #message(stop, hasRemarks) {
    const isCall = stop.kind === "call";
    const [caller, callee] = [this.#xOf(stop.call.from), this.#xOf(stop.call.to)];
    const [from, to] = isCall ? [caller, callee] : [callee, caller];
    const text = isCall ? `${stop.call.method}(${formatValues(stop.args)})` : stop.result;
    const state = formatValues(stop.state);
    const remarks = [!isCall && stop.remark, state && `${columnName(stop.call.to)} holds ${state}`];

    const label = wrap(text, this.#textWidth);
    const notes = hasRemarks ? remarks.flatMap((one) => wrap(one || "", this.#textWidth)) : [];
    const [width, textHeight] = [
      widthOf(["", ...label, ...notes]),
      (label.length + notes.length) * LINE_HEIGHT,
    ];
    const x = this.#fit(Math.min(from, to) + 8, width);
    const y = 6 + textHeight + (from === to ? 14 : 4);
    const line = from === to ? `M${from} ${y - 10}h18v10h-18` : `M${from} ${y}H${to}`;
    const tip = to > from ? -7 : 7;
    const dashes = { class: `arrow ${stop.kind}`, "stroke-dasharray": !isCall && "4 3" };
    const parts = [
      svg("rect", { ...PAPER, x, y: 6, width, height: textHeight }),
      ...drawLines(label, x, 6, INK),
      ...drawLines(notes, x, 6 + label.length * LINE_HEIGHT, REMARK),
      svg("path", { ...ARROW, ...dashes, d: line }),
      svg("path", { ...ARROW, d: `M${to + tip} ${y - 4}L${to} ${y}l${tip} 4` }),
    ];
    return {
      parts,
      height: y + 7,
      left: Math.min(from, to, x),
      right: Math.max(from, to, x + width),
    };
  }

  /**
   * @param {string} text
   * @param {number} step
   * @returns {Strip}
   */
  #note(text, step) {
    const lines = wrap(text, this.#textWidth - 12);
    const [width, height] = [widthOf(["", ...lines]) + 12, lines.length * LINE_HEIGHT + 6];
    const x = this.#fit((this.#running[step] ?? 0) - 30, width);
    const parts = [
      svg("rect", { ...BOX, x, y: 4, width, height }),
      ...drawLines(lines, x + 6, 7, INK),
    ];
    return { parts, height: height + 8, left: x, right: x + width };
  }

  /**
   * Wraps a strip in an element of its own, which is as wide as its parent.
   * @param {Strip} strip
   */
  element({ parts, height }) {
    return svg("svg", { ...FONT, viewBox: `0 0 ${this.width} ${height}` }, parts);
  }
}

// The sequence diagram, which grows with each step.

/** @import { Stop, Values } from "#protocol" */
import { h, svg } from "#ui/dom";
import { download } from "#ui/files";
import { button, pane, scroller } from "#ui/widgets";

const CHARACTER_WIDTH = 7.3;
const [HEADER_HEIGHT, ROW_HEIGHT, LINE_HEIGHT] = [40, 30, 17];
const MIN_COLUMN_WIDTH = 104;
/** In characters. */
const MAX_LABEL_LENGTH = 44;

/** The styles are inside the SVG, so that a saved file has them too. It uses the light colours. */
const STYLE = `
.sequence { font: 12px ui-monospace, Menlo, Consolas, monospace; fill: var(--plain, #2a2118) }
.sequence .paper { fill: var(--surface, #fff) }
.sequence .actor, .sequence .note { fill: var(--sunken, #f3ecdd); stroke: var(--edge, #8a7a62) }
.sequence .lifeline { stroke: var(--rule, #ddd2bd) }
.sequence .arrow { fill: none; stroke: var(--plain, #2a2118); stroke-width: 1.2 }
.sequence .return { stroke-dasharray: 4 3 }
.sequence .label { stroke: var(--surface, #fff); stroke-width: 4; paint-order: stroke }
.sequence .heading { font-weight: bold }`;

/** @param {Values} values */
function formatValues(values) {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ");
}

/**
 * @param {string} text
 * @param {number} width
 */
function truncate(text, width = MAX_LABEL_LENGTH) {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** Assigns a column to each type, in order of first appearance. @param {Stop[]} stops */
function layOutColumns(stops) {
  /** @type {Map<string, { x: number, width: number, since: number }>} */
  const columns = new Map();
  let edge = 8;
  for (const [since, stop] of stops.entries()) {
    for (const name of "call" in stop ? [stop.call.from, stop.call.to] : []) {
      if (columns.has(name)) continue;
      const width = truncate(name).length * CHARACTER_WIDTH + 16;
      columns.set(name, { x: edge + Math.max(width, MIN_COLUMN_WIDTH - 12) / 2, width, since });
      edge += Math.max(width + 12, MIN_COLUMN_WIDTH);
    }
  }
  return columns;
}

/**
 * @param {number} from
 * @param {number} to
 * @param {string} label
 * @param {string} kind
 */
function drawMessage(from, to, label, kind) {
  const [y, tipOffset] = [ROW_HEIGHT - 7, to > from ? -7 : 7];
  const line = from === to ? `M${from} ${y - 12}h18v12h-18` : `M${from} ${y}H${to}`;
  const x = Math.min(from, to) + (from === to ? 24 : 8);
  const tooltip = svg("title", {}, label);
  const text = svg("text", { class: "label", x, y: y - 7 }, truncate(label), tooltip);
  const arrowhead = `M${to + tipOffset} ${y - 4}L${to} ${y}l${tipOffset} 4`;
  const tip = svg("path", { class: "arrow", d: arrowhead });
  const parts = [svg("path", { class: `arrow ${kind}`, d: line }), tip, text];
  const right = Math.max(from, to, x + truncate(label).length * CHARACTER_WIDTH);
  return { parts, left: Math.min(from, to), right };
}

/**
 * @param {number} x
 * @param {string} text
 */
function drawNote(x, text) {
  const [left, width] = [Math.max(x - 30, 8), truncate(text, 64).length * CHARACTER_WIDTH + 12];
  const words = svg("text", { x: left + 6, y: 19 }, truncate(text, 64), svg("title", {}, text));
  const box = svg("rect", { class: "note", x: left, y: 4, width, height: ROW_HEIGHT - 8, rx: 3 });
  return { parts: [box, words], left, right: left + width };
}

/**
 * Draws each step as a row, with its heading above it if the heading has changed.
 * @param {Stop[]} stops
 * @param {(name: string) => number} column
 */
function layOutRows(stops, column) {
  /** @type {number[]} */
  const callStack = [];
  // Outside any call, a note is placed in the column of the last caller.
  let [y, caller] = [0, 0];
  return stops.map((stop, index) => {
    let drawn;
    if (stop.kind === "call") {
      const { from, to, method } = stop.call;
      const label = `${method}(${formatValues(stop.args)})`;
      drawn = drawMessage(column(from), column(to), label, "call");
      callStack.push(column(to));
    } else if (stop.kind === "return") {
      drawn = drawMessage(column(stop.call.to), column(stop.call.from), stop.result, "return");
      callStack.pop();
      caller = column(stop.call.from);
    } else {
      const text = stop.kind === "output" ? `“${stop.text}”` : stop.text;
      drawn = drawNote(callStack.at(-1) ?? caller, text);
    }
    const hasHeading = stop.heading !== stops[index - 1]?.heading && index > 0;
    const heading =
      hasHeading &&
      svg("text", { class: "label heading", x: 8, y: -2 }, truncate(stop.heading, 60));
    y += hasHeading ? LINE_HEIGHT + 8 : 0;
    const element = svg("g", { transform: `translate(0 ${y})` }, heading, drawn.parts);
    y += ROW_HEIGHT;
    return { ...drawn, element, bottom: y };
  });
}

export class SequenceDiagram {
  #headers = svg("svg", {
    class: "sequence headers",
    height: HEADER_HEIGHT,
    "aria-hidden": "true",
  });
  #body = svg("svg", { class: "sequence", role: "img" });
  #marker = svg("rect", { class: "marker", width: "100%", height: ROW_HEIGHT });
  #drawn = svg("g");
  #viewport = scroller("The sequence diagram", [this.#headers, this.#body]);
  #saveButton = button("Save as SVG", () => this.#save());
  element = pane("diagram", [h("span", {}, "Who calls whom"), this.#saveButton], this.#viewport);
  #rows;
  #actors;
  #size = { width: 0, height: 0 };

  /** @param {Stop[]} stops */
  constructor(stops) {
    const columns = layOutColumns(stops);
    this.#rows = layOutRows(stops, (name) => columns.get(name)?.x ?? 0);
    this.#actors = Array.from(columns, ([name, { x, width, since }]) => {
      const bounds = { x: x - width / 2, y: 8, width, height: HEADER_HEIGHT - 12 };
      const box = svg("rect", { class: "actor", ...bounds, rx: 5 });
      const label = svg(
        "text",
        { x, y: HEADER_HEIGHT - 14, "text-anchor": "middle" },
        truncate(name),
      );
      const lifeline = svg("line", { class: "lifeline", x1: x, x2: x, y2: "100%" });
      return { since, right: x + width / 2, lifeline, header: svg("g", {}, box, label) };
    });
    this.#headers.append(svg("style", {}, STYLE), ...this.#actors.map(({ header }) => header));
    this.#body.append(this.#marker, ...this.#actors.map(({ lifeline }) => lifeline), this.#drawn);
  }

  /** @param {number} step */
  show(step) {
    const rows = this.#rows.slice(0, step + 1);
    while (this.#drawn.children.length > rows.length) this.#drawn.lastElementChild?.remove();
    for (const { element } of rows.slice(this.#drawn.children.length)) this.#drawn.append(element);
    for (const { since, header, lifeline } of this.#actors) {
      for (const part of [header, lifeline])
        part.setAttribute("display", since <= step ? "inline" : "none");
    }
    const visible = this.#actors.filter(({ since }) => since <= step);
    const { bottom = 0, left = 0, right = 0 } = rows.at(-1) ?? {};
    const width = Math.ceil(Math.max(...[...rows, ...visible].map((part) => part.right)) + 12);
    this.#size = { width, height: bottom + 10 };
    for (const part of [this.#headers, this.#body]) part.setAttribute("width", String(width));
    this.#body.setAttribute("height", String(this.#size.height));
    this.#body.ariaLabel = `A sequence diagram of the first ${step + 1} steps`;
    this.#marker.setAttribute("y", String(bottom - ROW_HEIGHT));

    const { scrollLeft, clientWidth } = this.#viewport;
    const sideways = Math.min(Math.max(scrollLeft, right + 16 - clientWidth), left - 48);
    this.#viewport.scrollTo(sideways, this.#size.height);
  }

  /** Downloads the steps that are currently shown. */
  #save() {
    const { width } = this.#size;
    const height = HEADER_HEIGHT + this.#size.height;
    const copies = (/** @type {Element} */ parent) =>
      Array.from(parent.children)
        .filter((child) => child !== this.#marker)
        .map((child) => child.cloneNode(true));
    const whole = svg(
      "svg",
      { class: "sequence", width, height, viewBox: `0 0 ${width} ${height}` },
      svg("rect", { class: "paper", width, height }),
      svg("g", { transform: `translate(0 ${HEADER_HEIGHT})` }, copies(this.#body)),
      copies(this.#headers),
    );
    download("sequence.svg", new XMLSerializer().serializeToString(whole), "image/svg+xml");
  }
}

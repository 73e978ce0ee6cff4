// The sequence diagram, which grows with each step.

/** @import { Stop, Values } from "#protocol" */
import { button, h, scroller, svg } from "#dom";
import { download } from "#files";

const CHARACTER = 7.3;
const [HEAD, ROW, LINE] = [40, 30, 17];
const NARROWEST = 104;
/** The most characters in a line of a label. */
const LONGEST = 44;

/** It stands in the drawing, so that a saved one has it too. There it gets the light colours. */
const STYLE = `
.sequence { font: 12px ui-monospace, Menlo, Consolas, monospace; fill: var(--plain, #2a2118) }
.sequence .paper { fill: var(--surface, #fff) }
.sequence .actor, .sequence .note { fill: var(--sunken, #f3ecdd); stroke: var(--edge, #8a7a62) }
.sequence .life { stroke: var(--rule, #ddd2bd) }
.sequence .arrow { fill: none; stroke: var(--plain, #2a2118); stroke-width: 1.2 }
.sequence .return { stroke-dasharray: 4 3 }
.sequence .label { stroke: var(--surface, #fff); stroke-width: 4; paint-order: stroke }
.sequence .heading { font-weight: bold }`;

/** @param {Values} values */
function listed(values) {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join(", ");
}

/**
 * @param {string} text
 * @param {number} width
 */
function clipped(text, width = LONGEST) {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** The column of each type that takes part, in order of appearance. @param {Stop[]} stops */
function castOf(stops) {
  /** @type {Map<string, { x: number, width: number, since: number }>} */
  const cast = new Map();
  let edge = 8;
  for (const [since, stop] of stops.entries()) {
    for (const name of "call" in stop ? [stop.call.from, stop.call.to] : []) {
      if (cast.has(name)) continue;
      const width = clipped(name).length * CHARACTER + 16;
      cast.set(name, { x: edge + Math.max(width, NARROWEST - 12) / 2, width, since });
      edge += Math.max(width + 12, NARROWEST);
    }
  }
  return cast;
}

/**
 * @param {number} from
 * @param {number} to
 * @param {string} label
 * @param {string} kind
 */
function message(from, to, label, kind) {
  const [y, way] = [ROW - 7, to > from ? -7 : 7];
  const line = from === to ? `M${from} ${y - 12}h18v12h-18` : `M${from} ${y}H${to}`;
  const x = Math.min(from, to) + (from === to ? 24 : 8);
  const text = svg(
    "text",
    { class: "label", x, y: y - 7 },
    clipped(label),
    svg("title", {}, label),
  );
  const tip = svg("path", { class: "arrow", d: `M${to + way} ${y - 4}L${to} ${y}l${way} 4` });
  const parts = [svg("path", { class: `arrow ${kind}`, d: line }), tip, text];
  return {
    parts,
    left: Math.min(from, to),
    right: Math.max(from, to, x + clipped(label).length * CHARACTER),
  };
}

/**
 * @param {number} x
 * @param {string} text
 */
function note(x, text) {
  const [left, width] = [Math.max(x - 30, 8), clipped(text, 64).length * CHARACTER + 12];
  const words = svg("text", { x: left + 6, y: 19 }, clipped(text, 64), svg("title", {}, text));
  const parts = [
    svg("rect", { class: "note", x: left, y: 4, width, height: ROW - 8, rx: 3 }),
    words,
  ];
  return { parts, left, right: left + width };
}

/**
 * Each step as a row, with the heading above it if that is new.
 * @param {Stop[]} stops
 * @param {(name: string) => number} column
 */
function rowsOf(stops, column) {
  /** @type {number[]} */
  const open = [];
  // Between calls, a note stands by whoever made the last one.
  let [y, caller] = [0, 0];
  return stops.map((stop, index) => {
    let drawn;
    if (stop.kind === "call") {
      const { from, to, method } = stop.call;
      drawn = message(column(from), column(to), `${method}(${listed(stop.args)})`, "call");
      open.push(column(to));
    } else if (stop.kind === "return") {
      drawn = message(column(stop.call.to), column(stop.call.from), stop.result, "return");
      open.pop();
      caller = column(stop.call.from);
    } else {
      drawn = note(open.at(-1) ?? caller, stop.kind === "told" ? `“${stop.text}”` : stop.text);
    }
    const isHeaded = stop.heading !== stops[index - 1]?.heading && index > 0;
    const heading =
      isHeaded && svg("text", { class: "label heading", x: 8, y: -2 }, clipped(stop.heading, 60));
    y += isHeaded ? LINE + 8 : 0;
    const element = svg("g", { transform: `translate(0 ${y})` }, heading, drawn.parts);
    y += ROW;
    return { ...drawn, element, bottom: y };
  });
}

export class Sequence {
  #heads = svg("svg", { class: "sequence heads", height: HEAD, "aria-hidden": "true" });
  #body = svg("svg", { class: "sequence", role: "img" });
  #marker = svg("rect", { class: "marker", width: "100%", height: ROW });
  #drawn = svg("g");
  #window = scroller("The sequence diagram", [this.#heads, this.#body]);
  element = h(
    "div",
    { class: "pane diagram" },
    h(
      "div",
      { class: "title" },
      h("span", {}, "Who calls whom"),
      button("Save as SVG", () => this.#save()),
    ),
    this.#window,
  );
  #rows;
  #actors;
  #size = { width: 0, height: 0 };

  /** @param {Stop[]} stops */
  constructor(stops) {
    const cast = castOf(stops);
    this.#rows = rowsOf(stops, (name) => cast.get(name)?.x ?? 0);
    this.#actors = Array.from(cast, ([name, { x, width, since }]) => ({
      since,
      right: x + width / 2,
      life: svg("line", { class: "life", x1: x, x2: x, y2: "100%" }),
      head: svg(
        "g",
        {},
        svg("rect", { class: "actor", x: x - width / 2, y: 8, width, height: HEAD - 12, rx: 5 }),
        svg("text", { x, y: HEAD - 14, "text-anchor": "middle" }, clipped(name)),
      ),
    }));
    this.#heads.append(svg("style", {}, STYLE), ...this.#actors.map(({ head }) => head));
    this.#body.append(this.#marker, ...this.#actors.map(({ life }) => life), this.#drawn);
  }

  /** @param {number} step */
  show(step) {
    const rows = this.#rows.slice(0, step + 1);
    while (this.#drawn.children.length > rows.length) this.#drawn.lastElementChild?.remove();
    for (const { element } of rows.slice(this.#drawn.children.length)) this.#drawn.append(element);
    for (const { since, head, life } of this.#actors) {
      for (const part of [head, life])
        part.setAttribute("display", since <= step ? "inline" : "none");
    }
    const present = this.#actors.filter(({ since }) => since <= step);
    const { bottom = 0, left = 0, right = 0 } = rows.at(-1) ?? {};
    const width = Math.ceil(Math.max(...[...rows, ...present].map((it) => it.right)) + 12);
    this.#size = { width, height: bottom + 10 };
    for (const part of [this.#heads, this.#body]) part.setAttribute("width", String(width));
    this.#body.setAttribute("height", String(this.#size.height));
    this.#body.ariaLabel = `A sequence diagram of the first ${step + 1} steps`;
    this.#marker.setAttribute("y", String(bottom - ROW));

    const { scrollLeft, clientWidth } = this.#window;
    const sideways = Math.min(Math.max(scrollLeft, right + 16 - clientWidth), left - 48);
    this.#window.scrollTo(sideways, this.#size.height);
  }

  /** Saves as much as has been drawn. */
  #save() {
    const { width, height } = this.#size;
    const copies = (/** @type {Element} */ parent) =>
      Array.from(parent.children)
        .filter((it) => it !== this.#marker)
        .map((it) => it.cloneNode(true));
    const whole = svg(
      "svg",
      { class: "sequence", width, height: HEAD + height, viewBox: `0 0 ${width} ${HEAD + height}` },
      svg("rect", { class: "paper", width, height: HEAD + height }),
      svg("g", { transform: `translate(0 ${HEAD})` }, copies(this.#body)),
      copies(this.#heads),
    );
    download("sequence.svg", new XMLSerializer().serializeToString(whole), "image/svg+xml");
  }
}

// The parts of a picture that are text: lines, tables, layers and choices.

/** @import { Choice, Part, Picture, Table, Tinted } from "#protocol" */
import { button, h, scroller } from "#dom";
import { smallGrid } from "#scene/board";
import { badge, inkName } from "#scene/ink";

/** A longer table would make each frame slow. */
const MOST_ROWS = 300;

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
    else drawn.push(h("div", { class: "choices" }, drawChoice(part, choose)));
  }
  return drawn;
}

/** @param {Exclude<Part, Choice>} part */
function drawPart(part) {
  switch (part.part) {
    case "line":
      return h("p", { class: "line" }, tinted(part.text));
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

/** A side's text keeps the page's colour, and has the side's badge. @param {Tinted} text */
export function tinted([text, ink]) {
  return typeof ink === "number"
    ? h("span", {}, badge(ink), text)
    : h("span", { class: ink }, text);
}

/** @param {Table} table */
function drawTable({ heading, rows }) {
  const shown = rows.slice(0, MOST_ROWS);
  const width = Math.max(heading.length, ...shown.map(([, cells]) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => {
    const isNumeric = shown.every(([, cells]) => /^[-\d.%]*$/.test(cells[column] ?? ""));
    return { column, class: column > 0 && isNumeric && "number" };
  });
  const head = columns.map((it) =>
    h(heading[it.column] ? "th" : "td", { class: it.class }, heading[it.column]),
  );
  const body = shown.map(([ink, cells]) => {
    const side = typeof ink === "number" && badge(ink);
    const cell = (/** @type {typeof columns[0]} */ it) =>
      h("td", { class: it.class }, it.column === 0 && side, cells[it.column]?.trim());
    return h("tr", { class: !side && ink }, columns.map(cell));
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
 * Each layer around the next.
 * @param {string[]} names
 * @param {(index: number) => import("#dom").Child} [controls] What stands beside a name.
 */
export function drawLayers(names, controls = () => null) {
  /** @type {HTMLElement | undefined} */
  const none = undefined;
  const nested = names.reduceRight((/** @type {HTMLElement | undefined} */ inner, name, index) => {
    const title = h("div", { class: "name" }, h("span", {}, name), inner && controls(index));
    return h("div", { class: inner ? `layer ${inkName(hue(name))}` : "layer core" }, title, inner);
  }, none);
  const label = `Layers, outermost first: ${names.join(", ")}`;
  const style = `--depth: ${names.length}`;
  return h("div", { class: "layers", role: "group", "aria-label": label, style }, nested);
}

/** A name keeps the colour that it first got. @param {string} name */
function hue(name) {
  if (!layerNames.includes(name)) layerNames.push(name);
  return layerNames.indexOf(name);
}

/**
 * @param {Choice} choice
 * @param {(line: string) => unknown} choose
 */
function drawChoice({ label: [text, ink], note, line }, choose) {
  const attributes = { class: `choice is-${inkName(ink)}`, "data-key": line };
  const notes = note.split("\n").map((it) => h("span", {}, it));
  return button([h("strong", {}, text), notes], () => choose(line), attributes);
}

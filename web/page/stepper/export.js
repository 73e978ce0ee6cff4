// A whole trace as one picture, with its captions and remarks: for a file, and for printing.

/** @import { Stop, Trace } from "#protocol" */
/** @import { Strip } from "#stepper/drawing" */
import { Drawing, FONT } from "#stepper/drawing";
import { h, svg } from "#ui/dom";
import { download } from "#ui/files";

const WIDTH = 720;

/**
 * Draws the steps in sections, one for each caption. A section starts with the diagram's header.
 * @param {Drawing} drawing
 * @param {Stop[]} stops
 */
function drawSections(drawing, stops) {
  /** @type {{ caption: string, strips: Strip[] }[]} */
  const sections = [];
  for (const [step, { heading }] of stops.entries()) {
    if (heading !== sections.at(-1)?.caption)
      sections.push({ caption: heading, strips: [drawing.header()] });
    sections.at(-1)?.strips.push(drawing.row(step, { isForExport: true }));
  }
  return sections;
}

/**
 * @param {Trace} trace
 * @param {string} title
 */
export function downloadDiagram({ stops, cause, ending }, title) {
  const drawing = new Drawing(stops, WIDTH);
  const paragraph = (/** @type {string | null} */ text, isBold = false) =>
    text ? [drawing.paragraph(text, { isBold })] : [];
  const strips = [
    ...paragraph(title, true),
    ...paragraph(cause),
    ...drawSections(drawing, stops).flatMap(({ caption, strips }) =>
      paragraph(caption).concat(strips),
    ),
    ...paragraph(ending, true),
  ];
  let height = 0;
  const groups = strips.map((strip) => {
    const group = svg("g", { transform: `translate(0 ${height})` }, strip.parts);
    height += strip.height;
    return group;
  });
  const { width } = drawing;
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("title", {}, title.replace(/\p{Cc}/gu, " ")),
    svg("rect", { width, height, fill: "#ffffff" }),
    svg("g", FONT, groups),
  );
  const [subject = ""] = title.toLowerCase().split(":");
  const words = subject.match(/[\p{L}\d]+/gu) ?? [];
  const name = ["tiltyard", ...words.slice(0, 6), "sequence"].join("-");
  download(`${name}.svg`, new XMLSerializer().serializeToString(picture), "image/svg+xml");
}

/**
 * Draws the trace for a handout. Each step is a separate element, so a page can end between any two.
 * @param {Trace} trace
 */
export function printedScene({ stops, ending }) {
  const drawing = new Drawing(stops, WIDTH);
  const sections = drawSections(drawing, stops).map(({ caption, strips }) => {
    const rows = strips.map((strip) => drawing.element(strip));
    return h("div", {}, h("p", {}, caption), h("div", { class: "sequence" }, rows));
  });
  return h("div", { class: "printed-scene print-only" }, sections, h("p", {}, ending));
}

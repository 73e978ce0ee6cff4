// The stepper's pane with the sequence diagram, which grows with each step.

/** @import { Stop } from "#protocol" */
/** @import { Child } from "#ui/dom" */
import { Drawing } from "#stepper/drawing";
import { fill, h } from "#ui/dom";
import { pane, scroller } from "#ui/widgets";

/** A wide diagram shrinks to fit the pane. If that needs a smaller scale than this, it scrolls. */
const MIN_SCALE = 0.75;

/**
 * @param {Stop[]} stops
 * @param {Child} buttons
 */
export function sequencePane(stops, buttons) {
  const header = h("div", { class: "header", "aria-hidden": "true" });
  const rows = h("div", { class: "rows", role: "img" });
  const content = h("div", { class: "sequence" }, header, rows);
  const viewport = scroller("The sequence diagram", content);
  /** Undefined until the pane has a size. @type {Drawing | undefined} */
  let drawing;
  let [current, pixels] = [0, 0];

  function layOut() {
    pixels = viewport.clientWidth;
    if (pixels === 0) return;
    // The diagram grows with the page's text.
    const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const room = Math.floor(pixels / zoom);
    const { width } = (drawing = new Drawing(stops, room));
    content.style.width = room / width >= MIN_SCALE ? "100%" : `${width * zoom}px`;
    fill(rows);
  }

  /** @param {number} step */
  function show(step) {
    current = step;
    if (!drawing) return;
    rows.querySelector(".current")?.classList.remove("current");
    while (rows.children.length > step + 1) rows.lastElementChild?.remove();
    for (let next = rows.children.length; next <= step; next++) {
      const row = drawing.element(drawing.row(next));
      const hasNewCaption = next > 0 && stops[next]?.heading !== stops[next - 1]?.heading;
      row.classList.toggle("section-start", hasNewCaption);
      rows.append(row);
    }
    rows.lastElementChild?.classList.add("current");
    fill(header, drawing.element(drawing.header(step)));
    rows.ariaLabel = `A sequence diagram of the first ${step + 1} steps`;

    const { scrollLeft, scrollHeight, clientWidth } = viewport;
    const { left, right } = drawing.row(step);
    const scale = content.offsetWidth / drawing.width;
    const sideways = Math.max(scrollLeft, right * scale + 16 - clientWidth);
    viewport.scrollTo(Math.min(sideways, left * scale - 16), scrollHeight);
  }

  new ResizeObserver(() => {
    if (viewport.clientWidth !== pixels) layOut();
    show(current);
  }).observe(viewport);
  const title = [h("span", {}, "Calls"), h("span", {}, buttons)];
  return { element: pane("diagram", title, viewport), show };
}

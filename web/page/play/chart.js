// A game's gauges over time. What lies ahead after a rewind is drawn faint.

/** @import { Cycle, Ink, Sample, View } from "#protocol" */
/** @import { World } from "#world" */
import { button, fill, filler, h, panel, svg } from "#dom";
import { inkName, shapeOf } from "#scene/ink";
import { throttled } from "#throttled";

const HEIGHT = 150;
const MARGIN = { left: 38, right: 34, top: 10, bottom: 20 };
/** The room that a line's label needs, each way. */
const LABEL = 11;
const MOST_LINES = 16;
const REDRAW_MS = 200;

/**
 * @param {World} world
 * @param {AbortSignal} signal
 */
export function chart(world, signal) {
  const [tabs, plot] = [h("div", { class: "tabs" }), h("div", { class: "plot" })];
  const element = panel("Over time", "chart", tabs, plot);
  let chosen = "";
  const showTabs = filler(tabs, (/** @type {[string[], string]} */ [names, current]) =>
    names.map((name) => {
      const choose = () => ((chosen = name), draw());
      return button(name, choose, { "aria-pressed": String(name === current), "data-key": name });
    }),
  );

  function draw() {
    const { samples, furthest } = world.chronicle;
    const names = [...new Set(samples[0]?.gauges.map(([what]) => what))];
    const what = names.includes(chosen) ? chosen : (names[0] ?? "");
    element.hidden = names.length === 0;
    showTabs([names, what]);
    if (world.view)
      fill(plot, drawPlot(samples, what, world.view, furthest, plot.clientWidth || 300));
  }
  const drawSoon = throttled(draw, REDRAW_MS, signal);
  world.addEventListener("change", drawSoon, { signal });
  const resizing = new ResizeObserver(drawSoon);
  resizing.observe(plot);
  signal.addEventListener("abort", () => resizing.disconnect());
  draw();
  return element;
}

/**
 * @param {Sample[]} samples
 * @param {string} what
 */
function linesOf(samples, what) {
  /** @type {Map<string, { mark: string, ink: Ink, points: [Cycle, number][] }>} */
  const lines = new Map();
  for (const { cycle, gauges } of samples) {
    for (const [name, mark, ink, value] of gauges) {
      const key = `${mark} ${ink}`;
      if (name !== what || (!lines.has(key) && lines.size === MOST_LINES)) continue;
      if (!lines.has(key)) lines.set(key, { mark, ink, points: [] });
      lines.get(key)?.points.push([cycle, value]);
    }
  }
  return [...lines.values()];
}

/**
 * Moves the label of each tip until it covers no other, and is not below the `floor`.
 * @param {{ x: number, y: number, drop: number }[]} tips
 * @param {number} floor
 */
function spreadLabels(tips, floor) {
  const downward = tips.toSorted((a, b) => a.y - b.y);
  for (const [index, tip] of downward.entries()) {
    const above = downward.slice(0, index).findLast(({ x }) => Math.abs(x - tip.x) < LABEL);
    if (above) tip.drop = Math.max(0, above.y + above.drop + LABEL - tip.y);
  }
  const upward = downward.toReversed();
  for (const [index, tip] of upward.entries()) {
    const below = upward.slice(0, index).findLast(({ x }) => Math.abs(x - tip.x) < LABEL);
    tip.drop = Math.min(tip.drop, (below ? below.y + below.drop - LABEL : floor) - tip.y);
  }
}

/**
 * @param {Sample[]} samples
 * @param {string} what
 * @param {View} view
 * @param {Cycle} furthest
 * @param {number} width
 */
function drawPlot(samples, what, { cycle: now, isLoaded }, furthest, width) {
  const lines = linesOf(samples, what);
  const highest = Math.max(1, ...lines.map(({ points }) => Math.max(...points.map((it) => it[1]))));
  const unit = 10 ** Math.floor(Math.log10(highest));
  const [top, last] = [Math.ceil(highest / unit) * unit, Math.max(furthest, 1)];
  const floor = HEIGHT - MARGIN.bottom;
  const x = (/** @type {Cycle} */ cycle) =>
    MARGIN.left + (cycle / last) * (width - MARGIN.left - MARGIN.right);
  const y = (/** @type {number} */ value) => floor - (value / top) * (floor - MARGIN.top);

  const placed = lines.map((line) => {
    const past = line.points.filter(([cycle]) => cycle <= now);
    const end = past.at(-1);
    return { ...line, past, tip: end && { x: x(end[0]), y: y(end[1]), value: end[1], drop: 0 } };
  });
  spreadLabels(
    placed.flatMap(({ tip }) => tip ?? []),
    floor,
  );
  const drawn = placed.map(({ mark, ink, points, past, tip }) => {
    const trace = (/** @type {typeof points} */ part) =>
      part.map(([cycle, value]) => `${x(cycle).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
    const marker =
      tip &&
      svg(
        "g",
        { transform: `translate(${tip.x} ${tip.y})` },
        svg("path", { d: shapeOf(ink), transform: "scale(4.5)" }),
        svg("text", { x: 9, y: 4 + tip.drop }, mark),
      );
    const ahead = svg("polyline", { class: "ahead", points: trace(points.slice(past.length)) });
    const element = svg(
      "g",
      { class: inkName(ink) },
      ahead,
      svg("polyline", { points: trace(past) }),
      marker,
    );
    return { element, told: `${mark}: ${tip?.value ?? 0}` };
  });
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const axes = svg(
    "g",
    { class: "axes" },
    svg("path", {
      d: `M${x(0)} ${y(top)}H${x(last)}M${x(0)} ${y(top / 2)}H${x(last)}M${x(0)} ${floor}H${x(last)}`,
    }),
    [0, top].map((value) =>
      svg("text", { x: x(0) - 6, y: y(value) + 4, "text-anchor": "end" }, compact.format(value)),
    ),
    svg("text", { x: x(0), y: HEIGHT - 4 }, isLoaded ? "when loaded" : "cycle 0"),
    svg("text", { x: x(last), y: HEIGHT - 4, "text-anchor": "end" }, furthest),
  );
  const label = `${what} over ${furthest} cycles; latest ${drawn.map(({ told }) => told).join(", ")}`;
  const attributes = { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg(
    "svg",
    attributes,
    axes,
    drawn.map(({ element }) => element),
  );
}

// A chart of a game's statistics over time. After a rewind, the later cycles are drawn faintly.

/** @import { Cycle, Tint, Sample, View } from "#protocol" */
/** @import { World } from "#world/world" */
import { labelOf, shapeOf, tintName } from "#scene/colours";
import { fill, h, observeSize, svg, throttle } from "#ui/dom";
import { panel, tabBar } from "#ui/widgets";

const HEIGHT = 150;
const MARGIN = { left: 38, right: 34, top: 10, bottom: 20 };
/** The width and height that a line's label needs. */
const LABEL_SIZE = 11;
const MAX_LINES = 16;
const REDRAW_MS = 200;

/**
 * @param {World} world
 * @param {AbortSignal} signal
 */
export function chart(world, signal) {
  let chosen = "";
  const tabs = tabBar((name) => {
    chosen = name;
    draw();
  });
  const plot = h("div", { class: "plot" });
  const element = panel("Over time", "chart", tabs.element, plot);

  function draw() {
    const { samples, furthest } = world.log;
    const names = [...new Set(samples[0]?.gauges.map(([gauge]) => gauge))];
    const gauge = names.includes(chosen) ? chosen : (names[0] ?? "");
    element.hidden = names.length === 0;
    tabs.show({ names, selected: gauge });
    if (world.view)
      fill(plot, drawPlot(samples, gauge, world.view, furthest, plot.clientWidth || 300));
  }
  const drawSoon = throttle(draw, REDRAW_MS, signal);
  world.addEventListener("change", drawSoon, { signal });
  observeSize(plot, drawSoon, signal);
  draw();
  return element;
}

/**
 * Returns a line for each combination of mark and colour that `gauge` has.
 * @param {Sample[]} samples
 * @param {string} gauge
 */
function linesOf(samples, gauge) {
  /** @type {Map<string, { mark: string, tint: Tint, points: [Cycle, number][] }>} */
  const lines = new Map();
  for (const { cycle, gauges } of samples) {
    for (const [name, mark, tint, value] of gauges) {
      const key = `${mark} ${tint}`;
      if (name !== gauge || (!lines.has(key) && lines.size === MAX_LINES)) continue;
      if (!lines.has(key)) lines.set(key, { mark: labelOf(mark, tint), tint, points: [] });
      lines.get(key)?.points.push([cycle, value]);
    }
  }
  return [...lines.values()];
}

/**
 * Sets each line tip's `drop`, its label's offset, so that labels neither overlap nor pass `floor`.
 * @param {{ x: number, y: number, drop: number }[]} tips
 * @param {number} floor
 */
function spreadLabels(tips, floor) {
  const downward = tips.toSorted((a, b) => a.y - b.y);
  for (const [index, tip] of downward.entries()) {
    const above = downward.slice(0, index).findLast(({ x }) => Math.abs(x - tip.x) < LABEL_SIZE);
    if (above) tip.drop = Math.max(0, above.y + above.drop + LABEL_SIZE - tip.y);
  }
  const upward = downward.toReversed();
  for (const [index, tip] of upward.entries()) {
    const below = upward.slice(0, index).findLast(({ x }) => Math.abs(x - tip.x) < LABEL_SIZE);
    tip.drop = Math.min(tip.drop, (below ? below.y + below.drop - LABEL_SIZE : floor) - tip.y);
  }
}

/**
 * @param {Sample[]} samples
 * @param {string} gauge
 * @param {Pick<View, "cycle" | "isLoaded">} view
 * @param {Cycle} furthest
 * @param {number} width
 */
export function drawPlot(samples, gauge, { cycle: now, isLoaded }, furthest, width) {
  const lines = linesOf(samples, gauge);
  const values = lines.flatMap(({ points }) => points.map(([, value]) => value));
  const highest = Math.max(1, ...values);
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
  const tips = placed.flatMap(({ tip }) => tip ?? []);
  spreadLabels(tips, floor);

  /** @param {[Cycle, number][]} points @param {string} [className] */
  const polyline = (points, className) => {
    const pairs = points.map(([cycle, value]) => `${x(cycle).toFixed(1)},${y(value).toFixed(1)}`);
    return svg("polyline", { class: className, points: pairs.join(" ") });
  };
  const drawn = placed.map(({ mark, tint, points, past, tip }) => {
    const future = points.slice(past.length);
    const line = svg("g", { class: tintName(tint) }, polyline(future, "future"), polyline(past));
    if (tip) {
      const shape = svg("path", { d: shapeOf(tint), transform: "scale(4.5)" });
      const label = svg("text", { x: 9, y: 4 + tip.drop }, mark);
      line.append(svg("g", { transform: `translate(${tip.x} ${tip.y})` }, shape, label));
    }
    return line;
  });
  const gridLines = [top, top / 2, 0].map((value) => `M${x(0)} ${y(value)}H${x(last)}`);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const axes = svg(
    "g",
    { class: "axes" },
    svg("path", { d: gridLines.join("") }),
    [0, top].map((value) =>
      svg("text", { x: x(0) - 6, y: y(value) + 4, "text-anchor": "end" }, compact.format(value)),
    ),
    svg("text", { x: x(0), y: HEIGHT - 4 }, isLoaded ? "when loaded" : "cycle 0"),
    svg("text", { x: x(last), y: HEIGHT - 4, "text-anchor": "end" }, furthest),
  );
  const latest = placed.map(({ mark, tip }) => `${mark}: ${tip?.value ?? 0}`);
  const label = `${gauge} over ${furthest} cycles; latest ${latest.join(", ")}`;
  const attributes = { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg("svg", attributes, axes, drawn);
}

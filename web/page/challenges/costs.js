// Measures designs, and draws their costs as charts and tables.

/** @import { ChangeCost, CostFigures, DesignCosts } from "#protocol" */
/** @import { Challenge } from "#exercises/types" */
/** @import { World } from "#world/world" */
import { readAttempts } from "#challenges/attempts";
import { counted, h } from "#ui/dom";
import { cell, scroller, table } from "#ui/widgets";
import { RequestError } from "#world/engine";

/**
 * An attempt or a reference design. An attempt has no notes.
 * @typedef {{ title: string, versions: string[], notes?: string[], costs: DesignCosts }} Design
 */

/**
 * Throws a `RequestError` if one of the versions is not valid Rust.
 * @param {World} world
 * @param {string[]} versions
 */
export async function measure(world, versions) {
  const costs = await world.query("costs", { versions });
  if (!costs) throw new RequestError("the measurement has failed");
  return costs;
}

/**
 * @param {World} world
 * @param {Omit<Design, "costs">[]} designs
 * @returns {Promise<Design[]>}
 */
export function measureAll(world, designs) {
  return Promise.all(
    designs.map(async (it) => ({ ...it, costs: await measure(world, it.versions) })),
  );
}

/**
 * @param {World} world
 * @param {Challenge} challenge
 */
export function measureAttempts(world, challenge) {
  const designs = readAttempts(world.data, challenge)
    .filter(({ versions }) => versions.length > 0)
    .map(({ versions }, index) => ({ title: `Your attempt ${index + 1}`, versions }));
  return measureAll(world, designs);
}

/** @param {CostFigures} figures */
export function describeFigures({ edited, reopened, added }) {
  return `${counted(edited, "place")} edited, ${counted(reopened, "line")} reopened, ${counted(added, "line")} added`;
}

/**
 * Draws a bar for the first value of each design that has values. The others are numbers beside it.
 * @param {string[]} headings
 * @param {Design[]} designs
 * @param {number[]} range The largest of these values gets a full bar.
 * @param {(costs: DesignCosts) => number[] | undefined} valuesOf
 */
function chart(headings, designs, range, valuesOf) {
  const most = Math.max(1, ...range);
  const rows = designs.flatMap(({ title, notes, costs }) => {
    const [first, ...others] = valuesOf(costs) ?? [];
    if (first === undefined) return [];
    const bar = h("span", {
      class: notes ? "bar" : "bar is-own",
      style: `--share: ${first / most}`,
    });
    return [[h("th", { scope: "row" }, title), cell([bar, first]), ...others.map(cell)]];
  });
  return table(["Design", ...headings], rows, "cost-chart");
}

/** @param {Design[]} designs */
export function sizeChart(designs) {
  const range = designs.map(({ costs }) => costs.lines);
  return chart(["Lines", "Places"], designs, range, ({ lines, places }) => [lines, places]);
}

/**
 * @param {Design[]} designs
 * @param {(costs: DesignCosts) => CostFigures | undefined} figuresOf
 */
export function costChart(designs, figuresOf) {
  // All charts of a debrief share one scale, so that their bars can be compared.
  const range = designs.map(({ costs }) => costs.total.reopened);
  return chart(["Lines reopened", "Places edited", "Lines added"], designs, range, (costs) => {
    const figures = figuresOf(costs);
    return figures && [figures.reopened, figures.edited, figures.added];
  });
}

/** @param {ChangeCost} change */
export function placeTable({ places }) {
  const rows = places.map(({ name, change, reopened, added }) =>
    [h("code", {}, name), change, reopened, added].map(cell),
  );
  const headings = ["Place", "Change", "Reopened", "Added"];
  return places.length > 0 && scroller("The places that have changed", table(headings, rows));
}

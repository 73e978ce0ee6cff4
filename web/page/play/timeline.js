// The timeline of a game that runs in cycles: a slider, with a mark at each turning point.

/** @import { GameEvent } from "#protocol" */
/** @import { Clock } from "#play/playback" */
/** @import { World } from "#world/world" */
import { h, observeSize, renderOnChange } from "#ui/dom";
import { button } from "#ui/widgets";

/** In pixels. Turning points that are closer together share a mark, so that each can be tapped. */
const MARK_SPACING = 28;
/** A shared mark's label names at most this many turning points. */
const MAX_NAMED = 4;

/**
 * Groups `events` so that the groups start at least `gap` cycles apart.
 * @param {GameEvent[]} events
 * @param {number} gap
 */
function groupNearby(events, gap) {
  /** @type {{ cycles: number[], lines: string[] }[]} */
  const groups = [];
  for (const { moment, line } of events) {
    if (moment.cycle - (groups.at(-1)?.cycles[0] ?? -Infinity) >= gap)
      groups.push({ cycles: [], lines: [] });
    groups.at(-1)?.cycles.push(moment.cycle);
    groups.at(-1)?.lines.push(line[0]);
  }
  return groups;
}

/**
 * @param {World} world
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
export function timeline(world, clock, signal) {
  const slider = h("input", { type: "range", "aria-label": "Cycle" });
  slider.addEventListener("input", () => clock.seek(slider.valueAsNumber));
  const marks = h("div", { class: "marks" });
  let width = 0;

  /** @param {ReturnType<groupNearby>[number]} group */
  function drawMark({ cycles, lines }) {
    const [first = 0] = cycles;
    /** Each press of a shared mark goes to its next turning point. @param {MouseEvent} event */
    const jump = ({ detail }) => {
      const now = world.view?.cycle ?? 0;
      clock.seek(cycles.find((cycle) => cycle > now) ?? first);
      // After a click, Space should play and not press the mark again.
      if (detail > 0) slider.focus();
    };
    const label = lines.slice(0, MAX_NAMED).join("; ") + (lines.length > MAX_NAMED ? "; …" : "");
    return button(h("span", {}, lines.length > 1 && lines.length), jump, {
      title: label,
      "aria-label": `Go to ${label}`,
      "data-key": first,
      style: `--cycle: ${first}`,
    });
  }
  const showMarks = renderOnChange(marks, (/** @type {ReturnType<groupNearby>} */ groups) =>
    groups.map(drawMark),
  );

  function update() {
    if (!world.view) return;
    const [min, max] = [world.view.earliest, world.log.furthest];
    Object.assign(slider, { min, max, value: clock.target ?? world.view.cycle });
    const length = Math.max(max - min, 1);
    marks.style.cssText = `--first: ${min}; --length: ${length}`;
    const points = world.log.events.filter(
      (event) => event.isTurningPoint && event.moment.cycle >= min,
    );
    showMarks(groupNearby(points, (MARK_SPACING * length) / Math.max(width, 1)));
  }
  const onResize = () => {
    width = marks.clientWidth;
    update();
  };
  observeSize(marks, onResize, signal);
  world.observe(update, signal);
  return h("div", { class: "timeline", tabindex: -1 }, slider, marks);
}

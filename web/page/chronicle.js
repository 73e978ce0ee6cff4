// What the page remembers of a game's past: its latest events, and the samples for its chart.

/** @import { Cycle, Happening, Order, Report, Sample, View } from "#protocol" */
/** @typedef {{ edition: number, events: Happening[], samples: Sample[], furthest: Cycle }} Chronicle */

const MOST_EVENTS = 200;
const MOST_SAMPLES = 800;
const MOST_GAUGES = 200;

/** @returns {Chronicle} */
export function blank(edition = 0) {
  return { edition, events: [], samples: [], furthest: 0 };
}

/**
 * `old` with all that the report on `order` adds to it.
 * @param {Chronicle} old
 * @param {Order} order
 * @param {Report} report
 * @param {View} view
 * @returns {Chronicle}
 */
export function continued(old, order, report, { edition, cycle }) {
  // A game that is played again to go back is a new edition, with the same future.
  const isAnother = edition !== old.edition;
  const past = isAnother && order.to !== "goBack" ? blank(edition) : old;
  // A line may change what lay ahead.
  const furthest = order.to === "type" ? cycle : Math.max(past.furthest, cycle);

  const earlier = isAnother ? [] : past.events.filter(({ moment }) => moment.cycle <= cycle);
  const events = [...earlier, ...report.events].slice(-MOST_EVENTS);
  const kept = past.samples.filter((sample) => sample.cycle <= furthest);
  const latest = kept.at(-1)?.cycle ?? -1;
  const fresh = report.samples.filter((sample) => sample.cycle > latest);
  const cut = fresh.map(({ cycle, gauges }) => ({ cycle, gauges: gauges.slice(0, MOST_GAUGES) }));
  return { edition, events, samples: thinned([...kept, ...cut], furthest), furthest };
}

/**
 * @param {Sample[]} samples
 * @param {Cycle} furthest
 */
function thinned(samples, furthest) {
  if (samples.length <= MOST_SAMPLES) return samples;
  /** @param {Sample | undefined} sample */
  const slot = (sample) => sample && Math.floor((sample.cycle / furthest) * (MOST_SAMPLES / 2));
  return samples.filter((sample, index) => slot(sample) !== slot(samples[index - 1]));
}

// The log of a game: its latest events, and the samples for its chart.

/** @import { Cycle, GameEvent, Order, Report, Sample, View } from "#protocol" */

/**
 * `furthest` is the highest cycle reached, which is later than the current one after a rewind.
 * @typedef {{ edition: number, events: GameEvent[], samples: Sample[], furthest: Cycle }} GameLog
 */

export const MAX_EVENTS = 200;
const MAX_SAMPLES = 800;
const MAX_GAUGES = 200;

/** @returns {GameLog} */
export function emptyLog(edition = 0) {
  return { edition, events: [], samples: [], furthest: 0 };
}

/**
 * Returns a copy of `old` with the events and samples of `report`, the response to `order`.
 * @param {GameLog} old
 * @param {Order} order
 * @param {Report} report
 * @param {View} view
 * @returns {GameLog}
 */
export function extendLog(old, order, report, { edition, cycle }) {
  // Going back may replay the game. That creates a new edition, but the later cycles stay valid.
  const isNewEdition = edition !== old.edition;
  const past = isNewEdition && order.to !== "goBack" ? emptyLog(edition) : old;
  // A typed command may change the later cycles, so they are discarded.
  const furthest = order.to === "type" ? cycle : Math.max(past.furthest, cycle);

  const earlier = isNewEdition ? [] : past.events.filter(({ moment }) => moment.cycle <= cycle);
  const events = [...earlier, ...report.events].slice(-MAX_EVENTS);
  const kept = past.samples.filter((sample) => sample.cycle <= furthest);
  const lastCycle = kept.at(-1)?.cycle ?? -1;
  const newSamples = report.samples.filter((sample) => sample.cycle > lastCycle);
  const added = newSamples.map(({ cycle, gauges }) => ({
    cycle,
    gauges: gauges.slice(0, MAX_GAUGES),
  }));
  return { edition, events, samples: downsample([...kept, ...added], furthest), furthest };
}

/**
 * If there are too many samples, keeps about half of them, evenly spread over the cycles.
 * @param {Sample[]} samples
 * @param {Cycle} furthest
 */
function downsample(samples, furthest) {
  if (samples.length <= MAX_SAMPLES) return samples;
  /** @param {Sample | undefined} sample */
  const slot = (sample) => sample && Math.floor((sample.cycle / furthest) * (MAX_SAMPLES / 2));
  return samples.filter((sample, index) => slot(sample) !== slot(samples[index - 1]));
}

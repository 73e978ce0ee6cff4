// The log of a game: its events, and the samples for its chart. After going back, it also holds
// the later cycles, which stay valid until a command changes the game.

/** @import { Cycle, GameEvent, Order, Report, Sample, View } from "#protocol" */

/**
 * @typedef {object} GameLog
 * @property {number} edition
 * @property {GameEvent[]} events
 * @property {Sample[]} samples
 * @property {Cycle} furthest The highest cycle that the game has reached.
 * @property {Cycle} [cycle] The current cycle. Version 1.1 did not store it.
 * @property {boolean} [hasDroppedEvents]
 */

const MAX_EVENTS = 5000;
/** A log with too many events keeps this many on each side of the current cycle. */
const NEARBY_EVENTS = 2000;
const MAX_TURNING_POINTS = 500;
const MAX_SAMPLES = 800;
const MAX_GAUGES = 200;

/** @returns {GameLog} */
export function emptyLog(edition = 0) {
  return { edition, events: [], samples: [], furthest: 0, cycle: -1 };
}

/**
 * Returns a copy of `old` with the events and samples of `report`, the response to `order`.
 * @param {GameLog} old
 * @param {Order} order
 * @param {Report} report
 * @param {View} view
 * @returns {GameLog}
 */
export function extendLog(old, order, report, { edition, cycle, isLoaded }) {
  const isNewEdition = edition !== old.edition;
  // Going back may replay the game, which creates a new edition of the same game. A game without a
  // link is restored as if it was loaded, so its cycles start at 0 again.
  const isNewGame = isNewEdition ? order.to !== "goBack" : order.to === "restore" && isLoaded;
  const past = isNewGame ? emptyLog(edition) : old;
  const furthest = report.isFutureChanged ? cycle : Math.max(past.furthest, cycle);

  // The report replaces whatever was known about the cycles that have just been played.
  const from = isNewEdition ? -1 : Math.min(past.cycle ?? cycle, cycle);
  /** @type {<T>(known: T[], played: T[], cycleOf: (item: T) => Cycle) => T[]} */
  const merge = (known, played, cycleOf) => [
    ...known.filter((item) => cycleOf(item) <= from),
    ...played,
    ...known.filter((item) => cycleOf(item) > cycle && cycleOf(item) <= furthest),
  ];
  const newSamples = report.samples
    .filter((sample) => sample.cycle > from && sample.cycle <= cycle)
    .map(({ cycle, gauges }) => ({ cycle, gauges: gauges.slice(0, MAX_GAUGES) }));
  const samples = merge(past.samples, newSamples, (sample) => sample.cycle);
  const events = merge(past.events, report.events, (event) => event.moment.cycle);
  return {
    edition,
    events: dropDistantEvents(events, cycle),
    samples: downsample(samples, furthest),
    furthest,
    cycle,
    hasDroppedEvents:
      past.hasDroppedEvents || report.hasDroppedEvents || events.length > MAX_EVENTS,
  };
}

/**
 * If there are too many events, keeps only the turning points and the events near `cycle`.
 * @param {GameEvent[]} events
 * @param {Cycle} cycle
 */
function dropDistantEvents(events, cycle) {
  if (events.length <= MAX_EVENTS) return events;
  const latest = events.findLastIndex(({ moment }) => moment.cycle <= cycle);
  let turningPoints = 0;
  return events.filter(
    ({ isTurningPoint }, index) =>
      Math.abs(index - latest) < NEARBY_EVENTS ||
      (isTurningPoint && ++turningPoints <= MAX_TURNING_POINTS),
  );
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

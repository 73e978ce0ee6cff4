// The screen that shows one game: the map, both queens' orders, the news and a chart.

/** @import { Sample } from "#protocol" */
/** @import { Replay } from "#tournament/replay" */
/** @import { Both, Figure, Game, Moment, Results } from "#tournament/types" */
import { drawPlot } from "#play/chart";
import { badge, tintName } from "#scene/colours";
import { MapView } from "#scene/map";
import { explain } from "#tournament/story";
import {
  capitalise,
  counted,
  fill,
  h,
  observeSize,
  prefersReducedMotion,
  renderOnChange,
} from "#ui/dom";
import { button, icon, iconButton, panel, row, tabBar } from "#ui/widgets";

/** In cycles a second. */
const SPEEDS = [3, 6, 12, 25, 50];
/** A game starts at the lowest speed at which it is over in this time. */
const TARGET_SECONDS = 45;
const MAX_NEWS = 30;
const MAX_SAMPLES = 200;
/** @type {[Figure, string][]} */
const FIGURES = [
  ["foragers", "foragers"],
  ["warriors", "warriors"],
  ["delivered", "food gathered"],
  ["food", "food in store"],
  ["kills", "rival foragers killed"],
  ["duels", "duels won"],
];

/**
 * @param {Results} results
 * @param {Game} game
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export function gameScreen(results, game, replay, signal) {
  const names = /** @type {Both<string>} */ (game.entries.map((entry) => results.names[entry]));
  const map = new MapView(signal);
  const [result, ...causes] = explain(game, replay, names);
  const reasons = causes.map((cause) => h("p", {}, cause));
  const ending = panel(result ?? "", "ending", reasons, nextLinks(results, game));
  const parts = [...names.map(queenCard), feed(replay, names), chart(replay, signal)];
  const controls = playback(game.cycles, signal, (cycle, milliseconds) => {
    const moment = replay.moments[cycle];
    map.show(replay.mapAt(cycle), milliseconds);
    if (moment) for (const part of parts) part.show(cycle, moment);
    ending.hidden = cycle < game.cycles;
  });

  const number = results.games.indexOf(game);
  const title = results.highlights.find(({ game }) => game === number)?.title;
  const [first, second, ...others] = parts.map((part) => part.element);
  const queens = h("div", { class: "queens" }, first, second);
  return h(
    "div",
    { class: "game" },
    h("h1", {}, `${title ?? `Game ${number + 1}`}: ${names.join(" against ")}`),
    h("div", { class: "field" }, map.element, controls),
    h("div", { class: "side" }, h("div", { "aria-live": "polite" }, ending), queens, others),
  );
}

/**
 * @param {Results} results
 * @param {Game} game
 */
function nextLinks({ highlights, games }, game) {
  const picked = [...new Set(highlights.map(({ game }) => game))];
  const place = picked.indexOf(games.indexOf(game));
  const next = place < 0 ? undefined : picked[place + 1];
  const pair = game.entries.map((entry) => entry + 1).join("/");
  return row(
    next !== undefined &&
      h("a", { class: "button primary", href: `#game/${next + 1}` }, "Next game"),
    h("a", { class: "button", href: `#pair/${pair}` }, "All games of this pair"),
  );
}

/**
 * Creates the buttons and the slider, and starts the game.
 * @param {number} lastCycle
 * @param {AbortSignal} signal
 * @param {(cycle: number, milliseconds: number) => void} show
 */
function playback(lastCycle, signal, show) {
  let [cycle, timer] = [0, 0];
  const toggle = button("", () => (timer ? pause() : play()), { class: "primary" });
  /** @type {() => void} */
  const oninput = () => jumpTo(slider.valueAsNumber);
  const slider = h("input", { type: "range", max: lastCycle, "aria-label": "Cycle", oninput });
  const counter = h("span", { class: "counter" });
  const initial = SPEEDS.find((value) => lastCycle <= value * TARGET_SECONDS) ?? SPEEDS.at(-1);
  const options = SPEEDS.map((value) =>
    h("option", { value, selected: value === initial }, `${value} cycles a second`),
  );
  const speed = h("select", { "aria-label": "Speed", onchange: () => timer && play() }, options);

  /** @param {number} next */
  function goTo(next, milliseconds = 0) {
    slider.valueAsNumber = cycle = Math.min(Math.max(next, 0), lastCycle);
    fill(counter, `Cycle ${cycle}`);
    show(cycle, milliseconds);
  }
  /** @param {number} next */
  function jumpTo(next) {
    pause();
    goTo(next);
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    fill(toggle, icon("play"), "Play");
  }
  function play() {
    const milliseconds = 1000 / Number(speed.value);
    pause();
    if (cycle === lastCycle) goTo(0);
    fill(toggle, icon("pause"), "Pause");
    timer = setInterval(() => {
      goTo(cycle + 1, milliseconds);
      if (cycle === lastCycle) pause();
    }, milliseconds);
  }
  signal.addEventListener("abort", pause);
  jumpTo(0);
  if (!prefersReducedMotion() && !signal.aborted) play();

  const back = iconButton("previous", "One cycle back", () => jumpTo(cycle - 1));
  const forward = iconButton("next", "One cycle forward", () => jumpTo(cycle + 1));
  return row(toggle, back, forward, slider, counter, speed);
}

/** @typedef {{ element: HTMLElement, show(cycle: number, moment: Moment): void }} Part */

/**
 * @param {string} name
 * @param {number} seat
 * @returns {Part}
 */
function queenCard(name, seat) {
  const [figures, orders] = [h("dl"), h("ul", { "aria-label": "Orders" })];
  const title = h("h2", { class: tintName(seat) }, badge(seat), name);
  /** @type {(_: string, foragers: string, warriors: string) => string} */
  const ratio = (_, foragers, warriors) =>
    warriors === "0" && foragers !== "0"
      ? "only foragers"
      : `${counted(Number(foragers), "forager")} to ${counted(Number(warriors), "warrior")}`;
  const showOrders = renderOnChange(orders, (/** @type {string} */ text) => {
    const lines = text.replace(/(\d+):(\d+)/, ratio).split(/; | and /);
    return lines.map((order) => order && h("li", {}, capitalise(order)));
  });
  return {
    element: h("section", { class: "panel queen" }, title, figures, orders),
    show(_, moment) {
      const hill = moment.hills[seat];
      fill(
        figures,
        FIGURES.map(([key, label]) => [h("dt", {}, capitalise(label)), h("dd", {}, hill?.[key])]),
      );
      showOrders(moment.orders[seat] ?? "");
    },
  };
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 * @returns {Part}
 */
function chart({ moments }, signal) {
  const every = Math.ceil(moments.length / MAX_SAMPLES);
  /** @type {Sample[]} */
  const samples = [...moments.entries()]
    .filter(([cycle]) => cycle % every === 0 || cycle === moments.length - 1)
    .map(([cycle, { hills }]) => ({
      cycle,
      gauges: hills.flatMap((hill, seat) =>
        FIGURES.map(
          ([key, label]) => /** @type {Sample["gauges"][0]} */ ([label, "", seat, hill[key]]),
        ),
      ),
    }));
  let [chosen, now] = ["foragers", 0];
  const plot = h("div", { class: "plot" });
  const tabs = tabBar((name) => {
    chosen = name;
    draw();
  });
  function draw() {
    // The later cycles would give the result away.
    const past = samples.filter(({ cycle }) => cycle <= now);
    const view = { cycle: now, isLoaded: false };
    tabs.show({ names: FIGURES.map(([, label]) => label), selected: chosen });
    fill(plot, drawPlot(past, chosen, view, moments.length - 1, plot.clientWidth || 300));
  }
  observeSize(plot, draw, signal);
  return {
    element: h("section", { class: "panel", "aria-label": "Over time" }, tabs.element, plot),
    show(cycle) {
      now = cycle;
      draw();
    },
  };
}

/**
 * @param {Replay} replay
 * @param {Both<string>} names
 * @returns {Part}
 */
function feed({ moments }, names) {
  const all = moments.flatMap(({ news }, cycle) => news.map((line) => ({ ...line, cycle })));
  const list = h("ol", { tabindex: 0, "aria-label": "The latest events" });
  const showFirst = renderOnChange(list, (/** @type {number} */ count) => {
    const lines = all.slice(Math.max(count - MAX_NEWS, 0), count).reverse();
    return lines.map(({ text, tint, isTurningPoint }) => {
      const named = text.replace(
        /hill ([12])('s)?/g,
        (_, number, owns) => `${names[number - 1]}${owns ?? "'s hill"}`,
      );
      return h("li", { class: `${tintName(tint)} ${isTurningPoint ? "strong" : ""}` }, named);
    });
  });
  return {
    element: panel("What happened", "news", list),
    show: (now) => showFirst(all.findLastIndex(({ cycle }) => cycle <= now) + 1),
  };
}

// The home screen: a live demo, an introduction, and links to the games and lessons.

/** @import { Catalogue, GameEvent, Kit } from "#protocol" */
/** @import { ScreenContext } from "#main" */
import { eventFeed } from "#play/feed";
import { Clock, playButton } from "#play/playback";
import { Stage } from "#scene/picture";
import { gameCards } from "#screens/games";
import { explainEvent } from "#stepper/why";
import { PlayerData } from "#storage/player-data";
import { isDialogOpen } from "#ui/dialogs";
import { capitalise, h, throttle } from "#ui/dom";
import { row } from "#ui/widgets";
import { linkToEntry } from "#world/links";
import { World } from "#world/world";

/** The demo skips ahead to its first event, in steps of this many cycles, but not beyond the limit. */
const [SKIP_CYCLES, MAX_SKIPPED_CYCLES] = [20, 700];
/** When there has been no event for this many cycles, the demo runs faster. */
const QUIET_CYCLES = 40;
const [NORMAL_SPEED, FAST_SPEED] = [10, 30];
const RESTART_DELAY_MS = 6000;
const INTRODUCTION =
  "Tiltyard teaches design patterns with games. You can trace every event, call by call, through " +
  "the Rust code that caused it.";

/**
 * Returns a link to a game that runs in cycles. It prefers the first variant of a game.
 * @param {Catalogue} catalogue
 */
function demoLink({ games }) {
  const stepped = games.filter(({ isStepped }) => isStepped);
  const kind = stepped.find(({ entries }) => entries.length > 1) ?? stepped[0];
  const entry = kind?.entries[1] ?? kind?.entries[0];
  return entry && linkToEntry(entry);
}

/**
 * The demo has its own `World`, so it does not affect the user's games.
 * @param {Kit} kit
 * @param {string} link
 * @param {AbortSignal} signal
 */
function liveDemo(kit, link, signal) {
  const world = new World(kit, new PlayerData({ isPersistent: false }));
  signal.addEventListener("abort", () => world.close());
  const [clock, stage] = [new Clock(world, signal), new Stage(() => {}, signal)];
  const status = h("span", { class: "status" });
  const playLink = h("a", { class: "button" }, "Take the controls");

  const latestEventCycle = () => world.log.events.at(-1)?.moment.cycle ?? 0;
  let isSkipping = false;

  async function begin() {
    const start = `${link}&seed=${crypto.getRandomValues(new Uint32Array(1))}`;
    isSkipping = true;
    let report = await world.order({ to: "follow", link: start });
    while (
      report?.view?.isOver === false &&
      report.view.cycle < MAX_SKIPPED_CYCLES &&
      latestEventCycle() === 0
    )
      report = await world.order({ to: "run", cycles: SKIP_CYCLES });
    // A game that is already over by then is shown from its start.
    if (world.view?.isOver) await world.order({ to: "follow", link: start });
    isSkipping = false;
    draw();
    if (!signal.aborted) clock.autoplay();
  }

  /** @type {() => void} */
  const restartSoon = throttle(
    () => world.view?.isOver && (isDialogOpen() ? restartSoon() : begin()),
    RESTART_DELAY_MS,
    signal,
  );

  function draw() {
    const { view } = world;
    if (!view || isSkipping) return;
    clock.speed = view.cycle - latestEventCycle() < QUIET_CYCLES ? NORMAL_SPEED : FAST_SPEED;
    stage.show(view.picture, clock.animationMs);
    stage.announce(view.summary);
    status.textContent = capitalise(view.status);
    playLink.href = `#play/${view.link}`;
    if (view.isOver) restartSoon();
  }
  world.addEventListener("change", draw);
  const started = begin();

  /** @param {GameEvent} event */
  async function explain(event) {
    const wasRunning = clock.isRunning;
    clock.pause();
    const dialog = await explainEvent(world, event, signal);
    dialog?.addEventListener("close", () => wasRunning && clock.run(), { signal });
  }
  const controls = h("div", { class: "controls" }, playButton(clock, signal), status, playLink);
  const panels = [
    h("div", { class: "panel game-area" }, stage.element, controls),
    eventFeed(world, { explain }, signal),
  ];
  return { panels, started };
}

/** @param {ScreenContext} context */
export async function homeScreen({ world, catalogue, signal }) {
  const link = demoLink(catalogue);
  const links = row(
    h("a", { class: "button primary", href: "#games" }, "Play a game"),
    h("a", { class: "button", href: "#lessons" }, "Take the lessons"),
    world.kit.course.challenges.length > 0 &&
      h("a", { class: "button", href: "#challenges" }, "Measure a design"),
  );
  const heading = h("h1", {}, "Design patterns in action");
  const intro = h("div", { class: "intro" }, heading, h("p", {}, INTRODUCTION), links);
  const demo = link ? liveDemo(world.kit, link, signal) : undefined;
  const cards = await gameCards(world, catalogue, signal, demo?.started);
  return h("div", { class: "home" }, h("div", { class: "hero" }, intro, demo?.panels), cards);
}

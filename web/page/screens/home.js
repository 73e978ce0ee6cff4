// The home screen: a live demo, an introduction, and links to the games and lessons.

/** @import { Catalogue, GameEvent, Kit } from "#protocol" */
/** @import { ScreenContext } from "#main" */
import { eventFeed } from "#play/feed";
import { Clock, playButton } from "#play/playback";
import { Stage } from "#scene/picture";
import { gameCards } from "#screens/games";
import { explainEvent } from "#stepper/stepper";
import { PlayerData } from "#storage/player-data";
import { h } from "#ui/dom";
import { isDialogOpen, row } from "#ui/widgets";
import { linkToVariant } from "#world/links";
import { World } from "#world/world";

/** The demo starts at this cycle, when there is something to see. */
const FIRST_CYCLE = 140;
const FEED_LENGTH = 40;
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
  const kind = stepped.find(({ variants }) => variants.length > 0) ?? stepped[0];
  return kind && linkToVariant(kind, kind.variants[0]);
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

  async function begin() {
    const start = `${link}&seed=${crypto.getRandomValues(new Uint32Array(1))}`;
    await world.order({ to: "follow", link: `${start}/cycle=${FIRST_CYCLE}` });
    // A game that is already over by then is shown from its start.
    if (world.view?.isOver) await world.order({ to: "follow", link: start });
    clock.autoplay();
  }
  const isIdle = () => !signal.aborted && world.view?.isOver && !isDialogOpen();
  clock.onSummary = () => setTimeout(() => isIdle() && begin(), RESTART_DELAY_MS);
  world.addEventListener("change", () => {
    if (!world.view) return;
    stage.show(world.view.picture, clock.animationMs);
    status.textContent = world.view.status;
    playLink.href = `#play/${world.view.link}`;
  });
  void begin();

  /** @param {GameEvent} event */
  async function why(event) {
    const wasRunning = clock.isRunning;
    clock.pause();
    const dialog = await explainEvent(world, event);
    dialog?.addEventListener("close", () => wasRunning && !signal.aborted && clock.run());
  }
  const controls = h("div", { class: "controls" }, playButton(clock, signal), status, playLink);
  return [
    h("div", { class: "panel game-area" }, stage.element, controls),
    eventFeed(world, clock, why, FEED_LENGTH, signal),
  ];
}

/** @param {ScreenContext} context */
export async function homeScreen({ world, catalogue, signal }) {
  const link = demoLink(catalogue);
  const links = row(
    h("a", { class: "button primary", href: "#games" }, "Play a game"),
    h("a", { class: "button", href: "#lessons" }, "Take the lessons"),
  );
  const heading = h("h1", {}, "Design patterns in action");
  const intro = h("div", { class: "intro" }, heading, h("p", {}, INTRODUCTION), links);
  const hero = h("div", { class: "hero" }, intro, link && liveDemo(world.kit, link, signal));
  return h("div", { class: "home" }, hero, await gameCards(world, catalogue));
}

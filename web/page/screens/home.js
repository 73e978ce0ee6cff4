// The first screen: a live game, what this is, and the ways on.

/** @import { Catalogue, Kit } from "#protocol" */
/** @import { Visit } from "#main" */
import { isDialogOpen } from "#dialog";
import { h } from "#dom";
import { Keeper } from "#keeper";
import { linkTo } from "#link";
import { Clock } from "#play/clock";
import { feed } from "#play/feed";
import { playButton } from "#play/transport";
import { Stage } from "#scene/stage";
import { gameCards } from "#screens/games";
import { explain } from "#stepper/why";
import { World } from "#world";

/** The show begins this far in, where there is something to see. */
const FIRST_CYCLE = 140;
const INTERVAL_MS = 6000;

/**
 * A link to the first offer of a game that runs by itself, or else to such a game.
 * @param {Catalogue} catalogue
 */
function showpiece({ games }) {
  const stepped = games.filter(({ isStepped }) => isStepped);
  const kind = stepped.find(({ offers }) => offers.length > 0) ?? stepped[0];
  return kind && `${linkTo(kind, kind.offers[0])}/cycle=${FIRST_CYCLE}`;
}

/**
 * It plays in a world of its own, so the visitor's games are left alone.
 * @param {Kit} kit
 * @param {string} link
 * @param {AbortSignal} signal
 */
function liveShow(kit, link, signal) {
  const world = new World(kit, new Keeper({ isLasting: false }));
  signal.addEventListener("abort", () => world.close());
  const [clock, stage] = [new Clock(world, signal), new Stage(() => {}, signal)];
  const [status, onward] = [
    h("span", { class: "status" }),
    h("a", { class: "button" }, "Take the controls"),
  ];

  const begin = () => world.order({ to: "follow", link }).then(() => clock.runUnlessStill());
  const isIdle = () => !signal.aborted && world.view?.isOver && !isDialogOpen();
  clock.onSummary = () => setTimeout(() => isIdle() && begin(), INTERVAL_MS);
  world.addEventListener("change", () => {
    if (!world.view) return;
    stage.show(world.view.picture, clock.glide);
    status.textContent = world.view.status;
    onward.href = `#play/${world.view.link}`;
  });
  void begin();

  /** @param {import("#protocol").Happening} event */
  async function why(event) {
    const wasRunning = clock.isRunning;
    clock.pause();
    const dialog = await explain(world, event);
    dialog?.addEventListener("close", () => wasRunning && !signal.aborted && clock.run());
  }
  const controls = h("div", { class: "transport" }, playButton(clock, signal), status, onward);
  return [
    h("div", { class: "panel table" }, stage.element, controls),
    feed(world, why, { most: 40, holds: () => clock.isRunning }, signal),
  ];
}

/** @param {Visit} visit */
export async function home({ world, catalogue, signal }) {
  const link = showpiece(catalogue);
  const ways = h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: "#games" }, "Play a game"),
    h("a", { class: "button", href: "#lessons" }, "Take the lessons"),
  );
  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Design patterns, caught in the act"),
    h(
      "p",
      {},
      "Tiltyard teaches design patterns with games whose every event you can trace, call by call, through the Rust code that caused it.",
    ),
    ways,
  );
  const hero = h("div", { class: "hero" }, pitch, link && liveShow(world.kit, link, signal));
  return h("div", { class: "home" }, hero, await gameCards(world, catalogue));
}

// The controls of time: play, step, the slider and the speed.

/** @import { Clock } from "#play/clock" */
/** @import { World } from "#world" */
import { isDialogOpen } from "#dialog";
import { button, fill, h, isSpokenFor } from "#dom";
import { icon, iconButton } from "#icons";
import { SPEEDS } from "#play/clock";

/**
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
export function playButton(clock, signal) {
  const element = button("", () => clock.toggle(), { class: "primary run" });
  const update = () =>
    clock.isRunning ? fill(element, icon("pause"), "Pause") : fill(element, icon("play"), "Play");
  clock.addEventListener("change", update, { signal });
  return update();
}

/**
 * @param {World} world
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
export function transport(world, clock, signal) {
  const slider = h("input", { type: "range", "aria-label": "Cycle" });
  slider.addEventListener("input", () => clock.seek(slider.valueAsNumber));
  const cycle = h("span", { class: "cycle" });
  const speeds = SPEEDS.map((speed) => {
    const name = speed === Infinity ? "Flat out" : `${speed} a second`;
    return h("option", { value: speed, selected: speed === clock.speed }, name);
  });
  const speed = h("select", { "aria-label": "Speed, in cycles" }, speeds);
  speed.addEventListener("change", () => (clock.speed = Number(speed.value)));

  const update = () => {
    if (!world.view) return;
    const { earliest, cycle: now, isLoaded } = world.view;
    const max = world.chronicle.furthest;
    Object.assign(slider, { min: earliest, max, value: clock.target ?? now });
    const count = now < max ? `${now} of ${max}` : `${now}`;
    cycle.textContent = isLoaded ? `${count} since loading` : count;
  };
  world.follow(update, signal);

  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    " ": () => clock.toggle(),
    ".": () => clock.skip(1),
    ",": () => clock.skip(-1),
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const isGames = world.view?.keys.some(({ press }) => press === event.key);
    const shortcut = !isGames && !isSpokenFor(event) && shortcuts[event.key];
    if (!shortcut || isDialogOpen()) return;
    event.preventDefault();
    shortcut();
  };
  addEventListener("keydown", press, { signal });

  return h(
    "div",
    { class: "transport", role: "group", "aria-label": "Time" },
    playButton(clock, signal),
    iconButton("previous", "One cycle back (,)", () => clock.skip(-1)),
    iconButton("next", "One cycle on (.)", () => clock.skip(1)),
    h("div", { class: "scrubber" }, slider, cycle),
    speed,
  );
}

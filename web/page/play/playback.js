// Playback of a game that runs in cycles: the clock that drives it, and its controls.

/** @import { Cycle, GameEvent } from "#protocol" */
/** @import { World } from "#world/world" */
import { DIALOG_REOPENED, isDialogOpen } from "#ui/dialogs";
import { fill, h, observeSize, prefersReducedMotion, renderOnChange } from "#ui/dom";
import { isReservedKey } from "#ui/input";
import { showMessages } from "#ui/notices";
import { button, icon, iconButton } from "#ui/widgets";

/** The available speeds, in cycles per second. */
const SPEEDS = [1, 3, 10, 30, 100, 1000, Infinity];
/** More cycles than the engine can run in one frame. */
const FULL_SPEED_CYCLES = 1e9;
/** Above this speed, things move too far in one frame to be animated. */
const MAX_ANIMATED_SPEED = 30;
/** In pixels. Turning points that are closer together share a mark, so that each can be tapped. */
const MARK_SPACING = 28;
/** A shared mark's label names at most this many turning points. */
const MAX_NAMED = 4;

/** Runs the game at the chosen speed. Emits "change" when it starts or stops. */
export class Clock extends EventTarget {
  speed = 10;
  isRunning = false;
  /** The cycle that is being moved to. @type {Cycle | undefined} */
  target;

  #world;
  #isLooping = false;
  #lastFrameTime = 0;
  #cyclesDue = 0;

  /**
   * @param {World} world
   * @param {AbortSignal} signal
   */
  constructor(world, signal) {
    super();
    this.#world = world;
    signal.addEventListener("abort", () => this.pause());
    world.addEventListener("recovery", () => this.pause(), { signal });
    addEventListener(DIALOG_REOPENED, () => this.pause(), { signal });
  }

  /** The duration of the animation of one cycle. */
  get animationMs() {
    if (prefersReducedMotion() || this.speed > MAX_ANIMATED_SPEED) return 0;
    // Slightly longer than a cycle, so that movement does not stop before the next one arrives.
    return this.isRunning ? 1000 / this.speed + 20 : 120;
  }

  run() {
    this.#lastFrameTime = performance.now();
    this.#cyclesDue = 1;
    this.#setState(true, undefined);
  }

  /** Starts running, unless the user prefers reduced motion. */
  autoplay() {
    if (!prefersReducedMotion()) this.run();
  }

  pause() {
    this.#setState(false, undefined);
  }

  /** Pauses or resumes. A game that has ended restarts from its earliest cycle. */
  async toggle() {
    if (this.isRunning) return this.pause();
    const { view } = this.#world;
    if (view?.isOver) await this.#goBack(view.earliest);
    this.run();
  }

  /** @param {Cycle} cycle */
  seek(cycle) {
    this.#setState(false, Math.max(cycle, this.#world.view?.earliest ?? 0));
  }

  /** @param {Cycle} cycles */
  skip(cycles) {
    this.seek((this.target ?? this.#world.view?.cycle ?? 0) + cycles);
  }

  /**
   * @param {boolean} isRunning
   * @param {Cycle | undefined} target
   */
  #setState(isRunning, target) {
    Object.assign(this, { isRunning, target });
    this.dispatchEvent(new Event("change"));
    if (!this.#isLooping) void this.#loop();
  }

  async #loop() {
    this.#isLooping = true;
    while (this.isRunning || this.target !== undefined) {
      // The engine works on the next frame while this one is drawn.
      const isFullSpeed = this.speed === Infinity && !document.hidden;
      const frame = isFullSpeed ? null : new Promise(requestAnimationFrame);
      await Promise.all([this.isRunning ? this.#runDueCycles() : this.#moveToTarget(), frame]);
    }
    this.#isLooping = false;
  }

  async #runDueCycles() {
    const now = performance.now();
    // Do not catch up on time lost while the page was hidden or the engine was slow.
    const elapsedMs = Math.min(now - this.#lastFrameTime, 100);
    this.#cyclesDue += (elapsedMs * Math.min(this.speed, FULL_SPEED_CYCLES)) / 1000;
    this.#lastFrameTime = now;
    const cycles = this.speed === Infinity ? FULL_SPEED_CYCLES : Math.floor(this.#cyclesDue);
    this.#cyclesDue %= 1;
    if (cycles > 0) await this.#run(cycles);
    if (this.#world.view?.isOver !== false) this.pause();
  }

  async #moveToTarget() {
    const { target = 0 } = this;
    const from = this.#world.view?.cycle ?? target;
    if (target > from) await this.#run(target - from);
    if (target < from) await this.#goBack(target);
    const now = this.#world.view?.cycle;
    const isDone = now === target || now === from || target < from;
    if (this.target === target && isDone) this.pause();
  }

  /** @param {Cycle} cycle */
  async #goBack(cycle) {
    const report = await this.#world.order({ to: "goBack", cycle });
    if (report) showMessages({ ...report, remarks: [] });
  }

  /** @param {Cycle} cycles */
  async #run(cycles) {
    const report = await this.#world.order({ to: "run", cycles });
    if (report) showMessages(report);
  }
}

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
export function playbackControls(world, clock, signal) {
  const cycle = h("span", { class: "counter" });
  const speeds = SPEEDS.map((speed) => {
    const name = speed === Infinity ? "Full speed" : `${speed} per second`;
    return h("option", { value: speed, selected: speed === clock.speed }, name);
  });
  const speed = h("select", { "aria-label": "Speed, in cycles" }, speeds);
  speed.addEventListener("change", () => (clock.speed = Number(speed.value)));

  const update = () => {
    if (!world.view) return;
    const { cycle: now, isLoaded } = world.view;
    const max = world.log.furthest;
    const count = now < max ? `${now} of ${max}` : `${now}`;
    cycle.textContent = isLoaded ? `${count} since loading` : count;
  };
  world.observe(update, signal);

  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    " ": () => clock.toggle(),
    ".": () => clock.skip(1),
    ",": () => clock.skip(-1),
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const isGameKey = world.view?.keys.some(({ press }) => press === event.key);
    const shortcut = !isGameKey && !isReservedKey(event) && shortcuts[event.key];
    if (!shortcut || isDialogOpen()) return;
    event.preventDefault();
    shortcut();
  };
  addEventListener("keydown", onKeyDown, { signal });

  return h(
    "div",
    { class: "controls playback", role: "group", "aria-label": "Time" },
    playButton(clock, signal),
    iconButton("previous", "One cycle back (,)", () => clock.skip(-1)),
    iconButton("next", "One cycle forward (.)", () => clock.skip(1)),
    speed,
    cycle,
    timeline(world, clock, signal),
  );
}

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
 * Creates the slider, with a mark at each turning point.
 * @param {World} world
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
function timeline(world, clock, signal) {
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

// The pace of a game that runs in cycles. It sends "change" as it starts and stops.

/** @import { Cycle, Picture } from "#protocol" */
/** @import { World } from "#world" */
import { prefersStillness } from "#dom";
import { relay } from "#notices";

/** Cycles a second. */
export const SPEEDS = [1, 3, 10, 30, 100, 1000, Infinity];
/** More than the engine can run between two frames. */
const FLAT_OUT = 1e9;
/** Above this speed, things are not where they were a frame ago. */
const FASTEST_GLIDE = 30;

export class Clock extends EventTarget {
  speed = 10;
  isRunning = false;
  /**
   * The cycle that it is on its way to.
   * @type {Cycle | undefined}
   */
  target;

  /**
   * Called with how the game has gone, once it has run to its end.
   * @type {(picture: Picture) => unknown}
   */
  onSummary = () => undefined;

  #world;
  #isDriving = false;
  #last = 0;
  #due = 0;

  /**
   * @param {World} world
   * @param {AbortSignal} signal
   */
  constructor(world, signal) {
    super();
    this.#world = world;
    signal.addEventListener("abort", () => this.pause());
    world.addEventListener("recovery", () => this.pause(), { signal });
  }

  /** How long the moves of a cycle are drawn for, in milliseconds. */
  get glide() {
    if (prefersStillness() || this.speed > FASTEST_GLIDE) return 0;
    // A little too long, so that nothing stands still before the next cycle has come.
    return this.isRunning ? 1000 / this.speed + 20 : 120;
  }

  run() {
    [this.#last, this.#due] = [performance.now(), 1];
    this.#set(true, undefined);
  }

  /** For a game that would start moving unasked. */
  runUnlessStill() {
    if (!prefersStillness()) this.run();
  }

  pause() {
    this.#set(false, undefined);
  }

  /** A game that has ended is played again. */
  async toggle() {
    if (this.isRunning) return this.pause();
    const { view } = this.#world;
    if (view?.isOver) await this.#goBack(view.earliest);
    this.run();
  }

  /** @param {Cycle} cycle */
  seek(cycle) {
    this.#set(false, Math.max(cycle, this.#world.view?.earliest ?? 0));
  }

  /** @param {Cycle} cycles */
  skip(cycles) {
    this.seek((this.target ?? this.#world.view?.cycle ?? 0) + cycles);
  }

  /**
   * @param {boolean} isRunning
   * @param {Cycle | undefined} target
   */
  #set(isRunning, target) {
    Object.assign(this, { isRunning, target });
    this.dispatchEvent(new Event("change"));
    if (!this.#isDriving) void this.#drive();
  }

  async #drive() {
    this.#isDriving = true;
    while (this.isRunning || this.target !== undefined) {
      // The engine works on the next frame while this one is drawn.
      const frame = this.speed === Infinity && !document.hidden ? null : nextFrame();
      await Promise.all([this.isRunning ? this.#keepPace() : this.#approach(), frame]);
    }
    this.#isDriving = false;
  }

  async #keepPace() {
    const now = performance.now();
    // Time in which the page was hidden, or the engine slow, is not made up for.
    this.#due += (Math.min(now - this.#last, 100) * Math.min(this.speed, FLAT_OUT)) / 1000;
    this.#last = now;
    const cycles = this.speed === Infinity ? FLAT_OUT : Math.floor(this.#due);
    this.#due %= 1;
    if (cycles > 0) await this.#run(cycles);
    if (this.#world.view?.isOver !== false) this.pause();
  }

  async #approach() {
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
    if (report) relay({ ...report, remarks: [] });
  }

  /** @param {Cycle} cycles */
  async #run(cycles) {
    const report = await this.#world.order({ to: "run", cycles });
    if (report) relay(report);
    if (report?.picture) this.onSummary(report.picture);
  }
}

function nextFrame() {
  return new Promise(requestAnimationFrame);
}

// The player's moves: their previews and results, and input on the board by mouse and touch.

/** @import { Picture, Report } from "#protocol" */
/** @import { Stage } from "#scene/picture" */
/** @import { World } from "#world/world" */

/** @typedef {(line: string, isTyped: boolean) => Promise<Report | undefined>} Submit */

/** The result of a move shows this many of its latest events. */
const MAX_RESULT_EVENTS = 2;

/**
 * Previews a move, plays it when the player confirms it, and shows its result. A move is a command
 * line. Emits "change" when `milestone` changes.
 */
export class MoveInput extends EventTarget {
  /** The previewed move that is waiting for confirmation. @type {string | undefined} */
  proposed;
  /** A result that is shown instead of the game until the player continues. @type {Picture | null} */
  milestone = null;
  /** The lines that say what the latest move did. @type {Picture} */
  #result = [];
  #world;
  #stage;
  #submit;
  /** Numbers the requests, so that an outdated preview can be ignored. */
  #requestCount = 0;

  /**
   * @param {World} world
   * @param {Stage} stage
   * @param {Submit} submit
   * @param {AbortSignal} signal
   */
  constructor(world, stage, submit, signal) {
    super();
    this.#world = world;
    this.#stage = stage;
    this.#submit = submit;
    this.#followPointer();
    world.observeGame(() => this.clearResult(), signal);
  }

  /** What the stage shows when there is no preview. */
  get picture() {
    const { picture = [], keys = [] } = this.#world.view ?? {};
    const hasRoomForResult = keys.length > 0 && picture.at(-1)?.part === "grid";
    return this.milestone ?? (hasRoomForResult ? [...picture, ...this.#result] : picture);
  }

  /** @param {string} line */
  async play(line, isTyped = false) {
    this.#requestCount++;
    this.#setProposed(undefined);
    this.#result = [];
    const report = await this.#submit(line, isTyped);
    this.#showResult(report?.milestone ?? null, report ? resultOf(report) : []);
  }

  clearResult() {
    this.#setProposed(undefined);
    this.#showResult(null, []);
  }

  /**
   * Shows the result of `line`, or else the current game. Returns whether there was a preview.
   * @param {string | null | undefined} line
   */
  async preview(line) {
    const request = ++this.#requestCount;
    const picture = line && !this.milestone ? await this.#world.query("preview", { line }) : null;
    if (request === this.#requestCount) {
      this.#setProposed(undefined);
      this.#stage.show(picture ?? this.picture);
    }
    return Boolean(picture);
  }

  /**
   * Previews `line` on the first call and plays it on the second. Keys and touch cannot hover.
   * @param {string} line
   */
  async propose(line) {
    if (line === this.proposed || !(await this.preview(line))) await this.play(line);
    else this.#setProposed(line);
  }

  /**
   * @param {Picture | null} milestone
   * @param {Picture} result
   */
  #showResult(milestone, result) {
    this.milestone = milestone;
    this.#result = result;
    this.#stage.show(this.picture);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string | undefined} line */
  #setProposed(line) {
    this.proposed = line;
    this.#stage.element.classList.toggle("awaits-confirmation", line !== undefined);
  }

  #followPointer() {
    const { element } = this.#stage;
    let [hovered, isTouch] = ["", false];
    /** @param {MouseEvent} event */
    const lineAt = (event) => {
      const cell = !this.milestone && this.#stage.cellAt(event);
      return cell ? this.#world.query("lineFor", { cell }) : null;
    };
    element.addEventListener(
      "pointerdown",
      ({ pointerType }) => (isTouch = pointerType === "touch"),
    );
    element.addEventListener("pointermove", async (event) => {
      const cell = String(this.#stage.cellAt(event));
      if (event.pointerType === "touch" || cell === hovered) return;
      hovered = cell;
      const line = await lineAt(event);
      if (cell !== hovered || !(line || element.matches(".has-move"))) return;
      element.classList.toggle("has-move", Boolean(line));
      await this.preview(line);
    });
    element.addEventListener("pointerleave", ({ pointerType }) => {
      hovered = "";
      if (pointerType !== "touch" && element.matches(".has-move")) void this.preview(null);
    });
    element.addEventListener("click", async (event) => {
      const line = await lineAt(event);
      if (line) await (isTouch ? this.propose(line) : this.play(line));
    });
  }
}

/**
 * Returns the first line of each error or, if there is none, the latest events.
 * @param {Report} report
 * @returns {Picture}
 */
function resultOf({ troubles, events }) {
  const errors = troubles.map(({ cause }) => cause.split("\n")[0] ?? "");
  if (errors.length > 0) return errors.map((error) => ({ part: "line", text: [error, "bad"] }));
  const news = events.filter(({ text }) => text !== null).slice(-MAX_RESULT_EVENTS);
  return news.map(({ line }) => ({ part: "line", text: line }));
}

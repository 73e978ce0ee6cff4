// The player's hand: it shows what a line would do, and plays it once that is wanted.

/** @import { Stage } from "#scene/stage" */
/** @import { World } from "#world" */

export class Hand {
  /** The line whose preview waits to be confirmed. @type {string | undefined} */
  proposed;
  #world;
  #stage;
  #obey;
  /** Counts what it was asked, since only the latest preview matters. */
  #wishes = 0;

  /**
   * @param {World} world
   * @param {Stage} stage
   * @param {(line: string) => Promise<unknown>} obey
   */
  constructor(world, stage, obey) {
    this.#world = world;
    this.#stage = stage;
    this.#obey = obey;
    this.#followPointer();
  }

  /** @param {string} line */
  play(line) {
    this.#wishes++;
    this.#mark(undefined);
    return this.#obey(line);
  }

  /**
   * Shows what `line` would do, or else the game as it is. Says whether there was a preview.
   * @param {string | null | undefined} line
   */
  async preview(line) {
    const wish = ++this.#wishes;
    const picture = line ? await this.#world.query("preview", { line }) : null;
    if (wish === this.#wishes && this.#world.view) {
      this.#mark(undefined);
      this.#stage.show(picture ?? this.#world.view.picture);
    }
    return Boolean(picture);
  }

  /**
   * For a key or a finger, which cannot hover: the first time previews, and the second plays.
   * @param {string} line
   */
  async propose(line) {
    if (line === this.proposed || !(await this.preview(line))) await this.play(line);
    else this.#mark(line);
  }

  /** @param {string | undefined} line */
  #mark(line) {
    this.proposed = line;
    this.#stage.element.classList.toggle("awaits-confirmation", line !== undefined);
  }

  #followPointer() {
    const { element } = this.#stage;
    let [hovered, isTouch] = ["", false];
    /** @param {MouseEvent} event */
    const lineAt = (event) => {
      const cell = this.#stage.cellAt(event);
      return cell && this.#world.query("lineFor", { cell });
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
      if (cell !== hovered || !(line || element.matches(".offers-move"))) return;
      element.classList.toggle("offers-move", Boolean(line));
      await this.preview(line);
    });
    element.addEventListener("pointerleave", ({ pointerType }) => {
      hovered = "";
      if (pointerType !== "touch" && element.matches(".offers-move")) void this.preview(null);
    });
    element.addEventListener("click", async (event) => {
      const line = await lineAt(event);
      if (line) await (isTouch ? this.propose(line) : this.play(line));
    });
  }
}

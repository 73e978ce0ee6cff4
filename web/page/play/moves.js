// Input of the player's moves, by mouse, touch, keyboard and buttons.

/** @import { Key } from "#protocol" */
/** @import { Stage } from "#scene/picture" */
/** @import { Icon } from "#ui/widgets" */
/** @import { World } from "#world/world" */
import { capitalise, h, isReservedKey, renderOnChange } from "#ui/dom";
import { button, icon, isDialogOpen } from "#ui/widgets";

/** Previews a move, and plays it when the player confirms it. A move is a command line. */
export class MoveInput {
  /** The previewed move that is waiting for confirmation. @type {string | undefined} */
  proposed;
  #world;
  #stage;
  #submit;
  /** Numbers the requests, so that an outdated preview can be ignored. */
  #requestCount = 0;

  /**
   * @param {World} world
   * @param {Stage} stage
   * @param {(line: string) => Promise<unknown>} submit
   */
  constructor(world, stage, submit) {
    this.#world = world;
    this.#stage = stage;
    this.#submit = submit;
    this.#followPointer();
  }

  /** @param {string} line */
  play(line) {
    this.#requestCount++;
    this.#setProposed(undefined);
    return this.#submit(line);
  }

  /**
   * Shows the result of `line`, or else the current game. Returns whether there was a preview.
   * @param {string | null | undefined} line
   */
  async preview(line) {
    const request = ++this.#requestCount;
    const picture = line ? await this.#world.query("preview", { line }) : null;
    if (request === this.#requestCount && this.#world.view) {
      this.#setProposed(undefined);
      this.#stage.show(picture ?? this.#world.view.picture);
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

/** @type {Record<string, Icon>} */
const ARROWS = { ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right" };

/**
 * Listens for the game's keys, and returns buttons that do the same.
 * @param {World} world
 * @param {MoveInput} moves
 * @param {AbortSignal} signal
 */
export function moveKeys(world, moves, signal) {
  /**
   * Looks a key up each time, since its meaning may change with each move.
   * @param {string} press
   */
  const find = (press) =>
    world.view?.keys.find((key) => key.press.toLowerCase() === press.toLowerCase());
  let queue = Promise.resolve();
  /**
   * Queues a key press, so that it is looked up only after the previous move has been played.
   * @param {string} press
   * @param {boolean} skipPreview
   */
  const enqueue = (press, skipPreview) => {
    queue = queue.then(async () => {
      const key = find(press);
      if (press === "Enter" && moves.proposed) await moves.play(moves.proposed);
      else if (key && !skipPreview && !key.isInstant) await moves.propose(key.line);
      else if (key && isConfirmed(key)) await moves.play(key.line);
    });
  };

  /** @param {Pick<Key, "press" | "label">} key */
  function keyButton({ press, label }) {
    const arrow = ARROWS[press];
    /** @param {PointerEvent} event @param {string | undefined} line */
    const hover = (event, line) => event.pointerType !== "touch" && moves.preview(line);
    let isHovered = false;
    const content = arrow
      ? icon(arrow)
      : [capitalise(label), h("kbd", { "aria-hidden": "true" }, press)];
    return button(content, () => enqueue(press, isHovered), {
      class: arrow && `square ${arrow}`,
      "aria-label": arrow && `${capitalise(label)} ${arrow}`,
      "data-key": press,
      onpointerenter: (event) => {
        isHovered = event.pointerType !== "touch";
        hover(event, find(press)?.line);
      },
      onpointerleave: (event) => {
        isHovered = false;
        hover(event, undefined);
      },
    });
  }

  const element = h("div", { class: "keys", role: "group", "aria-label": "Moves", tabindex: -1 });
  /** @param {Pick<Key, "press" | "label">[]} keys */
  function drawKeys(keys) {
    const arrows = keys.filter(({ press }) => press in ARROWS);
    const others = keys.filter(({ press }) => !(press in ARROWS));
    // Keys that share a label, such as the digits, are listed as text and get no buttons.
    const buttons = [];
    const listed = [];
    for (const [label, group] of Map.groupBy(others, (key) => key.label)) {
      const presses = group.map(({ press }) => press).join("");
      if (group.length === 1) buttons.push(...group.map(keyButton));
      else listed.push(h("kbd", {}, presses.replace(/(\d)\d+(\d)/, "$1–$2")), ` ${label}. `);
    }
    const note =
      listed.length > 0 && h("p", { class: "hint keyboard-only" }, "Other keys: ", listed);
    return [
      arrows.length > 0 && h("div", { class: "arrow-keys" }, arrows.map(keyButton)),
      keys.length > 0 && h("div", { class: "actions" }, buttons, note),
    ];
  }
  const show = renderOnChange(element, drawKeys);
  const update = () => {
    const { keys = [], picture = [] } = world.view ?? {};
    // A picture with choices has its own buttons.
    element.hidden = keys.length === 0 || picture.some(({ part }) => part === "choice");
    show(keys.map(({ press, label }) => ({ press, label })));
  };
  world.observe(update, signal);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (isReservedKey(event) || isDialogOpen()) return;
    if (event.key === "Escape") void moves.preview(null);
    if (!find(event.key) && !(event.key === "Enter" && world.view?.keys.length)) return;
    event.preventDefault();
    enqueue(event.key, false);
  };
  addEventListener("keydown", onKeyDown, { signal });
  return element;
}

/** @param {Key} key */
function isConfirmed({ label, isIrreversible }) {
  return !isIrreversible || confirm(`'${capitalise(label)}' cannot be undone. Continue?`);
}

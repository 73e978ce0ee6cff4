// A game's keys, and the buttons that do the same. The buttons keep their places throughout a game,
// so that a second tap never lands on another one.

/** @import { Key } from "#protocol" */
/** @import { MoveInput } from "#play/moves" */
/** @import { Stage } from "#scene/picture" */
/** @import { Icon } from "#ui/widgets" */
/** @import { World } from "#world/world" */
import { askToConfirm, isDialogOpen } from "#ui/dialogs";
import { capitalise, fill, focusFirst, h, renderOnChange } from "#ui/dom";
import { isInField, isReservedKey } from "#ui/input";
import { button, icon } from "#ui/widgets";

/** @typedef {Pick<Key, "press" | "label" | "isEnabled">} KeyButton */

/** @type {Record<string, Icon>} */
const ARROWS = { ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right" };
const ENTER = "Enter";

export class KeyPad {
  #world;
  #moves;
  #stage;
  #onNewGame;
  #buttons = h("div", { class: "keys", role: "group", "aria-label": "Moves" });
  /** The button for Enter, which continues after a result. It has its own place, above the others. */
  #next = button("", () => this.#enqueue(ENTER, false), { class: "primary next-move" });
  element = h("div", { class: "key-pad" }, this.#next, this.#buttons);
  #show = renderOnChange(this.#buttons, (/** @type {KeyButton[]} */ keys) => this.#drawKeys(keys));
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The line of the choice that the game has marked. @type {string | undefined} */
  #markedChoice;

  /**
   * @param {World} world
   * @param {MoveInput} moves
   * @param {Stage} stage
   * @param {() => unknown} onNewGame
   * @param {AbortSignal} signal
   */
  constructor(world, moves, stage, onNewGame, signal) {
    this.#onNewGame = onNewGame;
    this.#world = world;
    this.#moves = moves;
    this.#stage = stage;
    world.observe(() => this.#update(), signal);
    moves.addEventListener("change", () => this.#update(), { signal });
    addEventListener("keydown", (event) => this.#onKeyDown(event), { signal });
  }

  /**
   * Looks a key up each time, since its meaning may change with each move.
   * @param {string} press
   */
  #find(press) {
    const isThisKey = (/** @type {Key} */ key) => key.press.toLowerCase() === press.toLowerCase();
    return this.#world.view?.keys.find((key) => key.isEnabled && isThisKey(key));
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (event.defaultPrevented || isReservedKey(event) || isDialogOpen()) return;
    if (event.key === "Escape") void this.#moves.preview(null);
    const isEnter = event.key === ENTER && (this.#world.view?.keys.length || this.#moves.milestone);
    if (!this.#find(event.key) && !isEnter) return;
    event.preventDefault();
    // A list of choices handles the arrows itself, once it has the focus.
    if (event.key in ARROWS && this.#markedChoice) focusFirst(this.#stage.element, ".is-marked");
    else this.#enqueue(event.key, false);
  }

  /**
   * Queues a key press, so that it is looked up only after the previous move has been played.
   * @param {string} press
   * @param {boolean} isPreviewed Whether the pointer is already showing its preview.
   */
  #enqueue(press, isPreviewed) {
    this.#queue = this.#queue.then(() => this.#press(press, isPreviewed));
  }

  /**
   * @param {string} press
   * @param {boolean} isPreviewed
   */
  async #press(press, isPreviewed) {
    const [moves, key] = [this.#moves, this.#find(press)];
    if (moves.milestone) return press === ENTER ? moves.clearResult() : undefined;
    if (press === ENTER && moves.proposed) return moves.play(moves.proposed);
    if (!key) return press === ENTER && this.#world.view?.isOver && this.#onNewGame();
    if (key.isIrreversible) {
      const action = capitalise(key.label);
      if (await askToConfirm(`“${action}” cannot be undone.`, action)) await moves.play(key.line);
    } else if (isPreviewed || key.isInstant) {
      await moves.play(key.line);
    } else {
      await moves.propose(key.line);
      // Enter presses the button that has the focus, so that must be the one that confirms.
      const own = this.#buttons.querySelector(`[data-key="${CSS.escape(key.press)}"]`);
      if (moves.proposed) focus(own ?? this.#stage.element);
    }
  }

  #update() {
    const { keys = [], picture = [], isOver = false } = this.#world.view ?? {};
    const { milestone } = this.#moves;
    const choices = picture.filter((part) => part.part === "choice");
    // A picture with choices has its own buttons.
    this.element.hidden = (keys.length === 0 && !milestone) || choices.length > 0;
    const buttons = keys.filter(({ press }) => press !== ENTER);
    this.#show(
      buttons.map(({ press, label, isEnabled }) => ({
        press,
        label,
        isEnabled: isEnabled && !milestone,
      })),
    );
    const next = this.#find(ENTER)?.label ?? (isOver && "new game…");
    this.#updateNextButton(milestone ? "continue" : !this.element.hidden && next);

    const marked = choices.find(({ label }) => label[1] === "marked")?.line;
    if (marked !== this.#markedChoice && !isInField()) {
      if (marked) focusFirst(this.#stage.element, ".is-marked");
      else focus(this.#stage.element);
    }
    // The list may have been scrolled far down.
    if (this.#markedChoice && !marked) scrollTo(0, 0);
    this.#markedChoice = marked;
  }

  /** @param {string | false | undefined} label */
  #updateNextButton(label) {
    const [wasHidden, hadFocus] = [this.#next.hidden, document.activeElement === this.#next];
    fill(this.#next, label && capitalise(label)).hidden = !label;
    if (label && wasHidden && !isInField()) focus(this.#next);
    if (!label && hadFocus) focus(this.#stage.element);
  }

  /** @param {KeyButton[]} keys */
  #drawKeys(keys) {
    const arrows = keys.filter(({ press }) => press in ARROWS).map((key) => this.#drawButton(key));
    const others = keys.filter(({ press }) => !(press in ARROWS));
    // Keys that share a label, such as the digits, are listed as text and get no buttons.
    const buttons = [];
    const listed = [];
    for (const [label, group] of Map.groupBy(others, (key) => key.label)) {
      const presses = group.map(({ press }) => press).join("");
      if (group.length === 1) buttons.push(...group.map((key) => this.#drawButton(key)));
      else listed.push(h("kbd", {}, presses.replace(/(\d)\d+(\d)/, "$1–$2")), ` ${label}. `);
    }
    return [
      arrows.length > 0 && h("div", { class: "arrow-keys" }, arrows),
      buttons,
      listed.length > 0 && h("p", { class: "hint keyboard-only" }, "Other keys: ", listed),
    ];
  }

  /** @param {KeyButton} key */
  #drawButton({ press, label, isEnabled }) {
    const arrow = ARROWS[press];
    let isHovered = false;
    /** @param {PointerEvent} event */
    const hover = ({ type, pointerType }) => {
      if (pointerType === "touch") return;
      isHovered = type === "pointerenter";
      void this.#moves.preview(isHovered ? this.#find(press)?.line : undefined);
    };
    const content = arrow
      ? icon(arrow)
      : [capitalise(label), h("kbd", { "aria-hidden": "true" }, press)];
    return button(content, () => this.#enqueue(press, isHovered), {
      class: arrow,
      "aria-label": arrow && `${capitalise(label)} ${arrow}`,
      "aria-disabled": String(!isEnabled),
      "data-key": press,
      onpointerenter: hover,
      onpointerleave: hover,
    });
  }
}

/** @param {Element} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

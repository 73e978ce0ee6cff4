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

/**
 * @param {World} world
 * @param {MoveInput} moves
 * @param {Stage} stage
 * @param {() => unknown} onNewGame
 * @param {AbortSignal} signal
 */
export function keyPad(world, moves, stage, onNewGame, signal) {
  const buttons = h("div", { class: "keys", role: "group", "aria-label": "Moves" });
  /** The button for Enter, which continues after a result. It has its own place, above the others. */
  const next = button("", () => enqueue(ENTER), { class: "primary next-move" });
  const element = h("div", { class: "key-pad" }, next, buttons);
  const showButtons = renderOnChange(buttons, drawKeys);
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** The line of the choice that the game has marked. @type {string | undefined} */
  let markedChoice;

  world.observe(update, signal);
  moves.addEventListener("change", update, { signal });
  addEventListener("keydown", onKeyDown, { signal });
  return element;

  /** Looks a key up each time, since its meaning may change with each move. @param {string} press */
  function findKey(press) {
    const isThisKey = (/** @type {Key} */ key) => key.press.toLowerCase() === press.toLowerCase();
    return world.view?.keys.find((key) => key.isEnabled && isThisKey(key));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.defaultPrevented || isReservedKey(event) || isDialogOpen()) return;
    if (event.key === "Escape") void moves.preview(null);
    const isEnter = event.key === ENTER && (world.view?.keys.length || moves.milestone);
    if (!findKey(event.key) && !isEnter) return;
    event.preventDefault();
    // A list of choices handles the arrows itself, once it has the focus.
    if (event.key in ARROWS && markedChoice) focusFirst(stage.element, ".is-marked");
    else enqueue(event.key);
  }

  /**
   * Queues a key press, so that it is looked up only after the previous move has been played.
   * @param {string} press
   * @param {boolean} isPreviewed Whether the pointer is already showing its preview.
   */
  function enqueue(press, isPreviewed = false) {
    queue = queue.then(() => handlePress(press, isPreviewed));
  }

  /** @type {(press: string, isPreviewed: boolean) => Promise<unknown>} */
  async function handlePress(press, isPreviewed) {
    const key = findKey(press);
    if (moves.milestone) return press === ENTER && moves.clearResult();
    if (press === ENTER && moves.proposed) return moves.play(moves.proposed);
    if (!key) return press === ENTER && world.view?.isOver && onNewGame();
    if (key.isIrreversible) {
      const action = capitalise(key.label);
      return (await askToConfirm(`“${action}” cannot be undone.`, action)) && moves.play(key.line);
    }
    if (isPreviewed || key.isInstant) return moves.play(key.line);
    await moves.propose(key.line);
    // Enter presses the button that has the focus, so that must be the one that confirms.
    const own = buttons.querySelector(`[data-key="${CSS.escape(key.press)}"]`);
    return moves.proposed && focus(own ?? stage.element);
  }

  function update() {
    const { keys = [], picture = [], isOver = false } = world.view ?? {};
    const isPaused = moves.milestone !== null;
    const choices = picture.filter((part) => part.part === "choice");
    // A picture with choices has its own buttons.
    element.hidden = (keys.length === 0 && !isPaused) || choices.length > 0;
    showButtons(
      keys
        .filter(({ press }) => press !== ENTER)
        .map(({ press, label, isEnabled }) => ({
          press,
          label,
          isEnabled: isEnabled && !isPaused,
        })),
    );
    const nextLabel = findKey(ENTER)?.label ?? (isOver && "new game…");
    updateNextButton(isPaused ? "continue" : !element.hidden && nextLabel);

    const marked = choices.find(({ label }) => label[1] === "marked")?.line;
    if (marked !== markedChoice && !isInField()) {
      if (marked) focusFirst(stage.element, ".is-marked");
      else focus(stage.element);
    }
    // The list may have been scrolled far down.
    if (markedChoice && !marked) scrollTo(0, 0);
    markedChoice = marked;
  }

  /** @param {string | false | undefined} label */
  function updateNextButton(label) {
    const [wasHidden, hadFocus] = [next.hidden, document.activeElement === next];
    fill(next, label && capitalise(label)).hidden = !label;
    if (label && wasHidden && !isInField()) focus(next);
    if (!label && hadFocus) focus(stage.element);
  }

  /** @param {KeyButton[]} keys */
  function drawKeys(keys) {
    const arrows = keys.filter(({ press }) => press in ARROWS).map(drawButton);
    const others = keys.filter(({ press }) => !(press in ARROWS));
    // Keys that share a label, such as the digits, are listed as text and get no buttons.
    const drawn = [];
    const listed = [];
    for (const [label, group] of Map.groupBy(others, (key) => key.label)) {
      const presses = group.map(({ press }) => press).join("");
      if (group.length === 1) drawn.push(...group.map(drawButton));
      else listed.push(h("kbd", {}, presses.replace(/(\d)\d+(\d)/, "$1–$2")), ` ${label}. `);
    }
    return [
      arrows.length > 0 && h("div", { class: "arrow-keys" }, arrows),
      drawn,
      listed.length > 0 && h("p", { class: "hint keyboard-only" }, "Other keys: ", listed),
    ];
  }

  /** @param {KeyButton} key */
  function drawButton({ press, label, isEnabled }) {
    const arrow = ARROWS[press];
    let isHovered = false;
    /** @param {PointerEvent} event */
    const hover = ({ type, pointerType }) => {
      if (pointerType === "touch") return;
      isHovered = type === "pointerenter";
      void moves.preview(isHovered ? findKey(press)?.line : undefined);
    };
    const content = arrow
      ? icon(arrow)
      : [capitalise(label), h("kbd", { "aria-hidden": "true" }, press)];
    return button(content, () => enqueue(press, isHovered), {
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

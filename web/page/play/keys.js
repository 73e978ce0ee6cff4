// A game's keys: on the keyboard, and as buttons.

/** @import { Key } from "#protocol" */
/** @import { Icon } from "#icons" */
/** @import { Hand } from "#play/hand" */
/** @import { World } from "#world" */
import { isDialogOpen } from "#dialog";
import { button, capitalised, filler, h, isSpokenFor } from "#dom";
import { icon } from "#icons";

/** @type {Record<string, Icon>} */
const ARROWS = { ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right" };

/**
 * @param {World} world
 * @param {Hand} hand
 * @param {AbortSignal} signal
 */
export function keys(world, hand, signal) {
  /** What a key stands for may change with each move. @param {string} press */
  const find = (press) =>
    world.view?.keys.find((it) => it.press.toLowerCase() === press.toLowerCase());
  let pressing = Promise.resolve();
  /**
   * Each press waits for the one before, and so means what it would have meant afterwards.
   * @param {string} press
   * @param {boolean} isSure
   */
  const push = (press, isSure) => {
    pressing = pressing.then(async () => {
      const key = find(press);
      if (press === "Enter" && hand.proposed) await hand.play(hand.proposed);
      else if (key && !isSure && !key.isInstant) await hand.propose(key.line);
      else if (key && isConfirmed(key)) await hand.play(key.line);
    });
  };

  /** @param {Pick<Key, "press" | "label">} key */
  function keyButton({ press, label }) {
    const arrow = ARROWS[press];
    /** @param {PointerEvent} event @param {string | undefined} line */
    const hover = (event, line) => event.pointerType !== "touch" && hand.preview(line);
    let isHovered = false;
    const face = arrow
      ? icon(arrow)
      : [capitalised(label), h("kbd", { "aria-hidden": "true" }, press)];
    return button(face, () => push(press, isHovered), {
      class: arrow && `square ${arrow}`,
      "aria-label": arrow && `${capitalised(label)} ${arrow}`,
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
  const show = filler(element, (/** @type {Pick<Key, "press" | "label">[]} */ all) => {
    const [arrows, others] = [true, false].map((is) =>
      all.filter((it) => it.press in ARROWS === is),
    );
    const groups = [...Map.groupBy(others ?? [], ({ label }) => label)];
    const several = groups
      .filter(([, group]) => group.length > 1)
      .map(([label, group]) => [
        h(
          "kbd",
          {},
          group
            .map(({ press }) => press)
            .join("")
            .replace(/(\d)\d+(\d)/, "$1–$2"),
        ),
        ` ${label}. `,
      ]);
    return (
      all.length > 0 && [
        arrows?.length ? h("div", { class: "pad" }, arrows.map(keyButton)) : null,
        h(
          "div",
          { class: "actions" },
          groups.flatMap(([, group]) => (group.length === 1 ? group.map(keyButton) : [])),
          several.length > 0 && h("p", { class: "hint for-keyboards" }, "Also by key: ", several),
        ),
      ]
    );
  });
  const update = () => {
    const { keys = [], picture = [] } = world.view ?? {};
    // Choices are buttons already.
    element.hidden = keys.length === 0 || picture.some(({ part }) => part === "choice");
    show(keys.map(({ press, label }) => ({ press, label })));
  };
  world.follow(update, signal);

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (isSpokenFor(event) || isDialogOpen()) return;
    if (event.key === "Escape") void hand.preview(null);
    if (!find(event.key) && !(event.key === "Enter" && world.view?.keys.length)) return;
    event.preventDefault();
    push(event.key, false);
  };
  addEventListener("keydown", press, { signal });
  return element;
}

/** @param {Key} key */
function isConfirmed({ label, isIrreversible }) {
  return !isIrreversible || confirm(`'${capitalised(label)}' cannot be undone. Go on?`);
}

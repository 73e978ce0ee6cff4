// The list of a game's events, newest first. Clicking an event opens the stepper on its calls.

/** @import { GameEvent } from "#protocol" */
/** @import { Clock } from "#play/playback" */
/** @import { World } from "#world/world" */
import { tintedText } from "#scene/picture";
import { h, preserveFocus, throttle } from "#ui/dom";
import { button, hint, panel } from "#ui/widgets";

const REDRAW_MS = 100;

/**
 * @param {World} world
 * @param {Clock} clock
 * @param {(event: GameEvent) => unknown} explain
 * @param {number} maxEvents
 * @param {AbortSignal} signal
 */
export function eventFeed(world, clock, explain, maxEvents, signal) {
  const list = h("ol", { reversed: true });
  const placeholder = hint("Nothing yet. Choose an event here to see the code behind it.");
  /** @type {WeakMap<GameEvent, HTMLElement>} */
  const drawn = new WeakMap();
  let count = 0;
  const drawSoon = throttle(draw, REDRAW_MS, signal);

  /** @param {GameEvent} event */
  function drawEvent(event) {
    const why = [tintedText(event.line), h("span", { class: "why" }, "Why?")];
    const content =
      event.text === null
        ? h("code", {}, event.line[0].trim())
        : button(why, () => explain(event), { "data-key": `event ${count++}` });
    const item = h("li", { class: event.isTurningPoint && "turning-point" }, content);
    drawn.set(event, item);
    return item;
  }

  function draw() {
    // Do not move the entries while the user is trying to choose one.
    if (clock.isRunning && list.matches(":hover, :has(:focus-visible)")) return drawSoon();
    const events = world.log.events.slice(-maxEvents).reverse();
    const items = events.map((event) => drawn.get(event) ?? drawEvent(event));
    placeholder.hidden = items.length > 0;
    if (items[0] === list.firstElementChild && items.length === list.children.length) return;
    preserveFocus(list, () => list.replaceChildren(...items));
  }
  world.addEventListener("change", drawSoon, { signal });
  draw();
  return panel("What happened", "feed", placeholder, list);
}

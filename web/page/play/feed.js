// What has happened, the latest first. Choosing an event asks why.

/** @import { Happening } from "#protocol" */
/** @import { World } from "#world" */
import { button, h, keepingFocus, panel } from "#dom";
import { tinted } from "#scene/parts";
import { throttled } from "#throttled";

const REDRAW_MS = 100;

/**
 * @param {World} world
 * @param {(event: Happening) => unknown} explain
 * @param {{ most: number, holds: () => boolean }} options `holds` says whether events keep coming.
 * @param {AbortSignal} signal
 */
export function feed(world, explain, { most, holds }, signal) {
  const list = h("ol", { reversed: true });
  const none = h(
    "p",
    { class: "hint" },
    "Nothing yet. Choose an event here to see the code behind it.",
  );
  /** @type {WeakMap<Happening, HTMLElement>} */
  const drawn = new WeakMap();
  let count = 0;
  const drawSoon = throttled(draw, REDRAW_MS, signal);

  /** @param {Happening} event */
  function entry(event) {
    const why = [tinted(event.line), h("span", { class: "why" }, "Why?")];
    const content =
      event.text === null
        ? h("code", {}, event.line[0].trim())
        : button(why, () => explain(event), { "data-key": `event ${count++}` });
    const item = h("li", { class: event.isTurningPoint && "turning-point" }, content);
    drawn.set(event, item);
    return item;
  }

  function draw() {
    // A list that moves cannot be chosen from.
    if (holds() && list.matches(":hover, :has(:focus-visible)")) return drawSoon();
    const events = world.chronicle.events.slice(-most).reverse();
    const items = events.map((event) => drawn.get(event) ?? entry(event));
    none.hidden = items.length > 0;
    if (items[0] === list.firstElementChild && items.length === list.children.length) return;
    keepingFocus(list, () => list.replaceChildren(...items));
  }
  world.addEventListener("change", drawSoon, { signal });
  draw();
  return panel("What happened", "feed", none, list);
}

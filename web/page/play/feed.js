// The list of a game's events up to the current cycle, newest first.

/** @import { Cycle, GameEvent } from "#protocol" */
/** @import { World } from "#world/world" */
import { tintedText } from "#scene/picture";
import { h, preserveFocus, throttle } from "#ui/dom";
import { button, hint, panel } from "#ui/widgets";

const REDRAW_MS = 100;
/** The number of events that are listed at first, and that "Show earlier events" adds. */
const PAGE_LENGTH = 200;
/** After the pointer has moved over the list, no new entry pushes the others away for this long. */
const HOLD_MS = 1500;
const DROPPED_EVENTS =
  "This game has too many events to keep. Far from here, only turning points are listed.";

/**
 * @param {World} world
 * @param {{ explain(event: GameEvent): unknown, jumpTo?: (cycle: Cycle) => unknown }} actions
 * @param {AbortSignal} signal
 */
export function eventFeed(world, { explain, jumpTo }, signal) {
  let [length, heldUntil, keyCount] = [PAGE_LENGTH, 0, 0];
  /** @type {WeakMap<GameEvent, HTMLElement>} */
  const drawn = new WeakMap();
  const drawSoon = throttle(draw, REDRAW_MS, signal);

  const hold = () => (heldUntil = performance.now() + HOLD_MS);
  const list = h("ol", { reversed: true, onpointermove: hold, onpointerdown: hold });
  const placeholder = hint("Nothing yet. Each event will have a “Why?” that explains it.");
  const dropped = hint(DROPPED_EVENTS);
  const more = button("Show earlier events", () => {
    length += PAGE_LENGTH;
    draw();
  });

  /** @param {GameEvent} event */
  function jump({ moment }) {
    heldUntil = 0;
    list.scrollTop = 0;
    jumpTo?.(moment.cycle);
  }

  /** @param {GameEvent} event */
  function drawEvent(event) {
    const [line, key] = [event.line[0].trim(), keyCount++];
    const why = h("span", { class: "why" }, "Why?");
    const whyKey = { "data-key": `why ${key}` };
    const jumpAttributes = { title: `Go to cycle ${event.moment.cycle}`, "data-key": `go ${key}` };
    let content;
    if (event.text === null) content = h("code", {}, line);
    else if (!jumpTo) content = button([tintedText(event.line), why], () => explain(event), whyKey);
    else {
      const whyAttributes = { ...whyKey, "aria-label": `Why? ${line}` };
      const jumpButton = button(tintedText(event.line), () => jump(event), jumpAttributes);
      content = [jumpButton, button(why, () => explain(event), whyAttributes)];
    }
    const item = h("li", { class: event.isTurningPoint && "turning-point" }, content);
    drawn.set(event, item);
    return item;
  }

  function draw() {
    if (performance.now() < heldUntil) return drawSoon();
    const { events, hasDroppedEvents } = world.log;
    const now = world.view?.cycle ?? 0;
    const past = events.filter(({ moment }) => moment.cycle <= now);
    const shown = past.slice(-length).reverse();
    const items = shown.map((event) => drawn.get(event) ?? drawEvent(event));
    placeholder.hidden = items.length > 0;
    more.hidden = past.length <= length;
    dropped.hidden = !hasDroppedEvents || !more.hidden;
    if (items[0] === list.firstElementChild && items.length === list.children.length) return;
    preserveFocus(list, () => list.replaceChildren(...items));
  }
  world.addEventListener("change", drawSoon, { signal });
  world.observeGame(() => {
    [length, heldUntil] = [PAGE_LENGTH, 0];
    draw();
  }, signal);
  const element = panel("What happened", "feed", placeholder, list, more, dropped);
  element.tabIndex = -1;
  return element;
}

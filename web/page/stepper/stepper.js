// The stepper: one call at a time, with its source, its values and the diagram so far.

/** @import { Stop, Trace, Values } from "#protocol" */
import { button, fill, h, isSpokenFor } from "#dom";
import { icon, iconButton } from "#icons";
import { Sequence } from "#stepper/sequence";
import { SourcePane } from "#stepper/source";

/**
 * @param {string} title
 * @param {Values} values
 */
function valueList(title, values) {
  const each = Object.entries(values).map(([name, value]) =>
    h("code", {}, h("span", {}, `${name}: `), value),
  );
  return each.length > 0 && h("p", { class: "values" }, h("span", { class: "hint" }, title), each);
}

/** What happens at `stop`, and with which values. @param {Stop} stop */
function telling(stop) {
  const code = (/** @type {string} */ text) => h("code", {}, text);
  const pattern =
    stop.pattern &&
    h(
      "a",
      { class: "pattern", href: `#lesson/${stop.pattern}`, title: "The lesson" },
      stop.pattern,
    );
  switch (stop.kind) {
    case "call": {
      const { from, to, method } = stop.call;
      const line = h("p", {}, pattern, code(from), " calls ", code(`${to}.${method}`));
      return [line, valueList("with", stop.args), valueList(`${to} holds`, stop.state)];
    }
    case "return": {
      const { to, method } = stop.call;
      const line = h(
        "p",
        {},
        pattern,
        code(`${to}.${method}`),
        " returns ",
        stop.result && code(stop.result),
      );
      return [
        line,
        stop.remark && h("p", { class: "values" }, stop.remark),
        valueList(`${to} now holds`, stop.state),
      ];
    }
    case "note":
      return [h("p", {}, pattern, stop.text)];
    case "told":
      return [h("p", {}, "The game says: ", h("strong", {}, stop.text))];
  }
}

/** @param {Trace} trace It has at least one stop. */
export function stepper({ stops, ending, files }) {
  const [source, sequence] = [new SourcePane(files), new Sequence(stops)];
  const caption = h("p", { class: "caption" });
  const told = h("div", { class: "told", role: "status" });
  const count = h("span", { class: "cycle" });
  const last = stops.length - 1;
  const slider = h("input", { type: "range", min: 1, max: stops.length, "aria-label": "Step" });
  slider.addEventListener("input", () => go(slider.valueAsNumber - 1));
  let at = 0;

  /** @param {number | undefined} step */
  function go(step = at) {
    const stop = stops[step];
    if (!stop) return;
    at = step;
    const isEnding = at === last && ending !== null;
    fill(caption, isEnding ? ending : stop.heading).classList.toggle("ending", isEnding);
    fill(told, telling(stop));
    fill(count, `${at + 1} of ${stops.length}`);
    slider.valueAsNumber = at + 1;
    source.show(stop);
    sequence.show(at);
  }

  const motions = {
    in: () => go(at + 1),
    back: () => go(at - 1),
    over: () => go(stops[at]?.over),
    backOver: () => go(stops[at]?.backOver),
    out: () => go(stops[at]?.out),
    first: () => go(0),
    last: () => go(last),
  };
  /** Page Up and Page Down are what a presenter's remote sends. @type {Record<string, () => void>} */
  const keys = {
    ArrowRight: motions.in,
    PageDown: motions.in,
    ArrowLeft: motions.back,
    PageUp: motions.back,
    ArrowDown: motions.over,
    ArrowUp: motions.backOver,
    o: motions.out,
    O: motions.out,
    Home: motions.first,
    End: motions.last,
  };
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const isScrolling = event.target instanceof Element && event.target.matches(".scroller");
    const motion = keys[event.key];
    if (!motion || isScrolling || isSpokenFor(event)) return;
    event.preventDefault();
    motion();
  }

  const controls = h(
    "div",
    { class: "transport" },
    iconButton("left", "Step back (←)", motions.back),
    button(["Step", icon("right")], motions.in, { class: "primary step", title: "Step (→)" }),
    button("Over", motions.over, { title: "To where this call returns (↓)" }),
    button("Out", motions.out, { title: "To where the call around this one returns (o)" }),
    h("div", { class: "scrubber" }, slider, count),
  );
  go(0);
  const panes = h("div", { class: "panes" }, source.element, sequence.element);
  const attributes = {
    class: "stepper",
    role: "group",
    "aria-label": "The stepper",
    tabindex: -1,
    onkeydown,
  };
  return h("div", attributes, controls, caption, told, panes);
}

// The stepper, which shows a trace one call at a time, with source code, values and a diagram.

/** @import { Stop, Trace, Values } from "#protocol" */
import { downloadDiagram } from "#stepper/export";
import { sequencePane } from "#stepper/sequence";
import { sourcePane } from "#stepper/source";
import { addToHistory, openDialog } from "#ui/dialogs";
import { fill, h } from "#ui/dom";
import { button, icon, iconButton } from "#ui/widgets";

/**
 * @param {string} title
 * @param {Values} values
 */
function valueList(title, values) {
  const items = Object.entries(values).map(([name, value]) =>
    h("code", {}, h("span", {}, `${name}: `), value),
  );
  return (
    items.length > 0 && h("p", { class: "values" }, h("span", { class: "hint" }, title), items)
  );
}

/** Describes what happens at `stop`, and the values involved. @param {Stop} stop */
function describeStop(stop) {
  const code = (/** @type {string} */ text) => h("code", {}, text);
  const attributes = { class: "pattern", href: `#lesson/${stop.pattern}`, title: "The lesson" };
  const pattern = stop.pattern && h("a", attributes, stop.pattern);
  switch (stop.kind) {
    case "call": {
      const { from, to, method } = stop.call;
      const line = h("p", {}, pattern, code(from), " calls ", code(`${to}.${method}`));
      return [line, valueList("with", stop.args), valueList(`${to} holds`, stop.state)];
    }
    case "return": {
      const { to, method } = stop.call;
      const result = stop.result && code(stop.result);
      const line = h("p", {}, pattern, code(`${to}.${method}`), " returns ", result);
      return [
        line,
        stop.remark && h("p", { class: "values" }, stop.remark),
        valueList(`${to} now holds`, stop.state),
      ];
    }
    case "note":
      return [h("p", {}, pattern, stop.text)];
    case "output":
      return [h("p", {}, "The game says: ", h("strong", {}, stop.text))];
  }
}

/**
 * @param {Trace} trace Must have at least one stop.
 * @param {string} title The title of the diagram, if it is saved.
 * @param {{ start?: number, onStep?: (step: number) => void, copyLink?: () => unknown }} options
 *   `start` and `step` count from 1.
 */
export function stepper(trace, title, { start = 1, onStep, copyLink } = {}) {
  const { stops, ending, files } = trace;
  const source = sourcePane(files);
  const sequence = sequencePane(stops, [
    copyLink && button("Copy link", copyLink, { title: "Copy a link to this step" }),
    button("Save as SVG", () => downloadDiagram(trace, title)),
  ]);
  const caption = h("p", { class: "caption" });
  const details = h("div", { class: "step-details", role: "status" });
  const count = h("span", { class: "counter" });
  const last = stops.length - 1;
  const slider = h("input", { type: "range", min: 1, max: stops.length, "aria-label": "Step" });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber - 1));
  let current = start - 1;

  /** @param {number | undefined} step */
  function goTo(step = current) {
    if (!stops[step]) return;
    current = step;
    const focused = document.activeElement;
    showCurrent();
    // A hidden button would lose the focus, and the keys would stop working.
    if (focused instanceof HTMLElement && focused.hidden) element.focus({ preventScroll: true });
    onStep?.(current + 1);
    sequence.element.scrollIntoView({ block: "nearest" });
  }

  function showCurrent() {
    const stop = /** @type {Stop} */ (stops[current]);
    const isEnding = current === last && ending !== null;
    fill(caption, isEnding ? ending : stop.heading).classList.toggle("ending", isEnding);
    fill(details, describeStop(stop));
    fill(count, `${current + 1} of ${stops.length}`);
    slider.valueAsNumber = current + 1;
    source.show(stop);
    sequence.show(current);
  }

  const stepIn = () => goTo(current + 1);
  const stepBack = () => goTo(current - 1);
  const stepOver = () => goTo(stops[current]?.over);
  const stepOut = () => goTo(stops[current]?.out);
  /** A presenter's remote sends Page Up and Page Down. @type {Record<string, () => void>} */
  const keys = {
    ArrowRight: stepIn,
    PageDown: stepIn,
    ArrowLeft: stepBack,
    PageUp: stepBack,
    ArrowDown: stepOver,
    ArrowUp: () => goTo(stops[current]?.backOver),
    o: stepOut,
    O: stepOut,
    Home: () => goTo(0),
    End: () => goTo(last),
  };
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    // In a pane that has the focus, the up and down arrow keys scroll it.
    const isInPane = target instanceof Element && target.matches(".scroller");
    const isScrolling = isInPane && ["ArrowUp", "ArrowDown"].includes(key);
    const action = keys[key];
    if (!action || isScrolling || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    action();
  }

  const controls = h(
    "div",
    { class: "controls" },
    iconButton("left", "Step back (←)", stepBack),
    button(["Step", icon("right")], stepIn, {
      class: "primary step",
      title: "Step (→)",
      "data-autofocus": true,
    }),
    button("Over", stepOver, { title: "Step to where this call returns (↓)" }),
    button("Out", stepOut, { title: "Step to where the enclosing call returns (o)" }),
    h("div", { class: "scrubber" }, slider, count),
  );
  showCurrent();
  /** After a click in a pane, every key must still step. @param {MouseEvent} event */
  const onclick = ({ target }) => {
    if (target instanceof Element && !target.closest("button"))
      element.focus({ preventScroll: true });
  };
  const panes = h("div", { class: "panes", onclick }, source.element, sequence.element);
  const group = { class: "stepper", role: "group", "aria-label": "The stepper", tabindex: -1 };
  const element = h("div", { ...group, onkeydown }, controls, caption, details, panes);
  return element;
}

/**
 * Opens the stepper in a dialog.
 * @param {Trace} trace
 */
export function showCalls(trace) {
  const title = "The latest calls";
  addToHistory(openDialog(title, "wide", stepper(trace, title)));
}

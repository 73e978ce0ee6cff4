// "Why did that happen?": the stepper in a dialog, on the calls behind an event.

/** @import { Happening, Trace } from "#protocol" */
/** @import { World } from "#world" */
import { openDialog } from "#dialog";
import { button, h } from "#dom";
import { relay } from "#notices";
import { stepper } from "#stepper/stepper";

/**
 * @param {Trace} trace
 * @param {HTMLElement} [more]
 */
export function showCalls(trace, title = "The latest calls", more) {
  const dialog = openDialog(title, "wide", [
    stepper(trace),
    more && h("div", { class: "row" }, more),
  ]);
  focusOnStep(dialog);
  return dialog;
}

/** @param {HTMLElement} parent */
function focusOnStep(parent) {
  const step = parent.querySelector(".step");
  if (step instanceof HTMLElement) step.focus();
}

/**
 * @param {World} world
 * @param {Happening} event
 */
export async function explain(world, { moment, text }) {
  /** @param {string | null} text */
  async function calls(text) {
    const report = await world.order({ to: "explain", moment, text });
    if (report) relay(report);
    return report?.trace;
  }
  const trace = await calls(text);
  if (!trace) return undefined;

  for (const stop of trace.stops) stop.heading = `What ran just before the game said: ${text}`;
  const more = button("Show every call of that turn", async () => {
    const whole = await calls(null);
    if (!whole) return;
    dialog.querySelector(".stepper")?.replaceWith(stepper(whole));
    more.parentElement?.remove();
    focusOnStep(dialog);
  });
  const dialog = showCalls(trace, "Why did that happen?", more);
  return dialog;
}

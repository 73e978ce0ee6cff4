// The duel simulator: the user edits two stacks of layers, and sees how often each would win.

/** @import { DuelConfig, GameInfo } from "#protocol" */
/** @import { World } from "#world/world" */
import { drawLayers } from "#scene/picture";
import { fill, focusFirst, h, preserveFocus } from "#ui/dom";
import { button, errorText, hint, iconButton, panel } from "#ui/widgets";
import { RequestError } from "#world/engine";

const SIDES = /** @type {const} */ (["first", "second"]);

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {DuelConfig} duels
 * @param {(line: string) => unknown} stepThrough
 */
export function duelSimulator(world, { content }, { point, core, stacks: initial }, stepThrough) {
  const layers = content.filter((item) => item.point === point);
  /** @type {[string[], string[]]} */
  const stacks = [[...initial[0]], [...initial[1]]];
  const sides = h("div", { class: "stacks", tabindex: -1 });
  const odds = h("div", { class: "odds", role: "status" });

  async function updateOdds() {
    try {
      const [percent, line] = (await world.query("odds", { stacks })) ?? [];
      if (percent === undefined || !line) return;
      const filled = h("i", { style: `width: ${percent}%` });
      const bar = h("div", { class: "bar", "aria-hidden": "true" }, filled);
      const first = h("strong", {}, `First wins ${percent}%`);
      const second = h("strong", {}, `Second wins ${100 - percent}%`);
      fill(odds, first, bar, second);
      Object.assign(step, { onclick: () => stepThrough(line), disabled: false });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      fill(odds, errorText(error.message));
      step.disabled = true;
    }
  }

  /**
   * @param {() => unknown} edit
   * @param {string} [focus] The `data-key` of the control to focus afterwards.
   */
  function change(edit, focus) {
    edit();
    preserveFocus(sides, () => fill(sides, stacks.map(drawStack)));
    if (focus) focusFirst(sides, `[data-key="${focus}"]`);
    void updateOdds();
  }

  /**
   * @param {string[]} stack
   * @param {number} number
   */
  function drawStack(stack, number) {
    const name = SIDES[number];
    /** @param {number} index */
    const controls = (index) => {
      const what = `${stack[index]} of the ${name} stack`;
      /** @param {"up" | "down"} direction @param {string} label @param {number} to */
      const moveButton = (direction, label, to) => {
        const move = () => stack.splice(to, 0, ...stack.splice(index, 1));
        const isBlocked = to < 0 || to === stack.length;
        const key = `${name} ${direction}`;
        const attributes = { "data-key": `${key} ${index}`, "aria-disabled": String(isBlocked) };
        const onclick = () => isBlocked || change(move, `${key} ${to}`);
        return iconButton(direction, label, onclick, attributes);
      };
      return [
        moveButton("up", `Move ${what} outward`, index - 1),
        moveButton("down", `Move ${what} inward`, index + 1),
        iconButton("close", `Remove ${what}`, () => change(() => stack.splice(index, 1)), {
          "data-key": `${name} off ${index}`,
        }),
      ];
    };
    const addButtons = layers.map((layer) =>
      button(`+ ${layer.name}`, () => change(() => stack.unshift(layer.name)), {
        title: layer.about,
        "aria-label": `Wrap the ${name} stack in ${layer.name}, which ${layer.about}`,
        "data-key": `${name} add ${layer.name}`,
      }),
    );
    const heading = h("h3", {}, `The ${name} stack`);
    const tabs = h("div", { class: "tabs" }, addButtons);
    return h("div", {}, heading, tabs, drawLayers([...stack, core], controls));
  }

  const step = h("button", { type: "button" }, "Step through one duel");
  change(() => {});
  const about = hint("Each layer wraps the layers inside it. Reorder them to change the odds.");
  return panel("Duelling ground", "duels", about, odds, sides, step);
}

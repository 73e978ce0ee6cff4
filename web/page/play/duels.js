// The duelling ground: two stacks of layers, and how often each would win.

/** @import { Duels, Kind } from "#protocol" */
/** @import { World } from "#world" */
import { button, fill, h, keepingFocus, panel } from "#dom";
import { Refusal } from "#engine";
import { iconButton } from "#icons";
import { drawLayers } from "#scene/parts";

const SIDES = /** @type {const} */ (["first", "second"]);

/**
 * @param {World} world
 * @param {Kind} kind
 * @param {Duels} duels
 * @param {(line: string) => unknown} stepThrough
 */
export function duellingGround(world, { content }, { point, core, stacks: first }, stepThrough) {
  const layers = content.filter((it) => it.point === point);
  /** @type {[string[], string[]]} */
  const stacks = [[...first[0]], [...first[1]]];
  const sides = h("div", { class: "sides", tabindex: -1 });
  const odds = h("div", { class: "odds", role: "status" });

  async function weigh() {
    try {
      const [share, line] = (await world.query("odds", { stacks })) ?? [];
      if (share === undefined || !line) return;
      const bar = h(
        "div",
        { class: "bar", "aria-hidden": "true" },
        h("i", { style: `width: ${share}%` }),
      );
      fill(
        odds,
        h("strong", {}, `First wins ${share}%`),
        bar,
        h("strong", {}, `Second wins ${100 - share}%`),
      );
      Object.assign(step, { onclick: () => stepThrough(line), disabled: false });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(odds, h("p", { class: "trouble" }, error.message));
      step.disabled = true;
    }
  }

  /**
   * @param {() => unknown} edit
   * @param {string} [focus] The key of the control that is to have the focus afterwards.
   */
  function change(edit, focus) {
    edit();
    keepingFocus(sides, () => fill(sides, stacks.map(side)));
    const heir = focus && sides.querySelector(`[data-key="${focus}"]`);
    if (heir instanceof HTMLElement) heir.focus();
    void weigh();
  }

  /**
   * @param {string[]} stack
   * @param {number} number
   */
  function side(stack, number) {
    const name = SIDES[number];
    /** @param {number} index */
    const controls = (index) => {
      const what = `${stack[index]} of the ${name} stack`;
      /** @param {"up" | "down"} way @param {string} label @param {number} to */
      const mover = (way, label, to) => {
        const move = () => stack.splice(to, 0, ...stack.splice(index, 1));
        const isBlocked = to < 0 || to === stack.length;
        const attributes = {
          "data-key": `${name} ${way} ${index}`,
          "aria-disabled": String(isBlocked),
        };
        return iconButton(
          way,
          label,
          () => isBlocked || change(move, `${name} ${way} ${to}`),
          attributes,
        );
      };
      return [
        mover("up", `Move ${what} outward`, index - 1),
        mover("down", `Move ${what} inward`, index + 1),
        iconButton("close", `Take off ${what}`, () => change(() => stack.splice(index, 1)), {
          "data-key": `${name} off ${index}`,
        }),
      ];
    };
    const offered = layers.map((layer) =>
      button(`+ ${layer.name}`, () => change(() => stack.unshift(layer.name)), {
        title: layer.about,
        "aria-label": `Wrap the ${name} stack in ${layer.name}, which ${layer.about}`,
        "data-key": `${name} add ${layer.name}`,
      }),
    );
    return h(
      "div",
      {},
      h("h3", {}, `The ${name}`),
      h("div", { class: "tabs" }, offered),
      drawLayers([...stack, core], controls),
    );
  }

  const step = h("button", { type: "button" }, "Step through one duel");
  change(() => {});
  const about = h(
    "p",
    { class: "hint" },
    "Each layer wraps all that is inside it. Change their order, and the odds change.",
  );
  return panel("Duelling ground", "duels", about, odds, sides, step);
}

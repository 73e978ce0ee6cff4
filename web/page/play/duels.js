// The duel simulator: the user edits two stacks of layers, and sees how often each would win.

/** @import { GameInfo, WinRate } from "#protocol" */
/** @import { DuelStacks } from "#play/duel-stacks" */
/** @import { World } from "#world/world" */
import { drawLayers } from "#scene/picture";
import { fill, focusFirst, h, preserveFocus } from "#ui/dom";
import { button, errorText, hint, iconButton, panel } from "#ui/widgets";
import { RequestError } from "#world/engine";

const SIDES = /** @type {const} */ (["first", "second"]);
/** Two equal stacks differ by more than the margin in 1 of 20 games, but almost never by twice it. */
const MARGINS_TO_WIN = 2;

/** @param {WinRate} rate */
function drawOdds({ percent, margin }) {
  const isEven = Math.abs(percent - 50) <= MARGINS_TO_WIN * margin;
  const verdict = isEven
    ? "Too close to call: the difference may be chance."
    : `The ${percent > 50 ? "first" : "second"} stack is stronger.`;
  const figures = `First ${percent.toFixed(1)}%, second ${(100 - percent).toFixed(1)}%`;
  const filled = h("i", { style: `width: ${isEven ? 50 : percent}%` });
  return [
    h("strong", {}, verdict),
    h("span", {}, `${figures} (±${margin.toFixed(1)})`),
    h("div", { class: "bar", "aria-hidden": "true" }, filled),
  ];
}

/**
 * @param {World} world
 * @param {GameInfo} kind
 * @param {DuelStacks} stacks
 * @param {(line: string) => unknown} stepThrough
 * @param {AbortSignal} signal
 */
export function duelSimulator(world, { content, duels }, stacks, stepThrough, signal) {
  const sides = h("div", { class: "stacks", tabindex: -1 });
  const odds = h("div", { class: "odds", role: "status" });
  const step = h("button", { type: "button" }, "Step through one duel");

  async function update() {
    const [first, second] = stacks.value;
    preserveFocus(sides, () => fill(sides, drawStack(first, 0), drawStack(second, 1)));
    try {
      const rate = await world.query("odds", { stacks: [first, second] });
      if (!rate) return;
      fill(odds, drawOdds(rate));
      Object.assign(step, { onclick: () => stepThrough(rate.line), disabled: false });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      fill(odds, errorText(error.message));
      step.disabled = true;
    }
  }

  /**
   * @param {string[]} stack
   * @param {0 | 1} side
   */
  function drawStack(stack, side) {
    const name = SIDES[side];
    /** @param {number} index */
    const controls = (index) => {
      const what = `${stack[index]} of the ${name} stack`;
      /** @param {"up" | "down"} direction @param {string} label @param {number} to */
      const moveButton = (direction, label, to) => {
        const isBlocked = to < 0 || to === stack.length;
        const key = `${name} ${direction}`;
        const move = () => {
          stacks.edit(side, (layers) => layers.splice(to, 0, ...layers.splice(index, 1)));
          focusFirst(sides, `[data-key="${key} ${to}"]`);
        };
        const attributes = { "data-key": `${key} ${index}`, "aria-disabled": String(isBlocked) };
        return iconButton(direction, label, () => isBlocked || move(), attributes);
      };
      const remove = () => stacks.edit(side, (layers) => layers.splice(index, 1));
      return [
        moveButton("up", `Move ${what} outward`, index - 1),
        moveButton("down", `Move ${what} inward`, index + 1),
        iconButton("close", `Remove ${what}`, remove, {
          "data-key": `${name} off ${index} ${stack[index]}`,
        }),
      ];
    };
    const available = content.filter(
      (item) => item.point === duels?.point && world.view?.layers.includes(item.name),
    );
    const addButtons = available.map((layer) =>
      button(`+ ${layer.name}`, () => stacks.edit(side, (layers) => layers.unshift(layer.name)), {
        title: layer.about,
        "aria-label": `Wrap the ${name} stack in ${layer.name}: ${layer.about}`,
        "data-key": `${name} add ${layer.name}`,
      }),
    );
    const heading = h("h3", {}, `The ${name} stack`);
    const tabs = h("div", { class: "tabs" }, addButtons);
    return h("div", {}, heading, tabs, drawLayers([...stack, duels?.core ?? ""], controls));
  }

  stacks.addEventListener("change", update, { signal });
  world.observeGame(update, signal);
  const about = hint("Each layer wraps the layers inside it. Reorder them to change the odds.");
  return panel("Duelling ground", "duels", about, odds, sides, step);
}

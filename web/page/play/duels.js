// The duel simulator: the user edits two stacks of layers, and sees how often each would win.

/** @import { GameInfo, WinRate } from "#protocol" */
/** @import { World } from "#world/world" */
import { drawLayers } from "#scene/picture";
import { fill, focusFirst, h, preserveFocus } from "#ui/dom";
import { button, errorText, hint, iconButton, panel } from "#ui/widgets";
import { RequestError } from "#world/engine";

/** @typedef {[string[], string[]]} Stacks Each lists its outermost layer first. */

const LINK_PART = /\/(duel=[^/]*)$/;
/** A link cannot ask for more. A game reports its own, lower limit. */
const MAX_LAYERS = 50;

/** The stacks that the user has built, by kind of game. @type {Map<string, Stacks>} */
const edited = new Map();

/**
 * Splits an address into the link to a game, and the stacks at its end if it has any.
 * @param {string} address
 * @returns {[string, Stacks | undefined]}
 */
export function splitDuel(address) {
  const duel = new URLSearchParams(LINK_PART.exec(address)?.[1]).get("duel");
  if (duel === null) return [address, undefined];
  const [first = [], second = []] = duel.split(" vs ").map((side) => side.split(",", MAX_LAYERS));
  return [address.replace(LINK_PART, ""), [first, second]];
}

/** Emits "change" when the user has edited a stack. */
export class DuelStacks extends EventTarget {
  #world;
  #kind;

  /**
   * @param {World} world
   * @param {GameInfo} kind
   * @param {Stacks | undefined} linked
   */
  constructor(world, kind, linked) {
    super();
    this.#world = world;
    this.#kind = kind;
    if (linked) edited.set(kind.name, linked);
  }

  /**
   * The stacks, without any layers that the current game leaves out.
   * @returns {Stacks}
   */
  get value() {
    const [first, second] = edited.get(this.#kind.name) ?? this.#kind.duels?.stacks ?? [[], []];
    const isAvailable = (/** @type {string} */ name) => this.#world.view?.layers.includes(name);
    return [first.filter(isAvailable), second.filter(isAvailable)];
  }

  /** The text to add to a link. It is empty until the stacks are edited. */
  get linkPart() {
    const sides = this.value.map((stack) => stack.map(encodeURIComponent).join());
    return edited.has(this.#kind.name) ? `/duel=${sides.join("+vs+")}` : "";
  }

  /**
   * @param {0 | 1} side
   * @param {(stack: string[]) => unknown} change
   */
  edit(side, change) {
    const stacks = this.value;
    change(stacks[side]);
    edited.set(this.#kind.name, stacks);
    this.dispatchEvent(new Event("change"));
  }
}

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

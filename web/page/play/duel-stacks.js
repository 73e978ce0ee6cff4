// The two stacks of layers in the duel simulator, and their part of a link.

/** @import { GameInfo } from "#protocol" */
/** @import { World } from "#world/world" */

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

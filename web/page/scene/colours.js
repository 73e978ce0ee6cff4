// Colours and shapes for each `Tint`. Every side has a shape too, so colour is never the only cue.

/** @import { Tint, Side } from "#protocol" */
import { h, svg } from "#ui/dom";

const SIDE_COLOURS = 8;
/** Outlines that fit a circle of radius 1. With 8 colours, 7 shapes distinguish 56 sides. */
const SHAPES = [
  "M1 0A1 1 0 11-1 0A1 1 0 111 0Z",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.2L1.15.85H-1.15Z",
  "M0-1.2L1.2 0 0 1.2-1.2 0Z",
  "M-.4-1.1H.4V-.4H1.1V.4H.4V1.1H-.4V.4H-1.1V-.4H-.4Z",
  "M0 1.2L1.15-.85H-1.15Z",
  "M0-1.25L.37-.45 1.2-.35.6.25.75 1.1 0 .7-.75 1.1-.6.25-1.2-.35-.37-.45Z",
];

/**
 * Returns the name of the tint's CSS class, which is also the name of its colour variable.
 * @param {Tint} tint
 */
export function tintName(tint) {
  return typeof tint === "number" ? `side-${tint % SIDE_COLOURS}` : tint;
}

/** @param {Tint} tint */
export function shapeOf(tint) {
  return SHAPES[typeof tint === "number" ? tint % SHAPES.length : 0] ?? "";
}

/**
 * Returns the label for a one-character `mark`. Text has only the letters A to Z for the sides
 * from 10 on, but the page has room for their numbers.
 * @param {string} mark
 * @param {Tint} tint
 */
export function labelOf(mark, tint) {
  const isNumber = typeof tint === "number" && parseInt(mark, 36) === (tint % 35) + 1;
  return isNumber && mark === mark.toUpperCase() ? String(tint + 1) : mark;
}

/** @param {Side} side */
export function badge(side) {
  const attributes = { class: `badge ${tintName(side)}`, viewBox: "-1.3 -1.3 2.6 2.6" };
  return svg("svg", { ...attributes, "aria-hidden": "true" }, svg("path", { d: shapeOf(side) }));
}

/** Looks up and caches the current CSS colours, for drawing on a canvas. */
export class Palette {
  /** @type {Map<string, string>} */
  #cache = new Map();

  /**
   * Returns the colour packed into one number, for a `PixelBuffer`.
   * @param {Tint | "food"} tint
   */
  pixel(tint, opacity = 1) {
    const channels = this.colour(tint).match(/\d+/g)?.slice(0, 3).map(Number) ?? [0, 0, 0];
    return new Uint32Array(Uint8Array.of(...channels, 255 * opacity).buffer)[0] ?? 0;
  }

  /** @param {Tint | "meadow" | "food" | "surface"} tint */
  colour(tint) {
    const name = typeof tint === "number" ? tintName(tint) : tint;
    if (!this.#cache.has(name)) {
      const probe = h("i", { style: `color: var(--${name})` });
      document.body.append(probe);
      this.#cache.set(name, getComputedStyle(probe).color);
      probe.remove();
    }
    return this.#cache.get(name) ?? "";
  }
}

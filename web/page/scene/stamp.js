// Puts sprites on a canvas. With no graphics card, turning one costs far more than copying it.

import { h } from "#dom";

/** A small sprite is turned once to each of so many headings, and then only copied. */
const HEADINGS = 16;
/** In pixels. Copies of larger ones would take much memory, and few of them fit on a map. */
const LARGEST_KEPT = 100;

/** @type {WeakMap<HTMLCanvasElement, HTMLCanvasElement[]>} */
const turnings = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} sprite
 * @param {number} x
 * @param {number} y
 */
export function stamp(pen, sprite, x, y) {
  pen.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.height / 2));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} sprite
 * @param {number} x
 * @param {number} y
 * @param {number} heading In radians from up.
 * @returns {void}
 */
export function stampTurned(pen, sprite, x, y, heading) {
  if (sprite.width > LARGEST_KEPT) return turn(pen, sprite, x, y, heading);
  const step = (2 * Math.PI) / HEADINGS;
  const nearest = ((Math.round(heading / step) % HEADINGS) + HEADINGS) % HEADINGS;
  const copies = turnings.get(sprite) ?? [];
  turnings.set(sprite, copies);
  stamp(pen, (copies[nearest] ??= turnedCopy(sprite, nearest * step)), x, y);
}

/**
 * @param {HTMLCanvasElement} sprite
 * @param {number} heading
 */
function turnedCopy(sprite, heading) {
  const { width, height } = sprite;
  const copy = h("canvas", { width, height });
  const pen = copy.getContext("2d");
  if (pen) turn(pen, sprite, width / 2, height / 2, heading);
  return copy;
}

/** @type {typeof stampTurned} */
function turn(pen, sprite, x, y, heading) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  pen.setTransform(cos, sin, -sin, cos, x, y);
  pen.drawImage(sprite, -sprite.width / 2, -sprite.height / 2);
  pen.resetTransform();
}

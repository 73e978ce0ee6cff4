// Sprites for the things on a map. Each is centred on the origin, is one cell wide and faces up.

/** @import { Tint, Sign } from "#protocol" */
/** @import { Palette } from "#scene/colours" */
import { labelOf, shapeOf } from "#scene/colours";
import { h } from "#ui/dom";

/** The width of a sprite's canvas in cells, which leaves room for legs and jaws. */
const SPAN = 3;

/** In tenths of a cell. A longer label is squeezed. */
const MAX_LABEL_WIDTH = 14;

const LEGS = new Path2D(
  "M-.4-.38L-.22-.2 0-.1.22-.2.4-.38M-.45 0L0-.06.45 0M-.4.42L-.24.12 0-.02.24.12.4.42" +
    "M-.2-.68L-.07-.45M.2-.68L.07-.45",
);
const JAWS = new Path2D("M-.12-.45Q-.34-.66-.08-.82M.12-.45Q.34-.66.08-.82");
const FLAG = new Path2D("M0 .3V-1.3L1.1-.9 0-.5");
const RUIN = new Path2D("M0-.8V.8M-.5-.3H.5");

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tint} tint
 * @param {number} radius
 */
function fillShape(context, tint, radius, y = 0) {
  const path = new Path2D();
  path.addPath(new Path2D(shapeOf(tint)), new DOMMatrix([radius, 0, 0, radius, 0, y]));
  context.fill(path);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Tint} tint
 * @param {number} size
 * @param {Palette} palette
 */
function drawAnt(context, tint, size, palette) {
  context.scale(size, size);
  // An outline in the ground's colour separates the ants in a crowd.
  context.save();
  context.fillStyle = palette.colour("meadow");
  fillShape(context, tint, 0.32, 0.32);
  fillShape(context, "plain", 0.23, -0.35);
  context.restore();
  context.lineWidth = 0.07;
  context.stroke(LEGS);
  fillShape(context, tint, 0.25, 0.32);
  fillShape(context, "plain", 0.11, -0.08);
  fillShape(context, "plain", 0.16, -0.35);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Sign} sign
 * @param {Tint} tint
 * @param {Palette} palette
 */
function drawSign(context, sign, tint, palette) {
  context.fillStyle = context.strokeStyle = palette.colour(tint);
  context.lineCap = context.lineJoin = "round";
  switch (sign.is) {
    case "gatherer":
      return drawAnt(context, tint, 0.85, palette);
    case "carrier":
      drawAnt(context, tint, 0.85, palette);
      context.fillStyle = palette.colour("food");
      return void fillShape(context, "plain", 0.27, -0.68);
    case "marcher":
    case "soldier":
      drawAnt(context, tint, 1.2, palette);
      context.lineWidth = 0.11;
      context.stroke(JAWS);
      if (sign.is === "marcher") context.stroke(new Path2D("M-.22 .92L0 .74.22 .92"));
      return;
    case "food":
      context.fillStyle = palette.colour("food");
      return void fillShape(context, "plain", Math.min(0.5, 0.2 + 0.06 * Math.sqrt(sign.value)));
    case "trail":
      context.globalAlpha = 0.35;
      return context.fillRect(-0.6, -0.3, 1.2, 0.6);
    case "target":
      context.lineWidth = 0.16;
      context.arc(0, 0, 1.3, 0, 2 * Math.PI);
      return context.stroke();
    case "post":
      context.lineWidth = 0.18;
      context.fill(FLAG);
      return context.stroke(FLAG);
    case "ruin":
      context.lineWidth = 0.24;
      return context.stroke(RUIN);
    case "base":
      context.lineWidth = 0.16;
      context.strokeStyle = palette.colour("meadow");
      context.stroke(fillShape(context, tint, 1.1));
      context.strokeStyle = palette.colour(tint);
      context.fillStyle = palette.colour("surface");
      return drawLabel(context, labelOf(sign.value, tint));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} label
 */
function drawLabel(context, label) {
  // Browsers round very small fonts up.
  context.scale(0.1, 0.1);
  Object.assign(context, { font: "700 12px system-ui", textAlign: "center", lineWidth: 2.5 });
  // An outline in the base's colour keeps the label readable where it is wider than the shape.
  context.strokeText(label, 0, 4.5, MAX_LABEL_WIDTH);
  context.fillText(label, 0, 4.5, MAX_LABEL_WIDTH);
}

/**
 * @param {Sign} sign
 * @param {Tint} tint
 * @param {number} cell In pixels.
 * @param {Palette} palette
 */
export function createSprite(sign, tint, cell, palette) {
  const side = Math.ceil(cell * SPAN);
  const canvas = h("canvas", { width: side, height: side });
  const context = canvas.getContext("2d");
  context?.setTransform(cell, 0, 0, cell, side / 2, side / 2);
  if (context) drawSign(context, sign, tint, palette);
  return canvas;
}

/**
 * Without a graphics card, rotating a sprite is far slower than copying it. So a small sprite is
 * rotated once to each of this many headings, and the copies are cached.
 */
const HEADINGS = 16;
/** In pixels. Copies of larger ones would take much memory, and few of them fit on a map. */
const MAX_CACHED_WIDTH = 100;

/** @type {WeakMap<HTMLCanvasElement, HTMLCanvasElement[]>} */
const rotatedCopies = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} sprite
 * @param {number} x
 * @param {number} y
 */
export function drawSprite(context, sprite, x, y) {
  context.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.height / 2));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} sprite
 * @param {number} x
 * @param {number} y
 * @param {number} heading In radians clockwise from up.
 * @returns {void}
 */
export function drawRotatedSprite(context, sprite, x, y, heading) {
  if (sprite.width > MAX_CACHED_WIDTH) return drawRotated(context, sprite, x, y, heading);
  const step = (2 * Math.PI) / HEADINGS;
  const nearest = ((Math.round(heading / step) % HEADINGS) + HEADINGS) % HEADINGS;
  const copies = rotatedCopies.get(sprite) ?? [];
  rotatedCopies.set(sprite, copies);
  drawSprite(context, (copies[nearest] ??= rotatedCopy(sprite, nearest * step)), x, y);
}

/**
 * @param {HTMLCanvasElement} sprite
 * @param {number} heading
 */
function rotatedCopy(sprite, heading) {
  const { width, height } = sprite;
  const copy = h("canvas", { width, height });
  const context = copy.getContext("2d");
  if (context) drawRotated(context, sprite, width / 2, height / 2, heading);
  return copy;
}

/** @type {typeof drawRotatedSprite} */
function drawRotated(context, sprite, x, y, heading) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  context.setTransform(cos, sin, -sin, cos, x, y);
  context.drawImage(sprite, -sprite.width / 2, -sprite.height / 2);
  context.resetTransform();
}

// How each sign of a map looks. All are drawn around the origin, a cell wide, heading up.

/** @import { Ink, Sign } from "#protocol" */
/** @import { Palette } from "#scene/ink" */
import { h } from "#dom";
import { shapeOf } from "#scene/ink";

/** A sprite is so many cells wide, which leaves room for legs and jaws. */
const SPAN = 3;

const LEGS = new Path2D(
  "M-.4-.38L-.22-.2 0-.1.22-.2.4-.38M-.45 0L0-.06.45 0M-.4.42L-.24.12 0-.02.24.12.4.42" +
    "M-.2-.68L-.07-.45M.2-.68L.07-.45",
);
const JAWS = new Path2D("M-.12-.45Q-.34-.66-.08-.82M.12-.45Q.34-.66.08-.82");
const RUIN = new Path2D("M0-.8V.8M-.5-.3H.5");

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Ink} ink
 * @param {number} radius
 */
function shape(pen, ink, radius, y = 0) {
  const path = new Path2D();
  path.addPath(new Path2D(shapeOf(ink)), new DOMMatrix([radius, 0, 0, radius, 0, y]));
  pen.fill(path);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Ink} ink
 * @param {number} size
 * @param {Palette} palette
 */
function ant(pen, ink, size, palette) {
  pen.scale(size, size);
  // A rim of the ground's colour parts him from the others in a crowd.
  pen.save();
  pen.fillStyle = palette.of("meadow");
  shape(pen, ink, 0.32, 0.32);
  shape(pen, "plain", 0.23, -0.35);
  pen.restore();
  pen.lineWidth = 0.07;
  pen.stroke(LEGS);
  shape(pen, ink, 0.25, 0.32);
  shape(pen, "plain", 0.11, -0.08);
  shape(pen, "plain", 0.16, -0.35);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sign} sign
 * @param {Ink} ink
 * @param {Palette} palette
 */
function drawSign(pen, sign, ink, palette) {
  pen.fillStyle = pen.strokeStyle = palette.of(ink);
  pen.lineCap = pen.lineJoin = "round";
  switch (sign[0]) {
    case "gatherer":
      return ant(pen, ink, 0.85, palette);
    case "carrier":
      ant(pen, ink, 0.85, palette);
      pen.fillStyle = palette.of("food");
      return void shape(pen, "plain", 0.27, -0.68);
    case "marcher":
    case "soldier":
      ant(pen, ink, 1.2, palette);
      pen.lineWidth = 0.11;
      pen.stroke(JAWS);
      if (sign[0] === "marcher") pen.stroke(new Path2D("M-.22 .92L0 .74.22 .92"));
      return;
    case "food":
      pen.fillStyle = palette.of("food");
      return void shape(pen, "plain", Math.min(0.5, 0.2 + 0.06 * Math.sqrt(sign[1])));
    case "trail":
      pen.globalAlpha = 0.35;
      return pen.fillRect(-0.6, -0.3, 1.2, 0.6);
    case "ruin":
      pen.lineWidth = 0.24;
      return pen.stroke(RUIN);
    case "base":
      pen.lineWidth = 0.16;
      pen.strokeStyle = palette.of("meadow");
      pen.stroke(shape(pen, ink, 1.1));
      pen.fillStyle = palette.of("surface");
      // Browsers round very small fonts up.
      pen.scale(0.1, 0.1);
      Object.assign(pen, { font: "700 12px system-ui", textAlign: "center" });
      return pen.fillText(sign[1], 0, 4.5);
  }
}

/**
 * @param {Sign} sign
 * @param {Ink} ink
 * @param {number} cell In pixels.
 * @param {Palette} palette
 */
export function sprite(sign, ink, cell, palette) {
  const side = Math.ceil(cell * SPAN);
  const canvas = h("canvas", { width: side, height: side });
  const pen = canvas.getContext("2d");
  pen?.setTransform(cell, 0, 0, cell, side / 2, side / 2);
  if (pen) drawSign(pen, sign, ink, palette);
  return canvas;
}

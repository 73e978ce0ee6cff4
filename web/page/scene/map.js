// Draws and animates a map, which may have many thousands of moving things.

/** @import { Cell, Look, MapData, Sign } from "#protocol" */
import { Palette } from "#scene/colours";
import { createSprite, drawRotatedSprite, drawSprite } from "#scene/sprites";
import { fill, h, observeSize } from "#ui/dom";
import { theme } from "#ui/widgets";

/** If cells have fewer pixels than this, or there are too many sprites, dots are drawn instead. */
const MIN_SPRITE_CELL = 5;
const MAX_SPRITES = 2000;
/** In CSS pixels. It keeps the label of a base readable. */
const MIN_BASE_SIZE = 9;

/** Draws a map on three stacked canvases: trails, things on the ground, and movers. */
export class MapView {
  #trailCanvas = h("canvas");
  #groundCanvas = h("canvas");
  #moverCanvas = h("canvas");
  #highlight = h("div", { class: "highlight", hidden: true });
  #legend = h("ul", { class: "legend" });
  field = h("div", { class: "playfield map", role: "img", "aria-label": "The map" });
  element = h("div", {}, this.field, this.#legend);

  /** @type {MapData | undefined} */
  #map;
  #trailPixels = new PixelBuffer(this.#trailCanvas);
  #dotPixels = new PixelBuffer(this.#moverCanvas);
  /** @type {[Cell, Look][]} */
  #landmarks = [];
  #movers = new Movers();
  #palette = new Palette();
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #width = 0;
  #frame = 0;
  #isGroundStale = true;
  #legendKey = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.field.append(this.#trailCanvas, this.#groundCanvas, this.#moverCanvas, this.#highlight);
    const onResize = () => {
      this.#width = Math.round(this.field.clientWidth * Math.min(devicePixelRatio, 2));
      this.#reset();
    };
    observeSize(this.field, onResize, signal);
    theme.addEventListener("change", () => this.#reset(), { signal });
  }

  /**
   * @param {MapData} map
   * @param {number} milliseconds The duration of the movers' animation.
   */
  show(map, milliseconds) {
    const isResized = String(map.size) !== String(this.#map?.size);
    this.#map = map;
    this.#movers.setTargets(map.movers, milliseconds);
    this.#isGroundStale = true;
    if (isResized) this.#reset();
    this.#drawLegend();
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** @param {Cell | undefined} cell */
  highlight(cell) {
    this.#highlight.hidden = !cell;
    if (!cell || !this.#map) return;
    const { size, scale } = this.#map;
    this.#highlight.style.top = `${(100 * (cell[0] + 0.5)) / scale / size[0]}%`;
    this.#highlight.style.left = `${(100 * (cell[1] + 0.5)) / scale / size[1]}%`;
  }

  #reset() {
    if (!this.#map) return;
    const [rows, columns] = this.#map.size;
    this.field.style.setProperty("--ratio", String(columns / rows));
    Object.assign(this.#trailCanvas, { width: columns, height: rows });
    const size = { width: this.#width, height: Math.ceil((this.#width * rows) / columns) };
    for (const canvas of [this.#groundCanvas, this.#moverCanvas]) Object.assign(canvas, size);
    this.#palette = new Palette();
    this.#isGroundStale = true;
    this.#legendKey = "";
    this.#sprites.clear();
    this.#drawLegend();
    this.#draw();
  }

  #drawLegend() {
    const legend = this.#map?.legend ?? [];
    if (this.#legendKey === JSON.stringify(legend)) return;
    this.#legendKey = JSON.stringify(legend);
    const entries = legend.map(([sign, meaning]) => {
      const sprite = createSprite(sign, "faint", isLandmark(sign) ? 16 : 24, this.#palette);
      return h("li", {}, sprite, meaning);
    });
    fill(this.#legend, entries);
  }

  /**
   * @param {Look} look
   * @param {number} cell
   */
  #sprite([tint, sign], cell) {
    const key = `${sign.is} ${tint} ${"value" in sign && sign.is !== "marcher" ? sign.value : ""}`;
    const found = this.#sprites.get(key) ?? createSprite(sign, tint, cell, this.#palette);
    this.#sprites.set(key, found);
    return found;
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#map || !this.#width) return;
    const cell = this.#width / this.#map.size[1];
    if (this.#isGroundStale) this.#drawGround(this.#map, cell);
    this.#isGroundStale = false;
    const isMoving = this.#movers.advance();
    this.#drawMovers(this.#map, cell);
    if (isMoving) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /**
   * @param {MapData} map
   * @param {number} cell
   */
  #drawGround({ looks, ground }, cell) {
    const context = clearedContext(this.#groundCanvas);
    if (!context) return;
    const areDots = cell < MIN_SPRITE_CELL || ground.length / 3 > 2 * MAX_SPRITES;
    const cellColours = looks.map(([tint, sign]) => {
      if (sign.is === "trail") return this.#palette.pixel(tint, 0.08 + sign.value * 0.003);
      if (!areDots || isLandmark(sign)) return undefined;
      return sign.is === "food" ? this.#palette.pixel("food", 0.35) : this.#palette.pixel(tint);
    });
    this.#trailPixels.clear();
    this.#landmarks = [];
    for (let index = 0; index < ground.length; index += 3) {
      const row = ground[index] ?? 0;
      const column = ground[index + 1] ?? 0;
      const lookIndex = ground[index + 2] ?? 0;
      const [colour, look] = [cellColours[lookIndex], looks[lookIndex]];
      if (colour !== undefined) this.#trailPixels.fillSquare(column, row, 1, colour);
      else if (look && isLandmark(look[1])) this.#landmarks.push([[row, column], look]);
      else if (look)
        drawSprite(context, this.#sprite(look, cell), (column + 0.5) * cell, (row + 0.5) * cell);
    }
    this.#trailPixels.show();
  }

  /**
   * @param {MapData} map
   * @param {number} cell
   */
  #drawMovers({ looks }, cell) {
    const context = clearedContext(this.#moverCanvas);
    if (!context) return;
    const { byId } = this.#movers;
    if (cell < MIN_SPRITE_CELL || byId.size > MAX_SPRITES) {
      this.#drawDots(looks, cell);
    } else {
      for (const { x, y, heading, look } of byId.values()) {
        const moverLook = looks[look];
        if (moverLook)
          drawRotatedSprite(context, this.#sprite(moverLook, cell), x * cell, y * cell, heading);
      }
    }
    // Draw the landmarks last, so that crowds do not hide them.
    const baseSize = Math.max(Math.min(cell, 22), MIN_BASE_SIZE * Math.min(devicePixelRatio, 2));
    /** @param {number} place @param {number} edge */
    const inside = (place, edge) =>
      Math.min(Math.max((place + 0.5) * cell, baseSize), edge - baseSize);
    for (const [[row, column], look] of this.#landmarks) {
      const [x, y] = [inside(column, context.canvas.width), inside(row, context.canvas.height)];
      drawSprite(context, this.#sprite(look, baseSize), x, y);
    }
  }

  /**
   * @param {Look[]} looks
   * @param {number} cell
   */
  #drawDots(looks, cell) {
    /** @type {{ side: number, colour: number }[]} */
    const dots = [];
    /** @param {Look | undefined} look */
    const dotFor = ([tint, sign] = ["plain", { is: "gatherer" }]) => {
      const growth = sign.is === "soldier" || sign.is === "marcher" ? 1.6 : 1;
      const side = Math.ceil(Math.max(1.5, cell * 0.45) * growth);
      return { side, colour: this.#palette.pixel(tint) };
    };
    this.#dotPixels.clear();
    for (const { x, y, look } of this.#movers.byId.values()) {
      const { side, colour } = (dots[look] ??= dotFor(looks[look]));
      const left = Math.round(x * cell - side / 2);
      const top = Math.round(y * cell - side / 2);
      this.#dotPixels.fillSquare(left, top, side, colour);
    }
    this.#dotPixels.show();
  }
}

/** @param {Sign} sign */
function isLandmark(sign) {
  return ["base", "ruin", "target", "post"].includes(sign.is);
}

/** @param {HTMLCanvasElement} canvas */
function clearedContext(canvas) {
  const context = canvas.getContext("2d");
  context?.clearRect(0, 0, canvas.width, canvas.height);
  return context;
}

/**
 * @typedef {object} Mover Positions are in cells, and headings in radians clockwise from up.
 * @property {number} x
 * @property {number} y
 * @property {number} toX
 * @property {number} toY
 * @property {number} heading
 * @property {number} toHeading
 * @property {number} look
 */

/** A mover that travels further has jumped or wrapped around an edge, and is not animated. */
const MAX_ANIMATED_DISTANCE = 8;

/** Animates the things that move on a map from their drawn positions to their current ones. */
class Movers {
  /** @type {Map<number, Mover>} */
  byId = new Map();
  #lastFrameTime = 0;
  #arrivalTime = 0;

  /**
   * @param {MapData["movers"]} movers
   * @param {number} milliseconds The duration of the animation.
   */
  setTargets(movers, milliseconds) {
    const byId = new Map();
    for (let index = 0; index < movers.length; index += 4) {
      const [row = 0, column = 0, look = 0, id = 0] = movers.slice(index, index + 4);
      // Each mover has its own offset in a cell, so that a crowd does not look like one mover.
      const toX = column + 0.1 + ((id * 0.618) % 1) * 0.8;
      const toY = row + 0.1 + ((id * 0.414) % 1) * 0.8;
      const old = this.byId.get(id) ?? { x: toX, y: toY, toX, toY, heading: id, toHeading: id };
      const [right, down] = [toX - old.toX, toY - old.toY];
      const toHeading = right || down ? Math.atan2(right, -down) : old.toHeading;
      const isAnimated = milliseconds > 0 && Math.hypot(right, down) <= MAX_ANIMATED_DISTANCE;
      const { x, y, heading } = isAnimated ? old : { x: toX, y: toY, heading: toHeading };
      byId.set(id, { x, y, heading, toX, toY, toHeading, look });
    }
    this.byId = byId;
    this.#lastFrameTime = performance.now();
    this.#arrivalTime = this.#lastFrameTime + milliseconds;
  }

  /** Advances the animation to the current time. Returns whether it is still running. */
  advance() {
    const now = performance.now();
    const elapsed = now - this.#lastFrameTime;
    const remaining = this.#arrivalTime - this.#lastFrameTime;
    const fraction = now >= this.#arrivalTime ? 1 : elapsed / remaining;
    this.#lastFrameTime = now;
    for (const mover of this.byId.values()) {
      const turn = mover.toHeading - mover.heading;
      mover.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, 2 * fraction);
      mover.x += (mover.toX - mover.x) * fraction;
      mover.y += (mover.toY - mover.y) * fraction;
    }
    return fraction < 1;
  }
}

/** Paints a canvas in memory. The canvas's drawing methods are too slow for thousands of dots. */
class PixelBuffer {
  #canvas;
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  clear() {
    const { width, height } = this.#canvas;
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
    this.#pixels.fill(0);
  }

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} side
   * @param {number} colour
   */
  fillSquare(left, top, side, colour) {
    const { width, height } = this.#image;
    const [right, bottom] = [Math.min(left + side, width), Math.min(top + side, height)];
    for (let y = Math.max(top, 0); y < bottom; y++) {
      for (let x = Math.max(left, 0); x < right; x++) this.#pixels[y * width + x] = colour;
    }
  }

  show() {
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }
}

// A map: its trails, what lies on the ground and what moves, each on a canvas of its own.

/** @import { Cell, Ink, Land, Sign } from "#protocol" */
import { fill, h } from "#dom";
import { Flock } from "#scene/flock";
import { Palette } from "#scene/ink";
import { sprite } from "#scene/sprites";
import { theme } from "#theme";

/** With smaller cells, in pixels, or with more movers, each is only a dot. */
const SMALLEST_FIGURE = 5;
const MOST_FIGURES = 2000;
/** Bases stay large enough to read, in the page's pixels. */
const SMALLEST_BASE = 9;

export class LandView {
  #trails = h("canvas");
  #ground = h("canvas");
  #movers = h("canvas");
  #ring = h("div", { class: "ring", hidden: true });
  #legend = h("ul", { class: "legend" });
  field = h("div", { class: "field land", role: "img", "aria-label": "The map" });
  element = h(
    "div",
    {},
    fill(this.field, this.#trails, this.#ground, this.#movers, this.#ring),
    this.#legend,
  );

  /** @type {Land | undefined} */
  #land;
  #flock = new Flock();
  #palette = new Palette();
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #width = 0;
  #frame = 0;
  #isGroundStale = true;
  #explained = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const resizing = new ResizeObserver(() => {
      this.#width = Math.round(this.field.clientWidth * Math.min(devicePixelRatio, 2));
      this.#restyle();
    });
    resizing.observe(this.field);
    signal.addEventListener("abort", () => resizing.disconnect());
    theme.addEventListener("change", () => this.#restyle(), { signal });
  }

  /**
   * @param {Land} land
   * @param {number} milliseconds How long its movers take to their new places.
   */
  show(land, milliseconds) {
    const isResized = String(land.size) !== String(this.#land?.size);
    this.#land = land;
    this.#flock.aim(land.movers, milliseconds);
    this.#isGroundStale = true;
    if (isResized) this.#restyle();
    this.#explain();
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** @param {Cell | undefined} cell */
  mark(cell) {
    this.#ring.hidden = !cell;
    if (!cell || !this.#land) return;
    const { size, scale } = this.#land;
    this.#ring.style.top = `${(100 * (cell[0] + 0.5)) / scale / size[0]}%`;
    this.#ring.style.left = `${(100 * (cell[1] + 0.5)) / scale / size[1]}%`;
  }

  #restyle() {
    if (!this.#land) return;
    const [rows, columns] = this.#land.size;
    this.field.style.setProperty("--ratio", String(columns / rows));
    Object.assign(this.#trails, { width: columns, height: rows });
    const size = { width: this.#width, height: Math.round((this.#width * rows) / columns) };
    for (const canvas of [this.#ground, this.#movers]) Object.assign(canvas, size);
    [this.#palette, this.#isGroundStale, this.#explained] = [new Palette(), true, ""];
    this.#sprites.clear();
    this.#explain();
    this.#draw();
  }

  #explain() {
    const legend = this.#land?.legend ?? [];
    if (this.#explained === String(legend)) return;
    this.#explained = String(legend);
    const entries = legend.map(([sign, meaning]) => {
      const isLarge = sign[0] === "base" || sign[0] === "ruin";
      return h("li", {}, sprite(sign, "faint", isLarge ? 16 : 24, this.#palette), meaning);
    });
    fill(this.#legend, entries);
  }

  /**
   * @param {Sign} sign
   * @param {Ink} ink
   * @param {number} cell
   */
  #sprite(sign, ink, cell) {
    const key = `${sign[0]} ${ink} ${sign[0] === "marcher" ? "" : sign[1]}`;
    const found = this.#sprites.get(key) ?? sprite(sign, ink, cell, this.#palette);
    this.#sprites.set(key, found);
    return found;
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#land || !this.#width) return;
    const cell = this.#width / this.#land.size[1];
    if (this.#isGroundStale) this.#drawGround(this.#land, cell);
    this.#isGroundStale = false;
    const isGliding = this.#flock.glide();
    this.#drawMovers(this.#land, cell);
    if (isGliding) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /**
   * @param {Land} land
   * @param {number} cell
   */
  #drawGround({ ground }, cell) {
    const [trails, pen] = [wiped(this.#trails), wiped(this.#ground)];
    if (!trails || !pen) return;
    let trailInk;
    for (const [[row, column], ink, sign] of ground) {
      if (sign[0] === "trail") {
        if (ink !== trailInk) trails.fillStyle = this.#palette.of((trailInk = ink));
        trails.globalAlpha = 0.08 + sign[1] * 0.003;
        trails.fillRect(column, row, 1, 1);
      } else if (sign[0] === "base" || sign[0] === "ruin") {
        continue;
      } else if (cell < SMALLEST_FIGURE) {
        pen.fillStyle = this.#palette.of(sign[0] === "food" ? "food" : ink);
        pen.fillRect(column * cell, row * cell, Math.max(1, cell * 0.7), Math.max(1, cell * 0.7));
      } else {
        stamp(pen, this.#sprite(sign, ink, cell), (column + 0.5) * cell, (row + 0.5) * cell);
      }
    }
  }

  /**
   * @param {Land} land
   * @param {number} cell
   */
  #drawMovers({ ground }, cell) {
    const pen = wiped(this.#movers);
    if (!pen) return;
    const { gliders } = this.#flock;
    const areDots = cell < SMALLEST_FIGURE || gliders.size > MOST_FIGURES;
    let dotInk;
    for (const { x, y, heading, sign, ink } of gliders.values()) {
      if (areDots) {
        if (ink !== dotInk) pen.fillStyle = this.#palette.of((dotInk = ink));
        const isFighter = sign[0] === "soldier" || sign[0] === "marcher";
        const side = Math.ceil(Math.max(1.5, cell * 0.45) * (isFighter ? 1.6 : 1));
        pen.fillRect(Math.round(x * cell - side / 2), Math.round(y * cell - side / 2), side, side);
      } else {
        const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
        pen.setTransform(cos, sin, -sin, cos, x * cell, y * cell);
        stamp(pen, this.#sprite(sign, ink, cell), 0, 0);
      }
    }
    pen.resetTransform();
    // Bases go over the crowds around them.
    const large = Math.max(Math.min(cell, 22), SMALLEST_BASE * Math.min(devicePixelRatio, 2));
    /** @param {number} place @param {number} edge */
    const inside = (place, edge) => Math.min(Math.max((place + 0.5) * cell, large), edge - large);
    for (const [[row, column], ink, sign] of ground) {
      if (sign[0] !== "base" && sign[0] !== "ruin") continue;
      const [x, y] = [inside(column, pen.canvas.width), inside(row, pen.canvas.height)];
      stamp(pen, this.#sprite(sign, ink, large), x, y);
    }
  }
}

/** @param {HTMLCanvasElement} canvas */
function wiped(canvas) {
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} image
 * @param {number} x
 * @param {number} y
 */
function stamp(pen, image, x, y) {
  pen.drawImage(image, x - image.width / 2, y - image.height / 2);
}

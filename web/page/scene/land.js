// A map: its trails, what lies on the ground and what moves, each on a canvas of its own.

/** @import { Cell, Land, Look } from "#protocol" */
import { fill, h } from "#dom";
import { Flock } from "#scene/flock";
import { Palette } from "#scene/ink";
import { Pixels } from "#scene/pixels";
import { sprite } from "#scene/sprites";
import { stamp, stampTurned } from "#scene/stamp";
import { theme } from "#theme";

/** With smaller cells, in pixels, or with more of them, each sign is only a dot. */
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
  #wash = new Pixels(this.#trails);
  #dots = new Pixels(this.#movers);
  /** @type {[Cell, Look][]} */
  #bases = [];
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
    const size = { width: this.#width, height: Math.ceil((this.#width * rows) / columns) };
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
      return h("li", {}, sprite(sign, "faint", isBase(sign) ? 16 : 24, this.#palette), meaning);
    });
    fill(this.#legend, entries);
  }

  /**
   * @param {Look} look
   * @param {number} cell
   */
  #sprite([ink, sign], cell) {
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
  #drawGround({ looks, ground }, cell) {
    const pen = wiped(this.#ground);
    if (!pen) return;
    const areDots = cell < SMALLEST_FIGURE || ground.length / 3 > 2 * MOST_FIGURES;
    const washes = looks.map(([ink, sign]) => {
      if (sign[0] === "trail") return this.#palette.pixel(ink, 0.08 + sign[1] * 0.003);
      if (!areDots || isBase(sign)) return undefined;
      return sign[0] === "food" ? this.#palette.pixel("food", 0.35) : this.#palette.pixel(ink);
    });
    this.#wash.clear();
    this.#bases = [];
    for (let index = 0; index < ground.length; index += 3) {
      const [row, column, place] = [
        ground[index] ?? 0,
        ground[index + 1] ?? 0,
        ground[index + 2] ?? 0,
      ];
      const [wash, look] = [washes[place], looks[place]];
      if (wash !== undefined) this.#wash.square(column, row, 1, wash);
      else if (look && isBase(look[1])) this.#bases.push([[row, column], look]);
      else if (look)
        stamp(pen, this.#sprite(look, cell), (column + 0.5) * cell, (row + 0.5) * cell);
    }
    this.#wash.show();
  }

  /**
   * @param {Land} land
   * @param {number} cell
   */
  #drawMovers({ looks }, cell) {
    const pen = wiped(this.#movers);
    if (!pen) return;
    const { gliders } = this.#flock;
    if (cell < SMALLEST_FIGURE || gliders.size > MOST_FIGURES) {
      this.#drawDots(looks, cell);
    } else {
      for (const { x, y, heading, look } of gliders.values()) {
        const its = looks[look];
        if (its) stampTurned(pen, this.#sprite(its, cell), x * cell, y * cell, heading);
      }
    }
    // Bases go over the crowds around them.
    const large = Math.max(Math.min(cell, 22), SMALLEST_BASE * Math.min(devicePixelRatio, 2));
    /** @param {number} place @param {number} edge */
    const inside = (place, edge) => Math.min(Math.max((place + 0.5) * cell, large), edge - large);
    for (const [[row, column], look] of this.#bases) {
      const [x, y] = [inside(column, pen.canvas.width), inside(row, pen.canvas.height)];
      stamp(pen, this.#sprite(look, large), x, y);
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
    const dotFor = ([ink, [sign]] = ["plain", ["gatherer"]]) => {
      const growth = sign === "soldier" || sign === "marcher" ? 1.6 : 1;
      return {
        side: Math.ceil(Math.max(1.5, cell * 0.45) * growth),
        colour: this.#palette.pixel(ink),
      };
    };
    this.#dots.clear();
    for (const { x, y, look } of this.#flock.gliders.values()) {
      const { side, colour } = (dots[look] ??= dotFor(looks[look]));
      this.#dots.square(
        Math.round(x * cell - side / 2),
        Math.round(y * cell - side / 2),
        side,
        colour,
      );
    }
    this.#dots.show();
  }
}

/** @param {Look[1]} sign */
function isBase([name]) {
  return name === "base" || name === "ruin";
}

/** @param {HTMLCanvasElement} canvas */
function wiped(canvas) {
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}

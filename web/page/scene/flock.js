// The movers of a map, each on its way from where it was drawn to where it now is.

/** @import { Land } from "#protocol" */
/**
 * @typedef {object} Glider Places are in cells, and the heading in radians from up.
 * @property {number} x
 * @property {number} y
 * @property {number} toX
 * @property {number} toY
 * @property {number} heading
 * @property {number} toHeading
 * @property {number} look
 */

/** One that has come further has jumped, or gone round an edge. */
const LONGEST_GLIDE = 8;

export class Flock {
  /** @type {Map<number, Glider>} */
  gliders = new Map();
  #drawn = 0;
  #arrival = 0;

  /**
   * @param {Land["movers"]} movers
   * @param {number} milliseconds How long they take to get there.
   */
  aim(movers, milliseconds) {
    const gliders = new Map();
    for (let index = 0; index < movers.length; index += 4) {
      const [row = 0, column = 0, look = 0, id = 0] = movers.slice(index, index + 4);
      // Each keeps to its own corner of a cell, so that a crowd is seen as one.
      const toX = column + 0.1 + ((id * 0.618) % 1) * 0.8;
      const toY = row + 0.1 + ((id * 0.414) % 1) * 0.8;
      const old = this.gliders.get(id) ?? { x: toX, y: toY, toX, toY, heading: id, toHeading: id };
      const [right, down] = [toX - old.toX, toY - old.toY];
      const toHeading = right || down ? Math.atan2(right, -down) : old.toHeading;
      const { x, y, heading } =
        milliseconds && Math.hypot(right, down) <= LONGEST_GLIDE
          ? old
          : { x: toX, y: toY, heading: toHeading };
      gliders.set(id, { x, y, heading, toX, toY, toHeading, look });
    }
    this.gliders = gliders;
    this.#drawn = performance.now();
    this.#arrival = this.#drawn + milliseconds;
  }

  /** Moves them on to the present, and says whether they have further to go. */
  glide() {
    const now = performance.now();
    const share = now >= this.#arrival ? 1 : (now - this.#drawn) / (this.#arrival - this.#drawn);
    this.#drawn = now;
    for (const one of this.gliders.values()) {
      const turn = one.toHeading - one.heading;
      one.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, 2 * share);
      one.x += (one.toX - one.x) * share;
      one.y += (one.toY - one.y) * share;
    }
    return share < 1;
  }
}

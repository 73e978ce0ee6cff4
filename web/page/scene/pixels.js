// A canvas that is painted in memory. For many thousand dots, its own calls are too slow.

export class Pixels {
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
  square(left, top, side, colour) {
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

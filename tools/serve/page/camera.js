/** What part of a plane is on the screen. Coordinates reach 2^62, so they are BigInts. */
import { clamp } from "./numbers.js";

const FRACTION_BITS = 16n;
const ONE = 2 ** 16;
const MOST_CELL = 2n ** 62n;
const MOST_SHIFT = 60;
const MOST_SCALE = 96;

/** @typedef {[bigint, bigint]} Cell */
/** @typedef {[number, number]} Point in CSS pixels */
/** @typedef {[bigint, bigint, bigint, bigint]} Box xmin, ymin, xmax and ymax, inclusive */

export class Camera {
  /** @type {Cell} with FRACTION_BITS */
  #middle = [0n, 0n];
  /** @type {Point} */
  size = [1, 1];
  /** CSS pixels a cell. */
  scale = 16;

  /**
   * @param {Cell} cell
   * @returns {Point} of its top left corner
   */
  pointOf(cell) {
    /** @param {number} axis */
    const along = (axis) =>
      (Number((cell[axis] << FRACTION_BITS) - this.#middle[axis]) / ONE) * this.scale +
      this.size[axis] / 2;
    return [along(0), along(1)];
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt(point) {
    /** @param {number} axis */
    const along = (axis) =>
      (this.#middle[axis] + this.#length(point[axis] - this.size[axis] / 2)) >> FRACTION_BITS;
    return [along(0), along(1)];
  }

  /** @param {number} pixels */
  #length(pixels) {
    return BigInt(Math.round((pixels / this.scale) * ONE));
  }

  /** @param {Point} by how far the world moves on the screen */
  pan(by) {
    const most = MOST_CELL << FRACTION_BITS;
    for (const axis of [0, 1])
      this.#middle[axis] = clamp(this.#middle[axis] - this.#length(by[axis]), -most, most);
  }

  /**
   * @param {number} factor
   * @param {Point} around
   */
  zoom(factor, around = [this.size[0] / 2, this.size[1] / 2]) {
    const [dx, dy] = [around[0] - this.size[0] / 2, around[1] - this.size[1] / 2];
    this.pan([-dx, -dy]);
    this.scale = clamp(this.scale * factor, 2 ** -MOST_SHIFT, MOST_SCALE);
    this.pan([dx, dy]);
  }

  /**
   * @param {Box} box
   * @param {number} margin in pixels
   * @param {number} mostScale
   */
  fit(box, margin, mostScale) {
    const scales = [0, 1].map((axis) => {
      this.#middle[axis] = ((box[axis] + box[axis + 2] + 1n) << FRACTION_BITS) / 2n;
      return Math.max(this.size[axis] - 2 * margin, 1) / Number(box[axis + 2] - box[axis] + 1n);
    });
    this.scale = clamp(Math.min(...scales), 2 ** -MOST_SHIFT, mostScale);
  }

  /** @param {Box} box */
  shows(box) {
    const [left, top] = this.pointOf([box[0], box[1]]);
    const [right, bottom] = this.pointOf([box[2] + 1n, box[3] + 1n]);
    return left >= 0 && top >= 0 && right <= this.size[0] && bottom <= this.size[1];
  }

  /** @param {Box} box */
  touches(box) {
    const [left, top] = this.pointOf([box[0], box[1]]);
    const [right, bottom] = this.pointOf([box[2] + 1n, box[3] + 1n]);
    return right > 0 && bottom > 0 && left < this.size[0] && top < this.size[1];
  }

  /**
   * Draws a sheet that has a pixel for each of a view's squares, wherever those now lie.
   * @param {CanvasRenderingContext2D} context
   * @param {HTMLCanvasElement} sheet
   * @param {import("./link.js").View} view
   */
  draw(context, sheet, view) {
    const side = this.scale * 2 ** view.shift;
    const [x, y] = this.cornerOf(view);
    context.imageSmoothingEnabled = false;
    context.drawImage(sheet, x, y, view.width * side, view.height * side);
  }

  /** @param {import("./link.js").View} view */
  cornerOf({ x, y, shift }) {
    return this.pointOf([BigInt(x) << BigInt(shift), BigInt(y) << BigInt(shift)]);
  }

  /**
   * The squares to ask the server for: those on the screen, and a margin to pan into.
   * @param {number} leastPixels that a square may be wide
   * @param {Box | null} bounds outside which there is nothing
   * @returns {import("./link.js").View}
   */
  view(leastPixels, bounds) {
    const margin = 96;
    const shift = clamp(Math.ceil(Math.log2(leastPixels / this.scale) - 1e-9), 0, MOST_SHIFT);
    const limits = bounds ?? [-MOST_CELL, -MOST_CELL, MOST_CELL, MOST_CELL];
    const corners = [
      ...this.cellAt([-margin, -margin]),
      ...this.cellAt([this.size[0] + margin, this.size[1] + margin]),
    ];
    const [x, y, right, bottom] = corners.map(
      (place, i) => clamp(place, limits[i % 2], limits[(i % 2) + 2]) >> BigInt(shift),
    );
    return {
      x: `${x}`,
      y: `${y}`,
      width: Number(right - x) + 1,
      height: Number(bottom - y) + 1,
      shift,
    };
  }
}

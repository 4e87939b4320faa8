/** Paints a Go frame. */
import { colour, contextOf } from "./dom.js";
import { clamp } from "./numbers.js";
import { t } from "./words.js";

const [EMPTY, BLACK, WHITE, OUT] = [0, 1, 2, 3];
const INK = "#3a2c14";
const CHOICE = "#1d5fd1";
const STONES = ["", "#16181d", "#fafaf7"];
const LEAST_SCALE_WITH_SHAPES = 9;
const LEAST_SCALE_WITH_COUNTS = 13;
const LEAST_RADIUS = 3.5;
const LABEL_PIXELS = 11;

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {{ width: number, height: number, last: number[] | null, ko: number[] | null }} Marks */

export class Board {
  /** @type {import("./link.js").View} */
  #view = { x: "0", y: "0", width: 0, height: 0, shift: 0 };
  /** @type {DataView} */
  #points = new DataView(new ArrayBuffer(0));
  #sheet = document.createElement("canvas");
  /** @type {Int8Array | null} for each point, from -100 for white to 100 for black */
  ownership = null;
  /** @type {{ label: string, point: number[] }[]} where the variations go on */
  choices = [];

  /**
   * @param {import("./link.js").View} view
   * @param {Uint8Array} body
   */
  take(view, body) {
    this.#view = view;
    this.#points = new DataView(body.buffer, body.byteOffset, body.length);
  }

  /** @param {number} index */
  #pointNumber(index) {
    const point = this.#points.getUint32(4 * index, true);
    return { stone: point & 3, liberties: point >>> 2 };
  }

  /**
   * Null unless the frame shows this very point.
   * @param {number[]} point
   */
  at([x, y]) {
    const view = this.#view;
    const [column, row] = [x - Number(view.x), y - Number(view.y)];
    if (view.shift > 0 || column < 0 || row < 0 || column >= view.width || row >= view.height)
      return null;
    return this.#pointNumber(row * view.width + column);
  }

  /**
   * @param {number[]} point
   * @returns {string} in words
   */
  describe(point) {
    const found = this.at(point);
    if (!found) return "";
    const { stone, liberties } = found;
    const place = `(${point.join(", ")})`;
    if (stone === EMPTY || stone === OUT) return t("{0}: empty", place);
    const state =
      [t("no liberty, taken"), t("1 liberty, in atari")][liberties] ??
      t("{0} liberties", liberties);
    return stone === BLACK
      ? t("{0}: black, {1}", place, state)
      : t("{0}: white, {1}", place, state);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Marks} marks
   * @param {number[] | null} cursor
   */
  paint(context, camera, marks, cursor) {
    const [left, top] = camera.pointOf([0n, 0n]);
    const { scale } = camera;
    context.fillStyle = colour("outside");
    context.fillRect(0, 0, ...camera.size);
    context.fillStyle = colour("wood");
    context.fillRect(left, top, marks.width * scale, marks.height * scale);
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (scale >= LEAST_SCALE_WITH_SHAPES && this.#view.shift === 0) {
      paintLines(context, camera, marks);
      this.#paintStones(context, camera);
    } else {
      this.#paintDots(context, camera);
    }
    this.ownership?.forEach((share, i) => {
      const [x, y] = middleOf(camera, [i % marks.width, Math.floor(i / marks.width)]);
      const side = scale * 0.55 * Math.sqrt(Math.abs(share) / 100);
      context.fillStyle = STONES[share > 0 ? BLACK : WHITE];
      context.fillRect(x - side / 2, y - side / 2, side, side);
    });
    context.font = `bold ${scale * 0.5}px system-ui, sans-serif`;
    for (const { label, point } of this.choices) {
      const [x, y] = middleOf(camera, point);
      disc(context, [x, y], scale * 0.36, CHOICE);
      context.fillStyle = STONES[WHITE];
      context.fillText(label, x, y + scale * 0.03);
    }
    paintLabels(context, camera, marks);

    context.lineWidth = Math.max(1.5, scale * 0.07);
    if (marks.last) ring(context, middleOf(camera, marks.last), scale * 0.51, colour("last"));
    if (marks.ko) square(context, middleOf(camera, marks.ko), scale * 0.4, INK);
    if (cursor) square(context, middleOf(camera, cursor), scale, colour("last"));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  #paintStones(context, camera) {
    const view = this.#view;
    const { scale } = camera;
    const rims = [colour("taken"), colour("atari")];
    const [left, top] = middleOf(camera, [Number(view.x), Number(view.y)]);
    context.font = `bold ${scale * 0.46}px system-ui, sans-serif`;
    for (let i = 0; i < view.width * view.height; i++) {
      const { stone, liberties } = this.#pointNumber(i);
      if (stone !== BLACK && stone !== WHITE) continue;
      const [x, y] = [left + (i % view.width) * scale, top + Math.floor(i / view.width) * scale];
      disc(context, [x, y], scale * 0.48, rims[liberties] ?? STONES[BLACK]);
      disc(context, [x, y], scale * (liberties < 2 ? 0.37 : 0.455), STONES[stone]);
      context.fillStyle = STONES[BLACK + WHITE - stone];
      if (scale >= LEAST_SCALE_WITH_COUNTS && !this.ownership)
        context.fillText(`${liberties}`, x, y + scale * 0.03, scale * 0.72);
    }
  }

  /**
   * From afar, a pixel a point.
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  #paintDots(context, camera) {
    const view = this.#view;
    if (view.width * view.height === 0) return;
    const image = new ImageData(view.width, view.height);
    const pixels = new DataView(image.data.buffer);
    /** @param {string} hex */
    const opaque = (hex) => parseInt(`${hex.slice(1)}ff`, 16);
    const rimColours = [colour("taken"), colour("atari")];
    const [stones, rims] = [STONES.map(opaque), rimColours.map(opaque)];
    const placed = [];
    for (let i = 0; i < view.width * view.height; i++) {
      const { stone, liberties } = this.#pointNumber(i);
      if (stone !== BLACK && stone !== WHITE) continue;
      pixels.setUint32(4 * i, rims[liberties] ?? stones[stone]);
      placed.push(i);
    }
    [this.#sheet.width, this.#sheet.height] = [view.width, view.height];
    contextOf(this.#sheet).putImageData(image, 0, 0);
    camera.draw(context, this.#sheet, view);
    /* A lone pixel is lost on the wood, so stones are drawn larger while they have the room. */
    const side = camera.scale * 2 ** view.shift;
    if (placed.length * (4 * LEAST_RADIUS) ** 2 > view.width * view.height * side ** 2) return;
    const corner = camera.cornerOf(view);
    const radius = Math.max(LEAST_RADIUS, side / 2);
    for (const i of placed) {
      const { stone, liberties } = this.#pointNumber(i);
      const place = [i % view.width, Math.floor(i / view.width)];
      const middle = place.map((at, axis) => corner[axis] + (at + 0.5) * side);
      disc(context, middle, radius, rimColours[liberties] ?? STONES[BLACK]);
      disc(context, middle, radius - 1, STONES[stone]);
    }
  }
}

/**
 * @param {Camera} camera
 * @param {number[]} point
 */
function middleOf(camera, [x, y]) {
  return camera.pointOf([BigInt(x), BigInt(y)]).map((corner) => corner + camera.scale / 2);
}

/**
 * The first and last column, then row, that are on the screen.
 * @param {Camera} camera
 * @param {Marks} marks
 */
function visibleRanges(camera, { width, height }) {
  const [first, last] = [camera.cellAt([0, 0]), camera.cellAt(camera.size)];
  return [width, height].map((size, axis) =>
    [first, last].map((cell) => clamp(Number(cell[axis]), 0, size - 1)),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Marks} marks
 */
function paintLines(context, camera, marks) {
  const [columns, rows] = visibleRanges(camera, marks);
  const [left, top] = middleOf(camera, [0, 0]).map(Math.floor);
  const [right, bottom] = middleOf(camera, [marks.width - 1, marks.height - 1]).map(Math.floor);
  context.fillStyle = INK;
  for (let x = columns[0]; x <= columns[1]; x++)
    context.fillRect(Math.floor(middleOf(camera, [x, 0])[0]), top, 1, bottom - top + 1);
  for (let y = rows[0]; y <= rows[1]; y++)
    context.fillRect(left, Math.floor(middleOf(camera, [0, y])[1]), right - left + 1, 1);
}

/**
 * Beside the board, or along the screen's edges once that has moved off them.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Marks} marks
 */
function paintLabels(context, camera, marks) {
  const room = LABEL_PIXELS * (0.65 * `${Math.max(marks.width, marks.height) - 1}`.length + 0.4);
  let spacing = 1;
  for (let i = 0; spacing * camera.scale < room; i++) spacing *= i % 3 === 1 ? 2.5 : 2;
  const [left, top] = camera.pointOf([0n, 0n]);
  const [x, y] = [Math.max(left - room - 2, 0), Math.max(top - 2 * LABEL_PIXELS, 0)];
  context.fillStyle = colour("outside");
  context.fillRect(x, 0, room + 2, camera.size[1]);
  context.fillRect(0, y, camera.size[0], 2 * LABEL_PIXELS);
  context.fillStyle = colour("faint");
  context.font = `${LABEL_PIXELS}px system-ui, sans-serif`;
  visibleRanges(camera, marks).forEach(([first, last], axis) => {
    for (let i = Math.ceil(first / spacing) * spacing; i <= last; i += spacing) {
      const [across, down] = middleOf(camera, [i, i]);
      if (axis === 0) context.fillText(`${i}`, across, y + LABEL_PIXELS);
      else context.fillText(`${i}`, x + room / 2, down);
    }
  });
}

/** @typedef {(context: CanvasRenderingContext2D, middle: number[], size: number, style: string) => void} Shape */

/** @type {Shape} */
function disc(context, [x, y], radius, style) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = style;
  context.fill();
}

/** @type {Shape} */
function ring(context, [x, y], radius, style) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = style;
  context.stroke();
}

/** @type {Shape} */
function square(context, [x, y], side, style) {
  context.strokeStyle = style;
  context.strokeRect(x - side / 2, y - side / 2, side, side);
}

/** Paints the cells of a Life frame. */
import { colour, contextOf } from "./dom.js";
import { clamp } from "./numbers.js";

const TONES = 16;
const STOPS = [
  [214, 48, 49],
  [245, 176, 39],
  [96, 190, 150],
  [170, 205, 240],
];
const LEAST_SCALE_WITH_LINES = 7;

/** @typedef {import("./camera.js").Camera} Camera */

/** Each tone as a pixel. The least is already well clear of dead, so that a lone cell shows. */
function palette() {
  const [dead, alive] = ["dead", "alive"].map((name) => parseInt(colour(name).slice(1), 16));
  const bytes = new Uint8Array(4 * TONES).fill(255);
  for (let tone = 0; tone < TONES; tone++) {
    const share = tone && 0.25 + (0.75 * tone) / (TONES - 1);
    for (const channel of [0, 1, 2]) {
      const [from, to] = [dead, alive].map((rgb) => (rgb >> (16 - 8 * channel)) & 255);
      bytes[4 * tone + channel] = from + share * (to - from);
    }
  }
  return new Uint32Array(bytes.buffer);
}

/**
 * Each state as a pixel: after dead and alive, as in pictures, from red through yellow to blue.
 * @param {number} states
 */
function statePalette(states) {
  const tones = palette();
  const bytes = new Uint8Array(4 * states).fill(255);
  for (let state = 2; state < states; state++) {
    const place = (3 * (state - 2)) / Math.max(states - 3, 3);
    const stop = Math.min(Math.floor(place), 2);
    for (const channel of [0, 1, 2]) {
      const [from, to] = [STOPS[stop][channel], STOPS[stop + 1][channel]];
      bytes[4 * state + channel] = Math.round(from + (place - stop) * (to - from));
    }
  }
  const pixels = new Uint32Array(bytes.buffer);
  pixels.set([tones[0], tones[TONES - 1]]);
  return pixels;
}

export class Cells {
  #sheet = document.createElement("canvas");
  #image = new ImageData(1, 1);
  /** @type {{ view: import("./link.js").View, body: Uint8Array } | null} */
  #frame = null;
  #isUnpacked = false;
  #states = 2;

  constructor() {
    addEventListener("themechange", () => (this.#isUnpacked = false));
  }

  /**
   * @param {import("./link.js").View} view
   * @param {Uint8Array} body
   * @param {number} states
   */
  take(view, body, states) {
    this.#states = states;
    this.#frame = body.length > 0 ? { view, body } : null;
    this.#isUnpacked = false;
  }

  /** @param {import("./camera.js").Cell} cell */
  isAlive([x, y]) {
    if (!this.#frame || this.#frame.view.shift > 0) return false;
    const { view, body } = this.#frame;
    const index = Number(y - BigInt(view.y)) * view.width + Number(x - BigInt(view.x));
    return this.#stateAt(body, index) > 0;
  }

  /**
   * @param {Uint8Array} body
   * @param {number} index
   */
  #stateAt(body, index) {
    return this.#states > 2 ? body[index] : (body[index >> 3] >> (index & 7)) & 1;
  }

  /**
   * @param {import("./link.js").View} view
   * @param {Uint8Array} body
   */
  #unpack({ width, height, shift }, body) {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      [this.#sheet.width, this.#sheet.height] = [width, height];
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    const tones = shift > 0 ? palette() : statePalette(this.#states);
    if (shift > 0)
      for (let i = 0; i < pixels.length; i++)
        pixels[i] = tones[(body[i >> 1] >> (4 * (i & 1))) & 15];
    else for (let i = 0; i < pixels.length; i++) pixels[i] = tones[this.#stateAt(body, i)];
    contextOf(this.#sheet).putImageData(this.#image, 0, 0);
    this.#isUnpacked = true;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {import("./camera.js").Box | null} grid
   */
  paint(context, camera, grid) {
    const [width, height] = camera.size;
    const corners = grid
      ? [...camera.pointOf([0n, 0n]), ...camera.pointOf([grid[2] + 1n, grid[3] + 1n])]
      : [0, 0, width, height];
    const [left, top, right, bottom] = corners.map((place, i) =>
      clamp(place, 0, camera.size[i % 2]),
    );
    context.fillStyle = colour("outside");
    context.fillRect(0, 0, width, height);
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.fillStyle = colour("dead");
    context.fill();
    this.#paintFrame(context, camera);
    if (camera.scale >= LEAST_SCALE_WITH_LINES) paintLines(context, camera);
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  #paintFrame(context, camera) {
    if (!this.#frame) return;
    const { view, body } = this.#frame;
    if (!this.#isUnpacked) this.#unpack(view, body);
    camera.draw(context, this.#sheet, view);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function paintLines(context, camera) {
  const [width, height] = camera.size;
  const [left, top] = camera.pointOf(camera.cellAt([0, 0]));
  /** @param {number} place */
  const snap = (place) => Math.round(place * devicePixelRatio) / devicePixelRatio;
  context.fillStyle = colour("line");
  context.globalAlpha = 0.55;
  for (let x = left; x < width; x += camera.scale)
    context.fillRect(snap(x), 0, 1 / devicePixelRatio, height);
  for (let y = top; y < height; y += camera.scale)
    context.fillRect(0, snap(y), width, 1 / devicePixelRatio);
}

/**
 * Outlines a selection, or the cell that a key would change.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {import("./camera.js").Box} box
 * @param {number} tint how opaque its inside is
 */
export function paintBox(context, camera, box, tint) {
  const [left, top, right, bottom] = [
    ...camera.pointOf([box[0], box[1]]),
    ...camera.pointOf([box[2] + 1n, box[3] + 1n]),
  ].map((place, i) => clamp(place, -4, camera.size[i % 2] + 4));
  context.strokeStyle = context.fillStyle = colour("accent");
  context.lineWidth = 2;
  context.strokeRect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  context.globalAlpha = tint;
  context.fillRect(left, top, right - left, bottom - top);
  context.globalAlpha = 1;
}

/**
 * A pixel for each state but the dead one.
 * @param {HTMLCanvasElement} canvas
 * @param {number} states
 */
export function paintLegend(canvas, states) {
  [canvas.width, canvas.height] = [states - 1, 1];
  const bytes = new Uint8ClampedArray(statePalette(states).buffer, 4);
  contextOf(canvas).putImageData(new ImageData(bytes.slice(), states - 1), 0, 0);
}

/** Mouse, pen and touch on a canvas: dragging, pinching, the wheel, strokes and taps. */

const TAP_PIXELS = 8;
const ZOOM_A_WHEEL_PIXEL = 1.003;
const PIXELS_A_WHEEL_LINE = 32;

/** @typedef {import("./camera.js").Point} Point */

/**
 * @typedef {object} Handlers
 * @property {() => boolean} [draws] whether one pointer makes a stroke, and does not pan
 * @property {(from: Point, to: Point, isFirst: boolean) => void} [onStroke]
 * @property {(point: Point) => void} [onTap]
 * @property {(point: Point | null) => void} [onHover]
 */

export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Point | null} where the one pointer went down, while it may still be a tap */
  #tap = null;
  #isStroke = false;
  #canvas;
  #handlers;
  #move;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Handlers} handlers
   * @param {(by: Point, zoom: number, around: Point) => void} move
   */
  constructor(canvas, handlers, move) {
    this.#canvas = canvas;
    this.#handlers = handlers;
    this.#move = move;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => handlers.onHover?.(null));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pointOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#pointOf(event));
    const isPlain = this.#pointers.size === 1 && event.button === 0 && !event.shiftKey;
    this.#tap = isPlain ? this.#pointOf(event) : null;
    this.#isStroke = isPlain && (this.#handlers.draws?.() ?? false);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    const to = this.#pointOf(event);
    if (!from) {
      this.#handlers.onHover?.(to);
      return;
    }
    /* A finger's first wobble may be the start of a pinch, and must not draw. */
    const slack = this.#isStroke && event.pointerType !== "touch" ? 0 : TAP_PIXELS;
    if (this.#tap && Math.hypot(to[0] - this.#tap[0], to[1] - this.#tap[1]) < slack) return;
    const isFirst = this.#tap !== null;
    this.#tap = null;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) this.#pinch(from, to, other);
    else if (this.#isStroke) this.#handlers.onStroke?.(from, to, isFirst);
    else this.#move([to[0] - from[0], to[1] - from[1]], 1, to);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {Point} other
   */
  #pinch(from, to, other) {
    /** @param {Point} point */
    const gap = (point) => Math.max(1, Math.hypot(point[0] - other[0], point[1] - other[1]));
    /** @type {Point} */
    const middle = [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
    this.#move([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2], gap(to) / gap(from), middle);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#pointers.delete(event.pointerId);
    if (this.#tap && this.#isStroke) this.#handlers.onStroke?.(this.#tap, this.#tap, true);
    else if (this.#tap) this.#handlers.onTap?.(this.#tap);
    this.#tap = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
    this.#move([0, 0], ZOOM_A_WHEEL_PIXEL ** -pixels, this.#pointOf(event));
  }
}

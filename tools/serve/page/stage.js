/** A canvas with a camera. It paints the last frame wherever the camera now is, so moving never
 * waits for the server, and asks for the next frame only once it has painted. */
import { Camera } from "./camera.js";
import { element, onClick, onKeys, sharpContext } from "./dom.js";
import { Gestures } from "./gestures.js";

const ZOOM_STEP = 2;

/**
 * @typedef {object} Scene
 * @property {(context: CanvasRenderingContext2D) => void} paint
 * @property {() => import("./link.js").View} view
 * @property {(name: string, fields?: object) => void} ask
 * @property {() => void} fit
 * @property {() => void} [onSteer] the user has moved the camera
 */

export class Stage {
  camera = new Camera();
  #scene;
  #isScheduled = false;
  #wantsFrame = false;
  #isFitted = true;
  #lastView = "";

  /**
   * @param {string} name of the page's section
   * @param {Scene} scene
   * @param {import("./gestures.js").Handlers} handlers
   */
  constructor(name, scene, handlers) {
    this.#scene = scene;
    this.canvas = element(`${name}-stage`, HTMLCanvasElement);
    new Gestures(this.canvas, handlers, (by, zoom, around) => this.steer(by, zoom, around));
    const zoomIn = () => this.steer([0, 0], ZOOM_STEP);
    const zoomOut = () => this.steer([0, 0], 1 / ZOOM_STEP);
    onClick(`${name}-zoom-in`, zoomIn);
    onClick(`${name}-zoom-out`, zoomOut);
    onClick(`${name}-fit`, () => this.fit());
    onKeys(name, { "+": zoomIn, "=": zoomIn, "-": zoomOut, f: () => this.fit() });
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    for (const event of ["focus", "blur"])
      this.canvas.addEventListener(event, () => this.repaint());
    addEventListener("themechange", () => this.repaint());
  }

  #resize() {
    if (this.canvas.clientWidth === 0) return;
    this.camera.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (this.#isFitted) this.#scene.fit();
    this.repaint();
  }

  /**
   * @param {import("./camera.js").Point} by
   * @param {number} zoom
   * @param {import("./camera.js").Point} [around]
   */
  steer(by, zoom = 1, around = undefined) {
    this.camera.pan(by);
    this.camera.zoom(zoom, around);
    this.#isFitted = false;
    this.#scene.onSteer?.();
    this.repaint();
  }

  fit() {
    this.#isFitted = true;
    this.#scene.fit();
    this.repaint();
  }

  /** For a new connection. */
  restart() {
    this.#lastView = "";
    this.frameCame();
  }

  frameCame() {
    this.#wantsFrame = true;
    this.repaint();
  }

  repaint() {
    if (!this.#isScheduled) requestAnimationFrame(() => this.#paint());
    this.#isScheduled = true;
  }

  #paint() {
    this.#isScheduled = false;
    const view = this.#scene.view();
    if (JSON.stringify(view) !== this.#lastView) this.#scene.ask("view", view);
    this.#lastView = JSON.stringify(view);
    if (this.#wantsFrame) this.#scene.ask("frame");
    this.#wantsFrame = false;
    if (this.canvas.clientWidth > 0)
      this.#scene.paint(sharpContext(this.canvas, ...this.camera.size));
  }

  get hasKeyboard() {
    return this.canvas.matches(":focus-visible");
  }
}

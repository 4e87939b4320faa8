/** Population by generation, as far as frames have shown it. */
import { colour, sharpContext } from "./dom.js";
import { inBrief } from "./numbers.js";

const MOST_POINTS = 600;
const MS_BETWEEN_PAINTS = 150;
const TEXT_HEIGHT = 18;
const PADDING = 6;

export class Plot {
  /** @type {[bigint, number][]} */
  #points = [];
  #spacing = 1;
  #added = 0;
  #isScheduled = false;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#schedule()).observe(canvas);
    addEventListener("themechange", () => this.#schedule());
  }

  /** Forgets all but the latest point. */
  restart() {
    this.#points = this.#points.slice(-1);
    this.#spacing = 1;
    this.#schedule();
  }

  /**
   * @param {bigint} generation
   * @param {number} population
   */
  add(generation, population) {
    const points = this.#points;
    const count = points.length;
    while (points.length > 0 && points[points.length - 1][0] >= generation) points.pop();
    /* The last point is always the present, and stays only if its turn has come. */
    if (count > 1 && points.length === count && ++this.#added % this.#spacing !== 0) points.pop();
    if (points.length === 0) this.#spacing = 1;
    points.push([generation, population]);
    if (points.length > MOST_POINTS) {
      this.#points = points.filter((_, i) => i % 2 === 0);
      this.#spacing *= 2;
    }
    this.#schedule();
  }

  #schedule() {
    if (!this.#isScheduled) setTimeout(() => this.#paint(), MS_BETWEEN_PAINTS);
    this.#isScheduled = true;
  }

  #paint() {
    this.#isScheduled = false;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const points = this.#points;
    if (width === 0 || points.length === 0) return;
    const [first, last] = [points[0][0], points[points.length - 1][0]];
    const most = Math.max(...points.map(([, population]) => population));
    const context = sharpContext(this.#canvas, width, height);
    context.clearRect(0, 0, width, height);

    context.beginPath();
    for (const [generation, population] of points) {
      const across = Number(generation - first) / Math.max(1, Number(last - first));
      const down = 1 - population / Math.max(1, most);
      context.lineTo(
        PADDING + across * (width - 2 * PADDING),
        TEXT_HEIGHT + 2 + down * (height - 2 * TEXT_HEIGHT - 4),
      );
    }
    context.strokeStyle = colour("accent");
    context.lineWidth = 1.5;
    context.lineJoin = "round";
    context.stroke();

    context.fillStyle = colour("faint");
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillText(`peak ${inBrief(most)}`, PADDING, TEXT_HEIGHT - 4);
    context.fillText(inBrief(Number(first)), PADDING, height - 5);
    context.textAlign = "right";
    context.fillText(`generation ${inBrief(Number(last))}`, width - PADDING, height - 5);
  }
}

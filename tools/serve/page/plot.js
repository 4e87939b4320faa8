/** Population by generation. It shows only what frames have shown: a line joins two generations
 * only if every one between them was seen. */
import { colour, sharpContext } from "./dom.js";
import { inBrief } from "./numbers.js";
import { t } from "./words.js";

const MOST_POINTS = 600;
const MS_BETWEEN_PAINTS = 150;
const TEXT_HEIGHT = 18;
const PADDING = 6;

/**
 * One generation, or several that have been merged.
 * @typedef {object} Sample
 * @property {bigint} generation the last of them
 * @property {number} population then
 * @property {number} least
 * @property {number} most
 * @property {number} count
 * @property {boolean} follows the sample before, with none left out
 */

/**
 * @param {Sample} first
 * @param {Sample} second
 * @returns {Sample}
 */
function merged(first, second) {
  return {
    ...second,
    least: Math.min(first.least, second.least),
    most: Math.max(first.most, second.most),
    count: first.count + second.count,
    follows: first.follows && second.follows,
  };
}

export class Plot {
  /** @type {Sample[]} */
  #samples = [];
  #isScheduled = false;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#schedule()).observe(canvas);
    addEventListener("themechange", () => this.#schedule());
  }

  restart() {
    this.#samples = [];
  }

  /**
   * @param {bigint} generation
   * @param {number} population
   */
  add(generation, population) {
    const samples = this.#samples;
    while (samples.length > 0 && samples[samples.length - 1].generation >= generation)
      samples.pop();
    const follows = (samples.at(-1)?.generation ?? generation - 1n) === generation - 1n;
    samples.push({
      generation,
      population,
      least: population,
      most: population,
      count: 1,
      follows,
    });
    if (samples.length > MOST_POINTS) {
      /* The first stays as it is, and so does the present. */
      const sizes = samples.slice(1, -2).map(({ count }, i) => count + samples[i + 2].count);
      const at = 1 + sizes.indexOf(Math.min(...sizes));
      samples.splice(at, 2, merged(samples[at], samples[at + 1]));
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
    const samples = this.#samples;
    if (width === 0 || samples.length === 0) return;
    const [first, last] = [samples[0].generation, samples[samples.length - 1].generation];
    const most = Math.max(...samples.map((sample) => sample.most));
    const context = sharpContext(this.#canvas, width, height);
    context.clearRect(0, 0, width, height);

    /** @param {number} population */
    const down = (population) =>
      TEXT_HEIGHT + 2 + (1 - population / Math.max(1, most)) * (height - 2 * TEXT_HEIGHT - 4);
    context.strokeStyle = context.fillStyle = colour("accent");
    context.beginPath();
    for (const [i, sample] of samples.entries()) {
      const share = Number(sample.generation - first) / Math.max(1, Number(last - first));
      const x = PADDING + share * (width - 2 * PADDING);
      if (sample.follows && i > 0)
        for (const count of [sample.most, sample.least, sample.population])
          context.lineTo(x, down(count));
      else
        for (const count of [sample.most, sample.least])
          context.fillRect(x - 1.5, down(count) - 1.5, 3, 3);
      context.moveTo(x, down(sample.population));
    }
    context.lineWidth = 1.5;
    context.stroke();

    const summary = samples.every(({ follows }) => follows)
      ? t("peak {0}", inBrief(most))
      : t("highest seen {0}; generations were skipped", inBrief(most));
    this.#canvas.setAttribute("aria-label", `${t("Population by generation")}, ${summary}`);
    context.fillStyle = colour("faint");
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillText(summary, PADDING, TEXT_HEIGHT - 4, width - 2 * PADDING);
    context.fillText(inBrief(Number(first)), PADDING, height - 5);
    context.textAlign = "right";
    context.fillText(t("generation {0}", inBrief(Number(last))), width - PADDING, height - 5);
  }
}

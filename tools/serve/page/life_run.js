/** Playing, stepping and jumping, and the figures that go with them. */
import { button, byId, clicking, input, onClick, onKeys, onSubmit, setText } from "./dom.js";
import { notify } from "./notices.js";
import { inBrief, inBytes, inFull, parseCount } from "./numbers.js";
import { t } from "./words.js";

/** Generations a second, with 0 for flat out. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 5000, 20000, 0];
const MS_BETWEEN_RATES = 1000;
const LAST_GENERATION = 2n ** 62n;
const MOST_SHORT_DIGITS = 9;

/** @typedef {import("./life.js").State} State */

export class Run {
  isJumping = false;
  #rateSince = { time: 0, generation: 0n };
  #life;

  /** @param {import("./life.js").Life} life */
  constructor(life) {
    this.#life = life;
    onClick("play", () =>
      life.state.playing || this.isJumping ? life.link.send("pause") : this.#play(),
    );
    onClick("step", () => this.#move("step", { by: 1 }));
    onClick("back", () => this.#move("step", { by: -1 }));
    onClick("reset", async () => {
      const ifFailed = t("The start does not fit the present edges, so nothing has changed.");
      if ((await life.change("reset", {}, { ifFailed })).worked) life.stage.fit();
    });
    showSpeed();
    input("speed").addEventListener("input", () => {
      showSpeed();
      if (life.state.playing) this.#play();
    });
    onSubmit("jump-form", () => this.#jump(parseCount(input("jump").value)));
    onKeys("life", clicking({ " ": "play", ".": "step", ",": "back", r: "reset" }));
  }

  /**
   * @param {string} name
   * @param {object} fields
   */
  async #move(name, fields) {
    const { world, link } = this.#life;
    if (world.isUnsettled && !(await world.settle())) return;
    await link.send(name, fields, { ifFailed: t("The world cannot go to that generation.") });
  }

  #play() {
    this.#move("play", { rate: SPEEDS[input("speed").valueAsNumber] });
  }

  /** @param {bigint | null} generation */
  #jump(generation) {
    if (generation === null || generation > LAST_GENERATION)
      notify(t("A generation is a whole number up to 2^62, such as 1000, 1e9 or 2^40."));
    else this.#move("jump", { generation: `${generation}` });
  }

  /** @param {import("./link.js").Progress} progress */
  showProgress({ unit, done, total }) {
    const { state, link } = this.#life;
    if (unit === "bytes") {
      setText("rate", t("file: {0}", inBytes(done)));
    } else if (!state.playing || link.isBusy) {
      /* Until a jump ends, the last frame may still say that it plays. */
      this.isJumping = true;
      setText("play", t("Stop"));
      setText("rate", total > 0 ? t("{0} of {1}", inBrief(done), inBrief(total)) : "…");
    }
  }

  /** @param {State} before */
  show(before) {
    const { generation, earliest, population, playing, goal } = this.#life.state;
    this.isJumping = goal !== null;
    setText("generation", inFull(generation));
    setText("population", inFull(population));
    byId("life").classList.toggle(
      "long",
      Math.max(generation.length, population.length) > MOST_SHORT_DIGITS,
    );
    setText("play", this.isJumping ? t("Stop") : playing ? t("Pause") : t("Play"));
    button("back").disabled = generation === earliest;
    this.#showRate(before);
  }

  /** @param {State} before */
  #showRate(before) {
    const { playing, generation } = this.#life.state;
    const now = { time: performance.now(), generation: BigInt(generation) };
    const ms = now.time - this.#rateSince.time;
    const rate = (Number(now.generation - this.#rateSince.generation) * 1000) / ms;
    if (!playing) setText("rate", this.isJumping ? "…" : t("paused"));
    else if (!before.playing) setText("rate", "…");
    else if (ms < MS_BETWEEN_RATES) return;
    else setText("rate", t("{0} gen/s", inBrief(rate)));
    this.#rateSince = now;
  }
}

function showSpeed() {
  const speed = SPEEDS[input("speed").valueAsNumber];
  setText("speed-text", speed ? t("{0} gen/s", inBrief(speed)) : t("flat out"));
  input("speed").setAttribute("aria-valuetext", byId("speed-text").textContent ?? "");
}

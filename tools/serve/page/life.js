/** The Life section: its controls, and the state that the server reports. */
import {
  byId,
  button,
  chosen,
  element,
  input,
  notify,
  onClick,
  onKeys,
  onSubmit,
  select,
  setText,
} from "./dom.js";
import { acceptFiles, download } from "./files.js";
import { Cells, paintCursor } from "./life_cells.js";
import { cellsOnStroke } from "./life_drawing.js";
import { Link } from "./link.js";
import { inBrief, inFull, parseCount } from "./numbers.js";
import { PATTERNS } from "./patterns.js";
import { Plot } from "./plot.js";
import { Stage } from "./stage.js";

/** Generations a second, with 0 for flat out. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 5000, 20000, 0];
const MS_BETWEEN_RATES = 1000;
const LAST_GENERATION = 2n ** 62n;
const MOST_SHORT_DIGITS = 9;
const PANS_A_SCREEN = 10;

/**
 * @typedef {object} State
 * @property {string} generation
 * @property {string} earliest
 * @property {string} population
 * @property {string[] | null} bbox
 * @property {number} width
 * @property {number} height
 * @property {string} rule
 * @property {number} states
 * @property {string} edges
 * @property {boolean} playing
 */
/** @typedef {import("./camera.js").Box} Box */

export class Life {
  /** @type {State} */
  #state = {
    generation: "0",
    earliest: "0",
    population: "0",
    bbox: null,
    width: 0,
    height: 0,
    rule: "",
    states: 2,
    edges: "",
    playing: false,
  };
  #cells = new Cells();
  #plot = new Plot(element("plot", HTMLCanvasElement));
  #rateSince = { time: 0, generation: 0n };
  #isFollowing = false;
  #isJumping = false;
  /** @type {Stage} */
  #stage;
  /** @type {Link<State>} */
  #link;

  constructor() {
    this.#stage = new Stage(
      "life",
      {
        paint: (context) => this.#paint(context),
        view: () => this.#stage.camera.view(1, this.#grid),
        ask: (name, fields) => this.#link.ask(name, fields),
        fit: () => this.#fit(this.#grid ?? this.#liveBox),
        onSteer: () => this.#follow(false),
      },
      {
        draws: () => chosen("life-tool") !== "pan",
        onStroke: (from, to) => this.#stroke(from, to),
      },
    );
    this.#link = new Link("life", {
      onOpen: () => this.#start(),
      onMessage: (header, body) => this.#receive(header, body),
    });
    this.#wireRunning();
    this.#wireWorld();
    this.#wireKeys();
  }

  /** @returns {Box | null} */
  get #grid() {
    const { width, height } = this.#state;
    return width > 0 ? [0n, 0n, BigInt(width - 1), BigInt(height - 1)] : null;
  }

  /** @returns {Box} */
  get #liveBox() {
    const [xmin, ymin, xmax, ymax] = (this.#state.bbox ?? ["0", "0", "0", "0"]).map(BigInt);
    return [xmin, ymin, xmax, ymax];
  }

  get #middleCell() {
    const { camera } = this.#stage;
    return camera.cellAt([camera.size[0] / 2 + 0.25, camera.size[1] / 2 + 0.25]);
  }

  /** Nobody watches a hidden section. */
  leave() {
    if (this.#state.playing && !this.#isJumping) this.#link.send("pause");
  }

  #start() {
    this.#stage.restart();
    select("pattern").selectedIndex = 1;
    this.#openPattern(select("pattern").value);
  }

  /**
   * @param {import("./link.js").Header<State>} header
   * @param {Uint8Array<ArrayBuffer>} body
   */
  #receive(header, body) {
    if (header.type === "file") download(`life-${header.generation}.${header.format}`, body);
    /* Until a jump ends, the last frame may still say that it plays. */
    if (header.type === "progress" && (!this.#state.playing || this.#link.isBusy))
      this.#showJump(header.text);
    if (header.type !== "frame") return;
    const before = this.#state;
    this.#state = header;
    this.#isJumping = false;
    this.#cells.take(header.view, body, header.states);
    this.#plot.add(BigInt(header.generation), Number(header.population));
    if (this.#isFollowing && !this.#stage.camera.shows(this.#liveBox))
      this.#fit(this.#liveBox, 0.2);
    this.#showFigures();
    this.#showRate(before);
    this.#showSettings(before);
    this.#stage.frameCame();
  }

  /** @param {string} progress */
  #showJump(progress) {
    this.#isJumping = true;
    setText("play", "Stop");
    setText("rate", progress);
  }

  #showFigures() {
    const { generation, earliest, population, playing } = this.#state;
    setText("generation", inFull(generation));
    setText("population", inFull(population));
    byId("life").classList.toggle(
      "long",
      Math.max(generation.length, population.length) > MOST_SHORT_DIGITS,
    );
    setText("play", playing ? "Pause" : "Play");
    button("back").disabled = generation === earliest;
  }

  /** @param {State} before */
  #showRate(before) {
    const now = { time: performance.now(), generation: BigInt(this.#state.generation) };
    const ms = now.time - this.#rateSince.time;
    if (!this.#state.playing) setText("rate", "paused");
    else if (!before.playing) setText("rate", "…");
    else if (ms < MS_BETWEEN_RATES) return;
    else
      setText(
        "rate",
        `${inBrief((Number(now.generation - this.#rateSince.generation) * 1000) / ms)} gen/s`,
      );
    this.#rateSince = now;
  }

  /** @param {Partial<State>} before only what has changed since is overwritten */
  #showSettings(before) {
    const { rule, edges, width, height } = this.#state;
    if (rule !== before.rule) input("rule").value = rule;
    if (edges !== before.edges) select("edges").value = edges;
    if (width > 0 && (width !== before.width || height !== before.height))
      [input("width").value, input("height").value] = [`${width}`, `${height}`];
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const { camera } = this.#stage;
    this.#cells.paint(context, camera, this.#grid);
    if (this.#stage.hasKeyboard && camera.scale >= 1)
      paintCursor(context, camera, this.#middleCell);
    setText(
      "scale",
      camera.scale >= 1
        ? `${inBrief(camera.scale)} px a cell`
        : `${inBrief(1 / camera.scale)} cells a px`,
    );
  }

  /**
   * @param {Box} box
   * @param {number} margin as a share of the stage
   */
  #fit(box, margin = this.#grid ? 0.02 : 0.12) {
    const { camera } = this.#stage;
    camera.fit(box, margin * Math.min(...camera.size), this.#grid ? 48 : 14);
  }

  /** @param {boolean} isOn */
  #follow(isOn) {
    this.#isFollowing = isOn;
    byId("follow").setAttribute("aria-pressed", `${isOn}`);
    if (isOn) this.#fit(this.#liveBox, 0.2);
    this.#stage.repaint();
  }

  /**
   * @param {import("./camera.js").Point} from
   * @param {import("./camera.js").Point} to
   */
  #stroke(from, to) {
    const { camera } = this.#stage;
    if (camera.scale < 1) notify("Zoom in to draw: a cell is now smaller than a pixel.", "warning");
    else
      this.#link.send("draw", {
        cells: cellsOnStroke(camera, from, to),
        alive: chosen("life-tool") === "draw",
      });
  }

  /** @param {Promise<boolean>} sent a command that replaces the world */
  async #begin(sent) {
    if (!(await sent)) return;
    this.#plot.restart();
    this.#stage.fit();
  }

  /** @param {string} name */
  #openPattern(name) {
    this.#begin(this.#link.send("open", { name }, PATTERNS.get(name)));
  }

  /** @param {number} density */
  #fill(density) {
    const seed = Math.floor(Math.random() * 2 ** 48);
    this.#begin(this.#link.send("new", { ...sizeAndEdges(), density, seed }));
  }

  #play() {
    this.#link.send("play", { rate: SPEEDS[input("speed").valueAsNumber] });
  }

  #wireRunning() {
    onClick("play", () =>
      this.#state.playing || this.#isJumping ? this.#link.send("pause") : this.#play(),
    );
    onClick("step", () => this.#link.send("step", { by: 1 }));
    onClick("back", () => this.#link.send("step", { by: -1 }));
    onClick("reset", async () => {
      const { width } = this.#state;
      await this.#link.send("reset");
      if (this.#state.width !== width) this.#stage.fit();
    });
    onClick("follow", () => this.#follow(!this.#isFollowing));
    showSpeed();
    input("speed").addEventListener("input", () => {
      showSpeed();
      if (this.#state.playing) this.#play();
    });
    onSubmit("jump-form", () => {
      const generation = parseCount(input("jump").value);
      if (generation === null || generation > LAST_GENERATION)
        notify("A generation is a whole number up to 2^62, such as 1000, 1e9 or 2^40.");
      else this.#link.send("jump", { generation: `${generation}` });
    });
    for (const tool of ["pan", "draw", "erase"])
      input(`tool-${tool}`).addEventListener("change", () =>
        this.#stage.canvas.classList.toggle("pointing", tool !== "pan"),
      );
  }

  #wireWorld() {
    select("pattern").append(...[...PATTERNS.keys()].map((name) => new Option(name)));
    select("pattern").addEventListener("change", () => {
      if (select("pattern").value) this.#openPattern(select("pattern").value);
    });
    acceptFiles("life", (name, content) => {
      select("pattern").value = "";
      this.#begin(this.#link.send("open", { name }, content));
    });
    onClick("save-rle", () => this.#link.send("save", { format: "rle" }));
    onClick("save-png", () => this.#link.send("save", { format: "png" }));
    onSubmit("rule-form", () => input("rule").blur());
    input("rule").addEventListener("change", async () => {
      await this.#link.send("rule", { rule: input("rule").value });
      input("rule").value = this.#state.rule;
    });
    select("edges").addEventListener("change", async () => {
      const wasInfinite = this.#grid === null;
      const fields = wasInfinite ? sizeAndEdges() : { edges: select("edges").value };
      if ((await this.#link.send("edges", fields)) && wasInfinite) this.#stage.fit();
      select("edges").value = this.#state.edges;
    });
    onSubmit("fill-form", () => this.#fill(input("density").valueAsNumber / 100));
    onClick("clear", () => this.#fill(0));
    byId("fill-form").addEventListener("click", () => (select("pattern").value = ""));
  }

  #wireKeys() {
    const { camera } = this.#stage;
    /** With the keyboard on the stage, arrows go cell by cell while cells are large. */
    const pan = (/** @type {number} */ dx, /** @type {number} */ dy) => () => {
      const far = Math.min(...camera.size) / PANS_A_SCREEN;
      const pixels = this.#stage.hasKeyboard && camera.scale >= 4 ? camera.scale : far;
      this.#stage.steer([dx * pixels, dy * pixels]);
    };
    const buttons = {
      " ": "play",
      ".": "step",
      ",": "back",
      r: "reset",
      l: "follow",
      p: "tool-pan",
      d: "tool-draw",
      e: "tool-erase",
    };
    onKeys("life", {
      ...Object.fromEntries(
        Object.entries(buttons).map(([key, id]) => [key, () => byId(id).click()]),
      ),
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      Enter: () => {
        const cell = this.#middleCell;
        if (this.#stage.hasKeyboard && camera.scale >= 1)
          this.#link.send("draw", { cells: [cell.map(String)], alive: !this.#cells.isAlive(cell) });
      },
    });
  }
}

function sizeAndEdges() {
  return {
    width: input("width").value,
    height: input("height").value,
    edges: select("edges").value,
  };
}

function showSpeed() {
  const speed = SPEEDS[input("speed").valueAsNumber];
  setText("speed-text", speed ? `${inBrief(speed)} gen/s` : "flat out");
  input("speed").setAttribute("aria-valuetext", byId("speed-text").textContent ?? "");
}

/** The Life section: the state that the server reports, the stage, and the work's way in and out. */
import {
  button,
  byId,
  chosen,
  clicking,
  element,
  onClick,
  onKeys,
  select,
  setText,
} from "./dom.js";
import { acceptFiles, download } from "./files.js";
import { Cells, paintBox } from "./life_cells.js";
import { wireCensus } from "./life_census.js";
import { cellsOnStroke } from "./life_drawing.js";
import { Keeper } from "./life_keep.js";
import { Run } from "./life_run.js";
import { Selection } from "./life_selection.js";
import { World } from "./life_world.js";
import { Link } from "./link.js";
import { notify, notifyOpened } from "./notices.js";
import { inBrief, inBytes } from "./numbers.js";
import { PATTERNS } from "./patterns.js";
import { Plot } from "./plot.js";
import { offerLink, takeLinked } from "./share.js";
import { Stage } from "./stage.js";
import { t } from "./words.js";

const PANS_A_SCREEN = 10;
const MOST_LINKED_CELLS = 20000;

/**
 * @typedef {object} State
 * @property {string} generation
 * @property {string} earliest
 * @property {string} start
 * @property {string | null} goal
 * @property {string} population
 * @property {string[] | null} bbox
 * @property {number} width
 * @property {number} height
 * @property {string} rule
 * @property {number} states
 * @property {string} edges
 * @property {boolean} playing
 * @property {number} revision
 * @property {number} undos
 * @property {number} redos
 */
/** @typedef {import("./camera.js").Box} Box */
/** @typedef {import("./camera.js").Point} Point */

export class Life {
  /** @type {State} */
  state = {
    generation: "0",
    earliest: "0",
    start: "0",
    goal: null,
    population: "0",
    bbox: null,
    width: 0,
    height: 0,
    rule: "",
    states: 2,
    edges: "",
    playing: false,
    revision: 0,
    undos: 0,
    redos: 0,
  };
  /** @type {Stage} */
  stage = new Stage(
    "life",
    {
      paint: (context) => this.#paint(context),
      view: () => this.stage.camera.view(1, this.grid),
      ask: (name, fields) => this.link.ask(name, fields),
      fit: () => this.#fit(this.grid ?? this.liveBox),
      onSteer: () => this.#follow(false),
    },
    {
      draws: () => chosen("life-tool") !== "pan",
      onStroke: (from, to, isFirst) => this.#stroke(from, to, isFirst),
    },
  );
  /** @type {Link<State>} */
  link = new Link("life", {
    onOpen: (isAgain) => this.#start(isAgain),
    onFrame: (state, body) => this.#receive(state, body),
    onProgress: (progress) => this.#run.showProgress(progress),
    expectsFrames: () => this.state.playing || this.state.goal !== null,
  });
  world = new World(this);
  selection = new Selection(this);
  #run = new Run(this);
  #keeper = new Keeper(this);
  #cells = new Cells();
  #plot = new Plot(element("plot", HTMLCanvasElement));
  #isFollowing = false;
  #strokes = 0;

  constructor() {
    wireCensus(this);
    this.#wireFiles();
    this.#wireKeys();
    onClick("life-undo", () => this.#undo("undo"));
    onClick("life-redo", () => this.#undo("redo"));
    onClick("follow", () => this.#follow(!this.#isFollowing));
    byId("life-tools").addEventListener("change", () =>
      this.stage.canvas.classList.toggle("pointing", chosen("life-tool") !== "pan"),
    );
  }

  /** @returns {Box | null} */
  get grid() {
    const { width, height } = this.state;
    return width > 0 ? [0n, 0n, BigInt(width - 1), BigInt(height - 1)] : null;
  }

  /** @returns {Box} */
  get liveBox() {
    const [xmin, ymin, xmax, ymax] = (this.state.bbox ?? ["0", "0", "0", "0"]).map(BigInt);
    return [xmin, ymin, xmax, ymax];
  }

  get #middleCell() {
    const { camera } = this.stage;
    return camera.cellAt([camera.size[0] / 2 + 0.25, camera.size[1] / 2 + 0.25]);
  }

  /** Nobody watches a hidden section. */
  leave() {
    if (this.state.playing && !this.#run.isJumping) this.link.send("pause");
  }

  /**
   * An action of the user's, which Undo takes back.
   * @param {string} name
   * @param {object} fields
   * @param {import("./link.js").Manner} manner
   */
  change(name, fields, manner) {
    return this.link.send(name, { ...fields, undoable: true }, manner);
  }

  /** After an action that has put another world in place. */
  showAfresh(pattern = "") {
    select("pattern").value = pattern;
    this.selection.clear();
    this.world.show();
    this.stage.fit();
  }

  async followLink() {
    const text = takeLinked("life");
    if (text) await this.#open({ name: t("The link's pattern"), content: new Blob([text]) });
  }

  /** @param {boolean} isAgain */
  async #start(isAgain) {
    this.stage.restart();
    const [[name, gun]] = PATTERNS;
    const isBack = await this.#keeper.restore(gun, isAgain);
    if (!isAgain || !isBack) this.showAfresh(isBack ? "" : name);
    await this.followLink();
  }

  /**
   * @param {State & { view: import("./link.js").View }} state
   * @param {Uint8Array} body
   */
  #receive(state, body) {
    const before = this.state;
    this.state = state;
    this.#cells.take(state.view, body, state.states);
    if (state.revision !== before.revision) this.#plot.restart();
    this.#plot.add(BigInt(state.generation), Number(state.population));
    if (this.#isFollowing && !this.stage.camera.shows(this.liveBox)) this.#fit(this.liveBox, 0.2);
    button("life-undo").disabled = state.undos === 0;
    button("life-redo").disabled = state.redos === 0;
    this.#run.show(before);
    this.world.show(before);
    this.#keeper.notice();
    this.stage.frameCame();
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const { camera } = this.stage;
    this.#cells.paint(context, camera, this.grid);
    if (this.selection.box) paintBox(context, camera, this.selection.box, 0.18);
    if (this.stage.hasKeyboard && camera.scale >= 1)
      paintBox(context, camera, [...this.#middleCell, ...this.#middleCell], 0);
    setText(
      "scale",
      camera.scale >= 1
        ? t("{0} px a cell", inBrief(camera.scale))
        : t("{0} cells a px", inBrief(1 / camera.scale)),
    );
  }

  /**
   * @param {Box} box
   * @param {number} margin as a share of the stage
   */
  #fit(box, margin = this.grid ? 0.02 : 0.12) {
    const { camera } = this.stage;
    camera.fit(box, margin * Math.min(...camera.size), this.grid ? 48 : 14);
  }

  /** @param {boolean} isOn */
  #follow(isOn) {
    this.#isFollowing = isOn;
    byId("follow").setAttribute("aria-pressed", `${isOn}`);
    if (isOn) this.#fit(this.liveBox, 0.2);
    this.stage.repaint();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} isFirst
   */
  #stroke(from, to, isFirst) {
    const { camera } = this.stage;
    const tool = chosen("life-tool");
    if (tool === "select") this.selection.stretch(camera.cellAt(from), camera.cellAt(to), isFirst);
    else if (camera.scale >= 1)
      this.#draw(cellsOnStroke(camera, from, to), tool === "draw", isFirst);
    else notify(t("Zoom in to draw: a cell is now smaller than a pixel."), { kind: "warning" });
  }

  /**
   * @param {string[][]} cells
   * @param {boolean} alive
   * @param {boolean} isFirst
   */
  #draw(cells, alive, isFirst) {
    this.#strokes += Number(isFirst);
    const fields = { cells, alive, stroke: this.#strokes, new_start: true };
    this.change("draw", fields, { ifFailed: t("These cells cannot be changed.") });
  }

  /** @param {string} name */
  async #undo(name) {
    const { grid } = this;
    await this.link.send(name, {}, { ifFailed: t("There is nothing more to undo or redo.") });
    select("pattern").value = "";
    this.selection.clear();
    this.world.show();
    if (`${this.grid}` !== `${grid}` || !this.stage.camera.touches(this.liveBox)) this.stage.fit();
  }

  /** @param {import("./files.js").Opened} file */
  async #open({ name, content }) {
    const ifFailed = t("{0} cannot be read as a Life pattern, so nothing has changed.", name);
    const { worked, warnings } = await this.change("open", { name }, { file: content, ifFailed });
    if (!worked) return;
    this.showAfresh();
    notifyOpened(name, warnings, () => this.#undo("undo"));
  }

  async #save() {
    const format = select("format").value;
    const ifFailed = t("The world cannot be saved in this format. Try the one that fits.");
    const { reply, body } = await this.link.send("save", { format }, { ifFailed });
    if (!reply) return;
    const name = `life-${reply.generation}.${reply.format}`;
    download(name, body);
    if (format === "png" || body.length <= this.link.mostBytes)
      notify(t("Saved as {0}.", name), { kind: "news" });
    else
      notify(
        t("Saved as {0}, but this page opens only up to {1}.", name, inBytes(this.link.mostBytes)),
        { kind: "warning" },
      );
  }

  async #share() {
    const isSmall = BigInt(this.state.population) <= MOST_LINKED_CELLS;
    const saved = isSmall ? await this.link.send("save", { format: "rle" }) : null;
    offerLink("life", saved?.reply ? new TextDecoder().decode(saved.body) : null);
  }

  #wireFiles() {
    select("pattern").append(...[...PATTERNS.keys()].map((name) => new Option(name)));
    select("pattern").addEventListener("change", async () => {
      const name = select("pattern").value;
      const manner = { file: PATTERNS.get(name), ifFailed: t("{0} cannot be read.", name) };
      if (name && (await this.change("open", { name }, manner)).worked) this.showAfresh(name);
    });
    acceptFiles("life", this.link, (file) =>
      file.isPasted && this.selection.box ? this.selection.paste(file) : this.#open(file),
    );
    onClick("life-save", () => this.#save());
    onClick("life-share", () => this.#share());
  }

  #wireKeys() {
    const { camera } = this.stage;
    /** With the keyboard on the stage, arrows go cell by cell while cells are large. */
    const pan = (/** @type {number} */ dx, /** @type {number} */ dy) => () => {
      const far = Math.min(...camera.size) / PANS_A_SCREEN;
      const pixels = this.stage.hasKeyboard && camera.scale >= 4 ? camera.scale : far;
      this.stage.steer([dx * pixels, dy * pixels]);
    };
    onKeys("life", {
      ...clicking({
        l: "follow",
        p: "tool-pan",
        d: "tool-draw",
        e: "tool-erase",
        s: "tool-select",
        n: "life-new",
        "Ctrl+z": "life-undo",
        "Ctrl+Shift+z": "life-redo",
        "Ctrl+y": "life-redo",
      }),
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      Enter: () => {
        const cell = this.#middleCell;
        if (!this.stage.hasKeyboard || camera.scale < 1) return;
        if (chosen("life-tool") === "select")
          this.selection.stretch(cell, cell, !this.selection.box);
        else this.#draw([cell.map(String)], !this.#cells.isAlive(cell), true);
      },
    });
  }
}

/** The rule, the edges and the size, whose fields always end up saying what the world has. */
import { byId, dialog, element, input, make, onClick, onSubmit, select, setText } from "./dom.js";
import { paintLegend } from "./life_cells.js";
import { notify } from "./notices.js";
import { RULES } from "./patterns.js";
import { t } from "./words.js";

const LEAST_MARGIN = 32n;

/** @typedef {import("./life.js").State} State */

/**
 * Each kind of edges as Golly writes it after a rule.
 * @type {Record<string, (width: bigint, height: bigint) => string>}
 */
const SUFFIXES = {
  infinite: () => "T0,0",
  dead: (width, height) => `P${width},${height}`,
  wrap: (width, height) => `T${width},${height}`,
  shifted: (width, height) => `T${width}+1,${height}`,
  klein: (width, height) => `K${width}*,${height}`,
  cross: (width, height) => `C${width},${height}`,
  sphere: (width, height) => `S${width > height ? width : height}`,
  tube: (width) => `T${width},0`,
};

/** @param {State} state */
function kindOfEdges({ rule, edges }) {
  const letter = rule.split(":")[1]?.[0];
  if (!letter) return edges;
  if (edges === "infinite") return "tube";
  return { K: "klein", C: "cross", S: "sphere" }[letter] ?? "shifted";
}

export class World {
  /** @type {Promise<boolean> | null} of a typed rule that is on its way, or has been refused */
  #verdict = null;
  #life;

  /** @param {import("./life.js").Life} life */
  constructor(life) {
    this.#life = life;
    for (const [label, rules] of RULES)
      select("rules").append(
        make("optgroup", { label }, ...rules.map((rule) => new Option(...rule))),
      );
    select("rules").addEventListener("change", () => {
      input("rule").value = select("rules").value || life.state.rule;
      this.#takeRule();
    });
    onSubmit("rule-form", () => input("rule").blur());
    input("rule").addEventListener("change", () => this.#takeRule());
    input("rule").addEventListener("keydown", ({ key }) => key === "Escape" && this.show());
    select("edges").addEventListener("change", () => this.#takeEdges());
    for (const id of ["width", "height"])
      input(id).addEventListener("change", () => this.#takeSize(id));
    onClick("life-new", () => dialog("new-dialog").showModal());
    onSubmit("new-form", () => this.#makeNew());
  }

  get isUnsettled() {
    return this.#verdict !== null;
  }

  /** Whether the world has the rule that its field shows. */
  async settle() {
    if (await this.#verdict) return true;
    notify(
      t("Mend the rule first, or press Escape in its field to keep {0}.", this.#life.state.rule),
    );
    input("rule").focus();
    return false;
  }

  /** @param {Partial<State>} before only what has changed since is overwritten */
  show(before = {}) {
    const { state } = this.#life;
    const { rule, edges, width, height, states } = state;
    if (rule !== before.rule) {
      this.#showFault(null);
      this.#verdict = null;
      input("rule").value = rule;
      select("rules").value = rule.split(":")[0];
      select("rules").value ||= "";
      byId("states").hidden = states === 2;
      setText("states-text", t("States 1 to {0}", states - 1));
      paintLegend(element("legend", HTMLCanvasElement), states);
    }
    if (rule !== before.rule || edges !== before.edges) select("edges").value = kindOfEdges(state);
    if (width === before.width && height === before.height) return;
    byId("size").hidden = width === 0;
    [input("width").value, input("height").value] = [`${width}`, `${height}`];
  }

  /** @param {string | null} detail */
  #showFault(detail) {
    byId("rule-fault").hidden = detail === null;
    setText("rule-detail", detail ?? "");
    input("rule").setAttribute("aria-invalid", `${detail !== null}`);
  }

  #takeRule() {
    const life = this.#life;
    const grid = `${life.grid}`;
    this.#verdict = life.change("rule", { rule: input("rule").value }, {}).then((outcome) => {
      if (outcome.worked) this.show();
      else this.#showFault(outcome.failure?.text ?? "");
      if (`${life.grid}` !== grid) life.stage.fit();
      if (outcome.warnings.length > 0)
        notify(t("The new rule has fewer states, so some cells are gone."), {
          kind: "warning",
          undo: () => byId("life-undo").click(),
        });
      return outcome.worked;
    });
  }

  /**
   * @param {string} name
   * @param {object} fields
   * @param {string} ifFailed
   */
  async #reshape(name, fields, ifFailed) {
    const { worked } = await this.#life.change(name, fields, { ifFailed });
    if (worked) this.#life.showAfresh();
    else this.show();
  }

  /** The plane becomes a grid with room around its pattern. */
  #takeEdges() {
    const { grid, liveBox, state } = this.#life;
    const box = grid ?? liveBox;
    const [width, height] = [0, 1].map(
      (axis) => box[axis + 2] - box[axis] + 1n + (grid ? 0n : 2n * LEAST_MARGIN),
    );
    const suffix = SUFFIXES[select("edges").value](width, height);
    const ifFailed = t("These edges do not suit this rule or this size, so nothing has changed.");
    this.#reshape("rule", { rule: `${state.rule.split(":")[0]}:${suffix}` }, ifFailed);
  }

  /** @param {string} id of the field that has changed */
  #takeSize(id) {
    const { state } = this.#life;
    const [width, height] = ["width", "height"].map(
      (side) => input(kindOfEdges(state) === "sphere" ? id : side).value,
    );
    const isSmaller = Number(width) < state.width || Number(height) < state.height;
    const ifFailed = !input(id).checkValidity()
      ? t("A width or height must be a whole number from 1 up, so nothing has changed.")
      : isSmaller
        ? t("The live cells do not fit in that size, so nothing has changed.")
        : t("That world is too large for life-serve, so nothing has changed.");
    this.#reshape("edges", { edges: state.edges, width, height }, ifFailed);
  }

  async #makeNew() {
    dialog("new-dialog").close();
    const density = input("new-density").valueAsNumber / 100;
    const fields = {
      width: input("new-width").value,
      height: input("new-height").value,
      edges: select("new-edges").value,
      density,
      seed: Math.floor(Math.random() * 2 ** 48),
    };
    const ifFailed = t("That world is too large for life-serve, so nothing has changed.");
    if (!(await this.#life.change("new", fields, { ifFailed })).worked) return;
    this.#life.showAfresh();
    if (density === 0) byId("tool-draw").click();
  }
}

/** The controls that move through a game, and what they say about the place in it. */
import { button, byId, clicking, input, make, onClick, onKeys, select, setText } from "./dom.js";
import { clamp, inFull } from "./numbers.js";
import { t } from "./words.js";

/** @typedef {import("./go_tree.js").Info} Info */

/** @param {Info} info */
function playersOf(info) {
  const [black, white] = [
    [info.black || t("Black"), info.black_rank],
    [info.white || t("White"), info.white_rank],
  ].map(([name, rank]) => (rank ? `${name} (${rank})` : name));
  return `● ${black} – ○ ${white}`;
}

/** @param {import("./go_tree.js").Node} node */
function describe({ events: [event] }) {
  if (!event?.[0]) return t("stones are set up");
  if (event[2] >= 0) return `(${event[2]}, ${event[3]})`;
  return event[1] === 1 ? t("Black passes") : t("White passes");
}

/** @param {string} verdict */
export function explain(verdict) {
  if (verdict === "occupied") return t("There is a stone there already.");
  if (verdict === "suicide") return t("That stone would have no liberty, and would take nothing.");
  if (verdict === "ko")
    return t("Ko: a lone stone that has just taken one cannot be taken back at once.");
  return t("That point is not on the board.");
}

export class RecordPanel {
  /** @type {{ label: string, point: number[] }[]} */
  choices = [];
  /** @type {unknown} the list that the menu was made from */
  #listed = null;
  #seeks = 0;
  #desk;

  /** @param {import("./go_work.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    onClick("first", () => this.#seek(() => 0));
    onClick("previous", () => this.#seek((index) => index - 1));
    onClick("next", () => this.#seek((index) => index + 1));
    onClick("last", () => this.#seek(() => Infinity));
    input("move").addEventListener("input", () => this.#seek(() => input("move").valueAsNumber));
    onClick("rejoin", () => this.#rejoin());
    input("game").addEventListener("change", () => this.#choose(input("game").valueAsNumber - 1));
    select("games").addEventListener("change", () => this.#choose(select("games").selectedIndex));
    onKeys("go", clicking({ ".": "next", ",": "previous" }));
  }

  /** @param {number} at */
  #goTo(at) {
    const desk = this.#desk;
    return at === desk.at ? null : desk.change({ ...desk.work, at }, false);
  }

  /** @param {(index: number) => number} choose a place in the line, from the present one */
  async #seek(choose) {
    const desk = this.#desk;
    this.#seeks++;
    await desk.inTurn(() => {
      const line = desk.tree.lineThrough(desk.at);
      return this.#goTo(line[clamp(choose(line.indexOf(desk.at)), 0, line.length - 1)]);
    });
    this.#seeks--;
    this.#showLine();
  }

  #rejoin() {
    const desk = this.#desk;
    desk.inTurn(() => {
      const { tree } = desk;
      const at = Math.max(...tree.pathTo(desk.at).filter((node) => node < tree.recorded));
      tree.nodes[at].visited = undefined;
      return this.#goTo(at);
    });
  }

  /** @param {number} wanted */
  #choose(wanted) {
    const desk = this.#desk;
    desk.inTurn(async () => {
      const game = clamp(Math.round(wanted) || 0, 0, desk.tree.facts.games - 1);
      const ifFailed = t("Game {0} is damaged, and cannot be shown.", game + 1);
      if (game !== desk.work.game)
        await desk.change({ ...desk.work, game, at: null, komi: null }, false, ifFailed);
      this.show();
    });
  }

  show() {
    const { work, tree, games } = this.#desk;
    const { info } = tree.facts;
    byId("record").hidden = !("name" in work.source);
    setText("record-name", "name" in work.source ? work.source.name : "");
    setText("players", info?.black || info?.white ? playersOf(info) : "");
    const result = info?.result && t("Result: {0}", info.result);
    const variations = tree.variations > 0 && t("Variations: {0}", inFull(tree.variations));
    setText("facts", [info?.date, result, variations].filter(Boolean).join(" · "));
    byId("game-choice").hidden = tree.facts.games === 1;
    setText("game-count", t("This file holds {0} games.", inFull(tree.facts.games)));
    if (this.#listed !== games) {
      const titleOf = (/** @type {Info | null} */ game) =>
        game ? `${playersOf(game)} ${game.result}` : t("damaged");
      select("games").replaceChildren(
        ...games.map((game, i) => new Option(`${i + 1}. ${titleOf(game)}`)),
      );
    }
    this.#listed = games;
    select("games").selectedIndex = work.game;
    [input("game").max, input("game").value] = [`${tree.facts.games}`, `${work.game + 1}`];
    this.#showLine();
    this.#showChoices();
  }

  #showLine() {
    const { tree, at, verdict } = this.#desk;
    const line = tree.lineThrough(at);
    const node = tree.nodes[at];
    input("move").max = `${line.length - 1}`;
    /* While the user drags the slider, it leads. */
    if (this.#seeks === 0) input("move").value = `${line.indexOf(at)}`;
    const parts = [t("Move {0} of {1}", node.moves, tree.nodes[line[line.length - 1]].moves)];
    if (at > 0 && (!node.events[0]?.[0] || node.events[0][2] < 0)) parts.push(describe(node));
    if (verdict !== "legal") parts.push(`${t("This move is illegal.")} ${explain(verdict)}`);
    setText("move-text", parts.join(" · "));
    const isOff = at >= tree.recorded && tree.recorded > 1;
    const isOnBranch = tree
      .pathTo(at)
      .some((step) => step > 0 && tree.nodes[tree.nodes[step].parent].children[0] !== step);
    byId("rejoin").hidden = !isOff;
    setText(
      "place",
      isOff ? t("You have left the record.") : isOnBranch ? t("This is a variation.") : "",
    );
    for (const id of ["first", "previous"]) button(id).disabled = at === 0;
    for (const id of ["next", "last"]) button(id).disabled = node.children.length === 0;
  }

  #showChoices() {
    const desk = this.#desk;
    const { nodes } = desk.tree;
    const { children } = nodes[desk.at];
    const forks = (children.length > 1 ? children : []).map((child, i) => ({
      child,
      label: i < 26 ? String.fromCharCode(65 + i) : `${i + 1}`,
      event: nodes[child].events[0],
    }));
    this.choices = forks
      .filter(({ event }) => event?.[0] && event[2] >= 0)
      .map(({ label, event }) => ({ label, point: event.slice(2) }));
    byId("variations").replaceChildren(
      ...forks.map(({ child, label }) =>
        make(
          "button",
          { onclick: () => desk.inTurn(() => this.#goTo(child)) },
          `${label} ${describe(nodes[child])}`,
        ),
      ),
    );
  }
}

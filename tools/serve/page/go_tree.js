/** One game as a tree: the record's nodes, and after them those that the user has added. */

const [MOVE, SETUP, OPEN] = [0, 1, 2];
const EVENT_BYTES = 6;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const MOST_SGF_SIDE = LETTERS.length;

/** @typedef {[isMove: number, colour: number, x: number, y: number]} Event x is -1 for a pass */
/** @typedef {[parent: number, event: Event]} Addition */
/**
 * @typedef {object} Node one move, or some setup stones. Node 0 is the root.
 * @property {number} parent
 * @property {Event[]} events
 * @property {number[]} children
 * @property {number} moves so far
 * @property {number} [visited] the child that the user was last in
 */
/**
 * @typedef {object} Info
 * @property {string} black
 * @property {string} white
 * @property {string} black_rank
 * @property {string} white_rank
 * @property {string} result
 * @property {string} date
 * @property {number | null} komi
 */
/** @typedef {{ width: number, height: number, games: number, white_starts: boolean, info: Info | null }} Facts */

export class Tree {
  /** @type {Node[]} */
  nodes = [{ parent: -1, events: [], children: [], moves: 0 }];

  /**
   * @param {Facts} facts
   * @param {Uint8Array} body of the server's "tree"
   */
  constructor(facts, body) {
    this.facts = facts;
    const bytes = new Int8Array(body.buffer, body.byteOffset, body.length);
    const forks = [];
    let [at, takesStones] = [0, true];
    for (let i = 0; i < bytes.length; i += EVENT_BYTES) {
      const [kind, colour, x, y, lastX, lastY] = bytes.subarray(i, i + EVENT_BYTES);
      if (kind === MOVE) at = this.#add(at, [[1, colour, x, y]]);
      else if (kind === OPEN) forks.push(at);
      else if (kind !== SETUP) at = forks.pop() ?? 0;
      else if (!takesStones) at = this.#add(at, []);
      takesStones = kind === SETUP;
      for (let row = y; takesStones && row <= Math.min(lastY, facts.height - 1); row++)
        for (let column = x; column <= Math.min(lastX, facts.width - 1); column++)
          this.nodes[at].events.push([0, colour, column, row]);
    }
    this.recorded = this.nodes.length;
    this.variations = this.nodes.filter(({ children }) => children.length === 0).length - 1;
  }

  /**
   * @param {number} parent
   * @param {Event[]} events
   */
  #add(parent, events) {
    const moves = this.nodes[parent].moves + (events[0]?.[0] ?? 0);
    this.nodes[parent].children.push(this.nodes.length);
    return this.nodes.push({ parent, events, children: [], moves }) - 1;
  }

  /** @param {Addition[]} additions in place of the earlier ones */
  extend(additions) {
    for (const { parent } of this.nodes.splice(this.recorded)) this.nodes[parent]?.children.pop();
    for (const [parent, event] of additions) this.#add(parent, [event]);
  }

  /** @param {number} node */
  pathTo(node) {
    const path = [];
    for (let at = node; at >= 0; at = this.nodes[at].parent) path.push(at);
    return path.reverse();
  }

  /** @param {number} node */
  visit(node) {
    for (const at of this.pathTo(node).slice(1)) this.nodes[this.nodes[at].parent].visited = at;
  }

  /**
   * The nodes before one, and those after it that the user was last in.
   * @param {number} node
   */
  lineThrough(node) {
    const line = this.pathTo(node);
    for (let at = this.nodes[node]; at.children.length > 0; at = this.nodes[line[line.length - 1]])
      line.push(at.children.find((child) => child === at.visited) ?? at.children[0]);
    return line;
  }

  /**
   * @param {number} komi
   * @param {number} [last] to write only the line up to this node
   */
  toSgf(komi, last) {
    const { width, height, info, white_starts } = this.facts;
    const properties = {
      GM: 1,
      FF: 4,
      CA: "UTF-8",
      SZ: width === height ? width : `${width}:${height}`,
      KM: komi === 0 && info?.komi === null ? "" : komi,
      PB: info?.black,
      BR: info?.black_rank,
      PW: info?.white,
      WR: info?.white_rank,
      DT: info?.date,
      RE: last === undefined ? info?.result : "",
      PL: white_starts ? "W" : "",
    };
    let text = "(;";
    for (const [name, value = ""] of Object.entries(properties))
      if (value !== "") text += `${name}[${`${value}`.replace(/[\\\]]/g, "\\$&")}]`;
    if (last !== undefined)
      return `${text}${this.pathTo(last)
        .map((at) => sgfOf(this.nodes[at]))
        .join(";")})\n`;
    /** @type {(number | string)[]} */
    const waiting = [")\n", 0];
    for (let next; (next = waiting.pop()) !== undefined;) {
      text += typeof next === "string" ? next : sgfOf(this.nodes[next]);
      const children = typeof next === "string" ? [] : this.nodes[next].children;
      for (const child of [...children].reverse())
        waiting.push(...(children.length > 1 ? [")", child, "\n(;"] : [child, ";"]));
    }
    return text;
  }
}

/** @param {Node} node */
function sgfOf({ events }) {
  /* A node may name a point only once. */
  const points = new Map(
    events.map(([isMove, colour, x, y]) => [
      x < 0 ? "[]" : `[${LETTERS[x]}${LETTERS[y]}]`,
      (isMove ? "" : "A") + "EBW"[colour],
    ]),
  );
  return [...new Set(points.values())]
    .map((name) => name + [...points.keys()].filter((at) => points.get(at) === name).join(""))
    .join("");
}

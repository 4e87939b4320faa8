/** The user's Go work, as values that never change. Undo is a list of them, and the server is only
 * told which position to show. */
import { MOST_SGF_SIDE, Tree } from "./go_tree.js";
import { Shelf } from "./keep.js";
import { reportFailure } from "./link.js";
import { clearNotices, notify } from "./notices.js";
import { t } from "./words.js";

const MOST_UNDOS = 1000;

/** @typedef {{ name: string, content: Blob } | { width: number, height: number }} Source */
/**
 * @typedef {object} Work
 * @property {Source} source
 * @property {number} game
 * @property {Record<number, import("./go_tree.js").Addition[]>} added to each game
 * @property {number | null} at a node; null for the end of the main line
 * @property {number | null} komi null for the record's
 */
/** @typedef {Pick<import("./link.js").Outcome, "worked" | "failure" | "warnings">} Shown */

/**
 * @param {Source} source
 * @returns {Work}
 */
export const workOn = (source) => ({ source, game: 0, added: {}, at: null, komi: null });

export class Desk {
  work = workOn({ width: 19, height: 19 });
  tree = new Tree(
    { width: 19, height: 19, games: 1, white_starts: false, info: null },
    new Uint8Array(),
  );
  /** @type {(import("./go_tree.js").Info | null)[]} of a collection */
  games = [];
  /** Of the last move. */
  verdict = "legal";
  /** @type {Work[]} */
  undos = [];
  /** @type {Work[]} */
  redos = [];
  /** @type {{ source?: Source, game?: number }} what the server has */
  #loaded = {};
  /** @type {Shelf<Work | null>} */
  #shelf = new Shelf("go");
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #link;
  #onShown;

  /**
   * @param {import("./link.js").Link<any>} link
   * @param {(isAnotherGame: boolean) => void} onShown
   */
  constructor(link, onShown) {
    this.#link = link;
    this.#onShown = onShown;
  }

  get at() {
    return this.work.at ?? 0;
  }

  get komi() {
    return this.work.komi ?? this.tree.facts.info?.komi ?? ("name" in this.work.source ? 0 : 7.5);
  }

  /**
   * Actions run one at a time, so that each starts from what the one before has left.
   * @template T
   * @param {() => Promise<T> | T} action
   * @returns {Promise<T>}
   */
  inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {boolean} isAgain */
  async restore(isAgain) {
    this.#loaded = {};
    const kept = isAgain ? this.work : await this.#shelf.recall();
    const fits =
      kept && !("content" in kept.source && kept.source.content.size > this.#link.mostBytes);
    const shown = fits ? await this.#show(kept) : null;
    if (shown?.worked && isAgain)
      notify(t("Connected again, and your work is back."), { kind: "news" });
    if (shown && !shown.failure) return;
    await this.#show(workOn({ width: 19, height: 19 }));
    if (kept !== undefined)
      notify(t("Your last Go game was too large to keep, so this is a new start."), {
        kind: "warning",
        stays: true,
      });
  }

  /**
   * Goes on to other work. A failure is reported, and changes nothing.
   * @param {Work} work
   * @param {boolean} mayBeUndone
   * @param {string} ifFailed
   */
  async change(
    work,
    mayBeUndone,
    ifFailed = t("That position cannot be shown, so nothing has changed."),
  ) {
    const before = this.work;
    clearNotices();
    const shown = await this.#show(work);
    if (!shown.worked) {
      await this.#show(before);
      reportFailure(shown.failure, ifFailed);
      return shown;
    }
    if (mayBeUndone) [this.undos, this.redos] = [[...this.undos, before].slice(-MOST_UNDOS), []];
    this.#onShown(false);
    this.#keep();
    return shown;
  }

  /** @param {boolean} redoes */
  async undo(redoes) {
    const [from, to] = redoes ? [this.redos, this.undos] : [this.undos, this.redos];
    const [before, work] = [this.work, from.at(-1)];
    if (!work || !(await this.change(work, false)).worked) return;
    from.pop();
    to.push(before);
    this.#onShown(false);
  }

  /** @param {import("./go_tree.js").Event} event that the server has found legal */
  add(event) {
    const { work, tree, at } = this;
    const known = tree.nodes[at].children.find(
      (child) => `${tree.nodes[child].events}` === `${event}`,
    );
    if (known !== undefined) return this.change({ ...work, at: known }, true);
    /** @type {import("./go_tree.js").Addition[]} */
    const additions = [...(work.added[work.game] ?? []), [at, event]];
    const added = { ...work.added, [work.game]: additions };
    return this.change({ ...work, added, at: tree.nodes.length }, true);
  }

  async #keep() {
    this.#shelf.isBehind = !(await this.#shelf.put(this.work));
    if (this.#shelf.isBehind) await this.#shelf.put(null);
  }

  /**
   * @param {Work} work
   * @returns {Promise<Shown>}
   */
  async #load({ source, game }) {
    const link = this.#link;
    const isOpen = source === this.#loaded.source;
    this.#loaded = {};
    if (!("content" in source)) {
      const made = await link.send("new", source);
      if (made.worked) {
        this.tree = new Tree(
          { ...source, games: 1, white_starts: false, info: null },
          new Uint8Array(),
        );
        this.games = [];
      }
      return made;
    }
    const opened = isOpen
      ? null
      : await link.send("open", { name: source.name }, { file: source.content });
    if (opened && !opened.worked) return opened;
    const { reply, body, ...grown } = await link.send("tree", { game });
    if (!reply) return { ...grown, worked: false };
    const tree = new Tree(reply, body);
    const isSmall = Math.max(reply.width, reply.height) <= MOST_SGF_SIDE;
    const isBare = body.length === 0 && reply.games === 1 && isSmall;
    /* Notes can hold a "(;" by chance. */
    if (isBare && !/\b(SZ|GM)\[/.test(await source.content.text()))
      return {
        worked: false,
        warnings: [],
        failure: { cause: "bare", text: "no stones and no moves" },
      };
    this.tree = tree;
    if (opened) this.games = reply.games > 1 ? ((await link.send("games")).reply?.games ?? []) : [];
    return { worked: true, warnings: [...(opened?.warnings ?? []), ...grown.warnings] };
  }

  /**
   * @param {Work} work
   * @returns {Promise<Shown>}
   */
  async #show(work) {
    const isLoaded = work.source === this.#loaded.source && work.game === this.#loaded.game;
    const loaded = isLoaded ? { worked: true, warnings: [] } : await this.#load(work);
    if (!loaded.worked) return loaded;
    this.#loaded = work;
    const { tree } = this;
    tree.extend(work.added[work.game] ?? []);
    const at = work.at ?? tree.lineThrough(0).at(-1) ?? 0;
    const events = tree.pathTo(at).flatMap((node) => tree.nodes[node].events);
    const firstMover =
      tree.nodes[tree.lineThrough(at).find((node) => tree.nodes[node].moves > 0) ?? 0].events[0];
    const white_starts = firstMover?.[0] ? firstMover[1] === 2 : tree.facts.white_starts;
    const line = await this.#link.send("line", { events, white_starts });
    if (!line.reply) return { ...line, worked: false };
    const isAnotherGame = work.source !== this.work.source || work.game !== this.work.game;
    [this.work, this.verdict] = [{ ...work, at }, line.reply.verdict];
    tree.visit(at);
    this.#onShown(isAnotherGame);
    return loaded;
  }
}

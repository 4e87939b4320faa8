/** Keeps the Life world. Only an edit needs a snapshot, since any later generation follows from it. */
import { withStorage } from "./dom.js";
import { Shelf } from "./keep.js";
import { notify } from "./notices.js";
import { t } from "./words.js";

/** Long enough for a stroke to go on. */
const MS_BEFORE_SNAPSHOT = 200;
/** A longer way back to the kept generation goes on as an ordinary jump, which can be stopped. */
const MS_TO_CATCH_UP = 500;
const GENERATION_KEY = "life-fast-generation";

/**
 * @typedef {object} Work
 * @property {Blob[]} files the start, then any later edit; none if they were too large
 * @property {string} generation
 * @property {number} [id] tells it from other work
 */

/** This tab's own comes first, and the other outlasts the tab. */
const storages = () => withStorage(() => [sessionStorage, localStorage]) ?? [];

export class Keeper {
  /** @type {Shelf<Work>} */
  #shelf = new Shelf("life");
  /** @type {Work | undefined} */
  #work;
  /** Of the world that #work stands for; null while that is being put back. */
  #revision = /** @type {number | null} */ (null);
  #noted = "";
  #isTaking = false;
  #isCatchingUp = false;
  #life;

  /** @param {import("./life.js").Life} life */
  constructor(life) {
    this.#life = life;
    addEventListener("pagehide", () => this.#noteGeneration(true));
  }

  /** The shelf is too slow for a page that is going. */
  #noteGeneration(isLeaving = false) {
    const mark = `${this.#work?.id} ${this.#work?.generation}`;
    if (mark === this.#noted && !isLeaving) return;
    this.#noted = mark;
    for (const storage of storages()) withStorage(() => storage.setItem(GENERATION_KEY, mark));
  }

  /**
   * @param {string} fallback the pattern to open if there is no work
   * @param {boolean} isAgain
   * @returns {Promise<boolean>} whether the work is back
   */
  async restore(fallback, isAgain) {
    const { link } = this.#life;
    this.#revision = null;
    if (!isAgain) {
      this.#work = await this.#shelf.recall();
      const mark = storages()
        .map((storage) => storage.getItem(GENERATION_KEY)?.split(" "))
        .find((parts) => parts?.[0] === `${this.#work?.id}`);
      if (this.#work && mark) this.#work.generation = mark[1];
    }
    const files = this.#work?.files ?? [];
    let isBack = files.length > 0 && files.every(({ size }) => size <= link.mostBytes);
    for (const [i, file] of files.entries())
      isBack &&= (await link.send("open", { keeps_start: i > 0 }, { file })).worked;
    if (!isBack && !(await link.send("open", {}, { file: fallback })).worked) return false;
    [this.#revision, this.#shelf.isBehind] = [this.#life.state.revision, false];
    if (isBack)
      await Promise.race([this.#catchUp(), new Promise((end) => setTimeout(end, MS_TO_CATCH_UP))]);
    else if (this.#work)
      notify(t("Your last Life world was too large to keep, so this is a new start."), {
        kind: "warning",
        stays: true,
      });
    if (isBack && isAgain) notify(t("Connected again, and your work is back."), { kind: "news" });
    if (!isBack) this.#work = { files: [new Blob([fallback])], generation: "0" };
    return isBack;
  }

  async #catchUp() {
    this.#isCatchingUp = true;
    const { worked } = await this.#life.link.send("jump", { generation: this.#work?.generation });
    this.#isCatchingUp = false;
    if (worked) this.notice();
  }

  /** After each frame. */
  notice() {
    const { state } = this.#life;
    if (this.#revision === null) return;
    if (state.revision === this.#revision) {
      if (this.#work && !this.#isCatchingUp) this.#work.generation = state.generation;
      if (!state.playing) this.#noteGeneration();
      return;
    }
    this.#shelf.isBehind = true;
    if (this.#isTaking) return;
    this.#isTaking = true;
    setTimeout(async () => {
      await this.#take();
      this.#isTaking = false;
      this.notice();
    }, MS_BEFORE_SNAPSHOT);
  }

  async #take() {
    const { link } = this.#life;
    const { revision, start, earliest, generation } = this.#life.state;
    const marks = start === earliest ? [false] : [true, false];
    const taken = await Promise.all(marks.map((start) => link.send("snapshot", { start })));
    if (taken.some(({ reply, failure }) => !reply && !failure)) this.#revision = null;
    if (this.#revision === null) return;
    const isWhole = taken.every(({ reply }) => reply);
    const files = isWhole ? taken.map(({ body }) => new Blob([body])) : [];
    this.#work = { files, generation, id: Math.random() };
    this.#revision = revision;
    const isKept = await this.#shelf.put(this.#work);
    if (!isKept) await this.#shelf.put({ files: [], generation });
    this.#shelf.isBehind = !isWhole || !isKept || this.#life.state.revision !== revision;
  }
}

/** A rectangle of cells, to copy, cut, paste into, rotate and flip. */
import { byId, chosen, clicking, onClick, onKeys } from "./dom.js";
import { notify } from "./notices.js";
import { clamp } from "./numbers.js";
import { copyText } from "./share.js";
import { t } from "./words.js";

/** @typedef {import("./camera.js").Box} Box */
/** @typedef {import("./camera.js").Cell} Cell */

export class Selection {
  /** @type {Box | null} */
  box = null;
  /** @type {Cell} */
  #anchor = [0n, 0n];
  /** Each action needs the box that the one before leaves. */
  #queue = Promise.resolve();
  #life;

  /** @param {import("./life.js").Life} life */
  constructor(life) {
    this.#life = life;
    byId("life-tools").addEventListener("change", () => {
      byId("selection-bar").hidden = chosen("life-tool") !== "select";
      if (chosen("life-tool") === "draw" || chosen("life-tool") === "erase") this.clear();
    });
    onClick("select-all", () => {
      byId("tool-select").click();
      this.#set(life.liveBox);
    });
    onClick("copy", () => this.#copy());
    onClick("cut", async () => (await this.#copy()) && this.#change("erase", {}));
    onClick("selection-paste", () => byId("life-paste").click());
    for (const way of ["clockwise", "flip_x", "flip_y"])
      onClick(way, () => this.#change("turn", { way }));
    onKeys("life", {
      ...clicking({
        "Ctrl+a": "select-all",
        "Ctrl+c": "copy",
        "Ctrl+x": "cut",
        t: "clockwise",
        x: "flip_x",
        y: "flip_y",
      }),
      Delete: () => this.#change("erase", {}),
      Escape: () => this.clear(),
    });
  }

  /** As a command takes it. */
  get fields() {
    return this.box ? { box: this.box.map(String) } : {};
  }

  /** @param {Box | null} box */
  #set(box) {
    this.box = box;
    byId("selection-actions").toggleAttribute("disabled", !box);
    this.#life.stage.repaint();
  }

  clear() {
    this.#set(null);
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   * @param {boolean} isFirst
   */
  stretch(from, to, isFirst) {
    if (isFirst) this.#anchor = from;
    const { grid } = this.#life;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [this.#anchor[axis], to[axis]]
        .map((place) => (grid ? clamp(place, 0n, grid[axis + 2]) : place))
        .sort((a, b) => Number(a - b)),
    );
    this.#set([left, top, right, bottom]);
  }

  async #copy() {
    if (!this.box) return false;
    const ifFailed = t("These cells cannot be copied.");
    const { reply, body } = await this.#life.link.send("copy", this.fields, { ifFailed });
    if (reply) await copyText(new TextDecoder().decode(body));
    return Boolean(reply);
  }

  /** @param {import("./files.js").Opened} file */
  paste({ name, content }) {
    this.#change("paste", { name }, content);
  }

  /**
   * @param {string} name
   * @param {object} fields
   * @param {Blob} [file]
   */
  #change(name, fields, file) {
    const ifFailed = file
      ? t("This text cannot be pasted here, so nothing has changed.")
      : t("These cells cannot be changed.");
    this.#queue = this.#queue.then(async () => {
      if (!this.box) return;
      const { reply, warnings } = await this.#life.change(
        name,
        { ...this.fields, ...fields },
        { file, ifFailed },
      );
      if (reply) this.#set(reply.box.map(BigInt));
      if (warnings.length > 0)
        notify(t("Part of the text may be missing or misread."), {
          kind: "warning",
          details: warnings,
        });
    });
  }
}

/** The Go section: the board, the state that the server reports, and the work's way in and out. */
import {
  button,
  byId,
  chosen,
  clicking,
  dialog,
  input,
  onClick,
  onKeys,
  onSubmit,
  setText,
} from "./dom.js";
import { acceptFiles, download } from "./files.js";
import { Board } from "./go_board.js";
import { explain, RecordPanel } from "./go_record.js";
import { MOST_SGF_SIDE } from "./go_tree.js";
import { Desk, workOn } from "./go_work.js";
import { Link } from "./link.js";
import { notify, notifyOpened } from "./notices.js";
import { clamp, inDecimals, inFull } from "./numbers.js";
import { offerLink, takeLinked } from "./share.js";
import { Stage } from "./stage.js";
import { t } from "./words.js";

const LEAST_PIXELS_A_POINT = 2;
const LABEL_MARGIN = 24;
const MOST_FITTED_SCALE = 64;
const POINTS = ["empty", "black", "white"];

/**
 * @typedef {object} Position
 * @property {string} turn
 * @property {{ black: number, white: number }} captured
 * @property {number} groups
 * @property {number} lead of black's area
 */
/** @typedef {Position & import("./go_board.js").Marks} State */

export class Go {
  /** @type {State} */
  #state = {
    width: 19,
    height: 19,
    turn: "black",
    captured: { black: 0, white: 0 },
    last: null,
    ko: null,
    groups: 0,
    lead: 0,
  };
  #board = new Board();
  #cursor = [0, 0];
  /** @type {number[] | null} */
  #hovered = null;
  /** @type {Stage} */
  #stage = new Stage(
    "go",
    {
      paint: (context) => this.#paint(context),
      view: () => ({
        ...this.#stage.camera.view(LEAST_PIXELS_A_POINT, this.#bounds),
        any_stone: true,
      }),
      ask: (name, fields) => this.#link.ask(name, fields),
      fit: () => this.#stage.camera.fit(this.#bounds, LABEL_MARGIN, MOST_FITTED_SCALE),
    },
    {
      onTap: (point) => this.#use(this.#pointAt(point)),
      onHover: (point) => {
        this.#hovered = point && this.#pointAt(point);
        this.#showPoint();
      },
    },
  );
  /** @type {Link<State>} */
  #link = new Link("go", {
    onOpen: async (isAgain) => {
      this.#stage.restart();
      await this.#desk.inTurn(() => this.#desk.restore(isAgain));
      await this.followLink();
    },
    onFrame: (state, body) => this.#receive(state, body),
  });
  /** @type {Desk} */
  #desk = new Desk(this.#link, (isAnotherGame) => this.#showWork(isAnotherGame));
  #panel = new RecordPanel(this.#desk);
  #showsOwnership = false;
  /** @type {unknown} the work that the ownership is for */
  #owned = null;

  constructor() {
    this.#stage.canvas.classList.add("pointing");
    this.#wireBoard();
    this.#wireFiles();
    this.#wireKeys();
  }

  /** @returns {import("./camera.js").Box} */
  get #bounds() {
    return [0n, 0n, BigInt(this.#state.width - 1), BigInt(this.#state.height - 1)];
  }

  /** @param {import("./camera.js").Point} point */
  #pointAt(point) {
    const [x, y] = this.#stage.camera.cellAt(point).map(Number);
    return x >= 0 && y >= 0 && x < this.#state.width && y < this.#state.height ? [x, y] : null;
  }

  async followLink() {
    const text = takeLinked("go");
    if (text) await this.#open({ name: t("The link's position"), content: new Blob([text]) });
  }

  /**
   * @param {State & { view: import("./link.js").View }} state
   * @param {Uint8Array} body
   */
  #receive(state, body) {
    const isResized = state.width !== this.#state.width || state.height !== this.#state.height;
    this.#state = state;
    this.#board.take(state.view, body);
    if (isResized) {
      [this.#cursor, this.#board.ownership] = [[0, 0], null];
      this.#stage.fit();
    }
    setText("turn", state.turn === "black" ? t("Black") : t("White"));
    setText("groups", inFull(state.groups));
    setText("black-took", inFull(state.captured.white));
    setText("white-took", inFull(state.captured.black));
    this.#stage.frameCame();
  }

  /** @param {boolean} isAnotherGame */
  #showWork(isAnotherGame) {
    const desk = this.#desk;
    button("go-undo").disabled = desk.undos.length === 0;
    button("go-redo").disabled = desk.redos.length === 0;
    input("komi").value = `${desk.komi}`;
    const score = this.#state.lead - desk.komi;
    const margin = inDecimals(Math.abs(score));
    setText(
      "score",
      score === 0 ? t("Even") : score > 0 ? t("Black by {0}", margin) : t("White by {0}", margin),
    );
    this.#panel.show();
    this.#board.choices = this.#panel.choices;
    if (isAnotherGame) this.#stage.fit();
    this.#stage.repaint();
    desk.inTurn(() => this.#showOwnership());
  }

  async #showOwnership() {
    const wanted = this.#showsOwnership ? this.#desk.work : null;
    if (wanted === this.#owned) return;
    this.#owned = wanted;
    const found = wanted && (await this.#link.send("ownership", { komi: this.#desk.komi }));
    this.#board.ownership = found?.reply ? new Int8Array(found.body) : null;
    const text = found?.reply
      ? t(
          "Black wins {0} of {1} random games from here.",
          inFull(found.reply.black_wins),
          inFull(found.reply.playouts),
        )
      : t("That takes a board of 2 to 25 points a side, on which every group has a liberty.");
    setText("ownership-text", found ? text : "");
    this.#stage.repaint();
  }

  #showPoint() {
    const point = this.#hovered ?? (this.#stage.hasKeyboard ? this.#cursor : null);
    setText("point", point ? this.#board.describe(point) : "");
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    this.#board.paint(
      context,
      this.#stage.camera,
      this.#state,
      this.#stage.hasKeyboard ? this.#cursor : null,
    );
    this.#showPoint();
  }

  /** @param {number[] | null} point */
  #use(point) {
    if (!point) return;
    const [x, y] = (this.#cursor = point);
    const stone = POINTS.indexOf(chosen("go-tool"));
    if (stone < 0) this.#play("play", x, y);
    else
      this.#desk.inTurn(async () => {
        if (this.#board.at(point)?.stone !== stone) await this.#desk.add([0, stone, x, y]);
      });
  }

  /**
   * @param {string} name
   * @param {number} x
   * @param {number} y
   */
  #play(name, x, y) {
    this.#desk.inTurn(async () => {
      const colour = POINTS.indexOf(this.#state.turn);
      const tried = await this.#link.send(
        name,
        { x, y },
        { ifFailed: ({ cause }) => explain(cause) },
      );
      if (tried.worked) await this.#desk.add([1, colour, x, y]);
    });
  }

  /** @param {import("./files.js").Opened} file */
  async #open({ name, content }) {
    const desk = this.#desk;
    const ifFailed = t("{0} cannot be read as a Go game or diagram, so nothing has changed.", name);
    const { worked, warnings } = await desk.inTurn(() =>
      desk.change(workOn({ name, content }), true, ifFailed),
    );
    if (worked) notifyOpened(name, warnings, () => byId("go-undo").click());
  }

  get #fitsSgf() {
    return Math.max(this.#state.width, this.#state.height) <= MOST_SGF_SIDE;
  }

  async #save() {
    const { tree, komi } = this.#desk;
    const ifFailed = t("The board cannot be saved.");
    const diagram = this.#fitsSgf ? null : await this.#link.send("save", {}, { ifFailed });
    if (diagram && !diagram.reply) return;
    const name = diagram ? "board.txt" : "game.sgf";
    download(name, diagram?.body ?? tree.toSgf(komi));
    if (diagram)
      notify(t("Saved as {0}. On a board too large for SGF, only the stones are saved.", name), {
        kind: "warning",
      });
    else notify(t("Saved as {0}.", name), { kind: "news" });
  }

  #wireFiles() {
    const desk = this.#desk;
    acceptFiles("go", this.#link, (file) => this.#open(file));
    onClick("go-save", () => desk.inTurn(() => this.#save()));
    onClick("go-share", () =>
      desk.inTurn(() =>
        offerLink("go", this.#fitsSgf ? desk.tree.toSgf(desk.komi, desk.at) : null),
      ),
    );
  }

  #wireBoard() {
    const desk = this.#desk;
    onClick("pass", () => this.#play("pass", -1, -1));
    onClick("go-undo", () => desk.inTurn(() => desk.undo(false)));
    onClick("go-redo", () => desk.inTurn(() => desk.undo(true)));
    onClick("go-new", () => dialog("board-dialog").showModal());
    onSubmit("board-form", () => {
      dialog("board-dialog").close();
      const [width, height] = ["board-width", "board-height"].map((id) => input(id).valueAsNumber);
      const ifFailed = t("That board is too large for life-serve, so nothing has changed.");
      desk.inTurn(() => desk.change(workOn({ width, height }), true, ifFailed));
    });
    input("komi").addEventListener("change", () => {
      const komi = input("komi").checkValidity() ? input("komi").valueAsNumber : desk.komi;
      desk.inTurn(() => desk.change({ ...desk.work, komi }, true));
    });
    onClick("ownership", () => {
      this.#showsOwnership = !this.#showsOwnership;
      byId("ownership").setAttribute("aria-pressed", `${this.#showsOwnership}`);
      desk.inTurn(() => this.#showOwnership());
    });
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #moveCursor(dx, dy) {
    const { camera, canvas } = this.#stage;
    const [x, y] = [
      clamp(this.#cursor[0] + dx, 0, this.#state.width - 1),
      clamp(this.#cursor[1] + dy, 0, this.#state.height - 1),
    ];
    this.#cursor = [x, y];
    this.#hovered = null;
    /* Focus that a click gave is not shown, until it is given again. */
    canvas.blur();
    canvas.focus();
    const [left, top] = camera.pointOf([BigInt(x), BigInt(y)]);
    if (!camera.shows([BigInt(x), BigInt(y), BigInt(x), BigInt(y)]))
      this.#stage.steer([camera.size[0] / 2 - left, camera.size[1] / 2 - top]);
    this.#stage.repaint();
  }

  #wireKeys() {
    const use = () => this.#stage.hasKeyboard && this.#use(this.#cursor);
    onKeys("go", {
      ...clicking({
        p: "pass",
        u: "go-undo",
        n: "go-new",
        o: "ownership",
        "Ctrl+z": "go-undo",
        "Ctrl+Shift+z": "go-redo",
        "Ctrl+y": "go-redo",
      }),
      ArrowLeft: () => this.#moveCursor(-1, 0),
      ArrowRight: () => this.#moveCursor(1, 0),
      ArrowUp: () => this.#moveCursor(0, -1),
      ArrowDown: () => this.#moveCursor(0, 1),
      Enter: use,
      " ": use,
    });
  }
}

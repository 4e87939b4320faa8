/** The Go section: its controls, and the state that the server reports. */
import { byId, button, chosen, input, onClick, onKeys, onSubmit, setText } from "./dom.js";
import { acceptFiles } from "./files.js";
import { Board } from "./go_board.js";
import { Link } from "./link.js";
import { clamp, inFull } from "./numbers.js";
import { Stage } from "./stage.js";

const LEAST_PIXELS_A_POINT = 2;
const LABEL_MARGIN = 30;
const MOST_FITTED_SCALE = 64;

/** @typedef {{ games: number, game: number, moves: number, move: number, verdict: string }} Place */
/**
 * @typedef {object} Position
 * @property {string} turn
 * @property {{ black: number, white: number }} captured
 * @property {number} played
 * @property {number} groups
 * @property {Place | null} record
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
    played: 0,
    groups: 0,
    record: null,
  };
  #board = new Board();
  #cursor = [0, 0];
  /** @type {number[] | null} */
  #hovered = null;
  /** @type {Stage} */
  #stage;
  /** @type {Link<State>} */
  #link;

  constructor() {
    this.#stage = new Stage(
      "go",
      {
        paint: (context) => this.#paint(context),
        view: () => this.#stage.camera.view(LEAST_PIXELS_A_POINT, this.#bounds),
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
    this.#stage.canvas.classList.add("pointing");
    this.#link = new Link("go", {
      onOpen: () => this.#stage.restart(),
      onMessage: (header, body) => this.#receive(header, body),
    });
    this.#wireBoard();
    this.#wireRecord();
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

  /**
   * @param {import("./link.js").Header<State>} header
   * @param {Uint8Array} body
   */
  #receive(header, body) {
    if (header.type !== "frame") return;
    const isResized = header.width !== this.#state.width || header.height !== this.#state.height;
    this.#state = header;
    this.#board.take(header.view, body);
    if (isResized) {
      [input("board-width").value, input("board-height").value] = [
        `${header.width}`,
        `${header.height}`,
      ];
      this.#cursor = [0, 0];
      this.#stage.fit();
    }
    setText("turn", header.turn === "black" ? "Black" : "White");
    setText("groups", inFull(header.groups));
    setText("black-took", inFull(header.captured.white));
    setText("white-took", inFull(header.captured.black));
    button("undo").disabled = header.played === 0;
    this.#showRecord();
    this.#stage.frameCame();
  }

  #showRecord() {
    const { record } = this.#state;
    byId("record").hidden = !record;
    if (!record) return;
    byId("game-choice").hidden = record.games === 1;
    input("game").max = `${record.games}`;
    input("move").max = `${record.moves}`;
    const fault = record.verdict === "legal" ? "" : `, illegal: ${record.verdict}`;
    setText("move-text", `Move ${record.move} of ${record.moves}${fault}`);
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
    const tool = chosen("go-tool");
    this.#link.send(tool === "play" ? "play" : "set", { x, y, point: tool });
  }

  /**
   * The slider leads, so that quick presses add up. Once the server has caught up, it says where.
   * @param {Promise<boolean>} sent
   */
  async #settle(sent) {
    await sent;
    const { record } = this.#state;
    if (record && !this.#link.isBusy)
      [input("game").value, input("move").value] = [`${record.game + 1}`, `${record.move}`];
  }

  /**
   * @param {number} move
   * @param {number} [game]
   */
  #seek(move, game = this.#state.record?.game) {
    if (game === undefined) return;
    input("move").value = `${move}`;
    this.#settle(this.#link.send("seek", { game, move: Math.max(move, 0) }));
  }

  #wireBoard() {
    onClick("pass", () => this.#link.send("pass"));
    onClick("undo", () => this.#link.send("undo"));
    onSubmit("board-form", () =>
      this.#link.send("new", {
        width: input("board-width").value,
        height: input("board-height").value,
      }),
    );
  }

  #wireRecord() {
    acceptFiles("go", async (name, content) => {
      const sent = this.#link.send("open", { name }, content);
      this.#settle(sent);
      if (await sent) setText("record-name", name);
    });
    const move = input("move");
    move.addEventListener("input", () => this.#seek(move.valueAsNumber));
    onClick("first", () => this.#seek(0));
    onClick("previous", () => this.#seek(move.valueAsNumber - 1));
    onClick("next", () => this.#seek(move.valueAsNumber + 1));
    onClick("last", () => this.#seek(Number(move.max)));
    input("game").addEventListener("change", () => {
      const game = clamp(
        Math.round(input("game").valueAsNumber) || 1,
        1,
        Number(input("game").max),
      );
      this.#seek(Number.MAX_SAFE_INTEGER, game - 1);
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
      ArrowLeft: () => this.#moveCursor(-1, 0),
      ArrowRight: () => this.#moveCursor(1, 0),
      ArrowUp: () => this.#moveCursor(0, -1),
      ArrowDown: () => this.#moveCursor(0, 1),
      Enter: use,
      " ": use,
      ".": () => byId("next").click(),
      ",": () => byId("previous").click(),
      p: () => byId("pass").click(),
      u: () => byId("undo").click(),
    });
  }
}

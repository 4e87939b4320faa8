/** A connection to one of the server's /api/ routes, which comes back by itself if it is lost. */
import { byId, dismissNotice, notify, onNextUse } from "./dom.js";

const RETRY_MS = 1500;
const NEWLINE = 10;
const IDLE = 1008;
const TOO_BIG = 1009;

/** @typedef {{ x: string, y: string, width: number, height: number, shift: number }} View */
/**
 * @template State
 * @typedef {(State & { type: "frame", done: number, view: View })
 *   | { type: "error" | "warning" | "progress", text: string, command?: number }
 *   | { type: "file", format: string, generation: string }} Header
 */

/**
 * @template State
 * @typedef {object} Listener
 * @property {() => void} onOpen the server starts afresh each time
 * @property {(header: Header<State>, body: Uint8Array<ArrayBuffer>) => void} onMessage
 */

/** @template State */
export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #sent = 0;
  /** What to say once it is connected again. */
  #news = "";
  /** @type {{ count: number, worked: boolean, resolve: (worked: boolean) => void }[]} */
  #waiting = [];
  #name;
  #listener;

  /**
   * @param {string} name of the route, and of the page's section
   * @param {Listener<State>} listener
   */
  constructor(name, listener) {
    this.#name = name;
    this.#listener = listener;
    this.#showState("Connecting…");
    this.#connect();
  }

  /** @param {string} trouble empty while connected */
  #showState(trouble) {
    byId(`${this.#name}-lost`).hidden = !trouble;
    byId(`${this.#name}-lost`).textContent = trouble;
    for (const controls of document.querySelectorAll(`fieldset[data-needs="${this.#name}"]`))
      controls.toggleAttribute("disabled", trouble !== "");
  }

  #connect() {
    const address = new URL(`api/${this.#name}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    /* A full server takes the connection only to close it, so wait for a first frame. */
    socket.addEventListener("open", () => socket.send(JSON.stringify({ do: "frame" })));
    socket.addEventListener("message", (event) => {
      if (this.#socket) this.#receive(new Uint8Array(event.data));
      else this.#adopt(socket);
    });
    socket.addEventListener("close", (event) => {
      const cause = event.code === TOO_BIG ? `${event.reason}. ` : "";
      if (this.#socket) this.#news = `${cause}Connected again: the server has started afresh.`;
      this.#socket = null;
      for (const command of this.#waiting.splice(0)) command.resolve(false);
      const reason = event.reason ? `: ${event.reason}` : "";
      const next = event.code === IDLE ? "Click or press a key to connect again." : "Trying again…";
      this.#showState(`The connection to life-serve is lost${reason}. ${next}`);
      if (event.code === IDLE) onNextUse(() => this.#connect());
      else setTimeout(() => this.#connect(), RETRY_MS);
    });
  }

  /** @param {WebSocket} socket */
  #adopt(socket) {
    this.#socket = socket;
    this.#sent = 0;
    this.#showState("");
    if (this.#news) notify(this.#news, "warning");
    this.#listener.onOpen();
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  #receive(bytes) {
    const end = bytes.indexOf(NEWLINE);
    /** @type {Header<State>} */
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (header.type === "error" || header.type === "warning") notify(header.text, header.type);
    if (header.type === "error")
      for (const command of this.#waiting) command.worked &&= command.count !== header.command;
    this.#listener.onMessage(header, bytes.subarray(end + 1));
    if (header.type !== "frame") return;
    while (this.#waiting.length > 0 && this.#waiting[0].count <= header.done) {
      const [command] = this.#waiting.splice(0, 1);
      command.resolve(command.worked);
    }
  }

  /**
   * For "view" and "frame", which do not count as commands.
   * @param {string} name
   * @param {object} fields
   */
  ask(name, fields = {}) {
    this.#socket?.send(JSON.stringify({ do: name, ...fields }));
  }

  /**
   * Resolves with the first frame after the command, to whether it worked.
   * @param {string} name
   * @param {object} fields
   * @param {ArrayBuffer | string} [file]
   * @returns {Promise<boolean>}
   */
  send(name, fields = {}, file = undefined) {
    if (!this.#socket) return Promise.resolve(false);
    if (this.#sent > 0) dismissNotice();
    this.ask(name, fields);
    if (file !== undefined) this.#socket.send(file);
    const count = ++this.#sent;
    return new Promise((resolve) => {
      this.#waiting.push({ count, worked: true, resolve });
    });
  }

  /** Whether the last frame is from before some command. */
  get isBusy() {
    return this.#waiting.length > 0;
  }
}

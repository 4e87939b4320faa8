/** A connection to one of the server's /api/ routes, which comes back by itself if it is lost. */
import { byId, onNextUse } from "./dom.js";
import { clearNotices, notify } from "./notices.js";
import { t } from "./words.js";

const RETRY_MS = 1500;
/** A server at work says so five times a second. */
const PATIENCE_MS = 4000;
const NEWLINE = 10;
const IDLE = 1008;

/** @type {Record<string, string>} what is wrong, whatever the command was */
const CAUSES = {
  memory: t("That needs more memory than life-serve may use."),
  selection: t("The selection is too large. Select up to 4096 by 4096 cells, or the same area."),
  outside: t("These cells would reach past the edge of the world, so nothing has changed."),
};

/** @typedef {{ x: string, y: string, width: number, height: number, shift: number }} View */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ unit: string, done: number, total: number }} Progress */
/** @typedef {{ text: string, cause: string }} Failure */

/**
 * @typedef {object} Outcome
 * @property {boolean} worked
 * @property {Failure} [failure] missing if it worked, or if the connection was lost
 * @property {string[]} warnings
 * @property {any} [reply] the header of the command's own message
 * @property {Bytes} body
 */

/**
 * @typedef {object} Manner
 * @property {Blob | string} [file]
 * @property {string | ((failure: Failure) => string)} [ifFailed] what to tell the user. A command
 *   without it is the page's own, and says nothing.
 */

/**
 * @template State
 * @typedef {object} Listener
 * @property {(isAgain: boolean) => Promise<void>} onOpen the server starts afresh each time
 * @property {(state: State & { view: View }, body: Bytes) => void} onFrame
 * @property {(progress: Progress) => void} [onProgress]
 * @property {() => boolean} [expectsFrames] without any command
 */

/** @template State */
export class Link {
  mostBytes = Infinity;
  /** @type {WebSocket | null} */
  #socket = null;
  #sent = 0;
  #wasConnected = false;
  #isReady = false;
  #heardAt = 0;
  /** @type {{ count: number, outcome: Outcome, finish: () => void }[]} */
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
    this.#showTrouble(t("Connecting…"));
    this.#connect();
    setInterval(() => this.#watch(), PATIENCE_MS / 8);
  }

  /** @param {string} trouble empty if there is none */
  #showTrouble(trouble) {
    byId(`${this.#name}-lost`).hidden = !trouble;
    byId(`${this.#name}-lost`).textContent = trouble;
    for (const controls of document.querySelectorAll(`fieldset[data-needs="${this.#name}"]`))
      controls.toggleAttribute("disabled", !this.#isReady);
  }

  #watch() {
    /* A hidden page asks for no frames. */
    const isWaiting = (this.isBusy || this.#listener.expectsFrames?.()) && !document.hidden;
    if (!isWaiting || !this.#socket) this.#heardAt = performance.now();
    else if (performance.now() - this.#heardAt > PATIENCE_MS)
      this.#showTrouble(t("life-serve is not answering. Still waiting…"));
  }

  #connect() {
    const address = new URL(`api/${this.#name}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    /* A full server takes the connection only to close it, so wait for a first frame. */
    socket.addEventListener("open", () => socket.send(JSON.stringify({ do: "frame" })));
    socket.addEventListener("message", (event) => {
      const bytes = new Uint8Array(event.data);
      const end = bytes.indexOf(NEWLINE);
      const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
      if (this.#socket) this.#receive(header, bytes.subarray(end + 1));
      else this.#adopt(socket, header.max_message);
    });
    socket.addEventListener("close", ({ code, reason }) => {
      [this.#socket, this.#isReady] = [null, false];
      for (const command of this.#waiting.splice(0)) {
        command.outcome.worked = false;
        command.finish();
      }
      const next = code === IDLE ? t("Click or press a key to connect again.") : t("Trying again…");
      this.#showTrouble(
        `${t("The connection to life-serve is lost.")} ${next}${reason && ` (${reason})`}`,
      );
      if (code === IDLE) onNextUse(() => this.#connect());
      else setTimeout(() => this.#connect(), RETRY_MS);
    });
  }

  /**
   * @param {WebSocket} socket
   * @param {number} mostBytes
   */
  async #adopt(socket, mostBytes) {
    [this.#socket, this.#sent, this.mostBytes] = [socket, 0, mostBytes];
    const isAgain = this.#wasConnected;
    this.#wasConnected = true;
    await this.#listener.onOpen(isAgain);
    if (this.#socket !== socket) return;
    this.#isReady = true;
    this.#showTrouble("");
  }

  /**
   * @param {any} header
   * @param {Bytes} body
   */
  #receive(header, body) {
    this.#heardAt = performance.now();
    if (this.#isReady && !byId(`${this.#name}-lost`).hidden) this.#showTrouble("");
    const outcome = this.#waiting.find(({ count }) => count === header.command)?.outcome;
    if (header.type === "frame") {
      this.#listener.onFrame(header, body);
      while (this.#waiting[0]?.count <= header.done) this.#waiting.shift()?.finish();
    } else if (header.type === "progress") this.#listener.onProgress?.(header);
    else if (header.type === "warning") outcome?.warnings.push(header.text);
    else if (header.type !== "error") Object.assign(outcome ?? {}, { reply: header, body });
    else if (outcome) Object.assign(outcome, { worked: false, failure: header });
    else notify(t("The run has stopped, and cannot go further."), { details: [header.text] });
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
   * Resolves with the first frame after the command.
   * @param {string} name
   * @param {object} fields
   * @param {Manner} manner
   * @returns {Promise<Outcome>}
   */
  async send(name, fields = {}, { file, ifFailed } = {}) {
    /** @type {Outcome} */
    const outcome = { worked: this.#socket !== null, warnings: [], body: new Uint8Array() };
    if (ifFailed) clearNotices();
    if (this.#socket) {
      if (!this.isBusy) this.#heardAt = performance.now();
      this.ask(name, fields);
      if (file !== undefined) this.#socket.send(file);
      const count = ++this.#sent;
      await new Promise((resolve) => {
        this.#waiting.push({ count, outcome, finish: () => resolve(null) });
      });
    }
    if (ifFailed && !outcome.worked) reportFailure(outcome.failure, ifFailed);
    return outcome;
  }

  /** Whether the last frame is from before some command. */
  get isBusy() {
    return this.#waiting.length > 0;
  }
}

/**
 * @param {Failure | undefined} failure
 * @param {NonNullable<Manner["ifFailed"]>} ifFailed
 */
export function reportFailure(failure, ifFailed) {
  if (!failure) notify(t("That was not done, because life-serve cannot be reached."));
  else if (failure.cause in CAUSES) notify(CAUSES[failure.cause], { details: [failure.text] });
  else if (typeof ifFailed === "string") notify(ifFailed, { details: [failure.text] });
  else notify(ifFailed(failure));
}

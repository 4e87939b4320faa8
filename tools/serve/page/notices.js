/** Tells the user what happened: first in their words, and then in the server's, which are English. */
import { byId, make } from "./dom.js";
import { t } from "./words.js";

const NEWS_MS = 6000;

/**
 * @typedef {object} Notice
 * @property {"error" | "warning" | "news"} [kind] news goes away by itself
 * @property {string[]} [details]
 * @property {() => void} [undo]
 * @property {boolean} [stays] until it is dismissed; any other goes with the user's next action
 */

/**
 * @param {string} text
 * @param {Notice} notice
 */
export function notify(text, { kind = "error", details = [], undo, stays = false } = {}) {
  const box = make("div", { className: `notice ${kind} ${stays ? "stays" : "passes"}` });
  const close = () => box.remove();
  const lines = [...new Set(details)].map((line) => make("small", { lang: "en" }, line));
  box.append(make("p", {}, make("strong", {}, text), ...lines));
  if (undo) box.append(make("button", { onclick: () => (close(), undo()) }, t("Undo")));
  const dismiss = make("button", { className: "dismiss", onclick: close }, "×");
  dismiss.setAttribute("aria-label", t("Dismiss"));
  box.append(dismiss);
  for (const old of byId("notices").querySelectorAll(stays ? ".stays" : ".passes"))
    if (!stays || old.textContent === box.textContent) old.remove();
  byId("notices").append(box);
  if (kind === "news") setTimeout(close, NEWS_MS);
}

export function clearNotices() {
  for (const old of byId("notices").querySelectorAll(".passes")) old.remove();
}

/**
 * @param {string} name of a file
 * @param {string[]} warnings
 * @param {() => void} undo
 */
export function notifyOpened(name, warnings, undo) {
  if (warnings.length === 0) notify(t("{0} is open.", name), { kind: "news", undo });
  else
    notify(t("{0} is open, but part of it may be missing or misread.", name), {
      kind: "warning",
      details: warnings,
      undo,
    });
}

/** Text in and out: the clipboard, a box for where that cannot be used, and links. */
import { byId, dialog, element, setText } from "./dom.js";
import { notify } from "./notices.js";
import { t } from "./words.js";

/** What mail and chat programs can be trusted to carry. */
const LONGEST_LINK = 8000;

/** Stands in for the clipboard, which a page may not read unasked. */
let lastCopied = "";

/**
 * @param {string} title
 * @param {string} text
 * @param {boolean} isForInput
 * @returns {Promise<string>} empty if the user gave up
 */
function showTextBox(title, text, isForInput) {
  const [box, area] = [dialog("text-dialog"), element("text", HTMLTextAreaElement)];
  setText("text-title", title);
  area.value = text;
  area.readOnly = byId("text-use").hidden = !isForInput;
  box.returnValue = "";
  box.showModal();
  area.select();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue ? area.value : ""), { once: true });
  });
}

export function askForText() {
  return showTextBox(t("Paste or type the text here"), lastCopied, true);
}

/** @param {string} text */
export async function copyText(text) {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
    notify(t("Copied."), { kind: "news" });
  } catch {
    await showTextBox(t("Copy this text"), text, false);
  }
}

/**
 * @param {string} section
 * @param {string | null} text of a file; null if it is known to be too large
 */
export function offerLink(section, text) {
  const tail = encodeURIComponent(text ?? "").replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  if (text === null || tail.length > LONGEST_LINK)
    notify(t("This is too large for a link. Save it as a file instead."));
  else showTextBox(t("Copy this link"), `${new URL(`#${section}=${tail}`, location.href)}`, false);
}

/**
 * The file that the address carries. It then carries none, so that a reload keeps later work.
 * @param {string} section
 */
export function takeLinked(section) {
  if (!location.hash.startsWith(`#${section}=`)) return null;
  const text = new URLSearchParams(location.hash.slice(1)).get(section);
  history.replaceState(null, "", `#${section}`);
  return text;
}

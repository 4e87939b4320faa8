/** Files in, by a dialog, a drop or a paste; and files out. */
import { byId, input, isForTyping, onClick } from "./dom.js";
import { notify } from "./notices.js";
import { inBytes } from "./numbers.js";
import { askForText } from "./share.js";
import { t } from "./words.js";

/** No field takes several lines, RLE or SGF. */
const MEANT_AS_A_FILE = /\S\s*\n\s*\S|!\s*$|^\s*(\(\s*;|\[\s*\[)/;

/** @typedef {{ name: string, content: Blob, isPasted?: boolean }} Opened */

/**
 * @param {string} section
 * @param {{ readonly mostBytes: number }} link
 * @param {(file: Opened) => void} open
 */
export function acceptFiles(section, link, open) {
  /**
   * @param {Blob} blob
   * @param {string} name
   */
  const read = async (blob, name, isPasted = false) => {
    if (blob.size > link.mostBytes) {
      notify(t("{0} is too large: the limit is {1}.", name, inBytes(link.mostBytes)), {
        details: ["life-serve --max-message"],
      });
      return;
    }
    /* A copy, since the file may have changed by the time that it is needed again. */
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (bytes) open({ name, content: new Blob([bytes]), isPasted });
    else notify(t("{0} cannot be read.", name));
  };
  /** @param {string} text */
  const readText = (text) => text.trim() && read(new Blob([text]), t("The pasted text"), true);
  /** @param {DataTransfer} data */
  const take = (data) =>
    data.files.length > 0
      ? read(data.files[0], data.files[0].name)
      : readText(data.getData("text/plain"));

  const chooser = input(`${section}-file`);
  onClick(`${section}-open`, () => chooser.click());
  onClick(`${section}-paste`, async () => readText(await askForText()));
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await read(chooser.files[0], chooser.files[0].name);
    chooser.value = "";
  });
  addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (byId(section).hidden || !data || document.querySelector("dialog[open]")) return;
    const isFile = data.files.length > 0 || MEANT_AS_A_FILE.test(data.getData("text/plain"));
    if (isForTyping(event.target) && !isFile) return;
    event.preventDefault();
    take(data);
  });
  addEventListener("drop", ({ dataTransfer }) => {
    if (!byId(section).hidden && dataTransfer) take(dataTransfer);
  });
}

export function prepareForFiles() {
  /* Without this the browser would leave the page for a dropped file. */
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }
  /* Some browsers paste nothing while a menu or a slider has the focus. */
  addEventListener("keydown", ({ ctrlKey, metaKey, key, target }) => {
    const isPaste = (ctrlKey || metaKey) && key.toLowerCase() === "v";
    if (isPaste && target instanceof HTMLElement && !isForTyping(target)) target.blur();
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | string} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Files in, by a dialog, a drop or a paste; and files out. */
import { byId, input, isForTyping, notify, onClick } from "./dom.js";

/** @typedef {(name: string, content: ArrayBuffer | string) => void} Opener */

/**
 * @param {string} section
 * @param {Opener} open
 */
export function acceptFiles(section, open) {
  /** @param {File} file */
  const read = (file) =>
    file.arrayBuffer().then(
      (bytes) => open(file.name, bytes),
      () => notify(`${file.name}: cannot be read`),
    );
  /** @param {DataTransfer | null} data */
  const take = (data) => {
    if (byId(section).hidden || !data) return;
    if (data.files.length > 0) read(data.files[0]);
    else if (data.getData("text/plain").trim()) open("pasted text", data.getData("text/plain"));
  };

  const chooser = input(`${section}-file`);
  onClick(`${section}-open`, () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) read(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("paste", (event) => {
    if (!isForTyping(event.target)) take(event.clipboardData);
  });
  addEventListener("drop", (event) => take(event.dataTransfer));
}

/** Without this the browser would leave the page for a dropped file. */
export function showDropTarget() {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

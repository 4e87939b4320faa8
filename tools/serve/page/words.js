/** The page is written in English, and shown in French where the browser prefers that. */
import { FRENCH } from "./french.js";

export const language =
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "en" || tag === "fr") ??
  "en";

/**
 * @param {string} english with {0}, {1} and so on for the values
 * @param {(string | number)[]} values
 */
export function t(english, ...values) {
  const text = (language === "fr" && FRENCH.get(english)) || english;
  return text.replace(/\{(\d)\}/g, (_, index) => `${values[index]}`);
}

export function translatePage() {
  document.documentElement.lang = language;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());)
    if (node.nodeValue?.trim()) node.nodeValue = t(node.nodeValue.replace(/\s+/g, " ").trim());
  for (const name of ["title", "aria-label", "data-drop"])
    for (const owner of document.querySelectorAll(`[${name}]`))
      owner.setAttribute(name, t(owner.getAttribute(name) ?? ""));
}

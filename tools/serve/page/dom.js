/** Finding and making elements, and keys. Text is only ever set as text. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => element(id, HTMLElement);
/** @param {string} id */
export const button = (id) => element(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => element(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => element(id, HTMLSelectElement);
/** @param {string} id */
export const dialog = (id) => element(id, HTMLDialogElement);

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", act);
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** @param {() => void} act once, at the next click or key */
export function onNextUse(act) {
  const waiting = new AbortController();
  waiting.signal.addEventListener("abort", act);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => waiting.abort(), { signal: waiting.signal });
}

/** @param {string} name of a group of radio buttons */
export function chosen(name) {
  const found = document.querySelector(`input[name="${name}"]:checked`);
  return found instanceof HTMLInputElement ? found.value : "";
}

/** @param {string} name of a colour in style.css */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * Gives the canvas a pixel for each of the screen's, and a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function sharpContext(canvas, width, height) {
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const context = contextOf(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A browser may forbid storage.
 * @template T
 * @param {() => T} use
 */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {EventTarget | null} target */
export function isForTyping(target) {
  if (target instanceof HTMLTextAreaElement) return true;
  return target instanceof HTMLInputElement && !["radio", "range"].includes(target.type);
}

/**
 * Keys that act while `section` is shown, unless the focused control has its own use for them.
 * @param {string} section
 * @param {Record<string, () => void>} actions by the key's name, with letters in lower case, and
 *   after "Ctrl+" or "Ctrl+Shift+" if those are held
 */
export function onKeys(section, actions) {
  addEventListener("keydown", (event) => {
    const { target } = event;
    const held = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    const key = held + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (byId(section).hidden || event.altKey || document.querySelector("dialog[open]")) return;
    if (isForTyping(target) || (target instanceof HTMLSelectElement && !held)) return;
    if (key === "Ctrl+c" && `${getSelection()}`) return;
    const isOnControl = target !== document.body && !(target instanceof HTMLCanvasElement);
    if (isOnControl && (key === " " || key === "Enter")) return;
    if (target instanceof HTMLInputElement && key.startsWith("Arrow")) return;
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  });
}

/**
 * Keys that press these buttons.
 * @param {Record<string, string>} ids
 */
export function clicking(ids) {
  return Object.fromEntries(Object.entries(ids).map(([key, id]) => [key, () => byId(id).click()]));
}

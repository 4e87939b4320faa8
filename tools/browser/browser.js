/** Drives the page for the tests and the benchmark, with life-serve and the browsers from PATH. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string[]} flags */
export async function startServer(flags = ["--port", "0"]) {
  const child = spawn("life-serve", flags, { stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const line = await new Promise((resolve, reject) => {
    child.stdout.once("data", resolve);
    child.once("error", reject);
    child.once("close", () => reject(new Error(`life-serve has ended: ${complaints}`)));
  });
  const stop = async () => child.kill("SIGINT") && (await once(child, "exit"));
  return { url: `${line}`.trim(), stop, child };
}

/** @param {string} names of a program, of which the first that is found counts */
function pathOf(names) {
  return `${execFileSync("sh", ["-c", `for name in ${names}; do command -v $name && exit; done`])}`.trim();
}

/**
 * Playwright drives an ordinary Firefox through WebDriver BiDi. From version 1.65 on it sends a
 * command that Firefox's long-term release lacks, which is why package.json pins it.
 * @param {string} name
 */
export function startBrowser(name = "chromium") {
  return name === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr firefox") })
    : chromium.launch({
        executablePath: pathOf("chromium chromium-browser"),
        args: ["--disable-gpu"],
      });
}

/**
 * @param {Page} page
 * @param {string} id
 * @param {string | RegExp} text all of it, or a pattern for a part
 */
export async function shows(page, id, text) {
  const pattern = typeof text === "string" ? `^${text.replace(/[^\w ]/g, "\\$&")}$` : text.source;
  const holds = (/** @type {string[]} */ [name, wanted]) => {
    const found = document.getElementById(name);
    const isField = found instanceof HTMLInputElement || found instanceof HTMLSelectElement;
    return new RegExp(wanted).test((isField ? found.value : found?.textContent) ?? "");
  };
  await page.waitForFunction(holds, [id, pattern], { timeout: 20000 }).catch(async () => {
    const found = await page.$eval(`#${id}`, (it) => ("value" in it && it.value) || it.textContent);
    throw new Error(`#${id} is "${found}", not "${text}"`);
  });
}

/**
 * Replaces a field's text. In Firefox, page.fill() adds to it.
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export async function type(page, selector, text) {
  await page.click(selector);
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

/**
 * @param {Page} page
 * @param {number} side
 * @param {string} edges
 * @param {number} percent
 */
export async function makeWorld(page, side, edges, percent) {
  await page.click("#life-new");
  await type(page, "#new-width", `${side}`);
  await type(page, "#new-height", `${side}`);
  await page.selectOption("#new-edges", edges);
  await type(page, "#new-density", `${percent}`);
  await page.click("#create");
  await shows(page, "width", `${side}`);
}

/** Drives the page for the tests and the benchmark, with life-serve and Chromium from PATH. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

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
  return { url: `${line}`.trim(), stop };
}

export function startBrowser() {
  const path = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  return chromium.launch({ executablePath: `${path}`.trim(), args: ["--disable-gpu"] });
}

/**
 * @param {Page} page
 * @param {string} id
 * @param {string} text
 */
export async function shows(page, id, text) {
  const holds = (/** @type {string[]} */ [name, wanted]) =>
    document.getElementById(name)?.textContent === wanted;
  await page.waitForFunction(holds, [id, text], { timeout: 15000 }).catch(async () => {
    throw new Error(`#${id} is "${await page.textContent(`#${id}`)}", not "${text}"`);
  });
}

/**
 * @param {Page} page
 * @param {number} side
 * @param {string} edges
 */
export async function fillAtRandom(page, side, edges) {
  await page.selectOption("#edges", edges);
  /* The view leaves its first scale once the new grid has come and been fitted. */
  await page.waitForFunction(
    () => document.getElementById("scale")?.textContent !== "14 px a cell",
  );
  await page.fill("#width", `${side}`);
  await page.fill("#height", `${side}`);
  await page.click("#fill");
}

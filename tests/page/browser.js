/** Starts life-serve and Chromium, both from PATH. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

export async function startServer(port = 0) {
  const child = spawn("life-serve", ["--port", `${port}`], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(child.stdout, "data");
  const stop = async () => child.kill("SIGINT") && (await once(child, "exit"));
  return { url: `${line}`.trim(), stop };
}

export function startBrowser() {
  const path = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  return chromium.launch({ executablePath: `${path}`.trim(), args: ["--disable-gpu"] });
}

export async function shows(page, id, text) {
  const holds = ([name, wanted]) => document.getElementById(name).textContent === wanted;
  await page.waitForFunction(holds, [id, text], { timeout: 15000 }).catch(async () => {
    throw new Error(`#${id} is "${await page.textContent(`#${id}`)}", not "${text}"`);
  });
}

export async function fillAtRandom(page, side, edges) {
  await page.selectOption("#edges", edges);
  await page.waitForFunction(() => document.getElementById("scale").textContent !== "14 px a cell");
  await page.fill("#width", `${side}`);
  await page.fill("#height", `${side}`);
  await page.click("#fill");
}

/** What the page's tests share. BROWSER chooses chromium, the default, or firefox. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { shows, startBrowser, startServer, type } from "../../tools/browser/browser.js";

export { makeWorld, shows, startServer, type } from "../../tools/browser/browser.js";
export const isChromium = process.env.BROWSER !== "firefox";

let shared;
let browser;
before(async () => {
  [shared, browser] = await Promise.all([startServer(), startBrowser(process.env.BROWSER)]);
});
after(() => Promise.all([shared.stop(), browser.close()]));

export async function ready(page) {
  await page.waitForSelector(page.url().includes("#go") ? "#pass:enabled" : "#step:enabled");
}

/* With `flags` the test has a server of its own, which it may replace. */
export function onPage(name, { hash = "", flags, ...options }, drive) {
  test(name, { timeout: 120000 }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      locale: "en-GB",
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const own = { server: flags && (await startServer(["--port", "0", ...flags])) };
    try {
      await page.goto((own.server ?? shared).url + hash);
      await ready(page);
      await drive(page, own);
    } finally {
      await context.close();
      await own.server?.stop();
      assert.deepEqual(faults, []);
    }
  });
}

/* Whether the browser would ask before leaving. */
export const warnsOnLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function reload(page) {
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.reload();
  await ready(page);
}

export async function restart(own, flags = []) {
  await own.server.stop();
  own.server = await startServer(["--port", new URL(own.server.url).port, ...flags]);
}

export const open = (page, section, name, content) =>
  page.setInputFiles(`#${section}-file`, {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });

/* Firefox tells Playwright nothing of downloads, so the file is caught on its way out. */
async function catchDownload(page, selector) {
  await page.evaluate(() => {
    window.caught = new Promise((resolve) => {
      let blob;
      URL.createObjectURL = (made) => `${(blob = made).size}`;
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, [...new Uint8Array(await blob.arrayBuffer())]]);
      };
    });
  });
  await page.click(selector);
  const [name, bytes] = await page.evaluate(() => window.caught);
  return { name, bytes: Buffer.from(bytes) };
}

export async function save(page, section, format) {
  if (format) await page.selectOption("#format", format);
  if (!isChromium) return catchDownload(page, `#${section}-save`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`#${section}-save`),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/* The header and the cells of the world as RLE. */
export async function rleOf(page) {
  return `${(await save(page, "life", "rle")).bytes}`;
}

export async function middleOf(page, id) {
  const box = await page.locator(id).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/* On a fitted square board or grid. */
export async function placeOf(page, section, side, [x, y]) {
  const box = await page.locator(`#${section}-stage`).boundingBox();
  const least = Math.min(box.width, box.height);
  const scale =
    section === "go" ? Math.min((least - 48) / side, 64) : Math.min((least * 0.96) / side, 48);
  const middle = await middleOf(page, `#${section}-stage`);
  return [x, y].map((at, axis) => middle[axis] + (at + 0.5 - side / 2) * scale);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

export async function enter(page, id, text) {
  await type(page, id, text);
  await page.keyboard.press("Enter");
}

export async function choose(page, pattern, population) {
  await page.selectOption("#pattern", pattern);
  await shows(page, "population", population);
}

/* How many of a canvas's pixels have this colour, as "r,g,b". */
export async function waitForPixels(page, id, wanted, least = 1) {
  await page.waitForFunction(
    ([name, rgb, count]) => {
      const canvas = document.getElementById(name);
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [r, g, b] = rgb.split(",").map(Number);
      let found = 0;
      for (let i = 0; i < data.length; i += 4)
        found += data[i] === r && data[i + 1] === g && data[i + 2] === b;
      return found >= count;
    },
    [id, wanted, least],
    { timeout: 20000 },
  );
}

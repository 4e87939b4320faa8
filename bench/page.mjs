/** Plays a soup flat out in Chromium, and prints JSON: frames a second while still, and while
 * panning. Usage: node bench/page.mjs SIDE SECONDS, with life-serve on PATH. */
import { makeWorld, startBrowser, startServer } from "../tools/browser/browser.js";

const [side, seconds] = process.argv.slice(2).map(Number);

/**
 * Runs in the page. A frame counts if it shows a new generation.
 * @param {{ ms: number, pans: boolean }} run
 */
async function measure({ ms, pans }) {
  const generation = () =>
    Number(document.getElementById("generation")?.textContent?.replaceAll(",", ""));
  const gaps = [];
  const [start, first] = [performance.now(), generation()];
  let [frames, shown, last] = [0, first, start];
  while (last - start < ms) {
    await new Promise(requestAnimationFrame);
    const key = gaps.length % 16 < 8 ? "ArrowLeft" : "ArrowRight";
    if (pans) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    frames += Number(generation() !== shown);
    gaps.push(performance.now() - last);
    [shown, last] = [generation(), performance.now()];
  }
  gaps.sort((a, b) => a - b);
  const elapsed = (last - start) / 1000;
  return {
    frames: frames / elapsed,
    paints: gaps.length / elapsed,
    generations: (shown - first) / elapsed,
    slow_paint_ms: gaps[Math.floor(gaps.length * 0.95)],
  };
}

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(server.url);
await page.waitForSelector("#play:enabled");
await page.fill("#speed", "13");
await makeWorld(page, side, "dead", 50);
await page.waitForFunction(() =>
  /.{6}/.test(document.getElementById("population")?.textContent ?? ""),
);
await page.click("#play");
const still = await page.evaluate(measure, { ms: seconds * 1000, pans: false });
await page.click("#reset");
await page.click("#life-zoom-in");
await page.click("#play");
const panning = await page.evaluate(measure, { ms: seconds * 1000, pans: true });
console.log(JSON.stringify({ still, panning }));
await Promise.all([browser.close(), server.stop()]);

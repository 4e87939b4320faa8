import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { fillAtRandom, shows, startBrowser, startServer } from "../../tools/browser/browser.js";

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(), startBrowser()]);
});
after(() => Promise.all([server.stop(), browser.close()]));

function onPage(name, { hash = "", flags, ...options }, drive) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const own = flags && (await startServer(["--port", "0", ...flags]));
    try {
      await page.goto((own ?? server).url + hash);
      await page.waitForSelector(hash ? "#undo[disabled]" : "#population:text-is('36')");
      await page.waitForSelector(hash ? "#pass:enabled" : "#step:enabled");
      await drive(page);
    } finally {
      await page.close();
      await own?.stop();
      assert.deepEqual(faults, []);
    }
  });
}

const open = (page, section, name, content) =>
  page.setInputFiles(`#${section}-file`, {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });

async function save(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await download.path());
}

async function middleOf(page, id) {
  const box = await page.locator(id).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/* As "r,g,b", at this offset from the canvas's middle. */
async function waitForPixel(page, dx, dy, wanted) {
  await page.waitForFunction(
    ([x, y, rgb]) => {
      const canvas = document.getElementById("life-stage");
      const { data } = canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + x, canvas.height / 2 + y, 1, 1);
      return `${data.slice(0, 3)}` === rgb;
    },
    [dx, dy, wanted],
    { timeout: 15000 },
  );
}

async function jump(page, generation) {
  await page.fill("#jump", generation);
  await page.press("#jump", "Enter");
}

onPage("steps, goes back, jumps and resets", {}, async (page) => {
  await page.selectOption("#pattern", "Acorn");
  await shows(page, "population", "7");
  await jump(page, "5206");
  await shows(page, "population", "633");
  await page.click("#back");
  await shows(page, "generation", "5,205");
  await page.keyboard.press(".");
  await shows(page, "generation", "5,206");
  await jump(page, "1e18");
  await shows(page, "generation", "1,000,000,000,000,000,000");
  await page.click("#life-fit");
  await page.click("#reset");
  await shows(page, "population", "7");
  assert.equal(await page.isDisabled("#back"), true);
});

onPage("the classic patterns are what they are called", {}, async (page) => {
  for (const [name, generation, population] of [
    ["Gosper glider gun", "30", "41"],
    ["Lightweight spaceship", "400", "9"],
    ["Pulsar", "300", "48"],
    ["Pentadecathlon", "150", "12"],
    ["R-pentomino", "1,103", "116"],
    ["Diehard", "130", "0"],
  ]) {
    await page.selectOption("#pattern", name);
    await jump(page, generation);
    await shows(page, "generation", generation);
    await shows(page, "population", population);
  }
});

onPage("plays, follows and pauses", {}, async (page) => {
  await page.selectOption("#pattern", "Glider");
  await shows(page, "population", "5");
  await page.click("#follow");
  await page.fill("#speed", "13");
  await shows(page, "speed-text", "flat out");
  await page.click("#play");
  await page.waitForSelector("#rate:has-text('gen/s')");
  await page.click("#play");
  await shows(page, "rate", "paused");
  await page.click("#step");
  await page.waitForFunction(() => {
    const canvas = document.getElementById("life-stage");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.includes(16);
  });
});

onPage("draws, erases, pans and saves", {}, async (page) => {
  await open(page, "life", "dot.rle.gz", gzipSync("x = 1, y = 1\no!"));
  await shows(page, "population", "1");
  await waitForPixel(page, 0, 0, "16,24,40");
  const [x, y] = await middleOf(page, "#life-stage");
  const drag = async (from, to) => {
    await page.mouse.move(x + from, y);
    await page.mouse.down();
    await page.mouse.move(x + to, y, { steps: 2 });
    await page.mouse.up();
  };
  await page.keyboard.press("d");
  await drag(14, 56);
  await shows(page, "population", "5");
  await page.keyboard.press("e");
  await page.mouse.click(x + 14, y);
  await shows(page, "population", "4");
  assert.match(`${await save(page, "#save-rle")}`, /Pos=0,0 .*\nob3o!/s);
  assert.equal(`${(await save(page, "#save-png")).subarray(1, 4)}`, "PNG");
  await page.check("#tool-pan");
  await drag(0, -14);
  await waitForPixel(page, 0, 0, "255,255,255");
  await waitForPixel(page, -14, 0, "16,24,40");
  await page.mouse.wheel(0, -231);
  await shows(page, "scale", "28 px a cell");
});

onPage("takes a rule, edges and a random fill", {}, async (page) => {
  await page.fill("#rule", "highlife");
  await page.press("#rule", "Enter");
  await page.waitForFunction(() => document.getElementById("rule").value === "B36/S23");
  await fillAtRandom(page, 3000, "wrap");
  await page.waitForFunction(() =>
    /^4,[45]\d\d,\d{3}$/.test(document.getElementById("population").textContent),
  );
  await page.click("#clear");
  await shows(page, "population", "0");
  assert.match(`${await save(page, "#save-rle")}`, /B36\/S23:T3000,3000/);
});

onPage("takes pastes and drops, and a file's text stays text", {}, async (page) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "0 1 0\n0 1 1\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await shows(page, "population", "3");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["0 1 0\n0 2 0\n"], "<img src=x>.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shows(page, "notice-text", "<img src=x>.txt:2:3: expected 0 or 1, found '2'");
  await shows(page, "population", "3");
});

onPage("plays Go, and says why a move is illegal", { hash: "#go" }, async (page) => {
  await open(page, "go", "ko.sgf", "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[ee])");
  await shows(page, "move-text", "Move 2 of 2");
  await page.click("#previous");
  await shows(page, "move-text", "Move 1 of 2");
  await shows(page, "black-took", "1");
  const [x, y] = await middleOf(page, "#go-stage");
  await page.mouse.click(x - 64, y - 64);
  await page.waitForSelector("#notice-text:has-text('(1, 1) is illegal, ko')");
  await page.mouse.move(x, y - 64);
  await shows(page, "point", "(2, 1): black, 1 liberty, in atari");
  await page.check("[name=go-tool][value=white]");
  await page.mouse.click(x - 64, y - 64);
  await page.mouse.move(x, y - 64);
  await shows(page, "point", "(2, 1): black, no liberty, taken");
});

onPage("Go works from the keyboard, on any board", { hash: "#go" }, async (page) => {
  await page.mouse.click(...(await middleOf(page, "#go-stage")));
  await shows(page, "groups", "1");
  await page.fill("#board-width", "700");
  await page.fill("#board-height", "3");
  await page.press("#board-height", "Enter");
  await shows(page, "groups", "0");
  await page.focus("#go-stage");
  for (const key of ["+", "+", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "point", "(1, 1): black, 4 liberties");
  await page.keyboard.press("u");
  await shows(page, "groups", "0");
});

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };
onPage("fits a phone, takes touch, and labels its controls", phone, async (page) => {
  await waitForPixel(page, 4, -146, "6,8,12");
  await page.tap("#tool-draw");
  const [x, y] = await middleOf(page, "#life-stage");
  await page.touchscreen.tap(x, y - 100);
  await shows(page, "population", "37");
  for (const tab of ["#life-tab", "#go-tab"]) {
    await page.tap(tab);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
  const unlabelled = await page.$$eval("button, input, select, canvas", (controls) =>
    controls
      .filter((it) => !it.ariaLabel && !it.labels?.length && !it.textContent.trim())
      .map((it) => it.id),
  );
  assert.deepEqual(unlabelled, []);
});

onPage("a jump shows its progress though it was playing", {}, async (page) => {
  await page.fill("#rule", "B2/S");
  await page.press("#rule", "Enter");
  await fillAtRandom(page, 2000, "wrap");
  await page.click("#play");
  await shows(page, "play", "Pause");
  await jump(page, "1e15");
  await shows(page, "play", "Stop");
  await page.click("#play");
  await shows(page, "rate", "paused");
});

onPage("pauses behind the Go section", {}, async (page) => {
  await page.click("#play");
  await shows(page, "play", "Pause");
  await page.click("#go-tab");
  await shows(page, "rate", "paused");
});

onPage("still says why a file was too large", { flags: ["--max-message", "2K"] }, async (page) => {
  await open(page, "life", "large.txt", "0 1\n".repeat(9000));
  await page.waitForSelector("#notice-text:has-text('Connected again')");
  assert.match(await page.textContent("#notice-text"), /--max-message/);
});

onPage("waits for room on a full server", { flags: ["--max-clients", "1"] }, async (first) => {
  const page = await browser.newPage();
  await page.goto(first.url());
  await page.waitForSelector("#life-lost:has-text('--max-clients')");
  await first.goto("about:blank");
  await shows(page, "population", "36");
  assert.equal(await page.isHidden("#notice"), true);
  await page.close();
});

onPage("shows that the connection is lost, and comes back", {}, async (page) => {
  await server.stop();
  await page.waitForSelector("#life-lost:has-text('lost: the server is stopping')");
  assert.equal(await page.isDisabled("#play"), true);
  server = await startServer(["--port", new URL(server.url).port]);
  await page.click("#step");
  await shows(page, "generation", "1");
});

/** Life's work is never lost. */
import assert from "node:assert/strict";
import {
  choose,
  drag,
  enter,
  makeWorld,
  middleOf,
  onPage,
  open,
  placeOf,
  ready,
  reload,
  restart,
  rleOf,
  save,
  shows,
  warnsOnLeaving,
} from "./support.mjs";

async function drawBlinker(page) {
  await makeWorld(page, 10, "dead", 0);
  await page.waitForSelector("#tool-draw:checked");
  await drag(
    page,
    await placeOf(page, "life", 10, [2, 3]),
    await placeOf(page, "life", 10, [4, 3]),
  );
  await shows(page, "population", "3");
}

onPage("the work comes back after a reload and a restart", { flags: [] }, async (page, own) => {
  await drawBlinker(page);
  await enter(page, "#jump", "5");
  await enter(page, "#rule", "B36/S23");
  await enter(page, "#jump", "9");
  await shows(page, "generation", "9");
  const before = await rleOf(page);
  await reload(page);
  await shows(page, "generation", "9");
  assert.equal(await rleOf(page), before);
  await restart(own);
  await shows(page, "notices", /your work is back/);
  await ready(page);
  await shows(page, "generation", "9");
  assert.equal(await rleOf(page), before);
  await page.click("#reset");
  await shows(page, "generation", "0");
  assert.match(await rleOf(page), /B36\/S23:P10,10\n3o!/);
});

onPage("two tabs each keep their own work", {}, async (page) => {
  await choose(page, "Glider", "5");
  await reload(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  await shows(other, "population", "5");
  await page.bringToFront();
  await choose(page, "Acorn", "7");
  await reload(page);
  await other.bringToFront();
  await reload(other);
  await shows(other, "population", "5");
});

onPage("a new tab goes on where the last one left off", {}, async (page) => {
  await choose(page, "Acorn", "7");
  await reload(page);
  await enter(page, "#jump", "5206");
  await shows(page, "population", "633");
  const [url, other] = [page.url(), await page.context().newPage()];
  await page.goto("about:blank");
  await other.goto(url);
  await shows(other, "population", "633");
});

const small = { flags: ["--max-message", "2K"] };
onPage("what is too large to keep is warned of, before and after", small, async (page, own) => {
  await makeWorld(page, 500, "dead", 50);
  await save(page, "life", "auto");
  await shows(page, "notices", /this page opens only up to 2 KiB/);
  await page.waitForTimeout(1000);
  assert.equal(await warnsOnLeaving(page), true);
  await restart(own, small.flags);
  await shows(page, "notices", /too large to keep/);
  await ready(page);
  await page.click("#step");
  await shows(page, "generation", "1");
  await shows(page, "notices", /too large to keep/);
  await reload(page);
  await shows(page, "notices", /too large to keep/);
});

onPage("a file that is too large is refused with the limit", small, async (page) => {
  await drawBlinker(page);
  await open(page, "life", "large.txt", "0 1\n".repeat(9000));
  await shows(page, "notices", /^large.txt is too large: the limit is 2 KiB/);
  await page.click("#step");
  await shows(page, "generation", "1");
  await shows(page, "population", "3");
});

onPage("a wrong file changes nothing, and a doubtful one says so", {}, async (page) => {
  await open(page, "life", "<img src=x>.txt", "Hello world!");
  await shows(page, "notices", /^<img src=x>.txt cannot be read as a Life pattern.*found 'H'/);
  await shows(page, "population", "36");
  await open(page, "life", "cut.rle", "x = 36, y = 9\n24bo$22bobo$12b2o");
  await shows(page, "notices", /^cut.rle is open, but part of it may be missing.*cut short/);
  await page.click("#notices button:text('Undo')");
  await shows(page, "population", "36");
});

onPage("a refused size or selection says what is wrong with it", {}, async (page) => {
  await makeWorld(page, 5000, "dead", 1);
  await enter(page, "#width", "0");
  await shows(page, "notices", /^A width or height must be a whole number/);
  await enter(page, "#width", "2000000000");
  await shows(page, "notices", /^That world is too large/);
  await page.click("#tool-select");
  await page.click("#select-all");
  await page.click("#flip_x");
  await shows(page, "notices", /^The selection is too large/);
});

onPage("one history takes back every action, and a stroke as one", {}, async (page) => {
  const seen = [await rleOf(page)];
  for (const act of [
    () => makeWorld(page, 10, "dead", 0),
    async () =>
      drag(page, await placeOf(page, "life", 10, [-3, 1]), await placeOf(page, "life", 10, [8, 1])),
    () => page.selectOption("#edges", "klein"),
    () => page.selectOption("#rules", "/2/3"),
    () => choose(page, "Acorn", "7"),
  ]) {
    await act();
    seen.push(await rleOf(page));
  }
  assert.equal(new Set(seen).size, seen.length);
  for (const expected of seen.slice(0, -1).reverse()) {
    await page.click("#life-undo");
    assert.equal(await rleOf(page), expected);
  }
  assert.equal(await page.isDisabled("#life-undo"), true);
  await page.click("#life-redo");
  assert.equal(await rleOf(page), seen[1]);
});

onPage("Reset keeps what was drawn and the edges; a miss keeps Back", {}, async (page) => {
  await drawBlinker(page);
  await page.click("#step");
  await page.mouse.click(...(await placeOf(page, "life", 10, [-2, 3])));
  await page.click("#back");
  await shows(page, "generation", "0");
  await page.click("#step");
  await page.mouse.click(...(await placeOf(page, "life", 10, [8, 8])));
  await page.click("#step");
  await shows(page, "generation", "2");
  await page.selectOption("#edges", "infinite");
  await page.click("#reset");
  await shows(page, "generation", "1");
  await shows(page, "population", "4");
  assert.match(await rleOf(page), /rule = B3\/S23\n/);
});

onPage("a huge pattern is saved in the format that fits, and reopens", {}, async (page) => {
  await enter(page, "#jump", "3e9");
  await shows(page, "population", "500,000,036");
  const { name, bytes } = await save(page, "life", "auto");
  assert.equal(name, "life-3000000000.mc");
  await choose(page, "Glider", "5");
  await open(page, "life", name, bytes);
  await shows(page, "population", "500,000,036");
  await shows(page, "generation", "3,000,000,000");
});

onPage("a jump shows its progress, and goes on after a save", {}, async (page) => {
  await makeWorld(page, 256, "wrap", 30);
  await enter(page, "#rule", "B2/S");
  await shows(page, "rule", /^B2\/S/);
  await enter(page, "#jump", "1e15");
  await shows(page, "play", "Stop");
  for (const format of ["png", "rle"]) {
    await save(page, "life", format);
    await shows(page, "notices", new RegExp(`Saved as .*${format}`));
  }
  await shows(page, "rate", / of /);
  await page.click("#play");
  await shows(page, "rate", "paused");
});

onPage("a lost or hung server is signalled", { flags: [] }, async (page, own) => {
  own.server.child.kill("SIGSTOP");
  try {
    await page.mouse.click(...(await middleOf(page, "#step")));
    await shows(page, "life-lost", /not answering/);
  } finally {
    own.server.child.kill("SIGCONT");
  }
  await shows(page, "life-lost", "");
  await shows(page, "generation", "1");
  await own.server.stop();
  await shows(page, "life-lost", /is lost.*the server is stopping/);
  assert.equal(await page.isDisabled("#play"), true);
});

onPage("waits for room on a full server", { flags: ["--max-clients", "1"] }, async (first) => {
  const page = await first.context().newPage();
  await page.goto(first.url());
  await shows(page, "life-lost", /--max-clients/);
  await first.close();
  await shows(page, "population", "36");
  await shows(page, "notices", "");
});

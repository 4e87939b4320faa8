import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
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
  rleOf,
  save,
  shows,
  type,
  waitForPixels,
} from "./support.mjs";

const ALIVE = "16,24,40";

onPage("steps, goes back, jumps and resets", {}, async (page) => {
  await choose(page, "Acorn", "7");
  await enter(page, "#jump", "5206");
  await shows(page, "population", "633");
  await page.click("#back");
  await shows(page, "generation", "5,205");
  await page.keyboard.press(".");
  await shows(page, "generation", "5,206");
  await enter(page, "#jump", "1e18");
  await shows(page, "generation", "1,000,000,000,000,000,000");
  await page.click("#life-fit");
  await shows(page, "scale", /cells a px/);
  await page.click("#reset");
  await shows(page, "population", "7");
  await shows(page, "scale", "14 px a cell");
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
    await enter(page, "#jump", generation);
    await shows(page, "generation", generation);
    await shows(page, "population", population);
  }
});

onPage("plays, follows, and pauses behind the Go section", {}, async (page) => {
  await choose(page, "Glider", "5");
  await page.click("#follow");
  await page.fill("#speed", "13");
  await shows(page, "speed-text", "flat out");
  await page.click("#play");
  await shows(page, "rate", /gen\/s/);
  await page.click("#go-tab");
  await shows(page, "rate", "paused");
  await page.click("#life-tab");
  await waitForPixels(page, "life-stage", ALIVE);
});

onPage("draws, erases, pans and saves", {}, async (page) => {
  await open(page, "life", "dot.rle.gz", gzipSync("x = 1, y = 1\no!"));
  await shows(page, "notices", /dot.rle.gz is open/);
  const [x, y] = await middleOf(page, "#life-stage");
  await page.keyboard.press("d");
  await drag(page, [x + 14, y], [x + 56, y]);
  await shows(page, "population", "5");
  await page.keyboard.press("p");
  await drag(page, [x, y], [x - 14, y]);
  await page.keyboard.press("e");
  await page.mouse.click(x, y);
  await shows(page, "population", "4");
  assert.match(await rleOf(page), /Pos=0,0 .*\nob3o!/s);
  assert.equal(`${(await save(page, "life", "png")).bytes.subarray(1, 4)}`, "PNG");
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -231);
  await shows(page, "scale", /^[2-9]\d(\.\d)? px a cell/);
});

onPage("New gives an empty 10x10 grid to draw on, in one step", {}, async (page) => {
  await page.click("#life-new");
  await page.focus("#new-height");
  await page.keyboard.press("Enter");
  await shows(page, "population", "0");
  await page.waitForSelector("#tool-draw:checked");
  await page.mouse.click(...(await placeOf(page, "life", 10, [2, 3])));
  await shows(page, "population", "1");
  assert.match(await rleOf(page), /Pos=-3,-2 .*:P10,10\no!/s);
});

onPage("the plot joins only the generations that it has seen", {}, async (page) => {
  const says = (text) => page.waitForSelector(`#plot[aria-label*="${text}"]`);
  await choose(page, "Acorn", "7");
  for (const generation of ["1", "2"]) {
    await page.click("#step");
    await shows(page, "generation", generation);
  }
  await says("peak 10");
  await enter(page, "#jump", "5206");
  await says("highest seen 633; generations were skipped");
  const inked = await page.$eval("#plot", (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(canvas.width / 2, 20, 1, 60)
      .data.some(Boolean),
  );
  assert.equal(inked, false);
});

onPage("a mistyped rule stays in view, and nothing runs until it is mended", {}, async (page) => {
  await type(page, "#rule", "B3/S2x9");
  await page.click("#play");
  await shows(page, "notices", /Mend the rule first/);
  await shows(page, "rule", "B3/S2x9");
  assert.equal(await page.isVisible("#rule-fault"), true);
  await shows(page, "generation", "0");
  await type(page, "#rule", "highlife");
  await page.click("#step");
  await shows(page, "generation", "1");
  await shows(page, "rule", "B36/S23");
  assert.equal(await page.isVisible("#rule-fault"), false);
});

onPage("the size and the edges always say what the world has", {}, async (page) => {
  assert.equal(await page.isVisible("#width"), false);
  await page.selectOption("#edges", "dead");
  await shows(page, "width", "100");
  await enter(page, "#height", "3");
  await shows(page, "notices", /^The live cells do not fit in that size/);
  await shows(page, "height", "73");
  await enter(page, "#height", "40");
  await shows(page, "notices", "");
  await shows(page, "population", "36");
  for (const [edges, suffix] of [
    ["klein", "K100*,40"],
    ["shifted", "T100+1,40"],
    ["cross", "C100,40"],
    ["sphere", "S100"],
    ["wrap", "T100,100"],
    ["tube", "T100,0"],
    ["infinite", "S23\n"],
  ]) {
    await page.selectOption("#edges", edges);
    assert.ok((await rleOf(page)).includes(suffix), edges);
    await shows(page, "edges", edges);
  }
});

onPage("each known rule runs, and states have colours", {}, async (page) => {
  await makeWorld(page, 60, "wrap", 30);
  const rules = await page.$$eval("#rules optgroup option", (all) => all.map((it) => it.value));
  for (const [i, rule] of rules.entries()) {
    await page.click("#reset");
    await page.selectOption("#rules", rule);
    await enter(page, "#jump", `${1 + (i % 2)}`);
    await shows(page, "generation", `${1 + (i % 2)}`);
    await shows(page, "rules", rule);
    assert.equal(await page.isVisible("#legend"), /^\d*\/\d\/\d$/.test(rule));
    if (rule === "/2/3") await waitForPixels(page, "life-stage", "214,48,49");
  }
});

onPage("selects, rotates, flips, cuts and pastes", {}, async (page) => {
  await open(page, "life", "l.rle", "#CXRLE Pos=-4,-4\nx = 3, y = 2, rule = B3/S23:P10,10\n3o$o!");
  await shows(page, "width", "10");
  await page.keyboard.press("s");
  const at = (x, y) => placeOf(page, "life", 10, [x, y]);
  await page.waitForSelector("#selection-bar");
  await drag(page, await at(1, 1), await at(3, 3));
  await page.click("#clockwise");
  await page.click("#flip_y");
  await page.keyboard.press("Control+z");
  await page.click("#select-all");
  await page.keyboard.press("Control+y");
  await page.click("#select-all");
  assert.match(await rleOf(page), /Pos=-3,-4 .*\nbo\$bo\$2o!/s);
  await page.click("#cut");
  await shows(page, "population", "0");
  if (await page.isVisible("#text")) await page.keyboard.press("Escape");
  for (const [x, notice] of [
    [9, /^These cells would reach past the edge/],
    [6, ""],
  ]) {
    await page.mouse.click(...(await at(x, 6)));
    await page.click("#selection-paste");
    await page.click("#text-use");
    await shows(page, "notices", notice);
  }
  await shows(page, "population", "4");
  assert.match(await rleOf(page), /Pos=1,1 .*\nbo\$bo\$2o!/s);
});

onPage("says what a pattern turns into", {}, async (page) => {
  await choose(page, "R-pentomino", "5");
  await page.click("#census");
  await shows(page, "census-summary", /^After 1,103 generations/);
  await shows(page, "census-kinds", /^8 × blockstill life, xs4_336 × glider/);
  assert.equal(await page.locator("#census-kinds canvas").count(), 7);
});

onPage("a link carries a small pattern, and can be undone", {}, async (page) => {
  await choose(page, "Glider", "5");
  await page.click("#life-share");
  await page.waitForSelector("#text");
  const link = await page.inputValue("#text");
  await page.keyboard.press("Escape");
  await makeWorld(page, 400, "dead", 50);
  await page.click("#life-share");
  await shows(page, "notices", /too large for a link/);
  const other = await page.context().newPage();
  await other.goto(link);
  await ready(other);
  await shows(other, "population", "5");
  assert.match(other.url(), /#life$/);
  await other.click("#notices button:text('Undo')");
  await shows(other, "population", /^(36|\d\d,\d{3})$/);
});

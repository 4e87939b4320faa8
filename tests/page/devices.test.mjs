/** Phones, pasting and dropping, French, and accessibility. */
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { FRENCH } from "../../tools/serve/page/french.js";
import {
  enter,
  isChromium,
  makeWorld,
  middleOf,
  onPage,
  open,
  placeOf,
  ready,
  shows,
} from "./support.mjs";

const read = (path) => readFileSync(new URL(`../../tools/${path}`, import.meta.url), "utf8");

async function toGo(page) {
  await page.click("#go-tab");
  await page.waitForSelector("#pass:enabled");
}

onPage("a paste opens a pattern wherever the focus is", {}, async (page) => {
  for (const [i, id] of ["#jump", "#pattern", "#speed", "#tool-draw", "#rule"].entries()) {
    await page.click("#life-paste");
    await page.fill("#text", `x = 9, y = 1\n${i + 1}o!`);
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+c");
    await page.keyboard.press("Escape");
    await page.focus(id);
    await page.keyboard.press("Control+v");
    await shows(page, "population", `${i + 1}`);
  }
  await shows(page, "jump", "");
  await shows(page, "rule", "B3/S23");
});

/* Playwright can neither touch nor drag files in Firefox. */
if (isChromium) {
  onPage("takes a file that is dropped from the desktop", {}, async (page) => {
    const folder = mkdtempSync(`${tmpdir()}/drop-`);
    writeFileSync(`${folder}/three.txt`, "0 1 0\n0 1 1\n");
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [`${folder}/three.txt`], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    await shows(page, "population", "3");
    rmSync(folder, { recursive: true });
  });

  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  onPage("fingers draw and pinch", phone, async (page) => {
    await makeWorld(page, 10, "dead", 0);
    await page.waitForSelector("#tool-draw:checked");
    await page.evaluate(() => scrollTo(0, 0));
    await page.touchscreen.tap(...(await placeOf(page, "life", 10, [2, 2])));
    await shows(page, "population", "1");
    const [x, y] = await middleOf(page, "#life-stage");
    const session = await page.context().newCDPSession(page);
    for (const [type, gap] of [
      ["touchStart", 30],
      ["touchMove", 45],
      ["touchMove", 60],
      ["touchEnd"],
    ]) {
      const touchPoints = gap ? [-gap, gap].map((dx, id) => ({ x: x + dx, y, id })) : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await shows(page, "scale", /^6\d/);
    await shows(page, "population", "1");
  });

  onPage("a phone can paste", phone, async (page) => {
    await page.tap("#life-paste");
    await page.fill("#text", "1 1\n1 1");
    await page.tap("#text-use");
    await shows(page, "population", "4");
  });
}

for (const [width, height] of [
  [320, 568],
  [740, 360],
  [1200, 800],
]) {
  const screen = { viewport: { width, height }, hasTouch: width < 1000, locale: "fr-FR" };
  onPage(
    `at ${width}x${height} the board, its counts and its buttons show together`,
    screen,
    async (page) => {
      for (const [section, buttons] of [
        ["life", ["play", "reset"]],
        ["go", ["first", "last"]],
      ]) {
        if (section === "go") await toGo(page);
        await open(page, section, "letter.txt", "Dear Ann,\n");
        await shows(page, "notices", /letter/);
        const covered = await page.evaluate(
          (selectors) =>
            selectors.filter((selector) => {
              const part = document.querySelector(selector);
              const { left, top, right, bottom } = part.getBoundingClientRect();
              return [
                [left + 4, top + 4],
                [right - 4, bottom - 4],
              ].some((at) => !part.contains(document.elementFromPoint(...at)));
            }),
          [`#${section}-stage`, `#${section} .figures`, ...buttons.map((id) => `#${id}`)],
        );
        assert.deepEqual(covered, []);
        const [wide, shown] = await page.$eval("html", (it) => [it.scrollWidth, it.clientWidth]);
        assert.equal(wide, shown);
      }
    },
  );
}

onPage("speaks French to a French browser", { locale: "fr-SN" }, async (page) => {
  await shows(page, "play", "Lancer");
  await enter(page, "#jump", "1,5e3");
  await shows(page, "generation", /^1\s500$/);
  assert.equal(await page.getAttribute("html", "lang"), "fr");
  const folder = new URL("../../tools/serve/page/", import.meta.url);
  const code = readdirSync(folder)
    .map((name) => read(`serve/page/${name}`))
    .join("");
  const html = read("serve/page/index.html").split("<body")[1];
  const texts = [
    ...code.matchAll(/\bt\(\s*"([^"]+)"/g),
    ...html.matchAll(/(?:title|aria-label|data-drop)="([^"]+)"/g),
    ...html.matchAll(/>([^<>]*[A-Za-z]{2}[^<>]*)</g),
  ].map((match) => match[1].trim());
  assert.ok(texts.length > 200);
  const slots = (text) => `${text?.match(/\{\d\}/g)?.sort()} ${typeof text}`;
  assert.deepEqual(
    texts.filter((text) => slots(FRENCH.get(text)) !== slots(text)),
    [],
  );
});

onPage("passes axe's accessibility checks in both themes", {}, async (page) => {
  await page.evaluate(read("browser/node_modules/axe-core/axe.min.js") + "; null");
  const check = async () => {
    for (const theme of ["light", "dark"]) {
      await page.$eval("html", (it, name) => (it.dataset.theme = name), theme);
      const faults = await page.evaluate(async () =>
        (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      );
      assert.deepEqual(faults, []);
    }
  };
  await page.keyboard.press("s");
  await enter(page, "#rule", "?");
  await open(page, "life", "letter.txt", "Dear Ann,\n");
  await shows(page, "notices", /letter/);
  await check();
  for (const id of ["#life-new", "#life-paste", "#census"]) {
    await page.click(id);
    await page.waitForSelector("dialog[open]");
    await check();
    await page.keyboard.press("Escape");
  }
  await toGo(page);
  await open(page, "go", "all.sgf", "(;PB[A];B[aa](;W[bb])(;W[cc]))(;B[dd])");
  await shows(page, "record-name", "all.sgf");
  await page.click("#previous");
  await page.waitForSelector("#variations button");
  await ready(page);
  await check();
});

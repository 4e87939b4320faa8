import assert from "node:assert/strict";
import {
  enter,
  onPage,
  open,
  placeOf,
  ready,
  reload,
  restart,
  save,
  shows,
  type,
  waitForPixels,
} from "./support.mjs";

const go = { hash: "#go" };
const GAME = "(;SZ[5]KM[0.5]PB[Ann]BR[3d]PW[Bo\\]b]RE[W+Resign];B[cc](;W[];B[bb])(;W[dd]))";

async function click(page, side, point) {
  await page.mouse.click(...(await placeOf(page, "go", side, point)));
}

async function opened(page, name, content) {
  await open(page, "go", name, content);
  await shows(page, "record-name", name);
}

const sgfOf = async (page) => `${(await save(page, "go")).bytes}`.replaceAll("\n", "");

onPage("plays, and says why a move is illegal", go, async (page) => {
  await opened(page, "ko.sgf", "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[ee])");
  await shows(page, "move-text", "Move 2 of 2");
  await page.click("#previous");
  await shows(page, "move-text", "Move 1 of 2");
  await shows(page, "black-took", "1");
  await click(page, 5, [1, 1]);
  await shows(page, "notices", /^Ko: a lone stone/);
  await page.mouse.move(...(await placeOf(page, "go", 5, [2, 1])));
  await shows(page, "point", "(2, 1): black, 1 liberty, in atari");
  await page.check("[name=go-tool][value=white]");
  await click(page, 5, [1, 1]);
  await page.mouse.move(...(await placeOf(page, "go", 5, [2, 1])));
  await shows(page, "point", "(2, 1): black, no liberty, taken");
});

onPage("works from the keyboard, on any board", go, async (page) => {
  await click(page, 19, [9, 9]);
  await shows(page, "groups", "1");
  await page.keyboard.press("n");
  await type(page, "#board-width", "700");
  await enter(page, "#board-height", "3");
  await shows(page, "groups", "0");
  await page.focus("#go-stage");
  for (const key of ["+", "+", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "point", "(1, 1): black, 4 liberties");
  assert.match(`${(await save(page, "go")).bytes}`, /^\.{700}\n\.#\.{698}\n/);
  await page.keyboard.press("u");
  await shows(page, "groups", "0");
  await page.keyboard.press("u");
  await shows(page, "groups", "1");
});

onPage("shows the players, passes, variations and where you are", go, async (page) => {
  await opened(page, "game.sgf", GAME);
  await shows(page, "players", "● Ann (3d) – ○ Bo]b");
  await shows(page, "facts", "Result: W+R · Variations: 1");
  await shows(page, "score", "Black by 24.5");
  await page.click("#previous");
  await shows(page, "move-text", "Move 2 of 3 · White passes");
  await page.click("#previous");
  await page.click("#variations button:text('B (3, 3)')");
  await shows(page, "place", "This is a variation.");
  await click(page, 5, [0, 0]);
  await shows(page, "place", "You have left the record.");
  assert.match(
    await sgfOf(page),
    /KM\[0.5\]PB\[Ann\].*PW\[Bo\\\]b\].*;B\[cc\]\(;W\[\];B\[bb\]\)\(;W\[dd\];B\[aa\]\)\)$/,
  );
  await page.click("#rejoin");
  await shows(page, "move-text", "Move 2 of 3");
  await shows(page, "place", "This is a variation.");
});

onPage("lists the games of a collection, and refits for each", go, async (page) => {
  await opened(page, "all.sgf", `${GAME}(;B[a])(;SZ[5]PB[Cy];B[aa];W[ee];B[bb];W[dd])`);
  await shows(page, "game-count", "This file holds 3 games.");
  await page.selectOption("#games", { label: "2. damaged" });
  await shows(page, "notices", /^Game 2 is damaged/);
  await shows(page, "game", "1");
  await page.click("#go-zoom-in");
  await page.selectOption("#games", { index: 2 });
  await shows(page, "move-text", "Move 4 of 4");
  await page.mouse.move(...(await placeOf(page, "go", 5, [4, 4])));
  await shows(page, "point", /^\(4, 4\): white/);
});

onPage("stepping keeps an edited diagram, and Undo takes set-up stones back", go, async (page) => {
  await opened(page, "board.txt", "#..\n...\n...\n");
  await click(page, 3, [1, 1]);
  await page.check("[name=go-tool][value=white]");
  await click(page, 3, [2, 2]);
  await shows(page, "groups", "3");
  await page.click("#first");
  await shows(page, "groups", "1");
  await page.click("#last");
  await shows(page, "groups", "3");
  assert.match(await sgfOf(page), /AB\[aa\];B\[bb\];AW\[cc\]\)$/);
  for (const groups of ["2", "1", "0"]) {
    await page.click("#go-undo");
    await shows(page, "groups", groups);
  }
  await page.click("#go-redo");
  await shows(page, "record-name", "board.txt");
});

onPage("a wrong file changes nothing, and a doubtful one says so", go, async (page) => {
  await opened(page, "game.sgf", GAME);
  for (const [name, text] of [
    ["page.html", "<html>\n<script>for(;;){a[1]=2}</script>\n</html>\n"],
    ["notes.txt", "Notes:\nbuy milk\n...\n"],
    ["letter.txt", "Dear Ann,\n"],
  ]) {
    await open(page, "go", name, text);
    await shows(page, "notices", new RegExp(`^${name} cannot be read as a Go game`));
    await shows(page, "record-name", "game.sgf");
    await shows(page, "groups", "2");
  }
  await opened(page, "stray.sgf", "(;B[aa];W[bb]);B[cc])");
  await shows(page, "notices", /part of it may be missing.*is a bracket out of place/);
  await opened(page, "lesson.txt", "Remember:\nthe joseki starts (;B[pd];W[qf]) and so on.\n");
  await shows(page, "notices", /part of it may be missing.*the text before the game is skipped/);
  await page.click("#notices button:text('Undo')");
  await shows(page, "record-name", "stray.sgf");
});

onPage(
  "a game comes back after a reload and a restart",
  { ...go, flags: [] },
  async (page, own) => {
    await opened(page, "game.sgf", GAME);
    await click(page, 5, [0, 4]);
    await shows(page, "move-text", "Move 4 of 4");
    const before = await sgfOf(page);
    await reload(page);
    await shows(page, "move-text", "Move 4 of 4");
    await restart(own);
    await shows(page, "notices", /your work is back/);
    await ready(page);
    await shows(page, "groups", "3");
    assert.equal(await sgfOf(page), before);
  },
);

onPage("shows who owns what, and a link carries the position", go, async (page) => {
  await opened(page, "walls.txt", ".#o..\n##o..\n.#o..\n##o..\n.#o..\n");
  await page.click("#ownership");
  await shows(page, "ownership-text", /^Black wins \d+ of 1,000 random games/);
  await enter(page, "#komi", "-30");
  await shows(page, "ownership-text", /^Black wins 1,000 of/);
  await shows(page, "score", "Black by 25");
  await page.click("#go-share");
  await page.waitForSelector("#text");
  const link = await page.inputValue("#text");
  await page.keyboard.press("Escape");
  await opened(page, "game.sgf", GAME);
  await page.goto(link);
  await shows(page, "score", "Black by 25");
});

onPage("a lone stone shows on a large board from afar", go, async (page) => {
  const row = ".".repeat(500);
  await opened(
    page,
    "large.txt",
    `${row}\n`.repeat(251) + `${row.slice(0, 251)}o${row.slice(252)}\n` + `${row}\n`.repeat(248),
  );
  await waitForPixels(page, "go-stage", "250,250,247");
});

onPage("each game has its own komi and first player, and may be empty", go, async (page) => {
  await opened(page, "empty.sgf", "(;GM[1]SZ[9])");
  await opened(page, "two.sgf", "(;KM[6.5];B[aa])(;KM[0.5]HA[2]AB[cc][gg])");
  await enter(page, "#komi", "20");
  await shows(page, "komi", "20");
  await enter(page, "#game", "2");
  await shows(page, "komi", "0.5");
  await shows(page, "turn", "White");
});

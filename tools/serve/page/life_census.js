/** "What is this?": the objects that the world, or the selection, turns into. */
import { byId, colour, contextOf, dialog, make, onClick, setText } from "./dom.js";
import { inFull } from "./numbers.js";
import { t } from "./words.js";

const THUMBNAIL_PIXELS = 96;
const LEAST_CELLS_A_SIDE = 6;

/** @typedef {{ apgcode: string, name: string, count: number, cells: number[] }} Kind */

/** @param {number[]} cells x, y, x, y and so on, from (0, 0) */
function thumbnailOf(cells) {
  const canvas = make("canvas", { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS });
  canvas.setAttribute("aria-hidden", "true");
  const sides = [0, 1].map((axis) => 1 + Math.max(0, ...cells.filter((_, i) => i % 2 === axis)));
  const scale = THUMBNAIL_PIXELS / Math.max(LEAST_CELLS_A_SIDE, sides[0] + 2, sides[1] + 2);
  const [left, top] = sides.map((side) => (THUMBNAIL_PIXELS - side * scale) / 2);
  const context = contextOf(canvas);
  context.fillStyle = colour("alive");
  for (let i = 0; i < cells.length; i += 2)
    context.fillRect(left + cells[i] * scale, top + cells[i + 1] * scale, scale * 0.9, scale * 0.9);
  return canvas;
}

/** @param {string} apgcode */
function classOf(apgcode) {
  const [, prefix, period] = /^(..)(\d*)/.exec(apgcode) ?? [];
  if (prefix === "xs") return t("still life");
  if (prefix === "xp") return t("oscillator of period {0}", period);
  return prefix === "xq" ? t("spaceship of period {0}", period) : t("grows for ever");
}

/** @param {Kind} kind */
function itemOf({ apgcode, name, count, cells }) {
  const title = make("strong", {}, `${inFull(count)} × ${name ? t(name) : classOf(apgcode)}`);
  const more = make("small", {}, name ? `${classOf(apgcode)}, ${apgcode}` : apgcode);
  return make("li", {}, thumbnailOf(cells), make("p", {}, title, more));
}

/** @param {{ kinds: Kind[], kind_count: number, lifespan: number, settles: boolean }} census */
function summaryOf({ kinds, kind_count, lifespan, settles }) {
  if (!settles) return t("It does not settle within 100,000 generations.");
  const more =
    kind_count > kinds.length ? t("The {0} commonest kinds are shown.", kinds.length) : "";
  if (lifespan < 0) return `${t("It grows for ever.")} ${more}`;
  if (lifespan === 0 && kinds.length === 0) return t("There is nothing here.");
  if (lifespan === 0) return `${t("It has settled already, into these.")} ${more}`;
  if (kinds.length === 0) return t("Nothing is left after {0} generations.", inFull(lifespan));
  return `${t("After {0} generations on the infinite plane, these are left.", inFull(lifespan))} ${more}`;
}

/** @param {import("./life.js").Life} life */
export function wireCensus(life) {
  onClick("census", async () => {
    const ifFailed = t(
      "The objects of this world cannot be told apart. That takes a rule of two states, and edges that are not joined.",
    );
    const { reply } = await life.link.send("census", life.selection.fields, { ifFailed });
    if (!reply) return;
    setText("census-summary", summaryOf(reply).trim());
    byId("census-kinds").replaceChildren(...reply.kinds.map(itemOf));
    dialog("census-dialog").showModal();
  });
}

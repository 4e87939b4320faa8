/** Classic patterns as RLE, and rules of each family. */
import { t } from "./words.js";

export const PATTERNS = new Map([
  [
    t("Gosper glider gun"),
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
  ],
  [t("Glider"), "bo$2bo$3o!"],
  [t("Lightweight spaceship"), "bo2bo$o$o3bo$4o!"],
  [
    t("Pulsar"),
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
  ],
  [t("Pentadecathlon"), "2bo4bo$2ob4ob2o$2bo4bo!"],
  [t("R-pentomino"), "b2o$2o$bo!"],
  [t("Acorn"), "bo$3bo$2o2b3o!"],
  [t("Diehard"), "6bo$2o$bo3b3o!"],
]);

/** Each family, with the names and the texts of its examples. */
export const RULES = new Map([
  [
    t("Birth and survival"),
    [
      [t("Life"), "B3/S23"],
      ["HighLife", "B36/S23"],
      ["Day and Night", "B3678/S34678"],
      ["Seeds", "B2/S"],
    ],
  ],
  [
    t("Isotropic"),
    [
      ["Just Friends", "B2-a/S12"],
      ["tlife", "B3/S2-i34q"],
    ],
  ],
  [
    t("Other neighbourhoods"),
    [
      [t("Hexagonal"), "B2/S34H"],
      ["Von Neumann", "B13/S012V"],
    ],
  ],
  [t("Any table"), [[t("Wolfram's rule 30"), "W30"]]],
  [
    t("Generations"),
    [
      ["Brian's Brain", "/2/3"],
      ["Star Wars", "345/2/4"],
    ],
  ],
  ["Larger than Life", [[t("Bosco's rule"), "R5,C0,M1,S34..58,B34..45,NM"]]],
]);

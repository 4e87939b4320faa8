/** Turns a stroke on the screen into cells. */

/**
 * Every cell on the line from one point to the other, as the server takes them.
 * @param {import("./camera.js").Camera} camera at a pixel or more to a cell
 * @param {import("./camera.js").Point} from
 * @param {import("./camera.js").Point} to
 * @returns {string[][]}
 */
export function cellsOnStroke(camera, from, to) {
  const [x, y] = camera.cellAt(from);
  const [lastX, lastY] = camera.cellAt(to);
  const [dx, dy] = [Number(lastX - x), Number(lastY - y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const share = steps && i / steps;
    return [`${x + BigInt(Math.round(dx * share))}`, `${y + BigInt(Math.round(dy * share))}`];
  });
}

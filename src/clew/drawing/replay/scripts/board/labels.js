// The figures: in cells that have room for them, and on the rulers.

import { LABELLED } from "#replay/board/lines.js";
import { UNREACHED } from "#replay/model/result.js";
import { clamp, number } from "#replay/numerals.js";
import { colour, lettering } from "#replay/theme.js";

/** @import { Frame } from "#replay/board/frame.js" */

/** The least size of a cell, in CSS pixels, with room for its cost, and for a sum. */
const [PRICED, SUMMED] = [13, 52];

/**
 * Write a cell's cost in its middle or, once there is room for both, above its priority or distance.
 * @param {Frame} frame
 */
export function drawLabels(frame) {
  const { pen, maze, size, ratio, apparent } = frame;
  if (apparent < PRICED || frame.scene.picture) return;
  const { cost, walls } = maze.data;
  const roomy = apparent >= LABELLED;
  const height = roomy
    ? clamp(size / 5, 10 * ratio, 15 * ratio)
    : clamp(size / 2, 9 * ratio, 12 * ratio);
  // A hexagon has no corner to write in.
  const [aside, above] = maze.grid.layout ? [0, 0.3 * size] : [0.29 * size, 0.3 * size];
  const room = 0.9 * size;
  // A figure that had to be squeezed hard could not be read. The inspector has it.
  const fits = (/** @type {string} */ text) => text !== "" && 0.45 * height * text.length <= room;

  frame.letters(lettering(0.8), height);
  if (cost && maze.prices && (roomy || !frame.scene.result?.field)) {
    const blank = maze.prices.blankOnes ? 1 : NaN;
    frame.each((cell, row, column) => {
      if (walls[cell] || cost[cell] === blank) return;
      const [text, [x, y]] = [number(cost[cell]), frame.pixel(row, column)];
      if (!fits(text)) return;
      if (roomy) pen.fillText(text, text.length > 2 ? x : x - aside, y - above, room);
      else pen.fillText(text, x, y + ratio / 2, room);
    });
  }
  if (!roomy) return;
  frame.letters(lettering(), height, 600);
  frame.each((cell, row, column) => {
    const [x, y] = frame.pixel(row, column);
    const text = walls[cell] ? "" : value(frame, cell);
    if (!fits(text)) return;
    // A patch of the cell's colour keeps the lines that cross it off the figure.
    const width = Math.min(pen.measureText(text).width, room);
    pen.fillStyle = colour(frame.inkOf(cell), 0.85);
    pen.fillRect(x - width / 2, y + 0.33 * size - 0.55 * height, width, height);
    pen.fillStyle = lettering();
    pen.fillText(text, x, y + 0.33 * size, room);
  });
}

/**
 * Return a cell's distance in a field, or its priority in a search.
 * @param {Frame} frame
 * @param {number} cell
 */
function value({ scene, search, moment, apparent }, cell) {
  const distance = scene.result?.field?.values[cell];
  if (distance !== undefined) return distance < Infinity ? number(distance) : "";
  const entry = search?.keys ? search.entryOf(cell, moment) : -1;
  if (!search?.keys || entry < 0) return "";
  const [key, estimate] = [search.keys[entry], search.estimates?.[cell]];
  if (estimate === undefined) return number(key);
  const sum = `${number(key - estimate)}+${number(estimate)}`;
  return apparent >= SUMMED || sum.length <= 5 ? sum : number(key);
}

/**
 * Cross out the floor that is not reached.
 * @param {Frame} frame
 */
export function drawUnreached(frame) {
  if (frame.search || frame.apparent < PRICED) return;
  const [path, arm] = [new Path2D(), Math.min(frame.size / 8, 5 * frame.ratio)];
  frame.each((cell, row, column) => {
    if (frame.inkOf(cell) !== UNREACHED) return;
    const [x, y] = frame.pixel(row, column);
    for (const slope of [arm, -arm]) {
      path.moveTo(x - arm, y - slope);
      path.lineTo(x + arm, y + slope);
    }
  });
  frame.stroke(path, lettering(0.4), frame.ratio);
}

/**
 * Number the rows and the columns, as often as there is room for.
 * @param {Frame} frame
 */
export function drawRulers(frame) {
  const { pen, grid, camera, ratio, window, origin } = frame;
  const room = Math.max((10 + 7 * `${grid.columns - 1}`.length) * ratio, 16 * ratio);
  let every = 1;
  for (let turn = 0; every * frame.size < room; turn++) every *= [2, 2.5, 2][turn % 3];
  const first = (/** @type {number} */ line) => Math.ceil(line / every) * every;
  const [left, top] = [Math.max(origin[0], camera.left), Math.max(origin[1], camera.top)];
  frame.letters(lettering(0.6), 11 * ratio);
  for (let column = first(window.left); column <= window.right; column += every) {
    const [x] = frame.pixel(window.top, column);
    const inside = x >= camera.left && x + room / 3 <= pen.canvas.width;
    if (inside) pen.fillText(`${column}`, x, top - 11 * ratio);
  }
  pen.textAlign = "right";
  for (let row = first(window.top); row <= window.bottom; row += every) {
    const [, y] = frame.pixel(row, window.left);
    if (y >= camera.top && y <= camera.top + camera.height)
      pen.fillText(`${row}`, left - 7 * ratio, y);
  }
}

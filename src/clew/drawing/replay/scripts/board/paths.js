// The shapes of steps: straight, out at one edge and in at the other, or along a link's arc.

/**
 * @import { Frame } from "#replay/board/frame.js"
 * @import { Point } from "#replay/model/types.js"
 */

/** How far a link bows to its left, as a share of its length, so that one each way can be seen. */
const BOW = 0.25;

/**
 * Return the point that pulls a link's arc aside.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point}
 */
export const bend = ([x0, y0], [x1, y1]) => [
  (x0 + x1) / 2 + (y1 - y0) * BOW,
  (y0 + y1) / 2 - (x1 - x0) * BOW,
];

/**
 * Continue a path, which is at one cell, to the next.
 * @param {Frame} frame
 * @param {Path2D} path
 * @param {number} from
 * @param {number} to
 */
export function step(frame, path, from, to) {
  const { maze, grid } = frame;
  const end = frame.at(to);
  if (maze.linked(from, to)) return path.quadraticCurveTo(...bend(frame.at(from), end), ...end);
  if (maze.data.wrap.includes(true)) {
    const [down, right] = maze.stride(from, to);
    const [row, column] = grid.place(from);
    if (grid.cell(row + down, column + right) === null) {
      const [start, beyond] = [frame.at(from), frame.pixel(row + down, column + right)];
      const [x, y] = [0, 1].map((axis) => (beyond[axis] - start[axis]) / 2);
      path.lineTo(start[0] + x, start[1] + y);
      path.moveTo(end[0] - x, end[1] - y);
    }
  }
  return path.lineTo(...end);
}

/**
 * Return the path through some cells.
 * @param {Frame} frame
 * @param {ArrayLike<number>} cells
 */
export function thread(frame, cells) {
  const path = new Path2D();
  if (!cells.length) return path;
  path.moveTo(...frame.at(cells[0]));
  // Where cells are smaller than pixels, most of them would add nothing but time.
  const stride = Math.max(Math.floor(1 / frame.size), 1);
  const { columns } = frame.grid;
  const near = (/** @type {number} */ place) => {
    const apart = Math.abs(cells[place] - cells[place - 1]);
    return apart <= 1 || Math.abs(apart - columns) <= 1;
  };
  for (let place = 1, last = cells.length - 1; place <= last; place++) {
    if (place % stride && place < last && near(place) && near(place + 1)) continue;
    step(frame, path, cells[place - 1], cells[place]);
  }
  return path;
}

/**
 * Return a triangle around a point.
 * @param {Point} centre
 * @param {number} angle
 * @param {number} radius
 */
export function arrowhead([x, y], angle, radius) {
  const path = new Path2D();
  for (const turn of [0, 2.3, -2.3]) {
    path.lineTo(x + radius * Math.cos(angle + turn), y + radius * Math.sin(angle + turn));
  }
  return path;
}

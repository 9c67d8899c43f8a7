// A unit that is wider than a cell: its outline, and the ground that it sweeps along its route.

import { ROUTE } from "#replay/constants.js";
import { colour } from "#replay/theme.js";

/** @import { Frame } from "#replay/board/frame.js" */

/**
 * Return the cells that the unit covers on its way through some cells, across seams too.
 * @param {Frame} frame
 * @param {Iterable<number>} cells
 */
function covered({ grid, maze }, cells) {
  const { size } = maze.data;
  /** @type {Set<number>} */
  const all = new Set();
  for (const cell of cells) {
    const [row, column] = grid.place(cell);
    for (let down = 0; down < size; down++) {
      const first = ((row + down) % grid.rows) * grid.columns;
      for (let right = 0; right < size; right++) all.add(first + ((column + right) % grid.columns));
    }
  }
  return all;
}

/**
 * @param {Frame} frame
 * @param {Set<number>} cells
 * @param {string} paint
 */
function tint(frame, cells, paint) {
  const path = new Path2D();
  for (const cell of cells) frame.outline(path, frame.at(cell));
  frame.pen.fillStyle = paint;
  frame.pen.fill(path);
}

/** @param {Frame} frame */
export function drawSwept(frame) {
  const { scene, search, maze } = frame;
  if (maze.data.size === 1 || !scene.result) return;
  const route = search ? search.walked(frame.moment) : scene.result.route;
  tint(frame, covered(frame, route), colour(ROUTE, 0.18));
}

/**
 * Outline the unit where it stands, along each side that it does not share with itself.
 * @param {Frame} frame
 * @param {number} cell
 * @param {number} ink
 */
export function drawUnit(frame, cell, ink) {
  const { grid, maze, size } = frame;
  if (maze.data.size === 1) return;
  const [cells, path] = [covered(frame, [cell]), new Path2D()];
  for (const each of cells) {
    const [[x, y], [left, top]] = [grid.centre(each), frame.at(each)];
    grid.corners.forEach(([x0, y0], corner) => {
      const [x1, y1] = grid.corners[(corner + 1) % grid.corners.length];
      // Two corners of a side add up to the step across it.
      if (cells.has(grid.cellAt([x + x0 + x1, y + y0 + y1]) ?? -1)) return;
      path.moveTo(left + x0 * size, top + y0 * size);
      path.lineTo(left + x1 * size, top + y1 * size);
    });
  }
  tint(frame, cells, colour(ink, 0.15));
  frame.stroke(path, colour(ink), 2 * frame.ratio);
}

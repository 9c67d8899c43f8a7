// The lines between cells: the grid, thin walls, one-way doors and the maze's edge.

import { ROOMY } from "#replay/board/cells.js";
import { DOWN, LEFT, RIGHT, UP, WALL } from "#replay/constants.js";
import { arrowhead } from "#replay/board/paths.js";
import { colour } from "#replay/theme.js";

/** @import { Frame } from "#replay/board/frame.js" */

/** The least size of a cell, in CSS pixels, that has room for grid lines. */
const RULED = 11;

/** @param {Frame} frame */
export function drawGrid(frame) {
  const { pen, grid, size, origin, ratio, window } = frame;
  if (frame.apparent < RULED) return;
  const [ink, width] = [colour(WALL, frame.maze.data.passages ? 0.06 : 0.13), Math.round(ratio)];
  if (grid.layout) {
    let path = new Path2D();
    frame.each((_, row, column) => {
      frame.outline(path, frame.pixel(row, column));
      if (column < window.right) return;
      frame.stroke(path, ink, width);
      path = new Path2D();
    });
    return;
  }
  pen.fillStyle = ink;
  for (let row = window.top + 1; row <= window.bottom; row++) {
    pen.fillRect(origin[0], origin[1] + row * size, grid.width * size, width);
  }
  for (let column = window.left + 1; column <= window.right; column++) {
    pen.fillRect(origin[0] + column * size, origin[1], width, grid.height * size);
  }
}

/** @param {Frame} frame */
export function drawWalls(frame) {
  const { passages } = frame.maze.data;
  const thin = passages && frame.size >= ROOMY;
  const thickness = thin ? Math.max(Math.round(frame.size / 10), 1) : Math.round(frame.ratio);
  if (thin) drawSides(frame, passages, thickness);
  if (!frame.grid.layout) drawEdge(frame, thickness);
}

/**
 * @param {Frame} frame
 * @param {Uint8Array} passages
 * @param {number} thickness
 */
function drawSides(frame, passages, thickness) {
  const { pen, grid, size, origin } = frame;
  const { wrap } = frame.maze.data;
  const half = Math.floor(thickness / 2);
  pen.fillStyle = colour(WALL);
  frame.each((cell, row, column) => {
    // The sides below and to the right. One on a seam is drawn at both edges.
    for (const [down, right, out, back] of [
      [1, 0, DOWN, UP],
      [0, 1, RIGHT, LEFT],
    ]) {
      const last = down ? row === grid.rows - 1 : column === grid.columns - 1;
      if (last && !wrap[right]) continue;
      const next = ((row + down) % grid.rows) * grid.columns + ((column + right) % grid.columns);
      const [leaves, returns] = [passages[cell] & out, passages[next] & back];
      if (leaves && returns) continue;
      for (const lap of last ? [0, 1] : [0]) {
        const x = origin[0] + (column + right - lap * right * grid.columns) * size;
        const y = origin[1] + (row + down - lap * down * grid.rows) * size;
        if (leaves || returns) {
          const angle = Math.atan2(down, right) + (leaves ? 0 : Math.PI);
          pen.fill(arrowhead([x + (down * size) / 2, y + (right * size) / 2], angle, size / 5));
        } else {
          pen.fillRect(x - half, y - half, down * size + thickness, right * size + thickness);
        }
      }
    }
  });
}

/**
 * An edge is a wall, or dashed where it joins the opposite one.
 * @param {Frame} frame
 * @param {number} thickness
 */
function drawEdge(frame, thickness) {
  const { grid, size, origin, ratio, maze } = frame;
  const out = maze.data.passages ? (thickness % 2) / 2 : thickness / 2;
  const [left, top] = origin.map((start) => start - out);
  const [right, bottom] = [left + grid.width * size + 2 * out, top + grid.height * size + 2 * out];
  const edges = [
    `M${left} ${top}H${right}M${left} ${bottom}H${right}`,
    `M${left} ${top}V${bottom}M${right} ${top}V${bottom}`,
  ];
  edges.forEach((edge, axis) => {
    const seam = maze.data.wrap[axis];
    const ink = colour(WALL, maze.data.passages && !seam ? 1 : 0.6);
    frame.stroke(
      new Path2D(edge),
      ink,
      seam ? ratio : thickness,
      seam ? [2 * ratio, 5 * ratio] : [],
    );
  });
}

// What a drag paints. Each brush copies the layer that it changes once, and then changes the copy.

import { DOWN, LEFT, RIGHT, UP } from "#replay/constants.js";

/**
 * @import { Doc } from "#play/types.js"
 * @import { Grid } from "#replay/model/grid.js"
 * @import { Point } from "#replay/model/types.js"
 */

/**
 * @typedef {object} Brush
 * @property {(point: Point) => boolean} dab Returns whether anything changed.
 * @property {() => Doc} result
 * @typedef {[cell: number, down: number, right: number]} Side
 */

/** Where cells are smaller than this, in CSS pixels, a brush covers several. */
const FINEST = 4;
/** How near a line, and how far from a corner, a drag must pass to draw a thin wall. */
const [REACH, CORNER] = [0.3, 0.25];

/**
 * Return a brush that calls `paint` on each cell under it.
 * @param {Grid} grid
 * @param {number} cellSize
 * @param {(cell: number) => boolean} paint
 * @returns {Brush["dab"]}
 */
function covering(grid, cellSize, paint) {
  const radius = Math.floor(FINEST / cellSize);
  return (point) => {
    const [row, column] = grid.nearest(point);
    let changed = false;
    for (let down = -radius; down <= radius; down++) {
      for (let right = -radius; right <= radius; right++) {
        const cell =
          Math.hypot(down, right) <= radius + 0.5 ? grid.cell(row + down, column + right) : null;
        if (cell !== null && paint(cell)) changed = true;
      }
    }
    return changed;
  };
}

/**
 * @param {Uint8Array | Float64Array} layer
 * @param {number} cell
 * @param {number} value
 */
function set(layer, cell, value) {
  const changed = layer[cell] !== value;
  layer[cell] = value;
  return changed;
}

/**
 * Put up walls or take them down. The ends, and those of links, stay on the floor.
 * @param {Doc} doc
 * @param {Grid} grid
 * @param {number} cellSize
 * @param {boolean} wall
 * @returns {Brush}
 */
export function wallBrush(doc, grid, cellSize, wall) {
  const walls = doc.walls.slice();
  const spared = new Set([
    doc.start,
    ...doc.goals,
    ...doc.links.flatMap((link) => link.slice(0, 2)),
  ]);
  const paint = (/** @type {number} */ cell) => set(walls, cell, Number(wall && !spared.has(cell)));
  return { dab: covering(grid, cellSize, paint), result: () => ({ ...doc, walls }) };
}

/**
 * @param {Doc} doc
 * @param {Grid} grid
 * @param {number} cellSize
 * @param {number} price
 * @returns {Brush}
 */
export function costBrush(doc, grid, cellSize, price) {
  const cost = doc.cost?.slice() ?? new Float64Array(doc.walls.length).fill(1);
  const paint = (/** @type {number} */ cell) => !doc.walls[cell] && set(cost, cell, price);
  return { dab: covering(grid, cellSize, paint), result: () => ({ ...doc, cost }) };
}

/**
 * Erase walls of either kind, costs, and the links that begin or end under the brush.
 * @param {Doc} doc
 * @param {Grid} grid
 * @param {number} cellSize
 * @returns {Brush}
 */
export function eraser(doc, grid, cellSize) {
  const [walls, cost] = [doc.walls.slice(), doc.cost?.slice() ?? null];
  const sides = doc.passages && sideBrush(doc, doc.passages, grid, false);
  let { links } = doc;
  const cells = covering(grid, cellSize, (cell) => {
    const count = links.length;
    links = links.filter(([from, to]) => from !== cell && to !== cell);
    return [set(walls, cell, 0), cost && set(cost, cell, 1), links.length < count].includes(true);
  });
  return {
    dab: (point) => [cells(point), sides?.dab(point)].includes(true),
    result: () => ({ ...(sides?.result() ?? doc), walls, cost, links }),
  };
}

/**
 * Put up thin walls, or take them down, along the lines that a drag follows.
 * @param {Doc} doc
 * @param {Uint8Array} before
 * @param {Grid} grid
 * @param {boolean} wall
 * @returns {Brush}
 */
export function sideBrush(doc, before, grid, wall) {
  const passages = before.slice();
  let first = true;
  /** @type {Brush["dab"]} */
  const dab = (point) => {
    const [across, along] = point.map((at) => Math.abs(at - Math.round(at))).sort((a, b) => a - b);
    const side = first || (across < REACH && along > CORNER) ? sideAt(grid, point) : null;
    first = false;
    return side !== null && setSide(grid, passages, side, wall);
  };
  return { dab, result: () => ({ ...doc, passages }) };
}

/**
 * Return the side of a cell that a point is nearest to.
 * @param {Grid} grid
 * @param {Point} point
 * @returns {Side | null}
 */
export function sideAt(grid, point) {
  const cell = grid.cellAt(point);
  if (cell === null) return null;
  const [right, down] = grid.centre(cell).map((centre, axis) => point[axis] - centre);
  return Math.abs(down) > Math.abs(right)
    ? [cell, Math.sign(down), 0]
    : [cell, 0, right < 0 ? -1 : 1];
}

/** @type {(down: number, right: number) => number} */
const bitOf = (down, right) => (down ? (down < 0 ? UP : DOWN) : right < 0 ? LEFT : RIGHT);

/**
 * @param {Uint8Array} passages
 * @param {Side} side
 */
export const isOpen = (passages, [cell, down, right]) => (passages[cell] & bitOf(down, right)) > 0;

/**
 * Close or open a side both ways. Past the edge lies the far side, in case the maze wraps.
 * @param {Grid} grid
 * @param {Uint8Array} passages
 * @param {Side} side
 * @param {boolean} wall
 */
export function setSide(grid, passages, [cell, down, right], wall) {
  const { rows, columns } = grid;
  const [row, column] = grid.place(cell);
  const next = ((row + down + rows) % rows) * columns + ((column + right + columns) % columns);
  const halves = [
    [cell, bitOf(down, right)],
    [next, bitOf(-down, -right)],
  ];
  return halves
    .map(([room, bit]) => set(passages, room, wall ? passages[room] & ~bit : passages[room] | bit))
    .includes(true);
}

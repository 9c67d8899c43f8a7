// Whole mazes: an empty one, the one that a newcomer sees, and one of another size.

import { DOWN, LEFT, RIGHT, UP } from "#replay/constants.js";
import { Grid } from "#replay/model/grid.js";

/** @import { Doc } from "#play/types.js" */

/**
 * @param {number} rows
 * @param {number} columns
 * @returns {Doc}
 */
export function empty(rows, columns) {
  const inset = (/** @type {number} */ length) => Math.floor(length / 6);
  const [middle, centre] = [rows >> 1, columns >> 1];
  const [start, goal] =
    columns >= rows
      ? [inset(columns), columns - 1 - inset(columns)].map((column) => middle * columns + column)
      : [inset(rows), rows - 1 - inset(rows)].map((row) => row * columns + centre);
  return {
    name: "",
    rows,
    columns,
    walls: new Uint8Array(rows * columns),
    cost: null,
    passages: null,
    picture: null,
    frame: null,
    inflated: false,
    start,
    goals: [goal],
    links: [],
    moves: 4,
    layout: null,
    cutCorners: "never",
    wrap: [false, false],
    size: 1,
    lengths: null,
    pay: "entered",
    directionCost: [],
  };
}

/**
 * Return a trap that tells the methods apart, with a marsh on the shorter way round it.
 * @param {boolean} upright
 * @returns {Doc}
 */
export function welcome(upright) {
  const [along, across] = upright ? [17, 13] : [27, 17];
  const doc = upright ? empty(along, across) : empty(across, along);
  const cost = new Float64Array(along * across).fill(1);
  const [back, middle, arm] = [Math.round(0.55 * along), across >> 1, across >> 2];
  for (let cell = 0; cell < cost.length; cell++) {
    const [row, column] = [Math.floor(cell / doc.columns), cell % doc.columns];
    const [ahead, aside] = upright ? [row - back, column - middle] : [column - back, row - middle];
    const arms = Math.abs(aside) === arm && ahead < 0 && ahead >= -arm;
    if (arms || (ahead === 0 && aside <= arm && aside >= -arm - 1)) doc.walls[cell] = 1;
    else if (aside > arm && Math.hypot(ahead + 1, aside - middle) < arm) cost[cell] = 5;
  }
  return { ...doc, cost };
}

/**
 * Return the rules that outlast a maze, when another is made.
 * @param {Doc} doc
 */
export function rulesOf({ moves, layout, cutCorners, wrap, lengths, pay, directionCost }) {
  const even = directionCost.filter(([, , factor]) => typeof factor === "number");
  return { moves, layout, cutCorners, wrap, lengths, pay, directionCost: even };
}

/**
 * Return the maze cut or extended at the bottom and the right. Ends that fall off move inside.
 * @param {Doc} doc
 * @param {number} rows
 * @param {number} columns
 * @returns {Doc}
 */
export function resized(doc, rows, columns) {
  const [before, after] = [new Grid(doc), new Grid({ ...doc, rows, columns })];
  /** @type {<Layer extends Uint8Array | Float64Array>(from: Layer, to: Layer) => Layer} */
  const copied = (from, to) => {
    for (let row = 0; row < Math.min(rows, doc.rows); row++) {
      const first = row * doc.columns;
      to.set(from.subarray(first, first + Math.min(columns, doc.columns)), row * columns);
    }
    return to;
  };
  const ones = () => new Float64Array(rows * columns).fill(1);
  const walls = copied(doc.walls, new Uint8Array(rows * columns));
  const inside = (/** @type {number} */ cell) => {
    const [row, column] = before.place(cell);
    const moved = Math.min(row, rows - 1) * columns + Math.min(column, columns - 1);
    walls[moved] = 0;
    return moved;
  };
  return {
    ...doc,
    rows,
    columns,
    walls,
    cost: doc.cost && copied(doc.cost, ones()),
    passages:
      doc.passages &&
      mended(
        after,
        doc,
        copied(doc.passages, new Uint8Array(walls.length).fill(UP | DOWN | LEFT | RIGHT)),
      ),
    picture: null,
    frame: null,
    unread: null,
    start: doc.start === null ? null : inside(doc.start),
    goals: [...new Set(doc.goals.map(inside))],
    links: doc.links.flatMap(([from, to, price]) => {
      const [one, other] = [from, to].map((cell) => after.cell(...before.place(cell)));
      return one === null || other === null ? [] : [[one, other, price]];
    }),
    directionCost: doc.directionCost.map(([down, right, factor]) => [
      down,
      right,
      typeof factor === "number" ? factor : copied(factor, ones()),
    ]),
  };
}

/**
 * Open the old edge towards the new rooms, or it would be a row of one-way doors.
 * @param {Grid} grid
 * @param {{ rows: number, columns: number }} old
 * @param {Uint8Array} passages
 */
function mended({ rows, columns }, old, passages) {
  for (let column = 0; rows > old.rows && column < columns; column++) {
    passages[(old.rows - 1) * columns + column] |= DOWN;
  }
  for (let row = 0; columns > old.columns && row < rows; row++) {
    passages[row * columns + old.columns - 1] |= RIGHT;
  }
  return passages;
}

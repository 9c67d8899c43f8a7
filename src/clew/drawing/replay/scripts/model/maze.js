// A maze as it is drawn: its data, its grid, and the ink of each cell before any search.

import { FLOOR, SHADES, WALL } from "#replay/constants.js";
import { Grid } from "#replay/model/grid.js";

/** @import { MazeData } from "#replay/model/types.js" */

/** In a larger maze, a cost of 1 that a quarter of the cells have is left unwritten. */
const FEW_CELLS = 100;

export class Maze {
  /** @param {MazeData} data */
  constructor(data) {
    this.data = data;
    this.grid = new Grid(data);
    this.prices = pricesOf(data);
    this.ground = groundOf(data, this.prices);
    this.links = new Set(data.links.map(([from, to]) => `${from} ${to}`));
  }

  /** Say how large the maze is and how it is walked. */
  get facts() {
    const { rows, columns, layout, moves, wrap, size } = this.data;
    const rules = [layout ? `hexagons (${layout})` : `${moves} moves`];
    if (wrap.includes(true)) rules.push("wraps round");
    if (size > 1) rules.push(`a ${size}×${size} unit`);
    return [`${rows}×${columns}`, ...rules].join(", ");
  }

  /**
   * Return the rows and the columns that a step moves by, the short way if it crosses a seam.
   * @param {number} from
   * @param {number} to
   */
  stride(from, to) {
    const { rows, columns, wrap } = this.data;
    const [here, there] = [this.grid.place(from), this.grid.place(to)];
    return [rows, columns].map((length, axis) => {
      const apart = there[axis] - here[axis];
      const seam = wrap[axis] && length > 2 && Math.abs(apart) === length - 1;
      return seam ? -Math.sign(apart) : apart;
    });
  }

  /**
   * Say whether a link joins two cells, one way.
   * @param {number} from
   * @param {number} to
   */
  linked(from, to) {
    return this.links.size > 0 && this.links.has(`${from} ${to}`);
  }
}

/**
 * Return the range of the floor's costs, or null if every cell costs 1.
 * @param {MazeData} data
 */
function pricesOf({ cost, walls }) {
  if (!cost) return null;
  let [cheapest, dearest, total, floor, ones] = [Infinity, 0, 0, 0, 0];
  for (let cell = 0; cell < cost.length; cell++) {
    if (walls[cell]) continue;
    cheapest = Math.min(cheapest, cost[cell]);
    dearest = Math.max(dearest, cost[cell]);
    total += cost[cell];
    floor++;
    if (cost[cell] === 1) ones++;
  }
  const blankOnes = floor > FEW_CELLS && 4 * ones > floor;
  return ones === floor ? null : { cheapest, dearest, mean: total / floor, blankOnes };
}

/**
 * Shade costs as shading.py does, with its numbers. The page does it too, so a brush shows at once.
 * @param {MazeData} data
 * @param {ReturnType<typeof pricesOf>} prices
 */
function groundOf({ cost, walls }, prices) {
  const inks = new Uint8Array(walls.length);
  for (let cell = 0; cell < inks.length; cell++) inks[cell] = walls[cell] ? WALL : FLOOR;
  if (!cost || !prices || prices.cheapest === prices.dearest) return inks;
  const { cheapest, dearest, mean } = prices;
  const scale = dearest > Math.max(20 * cheapest, 4 * mean) ? Math.log : Number;
  const [low, span] = [scale(cheapest), scale(dearest) - scale(cheapest)];
  for (let cell = 0; cell < inks.length; cell++) {
    if (!walls[cell])
      inks[cell] += Math.ceil(((scale(cost[cell]) - low) / span) * (SHADES - 1) - 1e-9);
  }
  return inks;
}

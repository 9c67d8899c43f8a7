// A route, a field or a search, and the ink that it gives each cell.

import { CUT, FLOOR, HEAT, HEATS, VISITED, WAITING, WALL } from "#replay/constants.js";
import { summed } from "#replay/model/packing.js";
import { Search } from "#replay/model/search.js";

/**
 * @import { Maze } from "#replay/model/maze.js"
 * @import { ResultData } from "#replay/model/types.js"
 */

/** An ink of the page's own, for floor that is not reached. */
export const UNREACHED = 255;

export class Result {
  /** @type {Search | undefined} */
  #search;

  /**
   * @param {ResultData} data
   * @param {number} cells
   */
  constructor(data, cells) {
    this.data = data;
    this.cells = cells;
    this.route = summed(data.route);
    this.field = data.field;
    const reached = data.field?.values.filter(Number.isFinite) ?? new Float64Array();
    /** The ends of a heat map's scale. Starting values can make the lower one other than 0. */
    this.nearest = reached.reduce((least, value) => Math.min(least, value), reached[0] ?? 0);
    this.farthest = reached.reduce((most, value) => Math.max(most, value), this.nearest);
  }

  /** It is laid out when it is first shown, as a page may hold several large ones. */
  get search() {
    const { search } = this.data;
    return search && (this.#search ??= new Search(search, this.route, this.cells));
  }

  /** Whether a route stops at the closest cell, short of every goal. */
  get fallsShort() {
    return this.route.length > 0 && !this.data.goals.includes(this.route[this.route.length - 1]);
  }
}

/**
 * Return a function that gives each cell's ink at a moment.
 * @param {Maze} maze
 * @param {Result | null} result
 * @param {number} moment
 * @returns {(cell: number) => number}
 */
export function inker({ ground }, result, moment) {
  if (result?.field) {
    const [{ values }, { nearest, farthest }] = [result.field, result];
    const scale = (HEATS - 1) / (farthest - nearest || 1);
    return (cell) => {
      if (ground[cell] === WALL) return WALL;
      return values[cell] < Infinity
        ? HEAT + Math.round((values[cell] - nearest) * scale)
        : UNREACHED;
    };
  }
  const unreached = result?.data.unreached;
  if (unreached) return (cell) => (unreached[cell] ? UNREACHED : ground[cell]);
  if (!result?.search) return (cell) => ground[cell];
  const { search } = result;
  const { seen, taken, onRoute } = search;
  const step = Math.min(moment, search.steps);
  const kept = search.backtracks ? search.uncut(moment) : step;
  return (cell) => {
    if (ground[cell] === WALL) return WALL;
    if (taken[cell] > step) return ground[cell] + (seen[cell] <= step ? WAITING : FLOOR);
    return ground[cell] + (taken[cell] <= kept || onRoute[cell] ? VISITED : CUT);
  };
}

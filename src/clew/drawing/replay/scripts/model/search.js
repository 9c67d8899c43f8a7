// A search that Python recorded, laid out in time as in playback.py: moment m is just after step m,
// and the moments after the last step walk the route back. Nothing here searches.

import { summed } from "#replay/model/packing.js";

/** @import { SearchData } from "#replay/model/types.js" */

export const NEVER = 2 ** 31 - 1;

export class Search {
  /**
   * @param {SearchData} data
   * @param {Int32Array} route
   * @param {number} cells
   */
  constructor(data, route, cells) {
    const { words, trail, counts, added, waits, keys, estimates, kept, detours } = data;
    this.words = words;
    this.route = route;
    this.trail = summed(trail);
    this.kept = summed(kept);
    this.detours = detours;
    this.steps = trail.length;
    this.end = this.steps + Math.max(route.length - 1, 0);
    /** For each step, how many entries had been added by its end. */
    this.ends = summed(counts);

    /** For each entry: its cell, its priority, and the moments that added it and took it away. */
    this.added = new Int32Array(added.length);
    this.keys = keys;
    this.came = new Int32Array(added.length);
    this.left = new Int32Array(added.length);
    /** For each entry, the one before it for the same cell, or -1. */
    this.older = new Int32Array(added.length);

    /** For each cell: when it was first added and first taken, its last entry, and A*'s estimate. */
    this.seen = new Int32Array(cells).fill(NEVER);
    this.taken = new Int32Array(cells).fill(NEVER);
    this.newest = new Int32Array(cells).fill(-1);
    this.estimates = estimates;
    this.onRoute = new Uint8Array(cells);
    for (const cell of route) this.onRoute[cell] = 1;

    for (let moment = 1, entry = 0; moment <= this.steps; moment++) {
      /** @type {number} */
      const from = this.trail[moment - 1];
      this.taken[from] = Math.min(this.taken[from], moment);
      for (; entry < this.ends[moment - 1]; entry++) {
        const cell = (this.added[entry] = from + added[entry]);
        this.came[entry] = moment;
        this.left[entry] = waits[entry] ? moment + waits[entry] : NEVER;
        this.older[entry] = this.newest[cell];
        this.newest[cell] = entry;
        this.seen[cell] = Math.min(this.seen[cell], moment);
      }
    }
  }

  /** Only a stack's trail has detours to cut. */
  get backtracks() {
    return this.words.frontier === "stack";
  }

  /**
   * Return how many entries have been added.
   * @param {number} moment
   */
  addedBy(moment) {
    return moment > 0 ? this.ends[Math.min(moment, this.steps) - 1] : 0;
  }

  /**
   * Return the last moment whose cell is still on the trail.
   * @param {number} moment
   */
  uncut(moment) {
    return moment > this.steps ? this.kept[this.end - moment] : moment;
  }

  /**
   * Return the cell that has just been taken, or walked back to.
   * @param {number} moment
   */
  current(moment) {
    return moment > this.steps
      ? this.route[this.end - moment]
      : this.trail[Math.max(moment - 1, 0)];
  }

  /**
   * Return the part of the route that the walk back has found.
   * @param {number} moment
   */
  walked(moment) {
    const found = moment > this.steps || moment === this.end;
    return this.route.subarray(found ? this.end - moment : Infinity);
  }

  /**
   * Return a cell's latest entry, or -1.
   * @param {number} cell
   * @param {number} moment
   */
  entryOf(cell, moment) {
    let entry = this.newest[cell];
    while (entry >= 0 && this.came[entry] > moment) entry = this.older[entry];
    return entry;
  }

  /**
   * Return the cell that a cell was last reached from, or -1.
   * @param {number} cell
   * @param {number} moment
   */
  parent(cell, moment) {
    const entry = this.entryOf(cell, Math.min(moment, this.taken[cell] - 1));
    return entry < 0 ? -1 : this.trail[this.came[entry] - 1];
  }

  /**
   * Return the cells by which the search came to a cell, from the start.
   * @param {number} cell
   * @param {number} moment
   */
  branch(cell, moment) {
    const cells = [];
    for (; cell >= 0; cell = this.parent(cell, moment)) cells.push(cell);
    return cells.reverse();
  }

  /**
   * Return the entries on the stack or queue, the next to be taken first.
   * @param {number} moment
   */
  frontier(moment) {
    const { left, keys, taken, added } = this;
    const [entries, step] = [/** @type {number[]} */ ([]), Math.min(moment, this.steps)];
    for (let entry = 0, count = this.addedBy(moment); entry < count; entry++) {
      if (left[entry] > step) entries.push(entry);
    }
    if (keys) return entries.sort((a, b) => keys[a] - keys[b] || taken[added[a]] - taken[added[b]]);
    return this.backtracks ? entries.reverse() : entries;
  }
}

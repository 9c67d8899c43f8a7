// Where cells lie in the plane, as squares or as hexagons. Neighbours' centres are one unit apart.

/** @import { Layout, Point } from "#replay/model/types.js" */

/** A hexagon's distance from centre to corner, and that between two lines of hexagons. */
export const [RADIUS, PITCH] = [1 / Math.sqrt(3), Math.sqrt(3) / 2];

/** @type {Record<Layout, (line: number) => number>} How far a row or column is shifted. */
const SHIFTS = {
  "odd-r": (row) => (row & 1) / 2,
  "even-r": (row) => (~row & 1) / 2,
  "odd-q": (column) => (column & 1) / 2,
  "even-q": (column) => (~column & 1) / 2,
  axial: (row) => row / 2,
};

export class Grid {
  /** @param {{ rows: number, columns: number, layout: Layout | null }} maze */
  constructor({ rows, columns, layout }) {
    this.rows = rows;
    this.columns = columns;
    this.layout = layout;
    /** Whether hexagons stand in columns, with flat tops. */
    this.flat = layout?.endsWith("q") ?? false;
    const [lines, length] = this.flat ? [columns, rows] : [rows, columns];
    const overhang = layout === "axial" ? (rows - 1) / 2 : 0.5;
    const [width, height] = layout
      ? this.#turned(length + overhang, (lines - 1) * PITCH + 2 * RADIUS)
      : [columns, rows];
    this.width = width;
    this.height = height;
    /** @type {Point[]} A cell's corners, from its centre. */
    this.corners = layout
      ? Array.from({ length: 6 }, (_, corner) => {
          const angle = (corner * Math.PI) / 3;
          return this.#turned(RADIUS * Math.sin(angle), RADIUS * Math.cos(angle));
        })
      : [
          [-0.5, -0.5],
          [0.5, -0.5],
          [0.5, 0.5],
          [-0.5, 0.5],
        ];
  }

  /**
   * Swap two coordinates if hexagons stand in columns, so that the rest can think in rows.
   * @param {number} along
   * @param {number} across
   * @returns {Point}
   */
  #turned(along, across) {
    return this.flat ? [across, along] : [along, across];
  }

  /**
   * @param {number} cell
   * @returns {[row: number, column: number]}
   */
  place(cell) {
    return [Math.floor(cell / this.columns), cell % this.columns];
  }

  /** @param {number} cell */
  name(cell) {
    return this.place(cell).join();
  }

  /**
   * Return the cell in a row and a column, or null outside the maze.
   * @param {number} row
   * @param {number} column
   */
  cell(row, column) {
    const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    return inside ? row * this.columns + column : null;
  }

  /**
   * Return the centre of a row and a column, which may lie outside the maze.
   * @param {number} row
   * @param {number} column
   * @returns {Point}
   */
  point(row, column) {
    if (!this.layout) return [column + 0.5, row + 0.5];
    const [along, line] = this.#turned(column, row);
    return this.#turned(along + SHIFTS[this.layout](line) + 0.5, line * PITCH + RADIUS);
  }

  /** @param {number} cell */
  centre(cell) {
    return this.point(...this.place(cell));
  }

  /**
   * Return the row and the column whose centre is nearest, inside the maze or not.
   * @param {Point} point
   * @returns {[row: number, column: number]}
   */
  nearest([x, y]) {
    const { layout } = this;
    if (!layout) return [Math.floor(y), Math.floor(x)];
    const [along, across] = this.#turned(x, y);
    const before = Math.floor((across - RADIUS) / PITCH);
    const [one, other] = [before, before + 1].map((line) =>
      this.#turned(line, Math.floor(along - SHIFTS[layout](line))),
    );
    const away = (/** @type {Point} */ place) => distance(this.point(...place), [x, y]);
    return away(one) <= away(other) ? one : other;
  }

  /** @param {Point} point */
  cellAt(point) {
    return this.cell(...this.nearest(point));
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

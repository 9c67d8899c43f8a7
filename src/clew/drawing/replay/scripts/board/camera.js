// Which part of the maze is in sight. Lengths on the screen are in the device's own pixels.

import { clamp } from "#replay/numerals.js";

/**
 * @import { Grid } from "#replay/model/grid.js"
 * @import { Point } from "#replay/model/types.js"
 */

/** In CSS pixels: the largest that a cell gets, the room for the rulers, and that on other sides. */
const [LARGEST_CELL, RULER, EDGE] = [120, 22, 8];
/** From this size on, a cell is a whole number of pixels, as uneven cells would weave a tartan. */
export const CRISP = 2;

/** Where one looks. The boards of a race share it. */
export class Gaze {
  /** How many times larger the maze is than when it just fits. */
  zoom = 1;
  /** @type {Point} The point of the maze in the middle of the board. */
  centre = [0, 0];
}

/** A gaze through a board of some size. */
export class Camera {
  /**
   * @param {Gaze} gaze
   * @param {Grid} grid
   * @param {{ width: number, height: number }} canvas
   */
  constructor(gaze, grid, { width, height }) {
    this.gaze = gaze;
    this.grid = grid;
    const ratio = (this.ratio = devicePixelRatio);
    const digits = `${grid.rows - 1}`.length;
    this.left = Math.round(Math.max(RULER, 10 + 7 * digits) * ratio);
    this.top = Math.round(RULER * ratio);
    this.width = Math.max(width - this.left - EDGE * ratio, 1);
    this.height = Math.max(height - this.top - EDGE * ratio, 1);
    const largest = LARGEST_CELL * ratio;
    this.fit = Math.min(this.width / grid.width, this.height / grid.height, largest);
    this.closest = largest / this.fit;
  }

  /** The length of one unit of the grid. */
  get size() {
    const size = this.fit * this.gaze.zoom;
    return size >= CRISP ? Math.floor(size + 1e-9) : size;
  }

  /** The same in CSS pixels, by which to judge what can be read. */
  get apparent() {
    return this.size / this.ratio;
  }

  /** The middle of the board, moved so that no more than need be lies outside the maze. */
  get #centre() {
    const { size, grid, gaze } = this;
    return [this.width, this.height].map((room, axis) => {
      const extent = axis ? grid.height : grid.width;
      const half = Math.min(room / size, extent) / 2;
      return clamp(gaze.centre[axis], half, extent - half);
    });
  }

  /** @returns {Point} Where the grid's top left corner is on the screen. */
  get origin() {
    const [x, y] = this.#centre;
    return [
      Math.round(this.left + this.width / 2 - x * this.size),
      Math.round(this.top + this.height / 2 - y * this.size),
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toGrid([x, y]) {
    const [left, top] = this.origin;
    return [(x - left) / this.size, (y - top) / this.size];
  }

  /** Return the first and the last row and column that may be in sight. */
  window() {
    const { grid, left, top, width, height } = this;
    const places = [left, left + width].flatMap((x) =>
      [top, top + height].map((y) => grid.nearest(this.toGrid([x, y]))),
    );
    const [rows, columns] = [grid.rows, grid.columns].map((count, axis) => {
      const ends = places.map((place) => place[axis]);
      return [Math.min(...ends) - 1, Math.max(...ends) + 1].map((end) => clamp(end, 0, count - 1));
    });
    return { top: rows[0], bottom: rows[1], left: columns[0], right: columns[1] };
  }

  /**
   * Say whether a cell's centre is in sight.
   * @param {number} cell
   */
  sees(cell) {
    const [x, y] = this.grid.centre(cell);
    const [left, top] = this.toGrid([this.left, this.top]);
    const [right, bottom] = this.toGrid([this.left + this.width, this.top + this.height]);
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /**
   * Bring a cell into sight, if it is not.
   * @param {number} cell
   */
  reveal(cell) {
    if (!this.sees(cell)) this.gaze.centre = this.grid.centre(cell);
  }

  /** @param {Point} by */
  pan([right, down]) {
    const [x, y] = this.#centre;
    this.gaze.centre = [x - right / this.size, y - down / this.size];
  }

  /**
   * Zoom, keeping in place what is under a pixel.
   * @param {number} factor
   * @param {Point} pixel
   */
  zoom(factor, pixel) {
    const [x, y] = this.toGrid(pixel);
    this.gaze.zoom = clamp(this.gaze.zoom * factor, 1, this.closest);
    this.gaze.centre = [
      x + (this.left + this.width / 2 - pixel[0]) / this.size,
      y + (this.top + this.height / 2 - pixel[1]) / this.size,
    ];
  }
}

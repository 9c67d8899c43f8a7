// What every layer needs to draw one picture of the board.

import { inker } from "#replay/model/result.js";

/**
 * @import { Camera } from "#replay/board/camera.js"
 * @import { Maze } from "#replay/model/maze.js"
 * @import { Result } from "#replay/model/result.js"
 * @import { Point } from "#replay/model/types.js"
 */

/**
 * @typedef {object} Scene
 * @property {Maze} maze
 * @property {Result | null} result
 * @property {number} moment
 * @property {HTMLImageElement | null} picture The original, to draw on.
 * @property {boolean} tinted Whether to mark the walls on it.
 */

export class Frame {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   */
  constructor(pen, camera, scene) {
    this.pen = pen;
    this.camera = camera;
    this.scene = scene;
    this.maze = scene.maze;
    this.grid = scene.maze.grid;
    this.search = scene.result?.search;
    this.moment = scene.moment;
    this.inkOf = inker(scene.maze, scene.result, scene.moment);
    this.size = camera.size;
    this.apparent = camera.apparent;
    this.ratio = camera.ratio;
    this.origin = camera.origin;
    this.window = camera.window();
  }

  /**
   * Return the pixel at the centre of a row and a column.
   * @param {number} row
   * @param {number} column
   * @returns {Point}
   */
  pixel(row, column) {
    const [x, y] = this.grid.point(row, column);
    return [this.origin[0] + x * this.size, this.origin[1] + y * this.size];
  }

  /** @param {number} cell */
  at(cell) {
    return this.pixel(...this.grid.place(cell));
  }

  /**
   * Visit the cells in sight.
   * @param {(cell: number, row: number, column: number) => void} visit
   */
  each(visit) {
    const { top, bottom, left, right } = this.window;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        visit(row * this.grid.columns + column, row, column);
      }
    }
  }

  /**
   * Add a cell's outline to a path.
   * @param {CanvasPath} path
   * @param {Point} centre
   */
  outline(path, [x, y]) {
    const { corners } = this.grid;
    const [lastX, lastY] = corners[corners.length - 1];
    path.moveTo(x + lastX * this.size, y + lastY * this.size);
    for (const [right, down] of corners) path.lineTo(x + right * this.size, y + down * this.size);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(path, colour, width, dashes = []) {
    const style = { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" };
    Object.assign(this.pen, style).setLineDash(dashes);
    this.pen.stroke(path);
  }

  /**
   * Choose the letters for `pen.fillText`, which then centres them.
   * @param {string} colour
   * @param {number} height
   * @param {number} weight
   */
  letters(colour, height, weight = 400) {
    Object.assign(this.pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    this.pen.font = `${weight} ${Math.round(height)}px system-ui, sans-serif`;
  }
}

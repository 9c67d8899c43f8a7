// A canvas that shows a scene, and can be moved about and pointed at.

import { CRISP, Camera } from "#replay/board/camera.js";
import { Cells } from "#replay/board/cells.js";
import { Frame } from "#replay/board/frame.js";
import { watch } from "#replay/board/gestures.js";
import { drawLabels, drawRulers, drawUnreached } from "#replay/board/labels.js";
import { drawArrows, drawBranch, drawLinks, drawRoute, drawTree } from "#replay/board/lines.js";
import { SMALLEST, drawCursor, drawMarks } from "#replay/board/marks.js";
import { drawSwept } from "#replay/board/unit.js";
import { drawGrid, drawWalls } from "#replay/board/walls.js";
import { clamp } from "#replay/numerals.js";

/**
 * @import { Gaze } from "#replay/board/camera.js"
 * @import { Scene } from "#replay/board/frame.js"
 * @import { Stroke } from "#replay/board/gestures.js"
 * @import { Maze } from "#replay/model/maze.js"
 * @import { Point } from "#replay/model/types.js"
 */

/**
 * @typedef {object} Owner What the boards of a race share.
 * @property {Maze} maze
 * @property {Gaze} gaze
 * @property {number | null} chosen The cell that was tapped, or reached with the arrow keys.
 * @property {number | null} hovered
 * @property {Editor | null} editor
 * @property {() => void} redraw
 *
 * @typedef {object} Editor What changes the maze, in the playground. Points are in the grid's units.
 * @property {(point: Point, cellSize: number, secondary: boolean) => Stroke | null} press
 * @property {(point: Point, cellSize: number) => string} cursor
 * @property {(event: KeyboardEvent, cell: number) => boolean} key Returns whether it used the key.
 */

/** @type {Record<string, [down: number, right: number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Board {
  #cells = new Cells();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Owner} owner
   */
  constructor(canvas, owner) {
    this.canvas = canvas;
    this.owner = owner;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#watchPointers();
    this.#watchKeys();
    new ResizeObserver(() => owner.redraw()).observe(canvas);
  }

  get camera() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (width !== this.canvas.width || height !== this.canvas.height) {
      Object.assign(this.canvas, { width, height });
    }
    return new Camera(this.owner.gaze, this.owner.maze.grid, this.canvas);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { pen, camera, canvas } = this;
    const { chosen, hovered } = this.owner;
    const frame = new Frame(pen, camera, scene);
    const { search, moment } = frame;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    // While the whole maze is in sight, marks at its edge may overhang it.
    const spill = (camera.gaze.zoom > 1 ? 2 : SMALLEST + 2) * camera.ratio;
    pen.beginPath();
    pen.rect(
      camera.left - spill,
      camera.top - spill,
      camera.width + 2 * spill,
      camera.height + 2 * spill,
    );
    pen.clip();
    this.#cells.draw(frame);
    for (const layer of [drawSwept, drawGrid, drawTree, drawUnreached, drawArrows]) layer(frame);
    // In an overview, the branch to the current cell would hide the search.
    const close = camera.size >= CRISP;
    if (close && search && moment <= search.steps) drawBranch(frame, search.current(moment), false);
    if (chosen !== null) drawBranch(frame, chosen, true);
    for (const layer of [drawRoute, drawWalls, drawLinks, drawLabels, drawMarks]) layer(frame);
    if (hovered !== null) drawCursor(frame, hovered, false);
    if (chosen !== null) drawCursor(frame, chosen, true);
    pen.restore();
    drawRulers(frame);
  }

  #watchPointers() {
    const { canvas, owner } = this;
    const cellAt = (/** @type {Point} */ pixel) =>
      owner.maze.grid.cellAt(this.camera.toGrid(pixel));
    canvas.oncontextmenu = () => !owner.editor;
    watch(canvas, {
      press: (pixel, secondary) => {
        const { camera } = this;
        const stroke = owner.editor?.press(camera.toGrid(pixel), camera.apparent, secondary);
        if (!stroke) return null;
        owner.chosen = owner.hovered = null;
        return { ...stroke, move: (next) => stroke.move(this.camera.toGrid(next)) };
      },
      tap: (pixel) => {
        owner.chosen = cellAt(pixel) === owner.chosen ? null : cellAt(pixel);
        owner.redraw();
      },
      hover: (pixel) => {
        const { camera } = this;
        const cursor = pixel && owner.editor?.cursor(camera.toGrid(pixel), camera.apparent);
        canvas.style.cursor = cursor || (owner.gaze.zoom > 1 ? "grab" : "");
        const cell = pixel && cellAt(pixel);
        if (cell === owner.hovered) return;
        owner.hovered = cell;
        owner.redraw();
      },
      pan: (by) => {
        this.camera.pan(by);
        owner.redraw();
      },
      zoom: (factor, pixel) => {
        this.camera.zoom(factor, pixel);
        owner.redraw();
      },
    });
  }

  #watchKeys() {
    const { canvas, owner } = this;
    const choose = (/** @type {number} */ cell) => {
      this.camera.reveal((owner.chosen = cell));
      owner.redraw();
    };
    canvas.onfocus = () => choose(owner.chosen ?? owner.maze.data.start ?? 0);
    canvas.onkeydown = (event) => {
      const { grid, data } = owner.maze;
      const cell = owner.chosen ?? data.start ?? 0;
      if (owner.editor?.key(event, cell)) return event.preventDefault();
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [row, column] = grid.place(cell);
      const [down, right] = ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
      choose(
        clamp(row + down, 0, grid.rows - 1) * grid.columns +
          clamp(column + right, 0, grid.columns - 1),
      );
    };
  }
}

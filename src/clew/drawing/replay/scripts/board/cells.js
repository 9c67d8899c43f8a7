// The colour of the cells: one by one when they can be told apart, and else as an overview.

import { CRISP } from "#replay/board/camera.js";
import { CUT, DOWN, RIGHT, WAITING, WALL } from "#replay/constants.js";
import { PITCH } from "#replay/model/grid.js";
import { UNREACHED } from "#replay/model/result.js";
import { TINT, darkness, palette } from "#replay/theme.js";

/** @import { Frame, Scene } from "#replay/board/frame.js" */

/** The least size in pixels at which a hexagon has a shape, and a thin wall has room. */
export const [SHAPELY, ROOMY] = [9, 4];
/** How much a cell counts in an overview. Walls would drown the search, and its frontier is thin. */
const [WALL_WEIGHT, WAITING_WEIGHT] = [0.17, 6];
/** What a thin wall counts for there. */
const SIDE_WEIGHT = 0.15;
/** The opacity, of 255, of a search and of the walls' tint over a picture. */
const [OVERLAY, TINTED] = [115, 105];

/**
 * Return the red, green, blue and opacity of each ink.
 * @param {Scene} scene
 */
export function paints({ picture, tinted }) {
  const colours = palette();
  const table = new Uint8Array(4 * 256);
  colours.forEach((rgb, ink) => {
    const floor = ink < WAITING;
    table.set([...rgb, picture ? (floor ? 0 : OVERLAY) : 255], 4 * ink);
  });
  table.set([...colours[CUT], picture ? OVERLAY : 255], 4 * UNREACHED);
  if (picture) table.set([...TINT, tinted ? TINTED : 0], 4 * WALL);
  return table;
}

/**
 * Say whether cells are too small for their walls to be drawn one by one.
 * @param {Scene["maze"]} maze
 * @param {number} size
 */
export const isOverview = (maze, size) => size < (maze.data.passages ? ROOMY : CRISP);

/** Draws cells, and keeps the last overview, as it takes a pass over the whole maze. */
export class Cells {
  #bitmap = document.createElement("canvas");
  /** @type {unknown[]} What the bitmap is an overview of. */
  #subject = [];

  /** @param {Frame} frame */
  draw(frame) {
    const { pen, grid, size, origin, scene, maze } = frame;
    if (scene.picture) {
      Object.assign(pen, { imageSmoothingEnabled: size < CRISP, imageSmoothingQuality: "medium" });
      pen.drawImage(scene.picture, ...origin, grid.width * size, grid.height * size);
      if (!scene.tinted && !frame.search && !scene.result?.field && !scene.result?.data.unreached)
        return;
    }
    if (grid.layout && frame.apparent >= SHAPELY) hexagons(frame);
    else if (!isOverview(maze, size)) this.#squares(frame);
    else this.#overview(frame);
  }

  /** @param {ImageData} image */
  #hold(image) {
    Object.assign(this.#bitmap, { width: image.width, height: image.height });
    this.#bitmap.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @param {Frame} frame */
  #squares(frame) {
    const { pen, grid, size, origin, inkOf } = frame;
    const { top, bottom, left, right } = frame.window;
    const image = new ImageData(right - left + 1, bottom - top + 1);
    const pixels = new Uint32Array(image.data.buffer);
    const table = new Uint32Array(paints(frame.scene).buffer);
    let place = 0;
    frame.each((cell) => (pixels[place++] = table[inkOf(cell)]));
    this.#hold(image);
    this.#subject = [];
    pen.imageSmoothingEnabled = false;
    if (grid.layout) return bricks(frame, this.#bitmap);
    const [x, y] = [origin[0] + left * size, origin[1] + top * size];
    pen.drawImage(this.#bitmap, x, y, image.width * size, image.height * size);
  }

  /** @param {Frame} frame */
  #overview(frame) {
    const { pen, grid, size, scene } = frame;
    // Walls and rooms alternate, so only a block of even side holds the same share everywhere.
    const block = size >= CRISP ? 1 : 2 * Math.ceil(0.5 / size);
    const subject = [block, darkness.matches, ...Object.values(scene)];
    if (subject.some((part, place) => part !== this.#subject[place])) {
      this.#hold(averaged(frame, block));
      this.#subject = subject;
    }
    // Two rows and two columns on, every layout has repeated itself.
    const [x, y] = frame.pixel(0, 0);
    const [across, down] = [frame.pixel(0, 2), frame.pixel(2, 0)];
    pen.save();
    pen.transform((across[0] - x) / 2, 0, (down[0] - x) / 2, (down[1] - y) / 2, x, y);
    pen.imageSmoothingEnabled = true;
    const source = /** @type {const} */ ([0, 0, grid.columns / block, grid.rows / block]);
    pen.drawImage(this.#bitmap, ...source, -0.5, -0.5, grid.columns, grid.rows);
    pen.restore();
  }
}

/**
 * Lay hexagons that are too small to have a shape as bricks, a line of the bitmap at a time.
 * @param {Frame} frame
 * @param {HTMLCanvasElement} bitmap
 */
function bricks(frame, bitmap) {
  const { pen, grid, size, window } = frame;
  const { width, height } = bitmap;
  const thickness = Math.ceil(PITCH * size);
  for (let line = 0; line < (grid.flat ? width : height); line++) {
    if (grid.flat) {
      const [x, y] = frame.pixel(window.top, window.left + line);
      pen.drawImage(
        bitmap,
        line,
        0,
        1,
        height,
        Math.round(x - thickness / 2),
        Math.round(y - size / 2),
        thickness,
        height * size,
      );
    } else {
      const [x, y] = frame.pixel(window.top + line, window.left);
      pen.drawImage(
        bitmap,
        0,
        line,
        width,
        1,
        Math.round(x - size / 2),
        Math.round(y - thickness / 2),
        width * size,
        thickness,
      );
    }
  }
}

/** @param {Frame} frame */
function hexagons(frame) {
  const table = paints(frame.scene);
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  const fill = () => {
    for (const [ink, path] of paths) {
      const [red, green, blue, opacity] = table.subarray(4 * ink);
      frame.pen.fillStyle = `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
      frame.pen.fill(path);
    }
    paths.clear();
  };
  frame.each((cell, row, column) => {
    const ink = frame.inkOf(cell);
    if (!paths.has(ink)) paths.set(ink, new Path2D());
    frame.outline(/** @type {Path2D} */ (paths.get(ink)), frame.pixel(row, column));
    // Many short paths fill far sooner than one long one.
    if (column === frame.window.right) fill();
  });
}

/**
 * Return the whole maze with a pixel for each block of cells, in the weighted mean of their colours.
 * @param {Frame} frame
 * @param {number} block
 */
function averaged({ grid, maze, scene, inkOf }, block) {
  const { rows, columns } = grid;
  const { passages } = maze.data;
  const image = new ImageData(Math.ceil(columns / block), Math.ceil(rows / block));
  const table = paints(scene);
  const weights = new Float64Array(256).fill(1).fill(WAITING_WEIGHT, WAITING, CUT);
  weights[WALL] = scene.picture ? 1 : WALL_WEIGHT;
  let [red, green, blue, cover, total] = [0, 0, 0, 0, 0];
  /** @type {(ink: number, weight: number) => void} */
  const add = (ink, weight) => {
    const share = weight * table[4 * ink + 3];
    red += share * table[4 * ink];
    green += share * table[4 * ink + 1];
    blue += share * table[4 * ink + 2];
    cover += share;
    total += weight;
  };
  for (let top = 0, place = 0; top < rows; top += block) {
    for (let left = 0; left < columns; left += block) {
      red = green = blue = cover = total = 0;
      for (let row = top; row < Math.min(top + block, rows); row++) {
        for (let column = left; column < Math.min(left + block, columns); column++) {
          const cell = row * columns + column;
          const ink = inkOf(cell);
          add(ink, weights[ink]);
          if (!passages) continue;
          const closed = Number(!(passages[cell] & RIGHT)) + Number(!(passages[cell] & DOWN));
          add(WALL, closed * SIDE_WEIGHT);
        }
      }
      image.data[place++] = red / cover;
      image.data[place++] = green / cover;
      image.data[place++] = blue / cover;
      image.data[place++] = cover / total;
    }
  }
  return image;
}

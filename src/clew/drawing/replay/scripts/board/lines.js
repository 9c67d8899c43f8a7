// The lines over the cells: the search's tree, the links, a field's arrows and the route.

import { arrowhead, bend, step, thread } from "#replay/board/paths.js";
import { CURRENT, PAPER, ROUTE, START } from "#replay/constants.js";
import { clamp, number } from "#replay/numerals.js";
import { colour, lettering } from "#replay/theme.js";

/** @import { Frame } from "#replay/board/frame.js" */

/** The least size of a cell, in CSS pixels, with room for a tree or an arrow, and for a figure too. */
export const [DETAILED, LABELLED] = [12, 34];
/** A route's width: as a share of a cell or a picture's corridor, and its bounds in CSS pixels. */
const [ROUTE_SHARE, THINNEST, THICKEST] = [0.3, 2, 9];
/** On a picture, a thinner line would be lost among the printed ones. */
const THINNEST_ON_PICTURE = 3.5;
/** A route so many times longer than the way across needs a hairline, or its turns would merge. */
const WINDING = 20;

/**
 * Join each visited cell to the one that it was reached from.
 * @param {Frame} frame
 */
export function drawTree(frame) {
  const { search, moment } = frame;
  // In a small cell the cost is written in the middle, where the tree would strike it out.
  if (!search || frame.apparent < (frame.maze.prices ? LABELLED : DETAILED)) return;
  const kept = search.backtracks ? search.uncut(moment) : moment;
  const path = new Path2D();
  frame.each((cell) => {
    const parent = search.taken[cell] <= kept ? search.parent(cell, moment) : -1;
    if (parent < 0) return;
    path.moveTo(...frame.at(parent));
    step(frame, path, parent, cell);
  });
  frame.stroke(path, colour(START, 0.35), frame.ratio);
}

/**
 * Show the way by which the search came to a cell.
 * @param {Frame} frame
 * @param {number} cell
 * @param {boolean} chosen Whether it is the user's cell, and not the current one.
 */
export function drawBranch(frame, cell, chosen) {
  const { search, size, ratio } = frame;
  if (!search) return;
  const width = clamp(size / 8, 1.5 * ratio, 4 * ratio);
  const path = thread(frame, search.branch(cell, frame.moment));
  if (chosen) frame.stroke(path, lettering(), 2 * ratio, [0, 4 * ratio]);
  else frame.stroke(path, colour(CURRENT), width);
}

/** @param {Frame} frame */
export function drawRoute(frame) {
  const { scene, search, size, ratio } = frame;
  if (!scene.result) return;
  const { route, data } = scene.result;
  const cells = search ? search.walked(frame.moment) : route;
  const winding = route.length > WINDING * (frame.grid.rows + frame.grid.columns);
  const thinnest = scene.picture ? THINNEST_ON_PICTURE : winding ? 1 : THINNEST;
  const wanted = ROUTE_SHARE * size * (data.middle?.corridor ?? 1);
  const width = clamp(wanted, thinnest * ratio, THICKEST * ratio);
  const centred = cells.length === route.length && data.middle?.points;
  const path = centred ? new Path2D() : thread(frame, cells);
  for (let place = 0; centred && place < centred.length; place += 2) {
    path.lineTo(...frame.pixel(centred[place], centred[place + 1]));
  }
  if (scene.picture) frame.stroke(path, colour(PAPER, 0.85), width + 2 * ratio);
  frame.stroke(path, colour(ROUTE), width);
}

/** @param {Frame} frame */
export function drawLinks(frame) {
  const { pen, size, ratio } = frame;
  const head = clamp(size / 4, 5 * ratio, 9 * ratio);
  for (const [from, to, price] of frame.maze.data.links) {
    const [start, end] = [frame.at(from), frame.at(to)];
    const pull = bend(start, end);
    const path = new Path2D(`M${start} Q${pull} ${end}`);
    frame.stroke(path, lettering(0.75), 1.5 * ratio, [4 * ratio, 4 * ratio]);
    pen.fillStyle = lettering();
    pen.fill(arrowhead(end, Math.atan2(end[1] - pull[1], end[0] - pull[0]), head));
    pen.beginPath();
    pen.arc(...start, head / 1.8, 0, 2 * Math.PI);
    pen.fill();
    if (frame.apparent < DETAILED) continue;
    const [x, y] = [0, 1].map((axis) => (start[axis] + 2 * pull[axis] + end[axis]) / 4);
    frame.letters(lettering(), 11 * ratio, 600);
    Object.assign(pen, { strokeStyle: colour(PAPER), lineWidth: 5 * ratio }).setLineDash([]);
    pen.strokeText(number(price), x, y);
    pen.fillText(number(price), x, y);
  }
}

/**
 * Point from each cell of a field to the next. Where cells are small, only some get an arrow.
 * @param {Frame} frame
 */
export function drawArrows(frame) {
  const { pen, maze, size, ratio, window } = frame;
  const onward = frame.scene.result?.field?.onward;
  if (!onward) return;
  const every = frame.apparent < DETAILED ? Math.ceil((2 * DETAILED) / frame.apparent) : 1;
  const labelled = frame.apparent >= LABELLED;
  const length = Math.min(size * every, 26 * ratio) * 0.26;
  const arrow = new Path2D(`M${-length} 0H${length}m${-0.8 * length} ${-0.7 * length}
    L${length} 0l${-0.8 * length} ${0.7 * length}`);
  for (let row = window.top - (window.top % every); row <= window.bottom; row += every) {
    for (
      let column = window.left - (window.left % every);
      column <= window.right;
      column += every
    ) {
      const cell = row * frame.grid.columns + column;
      if (!onward[cell] || maze.linked(cell, cell + onward[cell])) continue;
      const [down, right] = maze.stride(cell, cell + onward[cell]);
      const [[x, y], next] = [frame.pixel(row, column), frame.pixel(row + down, column + right)];
      pen.translate(x, labelled ? y - size / 14 : y);
      pen.rotate(Math.atan2(next[1] - y, next[0] - x));
      frame.stroke(arrow, lettering(0.7), 1.2 * ratio);
      pen.resetTransform();
    }
  }
}

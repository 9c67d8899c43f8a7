// The marks on single cells: the ends, the via cells, the current cell and the one chosen.

import { drawUnit } from "#replay/board/unit.js";
import { CURRENT, GOAL, PAPER, ROUTE, START } from "#replay/constants.js";
import { clamp } from "#replay/numerals.js";
import { colour, lettering } from "#replay/theme.js";

/** @import { Frame } from "#replay/board/frame.js" */

/** A mark's radius in CSS pixels, at the least and at the most. */
export const [SMALLEST, LARGEST] = [7, 17];
/** More goals than this are a region, and get no letters or rims. */
const MOST_MARKS = 64;

/** @param {Frame} frame */
export function drawMarks(frame) {
  const { scene, search, moment, maze } = frame;
  const { start, goals } = scene.result?.data ?? maze.data;
  const radius = radiusOf(frame);
  if (goals.length > MOST_MARKS) {
    const region = new Path2D();
    for (const goal of goals) frame.outline(region, frame.at(goal));
    frame.pen.fillStyle = colour(GOAL);
    frame.pen.fill(region);
  }
  const current = search && moment > 0 && moment < search.end ? search.current(moment) : null;
  if (current !== null) {
    drawUnit(frame, current, CURRENT);
    mark(
      frame,
      current,
      CURRENT,
      "",
      current === start || goals.includes(current) ? 1.3 * radius : 0.8 * radius,
    );
  }
  if (scene.result?.fallsShort) {
    const { route } = scene.result;
    mark(frame, route[route.length - 1], ROUTE, "", radius);
    mark(frame, route[route.length - 1], PAPER, "", 0.4 * radius);
  }
  scene.result?.data.via.forEach((cell, place) => mark(frame, cell, ROUTE, `${place + 1}`, radius));
  for (const goal of goals.length > MOST_MARKS ? [] : goals) {
    drawUnit(frame, goal, GOAL);
    mark(frame, goal, GOAL, "G", radius);
  }
  if (start === null) return;
  drawUnit(frame, start, START);
  mark(frame, start, START, "S", radius);
}

/**
 * Marks fill a small cell, and leave room for the figures in a large one.
 * @param {Frame} frame
 */
function radiusOf({ size, ratio }) {
  return clamp(Math.min(0.42 * size, 6 * ratio + 0.12 * size), SMALLEST * ratio, LARGEST * ratio);
}

/**
 * A goal is a square, and the rest are discs.
 * @param {Frame} frame
 * @param {number} cell
 * @param {number} ink
 * @param {string} letter
 * @param {number} radius
 */
function mark(frame, cell, ink, letter, radius) {
  const [x, y] = frame.at(cell);
  const path = new Path2D();
  path.roundRect(
    x - radius,
    y - radius,
    2 * radius,
    2 * radius,
    ink === GOAL ? radius / 3 : radius,
  );
  frame.stroke(path, colour(PAPER), 3 * frame.ratio);
  frame.pen.fillStyle = colour(ink);
  frame.pen.fill(path);
  frame.letters(colour(PAPER), 1.3 * radius, 700);
  frame.pen.fillText(letter, x, y + radius / 10);
}

/**
 * Outline a cell that is pointed at or, more boldly, chosen.
 * @param {Frame} frame
 * @param {number} cell
 * @param {boolean} bold
 */
export function drawCursor(frame, cell, bold) {
  const { ratio } = frame;
  const [centre, path] = [frame.at(cell), new Path2D()];
  if (frame.apparent >= SMALLEST) frame.outline(path, centre);
  else path.arc(...centre, SMALLEST * ratio, 0, 2 * Math.PI);
  if (bold) frame.stroke(path, colour(PAPER), 5 * ratio);
  frame.stroke(path, lettering(bold ? 1 : 0.55), (bold ? 2.5 : 1.5) * ratio);
}

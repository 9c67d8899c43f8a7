// The key: what each colour and figure in sight means.

import {
  CURRENT,
  CUT,
  FLOOR,
  GOAL,
  HEAT,
  HEATS,
  ROUTE,
  SHADES,
  START,
  VISITED,
  WAITING,
  WALL,
} from "#replay/constants.js";
import { element, part, renew } from "#replay/dom.js";
import { number } from "#replay/numerals.js";
import { colour, lettering } from "#replay/theme.js";

/**
 * @import { Maze } from "#replay/model/maze.js"
 * @import { Result } from "#replay/model/result.js"
 */

/**
 * @param {Maze} maze
 * @param {Result[]} results
 */
export function showKey(maze, results) {
  const items = [
    ...results.flatMap((result) => [...ofResult(maze, result)]),
    ...ofMaze(maze, results),
  ];
  const distinct = new Map(items.map((item) => [item.textContent, item]));
  const wide = (/** @type {Element} */ item) => Number(item.classList.contains("wide"));
  renew(
    part("#key"),
    [...distinct.values()].sort((a, b) => wide(a) - wide(b)),
  );
}

/**
 * @param {Maze} maze
 * @param {Result} result
 */
function* ofResult(maze, { search, field, route, data, nearest, farthest, fallsShort }) {
  if (search) {
    yield swatch("", colour(FLOOR), "unseen");
    yield swatch("", colour(WAITING), "waiting");
    yield swatch("", colour(VISITED), "visited");
    yield swatch("disc", colour(CURRENT), "current");
    if (search.backtracks) yield swatch("", colour(CUT), "left behind");
    const key = search.estimates ? "cost so far + estimate" : search.words.key;
    if (key) yield figure(element("b", "", search.estimates ? "2+6" : "8"), key);
  }
  if (route.length) yield swatch("line", colour(ROUTE), "route");
  if (data.via.length) yield swatch("disc", colour(ROUTE), "via, in order");
  if (fallsShort) yield swatch("ring", colour(ROUTE), "closest cell");
  if (field)
    yield scale(field.inward ? "to the goal" : "from the start", HEAT, HEATS, nearest, farthest);
  const missed = field?.values.some((value, cell) => value === Infinity && !maze.data.walls[cell]);
  if (missed || data.unreached?.includes(1)) yield swatch("", colour(CUT), "unreached");
}

/**
 * @param {Maze} maze
 * @param {Result[]} results
 */
function* ofMaze({ data, prices }, results) {
  const { start, goals } = results[0]?.data ?? data;
  if (start !== null) yield swatch("disc", colour(START), "start");
  if (goals.length)
    yield swatch("", colour(GOAL), results[0]?.fallsShort ? "unreached goal" : "goal");
  if (!data.picture) yield swatch(data.passages ? "line" : "", colour(WALL), "wall");
  if (data.links.length) yield swatch("dashed", lettering(), "link");
  if (!prices) return;
  const shaded = prices.cheapest < prices.dearest && !results.every((result) => result.field);
  if (shaded) yield scale("cell cost", FLOOR, SHADES, prices.cheapest, prices.dearest);
  yield figure(element("span", "", "3"), `the cell's cost${prices.blankOnes ? ", if not 1" : ""}`);
}

/**
 * @param {HTMLElement} example
 * @param {string} meaning
 */
const figure = (example, meaning) => element("li", "wide figure", example, meaning);

/**
 * @param {string} shape
 * @param {string} paint
 * @param {string} label
 */
function swatch(shape, paint, label) {
  const item = element("li", shape, element("i", ""), label);
  item.style.setProperty("--swatch", paint);
  return item;
}

/**
 * @param {string} label
 * @param {number} first The first of `count` inks.
 * @param {number} count
 * @param {number} low
 * @param {number} high
 */
function scale(label, first, count, low, high) {
  const stops = Array.from({ length: count }, (_, place) => colour(first + place));
  const item = swatch("wide scale", `linear-gradient(to right, ${stops})`, number(high));
  item.prepend(`${label}: ${number(low)}`);
  return item;
}

// What is said about a moment of a search, and about a cell. `progress` and `narrate` fill in the
// same sentences as narration.py.

import { sentences } from "#replay/constants.js";
import { counted, number } from "#replay/numerals.js";

/**
 * @import { Grid } from "#replay/model/grid.js"
 * @import { Maze } from "#replay/model/maze.js"
 * @import { Result } from "#replay/model/result.js"
 * @import { Search } from "#replay/model/search.js"
 * @import { Figures } from "#replay/model/types.js"
 */

/** More tied cells than this are counted, not named. */
const MOST_NAMED = 3;

/**
 * @param {string} kind
 * @param {Record<string, string>} facts
 */
const fillIn = (kind, facts) => sentences[kind].replace(/{(\w+)}/g, (_, key) => facts[key]);

/** @param {string[]} names */
const listed = (names) => names.join("; ").replace(/; (?!.*;)/, " and ");

/**
 * @param {Search} search
 * @param {number} moment
 */
export function progress({ steps, end, words }, moment) {
  if (moment === end) return "finished";
  return moment > steps ? words.back : `step ${number(moment)} of ${number(steps)}`;
}

/**
 * Say what has just happened, and why. At the end the outcome comes first.
 * @param {Grid} grid
 * @param {Search} search
 * @param {number} moment
 * @param {Figures} figures
 * @returns {[sentence: string, detail: string]}
 */
export function narrate(grid, search, moment, { name, cost, visited }) {
  const last = event(grid, search, moment);
  if (!search.route.length || moment < search.end)
    return [capitalised(last), reason(grid, search, moment, name)];
  const count = counted(search.route.length - 1, "step");
  const [, outcome] = fillIn("done", { last: "", count, cost: number(cost ?? NaN) }).split(". ");
  const work = `${search.words.title} visited ${counted(visited ?? NaN, "cell")}.`;
  return [outcome, search.backtracks ? `${work} Last, ${last}.` : work];
}

/**
 * @param {Grid} grid
 * @param {Search} search
 * @param {number} moment
 */
function event(grid, search, moment) {
  const cell = search.current(moment);
  /** @type {(kind: string, facts?: Record<string, string>) => string} */
  const say = (kind, facts) => fillIn(kind, { cell: grid.name(cell), ...search.words, ...facts });
  if (moment === 0) return say("ready");
  if (moment > search.steps) {
    const back = say("back", { cell: grid.name(search.current(moment - 1)), to: grid.name(cell) });
    const dropped = search.backtracks ? search.detours[search.end - moment] : 0;
    return dropped ? say("cut", { back, count: counted(dropped, "cell") }) : back;
  }
  const taking = say(moment === 1 ? "start" : "take");
  if (moment === search.steps) return say(search.route.length ? "goal" : "empty", { taking });
  const added = search.added.subarray(search.addedBy(moment - 1), search.addedBy(moment));
  const cells = listed(Array.from(added, (each) => grid.name(each)));
  if (cells) return say("add", { taking, cells });
  return say(search.taken[cell] < moment ? "again" : "nothing", { taking });
}

/**
 * Return an entry's priority: for A*, as the sum that it is.
 * @param {Search} search
 * @param {number} entry
 */
export function priority({ keys, estimates, added }, entry) {
  if (!keys) return "";
  if (!estimates) return number(keys[entry]);
  const [key, estimate] = [keys[entry], estimates[added[entry]]];
  return `${number(key - estimate)} + ${number(estimate)} = ${number(key)}`;
}

/**
 * Say in which order a stack or queue gives up its entries.
 * @param {Search} search
 */
export function order({ words, estimates, backtracks }) {
  if (estimates) return "least cost so far + estimate first";
  if (words.key) return `least ${words.key} first`;
  return backtracks ? "newest first" : "oldest first";
}

/**
 * Say why the cell that has just been taken was next.
 * @param {Grid} grid
 * @param {Search} search
 * @param {number} moment
 * @param {string} method
 */
function reason(grid, search, moment, method) {
  if (moment < 2 || moment > search.steps) return "";
  const { keys, estimates, added, came } = search;
  const entry = search.entryOf(search.current(moment), moment - 1);
  const name = grid.name(added[entry]);
  if (!keys) {
    const place = search.backtracks ? "was on top of the stack" : "had waited longest";
    return `${name} ${place}: it was ${search.words.added} at step ${number(came[entry])}.`;
  }
  const key = estimates ? "cost so far + estimate" : search.words.key;
  const least = `${name} had the least ${key}, ${priority(search, entry)}.`;
  const rivals = search
    .frontier(moment - 1)
    .filter((other) => other !== entry && keys[other] === keys[entry]);
  if (!rivals.length) return least;
  const names = rivals.map((rival) => grid.name(added[rival]));
  const tied = names.length > MOST_NAMED ? `${number(names.length)} others` : listed(names);
  const stacked = method === "astar" && wonAsNewest(search, entry, rivals);
  const verdict = stacked ? " and won as the newest" : "; any would do, and the heap had it on top";
  return `${least} It tied with ${tied}${verdict}.`;
}

/**
 * A step that leaves A*'s sum as it was skips the heap for a stack. Other ties are the heap's.
 * @param {Search} search
 * @param {number} entry
 * @param {number[]} rivals
 */
function wonAsNewest(search, entry, rivals) {
  const { keys, came, trail } = search;
  const before = search.entryOf(trail[came[entry] - 1], came[entry]);
  const level = before < 0 || keys?.[before] === keys?.[entry];
  return level && rivals.every((rival) => rival < entry);
}

/**
 * Say what is known of a cell at a moment.
 * @param {Maze} maze
 * @param {Result | null} result
 * @param {number} moment
 * @param {number} cell
 */
export function about({ grid, data }, result, moment, cell) {
  if (data.walls[cell]) return `${grid.name(cell)} · wall`;
  const facts = [grid.name(cell), `costs ${number(data.cost?.[cell] ?? 1)}`];
  for (const [from, to, price] of data.links) {
    if (from === cell) facts.push(`link to ${grid.name(to)} for ${number(price)}`);
  }
  if (result?.field) {
    const { values, inward } = result.field;
    const way = inward ? "to the goal" : "from the start";
    facts.push(values[cell] < Infinity ? `${number(values[cell])} ${way}` : "not reached");
  } else if (result?.data.unreached?.[cell]) {
    facts.push("not reached");
  } else if (result?.search) {
    facts.push(...history(grid, result.search, moment, cell));
  }
  return facts.join(" · ");
}

/**
 * @param {Grid} grid
 * @param {Search} search
 * @param {number} moment
 * @param {number} cell
 */
function* history(grid, search, moment, cell) {
  const entry = search.entryOf(cell, moment);
  const visited = search.taken[cell] <= moment;
  if (entry >= 0) {
    const from = grid.name(search.parent(cell, moment));
    yield `${search.words.added} from ${from} at step ${number(search.came[entry])}`;
    if (search.keys) yield `${search.words.key} ${priority(search, entry)}`;
  }
  if (visited) yield `visited at step ${number(search.taken[cell])}`;
  else yield entry < 0 ? "unseen" : "waiting";
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// The list beside the maze: the stack or queue, with the next cell to be taken first.

import { element, part, renew, say } from "#replay/dom.js";
import { capitalised, order, priority } from "#replay/model/narration.js";
import { number } from "#replay/numerals.js";

/**
 * @import { Grid } from "#replay/model/grid.js"
 * @import { Search } from "#replay/model/search.js"
 */

const LISTED = 40;

/**
 * @param {HTMLElement} panel
 * @param {Grid} grid
 * @param {Search | undefined} search
 * @param {number} moment
 */
export function showFrontier(panel, grid, search, moment) {
  const entries = search?.frontier(moment) ?? [];
  const items = entries
    .slice(0, LISTED)
    .map((entry) => item(grid, /** @type {Search} */ (search), moment, entry));
  if (entries.length > LISTED)
    items.push(element("li", "more", `+ ${number(entries.length - LISTED)} more`));
  renew(part(".entries", panel), items);
  say(part(".holder", panel), capitalised(search?.words.frontier ?? ""));
  say(part(".waiting", panel), search ? number(entries.length) : "");
  say(part(".order", panel), search ? order(search) : "");
}

/**
 * @param {Grid} grid
 * @param {Search} search
 * @param {number} moment
 * @param {number} entry
 */
function item(grid, search, moment, entry) {
  const cell = search.added[entry];
  const name = element("span", "", grid.name(cell));
  if (search.taken[cell] <= moment)
    return element("li", "stale", name, element("small", "", "visited"));
  const key = search.keys ? [element("small", "", priority(search, entry))] : [];
  return element("li", search.came[entry] === moment ? "new" : "", name, ...key);
}

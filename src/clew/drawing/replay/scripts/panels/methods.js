// The table that compares the methods.

import { element, part } from "#replay/dom.js";
import { number } from "#replay/numerals.js";

/** @import { Figures } from "#replay/model/types.js" */

/** Costs that differ by less than this share are equal but for their rounding. */
const ROUNDING = 1e-12;

/**
 * Rows are kept and filled anew, so that a button keeps the focus.
 * @param {Figures[]} methods
 * @param {number[]} shown
 * @param {(place: number) => void} choose
 */
export function showMethods(methods, shown, choose) {
  const body = part("#methods");
  part("#comparison").hidden = methods.length < 2 && methods[0]?.visited === undefined;
  while (body.children.length > methods.length) body.lastChild?.remove();
  while (body.children.length < methods.length) {
    const place = body.children.length;
    const cells = [element("td", "", element("button", "")), element("td", ""), element("td", "")];
    body.append(Object.assign(element("tr", "", ...cells), { onclick: () => choose(place) }));
  }
  const most = Math.max(...methods.map(({ visited }) => visited ?? 1));
  const least = Math.min(...methods.map(({ cost }) => cost ?? Infinity));
  methods.forEach(({ title, visited, cost, refusal }, place) => {
    const row = body.children[place];
    const [work, price] = [2, 3].map((column) => part(`td:nth-child(${column})`, row));
    Object.assign(part("button", row), {
      textContent: title,
      ariaPressed: `${shown.includes(place)}`,
    });
    Object.assign(row, { className: refusal ? "refused" : "", title: refusal ?? "" });
    work.textContent = visited === undefined ? "" : number(visited);
    work.style.setProperty("--share", `${(visited ?? 0) / most}`);
    price.textContent =
      cost === null ? "no route" : refusal ? "n/a" : cost === undefined ? "" : number(cost);
    const cheapest = methods.length > 1 && (cost ?? NaN) <= least * (1 + ROUNDING);
    Object.assign(price, {
      className: cheapest ? "cheapest" : "",
      title: cheapest ? "The cheapest found" : "",
    });
  });
}

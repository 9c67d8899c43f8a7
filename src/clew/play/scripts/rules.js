// The form for the rules of movement and the size of the grid.

import { resized } from "#play/document.js";
import { notify } from "#play/notices.js";
import { attempt } from "#play/server.js";
import { limits } from "#play/setup.js";
import { element, find, part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";
import { number } from "#replay/numerals.js";

/**
 * @import { Studio } from "#play/studio.js"
 * @import { Doc } from "#play/types.js"
 * @import { Layout } from "#replay/model/types.js"
 */

const form = find("#rules", HTMLFormElement);
const LENGTHS = ["vertical", "horizontal", "diagonal"];
const COMPASS = [..."↖↑↗←·→↙↓↘"].map((arrow, place) => ({
  down: Math.floor(place / 3) - 1,
  right: (place % 3) - 1,
  input: Object.assign(element("input", ""), {
    type: "number",
    min: "0",
    step: "any",
    placeholder: arrow,
    ariaLabel: `Factor for ${arrow}`,
  }),
}));

const input = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);
const menu = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLSelectElement, form);
const choice = () => /** @type {RadioNodeList} */ (form.elements.namedItem("moves"));

/**
 * Say whether a grid fits the playground, and say so to the user if it does not.
 * @param {number} rows
 * @param {number} columns
 */
export function checkSize(rows, columns) {
  if (rows * columns <= limits.cells) return true;
  notify("file", `The playground holds up to ${number(limits.cells)} cells.`, { OK: () => {} });
  return false;
}

/** @param {Studio} studio */
export function offerRules(studio) {
  part("#compass").append(...COMPASS.map((each) => each.input));
  studio.addEventListener("change", () => show(studio.doc));
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = async () => {
    let doc = form.reportValidity() ? studio.doc : null;
    if (doc?.passages && choice().value === "6") {
      const response = await attempt("blocks", { maze: doc }, "Turning the walls into cells…");
      const blocks = response && (await parse(await response.text()));
      doc = blocks && { ...blocks, name: doc.name };
    } else if (doc) {
      const [rows, columns] = [input("rows").valueAsNumber, input("columns").valueAsNumber];
      if (rows !== doc.rows || columns !== doc.columns)
        doc = checkSize(rows, columns) ? resized(doc, rows, columns) : null;
    }
    if (doc) studio.commit(withRules(doc));
    else show(studio.doc);
  };
}

/**
 * Say whether a step is one that the moves allow. Hexagons use the diagonals by turns.
 * @param {number} moves
 * @param {{ down: number, right: number }} step
 */
const allowed = (moves, { down, right }) => (down && right ? moves !== 4 : down !== right);

/**
 * Return the maze with the form's rules, less those that its moves have no use for.
 * @param {Doc} doc
 * @returns {Doc}
 */
function withRules(doc) {
  const moves = Number(choice().value);
  const layout = moves === 6 ? /** @type {Layout} */ (menu("layout").value) : null;
  const [vertical, horizontal, diagonal] = LENGTHS.map((name) => input(name).valueAsNumber);
  const lengths = [vertical || 1, horizontal || 1, ...(diagonal && moves === 8 ? [diagonal] : [])];
  const given = moves !== 6 && `${lengths}` !== "1,1";
  const even = COMPASS.filter((step) => allowed(moves, step) && step.input.value !== "");
  return {
    ...doc,
    moves,
    layout,
    cutCorners: moves === 8 && !doc.passages ? menu("cutCorners").value : "never",
    wrap: [input("wrapRows").checked, input("wrapColumns").checked],
    size: layout && layout !== "axial" ? 1 : input("size").valueAsNumber,
    pay: menu("pay").value,
    lengths: given ? lengths : null,
    directionCost: [
      ...doc.directionCost.filter(([, , factor]) => typeof factor !== "number"),
      ...even.map(
        (step) =>
          /** @type {[number, number, number]} */ ([
            step.down,
            step.right,
            step.input.valueAsNumber,
          ]),
      ),
    ],
  };
}

/** @param {Doc} doc */
function show(doc) {
  /** @type {(control: Element, wanted: boolean) => void} */
  const offer = (control, wanted) =>
    void control.closest(".row")?.toggleAttribute("hidden", !wanted);
  choice().value = `${doc.moves}`;
  menu("layout").value = doc.layout ?? menu("layout").value;
  menu("cutCorners").value = doc.cutCorners;
  menu("pay").value = doc.pay;
  [input("wrapRows").checked, input("wrapColumns").checked] = doc.wrap;
  for (const name of /** @type {const} */ (["rows", "columns", "size"]))
    input(name).valueAsNumber = doc[name];
  LENGTHS.forEach((name, place) => (input(name).value = `${doc.lengths?.[place] ?? ""}`));
  for (const step of COMPASS) {
    const factor = doc.directionCost.find(
      ([down, right]) => down === step.down && right === step.right,
    )?.[2];
    // A factor for each cell comes from a file, and is kept as it is.
    step.input.disabled = !allowed(doc.moves, step) || typeof factor === "object";
    step.input.value = typeof factor === "number" ? `${factor}` : "";
  }
  offer(menu("layout"), doc.moves === 6);
  offer(menu("cutCorners"), doc.moves === 8 && !doc.passages);
  offer(input("size"), !doc.layout || doc.layout === "axial");
  offer(input("vertical"), doc.moves !== 6);
  input("diagonal").disabled = doc.moves !== 8;
}

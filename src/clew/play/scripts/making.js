// The dialog that makes a new maze: an empty grid, or one from any generator.

import { empty, rulesOf } from "#play/document.js";
import { mention } from "#play/notices.js";
import { checkSize } from "#play/rules.js";
import { attempt } from "#play/server.js";
import { generators } from "#play/setup.js";
import { find, part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";
import { listen } from "#replay/shortcuts.js";

/** @import { Studio } from "#play/studio.js" */

/** Seeds that are chosen for the user stay short enough to write on a board. */
const SEEDS = 100_000;
/** A photo's size would be no use for a maze to draw on, so past this the last size is offered. */
const MOST_OFFERED = 300 ** 2;

const dialog = find("#making", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const kind = find("select", HTMLSelectElement, form);
const input = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);

/** @param {Studio} studio */
export function offerMaking(studio) {
  kind.append(...generators.map((name) => new Option(name)));
  [input("rows").value, input("columns").value] = ["21", "31"];
  const open = () => {
    const { rows, columns } = studio.doc;
    if (rows * columns <= MOST_OFFERED)
      [input("rows").valueAsNumber, input("columns").valueAsNumber] = [rows, columns];
    adapt(studio);
    dialog.showModal();
  };
  part("#new").onclick = open;
  listen({ n: open });
  kind.onchange = () => adapt(studio);
  form.onsubmit = () => make(studio);
}

/** @param {Studio} studio */
function adapt({ doc }) {
  const rooms = kind.value !== "" && kind.value !== "caves";
  input("seed").disabled = kind.value === "";
  input("braid").disabled = !rooms;
  input("thin").disabled = !rooms || doc.moves === 6;
}

/** @param {Studio} studio */
async function make(studio) {
  const [rows, columns] = [input("rows").valueAsNumber, input("columns").valueAsNumber];
  if (!checkSize(rows, columns)) return;
  const rules = rulesOf(studio.doc);
  if (!kind.value) return studio.commit({ ...empty(rows, columns), ...rules });
  const seed = input("seed").value
    ? input("seed").valueAsNumber
    : Math.floor(Math.random() * SEEDS);
  const braid = input("braid").disabled ? 0 : input("braid").valueAsNumber;
  const thin = input("thin").checked && !input("thin").disabled;
  const request = { rows, columns, method: kind.value, braid, seed, thin };
  const response = await attempt("generate", request, "Making the maze…");
  if (!response) return;
  const cutCorners = thin ? "never" : rules.cutCorners;
  studio.commit({ ...(await parse(await response.text())), ...rules, cutCorners });
  mention("file", `Made by ${kind.value}, with seed ${seed}.`);
}

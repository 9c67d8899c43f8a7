// What Python decides for every drawing: the inks, their colours, and the sentences.

import { part } from "#replay/dom.js";

/** @type {import("#replay/model/types.js").Constants} */
const constants = JSON.parse(part("#constants").textContent);

export const { sentences, light, dark } = constants;
export const { FLOOR, WAITING, CUT, VISITED, WALL, ROUTE, CURRENT, START, GOAL, PAPER } =
  constants.inks;
export const { HEAT, HEATS, SHADES } = constants.inks;

/** The sides that a cell with thin walls can be left through. */
export const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];

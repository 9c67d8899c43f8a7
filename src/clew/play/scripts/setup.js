// What the server wrote into the page: its limits, its menus, and any file that it was given.

import { part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";

/** @type {import("#play/types.js").Setup} */
export const { opened, limits, methods, generators } = await parse(part("#data").textContent);

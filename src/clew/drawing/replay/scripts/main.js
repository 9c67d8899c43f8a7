// Starts the replay page, from the data that it holds.

import { part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";
import { Viewer } from "#replay/viewer.js";

const { maze, results, first, solved } = await parse(part("#data").textContent);
const viewer = new Viewer(maze, first);
viewer.player.wanted = solved ? Infinity : 0;
viewer.setResults(results);

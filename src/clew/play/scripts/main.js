// Starts the playground, where it was left or else on the file that the command was given.

import { welcome } from "#play/document.js";
import { History } from "#play/history.js";
import { offerMaking } from "#play/making.js";
import { mention } from "#play/notices.js";
import { accept, offerOpening } from "#play/opening.js";
import { offerRules } from "#play/rules.js";
import { offerSaving } from "#play/saving.js";
import { methods, opened } from "#play/setup.js";
import { rememberView, restore } from "#play/storage.js";
import { Studio } from "#play/studio.js";
import { Toolbar } from "#play/toolbar.js";
import { Tools } from "#play/tools.js";
import { Viewer } from "#replay/viewer.js";

const kept = await restore();
const history = kept?.history ?? new History([welcome(innerHeight > innerWidth)]);
const viewer = new Viewer(history.current, Object.keys(methods).indexOf("astar"));
const studio = new Studio(viewer, history);
const toolbar = new Toolbar();
viewer.editor = new Tools(studio, toolbar);
viewer.setResults(Object.entries(methods).map(([name, title]) => ({ name, title })));
for (const offer of [offerRules, offerMaking, offerOpening, offerSaving]) offer(studio);

const view = rememberView(() => ({
  choices: viewer.panes.map(({ choice }) => choice),
  // JSON has no infinity, and writes null for the end.
  moment: /** @type {number | null} */ (viewer.player.wanted),
  gaze: viewer.gaze,
  tinted: viewer.tint.checked,
  tool: toolbar.tool,
  amounts: toolbar.amounts,
}));
if (view) {
  if (view.choices.length > 1) viewer.race();
  view.choices.forEach((choice, place) => viewer.choose(choice, viewer.panes[place]));
  Object.assign(viewer.gaze, view.gaze);
  viewer.tint.checked = view.tinted;
  toolbar.amounts = view.amounts;
  toolbar.choose(view.tool);
}

studio.preview(studio.doc);
studio.refresh();
viewer.player.wanted = view?.moment ?? Infinity;
if (opened && !kept?.resumed) accept(studio, opened);
else if (!kept) mention("hint", "Drag to draw walls, move the ends, then press Play.");

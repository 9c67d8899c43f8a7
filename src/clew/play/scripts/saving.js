// The menu of downloads, and the Python that gives the same result.

import { attempt } from "#play/server.js";
import { element, find, part } from "#replay/dom.js";

/** @import { Studio } from "#play/studio.js" */

/** @param {Studio} studio */
export function offerSaving(studio) {
  const menu = part("#saving");
  for (const button of menu.querySelectorAll("button")) {
    button.onclick = () => {
      menu.hidePopover();
      save(studio, button.value);
    };
  }
  part("#copy").onclick = copy;
}

/**
 * @param {Studio} studio
 * @param {string} kind
 */
async function save({ doc, searcher }, kind) {
  const request = { maze: { ...doc, unread: null }, kind, shown: searcher.shown };
  const response = await attempt("save", request, "Saving…");
  if (!response) return;
  if (kind === ".py") {
    part("#program pre").textContent = await response.text();
    find("#program", HTMLDialogElement).showModal();
    return copy();
  }
  // The Python for a large maze reads it from maze.npy.
  const stem = kind === ".npy" ? "maze" : doc.name.replace(/\.\w+$/, "") || "maze";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(element("a", ""), {
    href,
    download: stem + response.headers.get("x-extension"),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copy the program or, where the browser forbids that, select it. */
async function copy() {
  const program = part("#program pre");
  try {
    await navigator.clipboard.writeText(program.textContent);
    part("#copy").textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(program);
    part("#copy").textContent = "Copy";
  }
}

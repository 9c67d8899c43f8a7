// The maze being edited. Every change passes through here, to the viewer, the search and storage.

import { dismiss, notify } from "#play/notices.js";
import { Searcher } from "#play/searcher.js";
import { keep } from "#play/storage.js";
import { enable, part, say } from "#replay/dom.js";
import { listen } from "#replay/shortcuts.js";

/**
 * @import { History } from "#play/history.js"
 * @import { Doc } from "#play/types.js"
 * @import { Viewer } from "#replay/viewer.js"
 */

/** It sends "change" when a step of the history is made, undone or redone. */
export class Studio extends EventTarget {
  /**
   * @param {Viewer} viewer
   * @param {History} history
   */
  constructor(viewer, history) {
    super();
    this.viewer = viewer;
    this.history = history;
    this.searcher = new Searcher(viewer);
    viewer.onChoose = () => {
      if (viewer.panes.some(({ result }) => !result))
        this.searcher.search(this.doc, { changed: false });
    };
    part("#undo").onclick = () => this.#travel(-1);
    part("#redo").onclick = () => this.#travel(1);
    listen({
      "Ctrl+z": ({ shiftKey }) => this.#travel(shiftKey ? 1 : -1),
      "Ctrl+y": () => this.#travel(1),
    });
  }

  /** The maze as of the last finished change. */
  get doc() {
    return this.history.current;
  }

  /** The end that is to be placed next, if one is missing. */
  get missing() {
    if (this.doc.start === null) return "start";
    return this.doc.goals.length ? null : "goal";
  }

  /**
   * Show a change that is still being made, with its route.
   * @param {Doc} doc
   */
  preview(doc) {
    const { player } = this.viewer;
    this.searcher.search(doc, { changed: true });
    if (player.wanted < Infinity) player.goTo(Infinity);
    this.viewer.setMaze(doc);
  }

  /** @param {Doc} doc */
  commit(doc) {
    this.history.add(doc);
    this.refresh();
  }

  /** Bring everything up to date with the history. */
  refresh() {
    const { doc, history, missing } = this;
    // A stroke ends on what it last showed, which has been searched.
    const shown = Object.entries(this.viewer.maze.data);
    const same = shown.every(([key, value]) => Reflect.get(doc, key) === value);
    if (!same) this.preview(doc);
    enable(part("#undo"), history.canMove(-1));
    enable(part("#redo"), history.canMove(1));
    say(part("h1"), doc.name || "clew");
    document.title = doc.name ? `${doc.name} · clew` : "clew";
    if (missing) notify("hint", `Click where the ${missing} is.`);
    else dismiss("hint");
    this.dispatchEvent(new Event("change"));
    keep(history);
  }

  /** @param {number} by */
  #travel(by) {
    this.history.move(by);
    this.refresh();
  }
}

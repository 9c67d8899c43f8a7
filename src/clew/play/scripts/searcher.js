// Keeps the results in step with the maze. One search runs at a time, and only the latest waits.

import { dismiss, notify } from "#play/notices.js";
import { Refusal, ask } from "#play/server.js";
import { part } from "#replay/dom.js";
import { parse } from "#replay/model/packing.js";

/**
 * @import { Doc } from "#play/types.js"
 * @import { Viewer } from "#replay/viewer.js"
 */

/** How long results may trail the maze, in milliseconds. Clearing them sooner would flicker. */
const LAG = 50;
/** An outdated search is left this long to finish, as stopping it costs a new worker. */
const OVERDUE = 1500;

export class Searcher {
  /** @type {Doc | null} */
  #waiting = null;
  /** @type {{ stopper: AbortController, outdated: number } | null} */
  #running = null;
  #clearing = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
  }

  /** The names of the methods in the panes. */
  get shown() {
    return this.viewer.panes.map(({ choice }) => this.viewer.methods[choice].name);
  }

  /**
   * @param {Doc} doc
   * @param {{ changed: boolean }} why Whether the results on show are outdated, or only too few.
   */
  search(doc, { changed }) {
    this.#waiting = doc;
    if (changed) this.#clearing ||= setTimeout(() => this.#clear(), LAG);
    part("#panes").ariaBusy = "true";
    const running = this.#running;
    if (!running) {
      this.#work();
    } else if (!running.outdated) {
      running.outdated = performance.now();
      setTimeout(() => this.#running === running && running.stopper.abort(), OVERDUE);
    }
  }

  #clear() {
    this.#keep();
    this.viewer.forget();
  }

  #keep() {
    clearTimeout(this.#clearing);
    this.#clearing = 0;
  }

  async #work() {
    while (this.#waiting) {
      const doc = this.#waiting;
      this.#waiting = null;
      this.#running = { stopper: new AbortController(), outdated: 0 };
      try {
        await this.#run(doc, this.#running);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#clear();
        if (!this.#waiting) notify("maze", error.message);
      } finally {
        this.#running = null;
      }
    }
    part("#panes").ariaBusy = "false";
  }

  /**
   * @param {Doc} doc
   * @param {{ stopper: AbortController, outdated: number }} running
   */
  async #run(doc, running) {
    if (doc.start === null || !doc.goals.length || doc.unread) {
      dismiss("maze");
      return this.#clear();
    }
    const request = { maze: { ...doc, picture: doc.picture && "" }, shown: this.shown };
    const response = await ask("search", request, "Searching…", running.stopper);
    const text = await response?.text().catch(() => null);
    if (!text) {
      if (running.outdated) return;
      return notify("maze", "The search was cancelled.", {
        "Try again": () => this.search(doc, { changed: false }),
      });
    }
    const results = await parse(text);
    const { rows, columns } = this.viewer.maze.data;
    const late = running.outdated && performance.now() - running.outdated > LAG;
    if (late || rows !== doc.rows || columns !== doc.columns) return;
    this.#keep();
    if (this.#waiting) this.#clearing = setTimeout(() => this.#clear(), LAG);
    dismiss("maze");
    this.viewer.setResults(results);
  }
}

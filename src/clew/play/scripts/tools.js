// What a press on the maze does, by the tool in hand. An end can be dragged with any of them.

import { costBrush, eraser, isOpen, setSide, sideAt, sideBrush, wallBrush } from "#play/brushes.js";
import { dismiss, notify } from "#play/notices.js";
import { ARROWS } from "#replay/board/board.js";
import { SMALLEST } from "#replay/board/marks.js";
import { distance } from "#replay/model/grid.js";

/**
 * @import { Brush } from "#play/brushes.js"
 * @import { Studio } from "#play/studio.js"
 * @import { Toolbar } from "#play/toolbar.js"
 * @import { Doc } from "#play/types.js"
 * @import { Editor } from "#replay/board/board.js"
 * @import { Stroke } from "#replay/board/gestures.js"
 * @import { Point } from "#replay/model/types.js"
 */

/** The gap between a drag's dabs, in cells: fine enough to miss no thin wall. */
const SPACING = 0.2;
/** How far from a small mark's centre it can be caught, in CSS pixels. */
const GRIP = SMALLEST + 3;

/** @implements {Editor} */
export class Tools {
  /** @type {number | null} The first cell of a link that waits for its second. */
  #linkFrom = null;

  /**
   * @param {Studio} studio
   * @param {Toolbar} toolbar
   */
  constructor(studio, toolbar) {
    this.studio = studio;
    this.toolbar = toolbar;
    toolbar.onChoose = () => this.#beginLink(null);
  }

  get #grid() {
    return this.studio.viewer.maze.grid;
  }

  /** Until the maze has both ends, a press places the next. */
  get #tool() {
    const { tool } = this.toolbar;
    return tool === "look" ? tool : (this.studio.missing ?? tool);
  }

  /** @type {Editor["cursor"]} */
  cursor(point, cellSize) {
    if (this.#endAt(point, cellSize) !== null) return "move";
    return this.#tool === "look" || this.#grid.cellAt(point) === null ? "" : "crosshair";
  }

  /** @type {Editor["press"]} */
  press(point, cellSize, secondary) {
    const [{ doc }, grid, tool] = [this.studio, this.#grid, secondary ? "erase" : this.#tool];
    const [cell, end] = [grid.cellAt(point), this.#endAt(point, cellSize)];
    if (end !== null && tool !== "link") {
      const spare = doc.goals.length > 1 && end !== doc.start && ["goal", "erase"].includes(tool);
      const without = { ...doc, goals: doc.goals.filter((goal) => goal !== end) };
      return this.#paint(point, this.#carrier(doc, end, point), spare ? without : null);
    }
    if (cell === null || tool === "look") return null;
    if (tool === "link") return this.#link(cell);
    if (tool === "start" || tool === "goal") return this.#place(tool, cell, point);
    if (tool === "erase") return this.#paint(point, eraser(doc, grid, cellSize));
    if (tool === "cost")
      return this.#paint(point, costBrush(doc, grid, cellSize, this.toolbar.amounts.cost));
    const side = sideAt(grid, point);
    if (doc.passages && side && !doc.walls[cell]) {
      return this.#paint(point, sideBrush(doc, doc.passages, grid, isOpen(doc.passages, side)));
    }
    return this.#paint(point, wallBrush(doc, grid, cellSize, !doc.walls[cell]));
  }

  /** @type {Editor["key"]} */
  key({ key, shiftKey }, cell) {
    const { doc } = this.studio;
    if (key === "Enter") {
      this.press(this.#grid.centre(cell), Infinity, false)?.end();
    } else if (shiftKey && key in ARROWS && doc.passages && this.#tool === "wall") {
      /** @type {import("#play/brushes.js").Side} */
      const side = [cell, ...ARROWS[key]];
      const passages = doc.passages.slice();
      setSide(this.#grid, passages, side, isOpen(passages, side));
      this.studio.commit({ ...doc, passages });
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {Point} point
   * @param {number} cellSize
   */
  #endAt(point, cellSize) {
    const { start, goals } = this.studio.doc;
    const [grid, ends] = [this.#grid, start === null ? goals : [start, ...goals]];
    const cell = grid.cellAt(point);
    if (cell !== null && ends.includes(cell)) return cell;
    // Where cells are smaller than a mark, all of the mark can be caught.
    if (cellSize >= GRIP) return null;
    return ends.find((end) => distance(grid.centre(end), point) * cellSize <= GRIP) ?? null;
  }

  /**
   * Drag a brush from a point. If it changes nothing, the maze becomes `otherwise`.
   * @param {Point} from
   * @param {Brush} brush
   * @param {Doc | null} otherwise
   * @returns {Stroke}
   */
  #paint(from, brush, otherwise = null) {
    const { studio } = this;
    let changed = false;
    /** @param {Point} to */
    const move = (to) => {
      const dabs = Math.max(Math.ceil(distance(from, to) / SPACING), 1);
      let fresh = false;
      for (let dab = 1; dab <= dabs; dab++) {
        const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * dab) / dabs);
        fresh = brush.dab([x, y]) || fresh;
      }
      from = to;
      changed ||= fresh;
      if (fresh) studio.preview(brush.result());
    };
    move(from);
    const end = () => {
      const result = changed ? brush.result() : otherwise;
      if (result) studio.commit(result);
    };
    return { move, end, cancel: () => studio.preview(studio.doc) };
  }

  /**
   * Return a brush that carries an end over the floor, and leaves it short of a wall.
   * @param {Doc} doc
   * @param {number} end
   * @param {Point} grip Where it was caught, which may be beside a small cell.
   * @returns {Brush}
   */
  #carrier(doc, end, grip) {
    const grid = this.#grid;
    const [right, down] =
      grid.cellAt(grip) === end ? [0, 0] : grid.centre(end).map((at, axis) => at - grip[axis]);
    let cell = end;
    return {
      dab: ([x, y]) => {
        const next = grid.cellAt([x + right, y + down]);
        if (next === null || next === cell || doc.walls[next]) return false;
        if (next !== end && (next === doc.start || doc.goals.includes(next))) return false;
        cell = next;
        return true;
      },
      result: () =>
        end === doc.start
          ? { ...doc, start: cell }
          : { ...doc, goals: doc.goals.map((goal) => (goal === end ? cell : goal)) },
    };
  }

  /**
   * Put down an end, and carry it for as long as the press lasts.
   * @param {"start" | "goal"} role
   * @param {number} cell
   * @param {Point} point
   */
  #place(role, cell, point) {
    const { doc } = this.studio;
    // A wall that was read from a file is not ours to open. A picture's reader finds the floor.
    if (doc.walls[cell] && !doc.unread) {
      notify("hint", `That is a wall. Choose a free cell for the ${role}.`);
      return null;
    }
    const placed =
      role === "start" ? { ...doc, start: cell } : { ...doc, goals: [...doc.goals, cell] };
    this.studio.preview(placed);
    return this.#paint(point, this.#carrier(placed, cell, point), placed);
  }

  /**
   * A link is one drag, or two presses.
   * @param {number} cell
   * @returns {Stroke | null}
   */
  #link(cell) {
    const { studio } = this;
    const { doc } = studio;
    const from = this.#linkFrom ?? cell;
    if (doc.walls[cell] || doc.walls[from] !== 0) return this.#beginLink(null) ?? null;
    let to = cell;
    /** @returns {Doc} */
    const linked = () => {
      const others = doc.links.filter((link) => link[0] !== from || link[1] !== to);
      return to === from
        ? doc
        : { ...doc, links: [...others, [from, to, this.toolbar.amounts.link]] };
    };
    return {
      move: (point) => {
        const next = this.#grid.cellAt(point);
        if (next === null || next === to || doc.walls[next]) return;
        to = next;
        studio.preview(linked());
      },
      end: () => {
        if (to !== from) studio.commit(linked());
        this.#beginLink(to === from && this.#linkFrom === null ? from : null);
      },
      cancel: () => studio.preview(doc),
    };
  }

  /** @param {number | null} cell */
  #beginLink(cell) {
    this.#linkFrom = cell;
    if (cell !== null)
      notify("hint", `Now choose where the link from ${this.#grid.name(cell)} leads.`);
    else if (!this.studio.missing) dismiss("hint");
  }
}

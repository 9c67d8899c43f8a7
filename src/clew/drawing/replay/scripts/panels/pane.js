// One result on show: its board, its stack or queue, and what is said of it.

import { Board } from "#replay/board/board.js";
import { isOverview } from "#replay/board/cells.js";
import { element, enable, find, part, say } from "#replay/dom.js";
import { about, narrate, progress } from "#replay/model/narration.js";
import { NEVER } from "#replay/model/search.js";
import { number } from "#replay/numerals.js";
import { showFrontier } from "#replay/panels/frontier.js";

/**
 * @import { Scene } from "#replay/board/frame.js"
 * @import { Figures } from "#replay/model/types.js"
 * @import { Viewer } from "#replay/viewer.js"
 */

export class Pane {
  /**
   * @param {Viewer} viewer
   * @param {number} choice The place among the viewer's methods of the one to show.
   */
  constructor(viewer, choice) {
    this.viewer = viewer;
    this.choice = choice;
    this.root = element(
      "div",
      "",
      document.importNode(find("#pane", HTMLTemplateElement).content, true),
    );
    this.board = new Board(find("canvas", HTMLCanvasElement, this.root), viewer);
    this.menu = find(".method", HTMLSelectElement, this.root);
    this.menu.onchange = () => viewer.choose(this.menu.selectedIndex, this);
    this.#part(".in").onclick = () => viewer.zoom(2);
    this.#part(".out").onclick = () => viewer.zoom(1 / 2);
    this.#part(".fit").onclick = () => viewer.zoom(0);
    this.#part(".turn").onclick = () => this.goToTurn();
  }

  /** @param {string} selector */
  #part(selector) {
    return part(selector, this.root);
  }

  get result() {
    return this.viewer.results[this.choice] ?? null;
  }

  /** A search that has ended stays at its end while a longer one goes on. */
  get moment() {
    return Math.min(this.viewer.player.wanted, this.result?.search?.end ?? 0);
  }

  /** The step that takes the chosen cell, if one does. */
  get #turn() {
    const { chosen } = this.viewer;
    const turn = chosen === null ? NEVER : (this.result?.search?.taken[chosen] ?? NEVER);
    return turn < NEVER ? turn : null;
  }

  goToTurn() {
    if (this.#turn !== null) this.viewer.player.goTo(this.#turn);
  }

  /** @param {Figures[]} methods */
  offer(methods) {
    const titles = methods.map(({ title }) => title);
    if (`${titles}` !== `${Array.from(this.menu.options, ({ text }) => text)}`) {
      this.menu.replaceChildren(...titles.map((title) => new Option(title)));
    }
    Object.assign(this.menu, { selectedIndex: this.choice, hidden: methods.length < 2 });
  }

  /** Bring the words up to date. */
  tell() {
    const { result, moment } = this;
    const { grid } = this.viewer.maze;
    const search = result?.search;
    // While the playground waits for an answer, the maze keeps its place.
    if (result) this.#part(".frontier").classList.toggle("idle", !search);
    showFrontier(this.#part(".frontier"), grid, search, moment);
    const title = this.menu.hidden && search ? `${search.words.title}: ` : "";
    say(this.#part(".progress"), search ? title + progress(search, moment) : "");
    const [sentence, detail] = search
      ? narrate(grid, search, moment, result.data)
      : [result?.data.summary, result?.data.reading];
    say(this.#part(".sentence"), sentence ?? "");
    say(this.#part(".reason"), detail ?? "");
  }

  /** @param {Pick<Scene, "maze" | "picture" | "tinted">} shared */
  draw(shared) {
    this.board.draw({ ...shared, result: this.result, moment: this.moment });
    const { gaze, closest, size } = this.board.camera;
    this.#part(".overview").hidden = !!shared.picture || !isOverview(shared.maze, size);
    enable(this.#part(".in"), gaze.zoom < closest);
    for (const button of [".out", ".fit"]) enable(this.#part(button), gaze.zoom > 1);
    this.#inspect();
  }

  #inspect() {
    const { maze, chosen, hovered } = this.viewer;
    const cell = chosen ?? hovered;
    this.#part(".inspector").hidden = cell === null;
    if (cell === null) return;
    say(this.#part(".inspector span"), about(maze, this.result, this.moment, cell));
    const turn = this.#turn;
    this.#part(".turn").hidden = turn === null;
    say(this.#part(".turn"), `Go to step ${number(turn ?? 0)}`);
  }
}

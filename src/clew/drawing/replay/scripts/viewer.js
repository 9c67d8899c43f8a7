// The page as a whole: one maze, its results, and one or two panes that show them by one clock.

import { Gaze } from "#replay/board/camera.js";
import { find, part, say } from "#replay/dom.js";
import { Maze } from "#replay/model/maze.js";
import { Result } from "#replay/model/result.js";
import { clamp } from "#replay/numerals.js";
import { showKey } from "#replay/panels/key.js";
import { showMethods } from "#replay/panels/methods.js";
import { Pane } from "#replay/panels/pane.js";
import { Player } from "#replay/panels/player.js";
import { listen } from "#replay/shortcuts.js";
import { darkness } from "#replay/theme.js";

/**
 * @import { Editor } from "#replay/board/board.js"
 * @import { Figures, MazeData, ResultData } from "#replay/model/types.js"
 */

export class Viewer {
  /** @type {Figures[]} */
  methods = [];
  /** @type {(Result | null)[]} For each method, its result if there is more than its figures. */
  results = [];
  gaze = new Gaze();
  /** @type {number | null} */
  chosen = null;
  /** @type {number | null} */
  hovered = null;
  /** @type {Editor | null} */
  editor = null;
  /** Called when the panes are to show other methods. */
  onChoose = () => {};
  player = new Player(() => this.#moved());
  tint = find("#tint", HTMLInputElement);

  /** @type {HTMLImageElement | null} */
  #picture = null;
  #drawing = false;

  /**
   * @param {MazeData} maze
   * @param {number} choice
   */
  constructor(maze, choice) {
    this.maze = new Maze(maze);
    this.panes = [new Pane(this, choice)];
    part("#panes").append(this.panes[0].root);
    this.#dress();
    this.tint.onchange = () => this.redraw();
    part("#race").onclick = () => this.race();
    darkness.addEventListener("change", () => this.#update());
    listen(this.#shortcuts());
  }

  /**
   * Show another maze. Results stay until they are replaced, if they still fit it.
   * @param {MazeData} data
   */
  setMaze(data) {
    const before = this.maze.data;
    this.maze = new Maze(data);
    if (
      data.rows !== before.rows ||
      data.columns !== before.columns ||
      data.layout !== before.layout
    ) {
      this.gaze = new Gaze();
      this.chosen = this.hovered = null;
      this.forget();
    }
    this.#dress();
    this.redraw();
  }

  /** @param {(Figures | ResultData)[]} methods */
  setResults(methods) {
    const cells = this.maze.ground.length;
    this.methods = methods;
    this.results = methods.map((each) => ("route" in each ? new Result(each, cells) : null));
    this.#update();
  }

  /** Drop the results, and keep the methods' names. */
  forget() {
    this.setResults(this.methods.map(({ name, title }) => ({ name, title })));
  }

  /**
   * Show another method at the same step. In a race it takes the second pane, unless one is named.
   * @param {number} choice
   * @param {Pane} pane
   */
  choose(choice, pane = this.panes[this.panes.length - 1]) {
    if (!this.methods[choice]) return;
    pane.choice = choice;
    this.#update();
    this.onChoose();
  }

  /** Open a second pane, or close it. */
  race() {
    if (this.panes.length > 1) {
      this.panes.pop()?.root.remove();
    } else if (this.methods.length > 1) {
      // Dijkstra is the yardstick of the others, and A* its natural rival.
      const { choice } = this.panes[0];
      const rival = this.methods[choice].name === "dijkstra" ? "astar" : "dijkstra";
      const place = this.methods.findIndex(({ name }) => name === rival);
      this.panes.push(new Pane(this, place < 0 ? (choice + 1) % this.methods.length : place));
      part("#panes").append(this.panes[1].root);
    }
    this.#update();
    this.onChoose();
  }

  /**
   * Zoom towards the cell of interest. A factor of 0 fits the whole maze.
   * @param {number} factor
   */
  zoom(factor) {
    const [{ board, result, moment }] = this.panes;
    const { camera } = board;
    const cell = this.chosen ?? result?.search?.current(moment) ?? this.maze.data.start;
    if (cell !== null && factor > 1 && camera.sees(cell))
      this.gaze.centre = this.maze.grid.centre(cell);
    this.gaze.zoom = clamp(this.gaze.zoom * factor, 1, camera.closest);
    this.redraw();
  }

  /** Draw the boards before the next frame is shown. */
  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      const picture = this.#picture?.naturalWidth ? this.#picture : null;
      for (const pane of this.panes)
        pane.draw({ maze: this.maze, picture, tinted: this.tint.checked });
      if (picture === this.#picture) part("main").ariaBusy = "false";
    });
  }

  /** Show what belongs to the maze whatever the result. */
  #dress() {
    const { picture, layout } = this.maze.data;
    say(part("#facts"), this.maze.facts);
    // A picture's pixels are squares.
    const source = layout ? null : picture;
    part("#reading").hidden = !source;
    if (source === (this.#picture?.src ?? null)) return;
    this.#picture = source
      ? Object.assign(new Image(), { src: source, onload: () => this.redraw() })
      : null;
  }

  #update() {
    const { methods, panes } = this;
    const shown = panes.flatMap(({ result }) => result ?? []);
    for (const pane of panes) pane.offer(methods);
    this.player.load(shown.flatMap(({ search }) => search ?? []));
    if (shown.length && !this.player.end) this.player.pause();
    part("#player").hidden = !this.editor && !methods.some((method) => "search" in method);
    Object.assign(part("#race"), {
      hidden: methods.length < 2,
      ariaPressed: `${panes.length > 1}`,
    });
    showMethods(
      methods,
      panes.map(({ choice }) => choice),
      (choice) => this.choose(choice),
    );
    if (shown.length || !part("#key").children.length) showKey(this.maze, shown);
    for (const pane of panes) pane.tell();
    this.redraw();
  }

  /** The view follows a search only while its current cell is in sight, so one can look away. */
  #followed = -1;

  #moved() {
    const [{ board, result, moment }] = this.panes;
    const cell = result?.search?.current(moment);
    if (cell !== undefined) {
      if (this.#followed < 0 || board.camera.sees(this.#followed)) board.camera.reveal(cell);
      this.#followed = cell;
    }
    for (const pane of this.panes) pane.tell();
    this.redraw();
  }

  /** @returns {import("#replay/shortcuts.js").Shortcuts} */
  #shortcuts() {
    const { player } = this;
    /** @type {(by: number) => (event: KeyboardEvent) => void} */
    const stepping = (by) => (event) => player.step(by, event);
    const methods = Array.from({ length: 9 }, (_, place) => [place + 1, () => this.choose(place)]);
    return {
      ...Object.fromEntries(methods),
      ...Object.fromEntries(["ArrowLeft", ",", "<"].map((key) => [key, stepping(-1)])),
      ...Object.fromEntries(["ArrowRight", ".", ">"].map((key) => [key, stepping(1)])),
      " ": () => player.toggle(),
      Home: () => player.goTo(0),
      End: () => player.goTo(Infinity),
      "+": () => player.changeSpeed(1),
      "=": () => player.changeSpeed(1),
      "-": () => player.changeSpeed(-1),
      r: () => this.race(),
      z: () => this.zoom(2),
      x: () => this.zoom(1 / 2),
      f: () => this.zoom(0),
      c: () => this.panes[0].board.canvas.focus(),
      t: () => this.panes[0].goToTurn(),
      "?": () => part("#keys").togglePopover(),
      Escape: () => {
        for (const open of document.querySelectorAll(":popover-open"))
          /** @type {HTMLElement} */ (open).hidePopover();
        for (const pane of this.panes) pane.board.canvas.blur();
        this.chosen = null;
        this.redraw();
      },
    };
  }
}

// The clock and its controls. It counts moments, and knows nothing of what they show.

import { enable, find, part, say } from "#replay/dom.js";
import { clamp, counted } from "#replay/numerals.js";

/** @import { Search } from "#replay/model/search.js" */

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 150, 400, 1e3, 2500, 6e3, 15e3, 4e4, 1e5, 3e5];
/** About how long a search takes to watch until a speed is chosen, and the walk back at least. */
const [SEARCH_SECONDS, WALK_SECONDS] = [10, 2];
/** After a longer gap between frames, in milliseconds, the page was hidden: do not catch up. */
const LONGEST_FRAME = 250;

export class Player {
  /** The moment asked for. It outlives a switch to a shorter search. Infinity stands for the end. */
  wanted = 0;
  /** @type {Search[]} */
  #searches = [];
  /** @type {number | null} */
  #request = null;
  #speedChosen = false;
  #scrub = find("#scrub", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    this.#speed.append(
      ...SPEEDS.map((speed) => new Option(`${counted(speed, "step")}/s`, `${speed}`)),
    );
    this.#speed.onchange = () => (this.#speedChosen = true);
    this.#scrub.oninput = () => this.goTo(this.#scrub.valueAsNumber);
    part("#first").onclick = () => this.goTo(0);
    part("#back").onclick = (event) => this.step(-1, event);
    part("#play").onclick = () => this.toggle();
    part("#forward").onclick = (event) => this.step(1, event);
    part("#last").onclick = () => this.goTo(Infinity);
  }

  get end() {
    return Math.max(0, ...this.#searches.map((search) => search.end));
  }

  get moment() {
    return Math.min(this.wanted, this.end);
  }

  get playing() {
    return this.#request !== null;
  }

  /** @param {Search[]} searches */
  load(searches) {
    this.#searches = searches;
    if (!this.#speedChosen && !this.playing) {
      const fitting = Math.max(this.end / SEARCH_SECONDS, 2);
      this.#speed.selectedIndex = SPEEDS.findLastIndex((speed) => speed <= fitting);
    }
    this.#show();
  }

  /** @param {number} moment */
  goTo(moment) {
    this.pause();
    this.#move(moment);
  }

  /**
   * @param {number} by
   * @param {{ shiftKey: boolean }} event
   */
  step(by, { shiftKey }) {
    this.goTo(this.moment + by * (shiftKey ? 10 : 1));
  }

  /** @param {number} by */
  changeSpeed(by) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + by, 0, SPEEDS.length - 1);
    this.#speedChosen = true;
  }

  toggle() {
    if (this.playing) this.pause();
    else if (this.end) this.#play();
  }

  pause() {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
    this.#show();
  }

  #play() {
    if (this.moment === this.end) this.#move(0);
    let [before, owed] = [performance.now(), 1];
    const tick = () => {
      const now = performance.now();
      // In the playground, another method's search may be on its way.
      if (!this.end) return void (this.#request = requestAnimationFrame(tick));
      const steps = Math.max(0, ...this.#searches.map((search) => search.steps));
      const searching = this.moment < steps;
      // A route is far shorter than a wide search, and would flash by at the same speed.
      const limit = searching ? Infinity : Math.max((this.end - steps) / WALK_SECONDS, 8);
      const speed = Math.min(Number(this.#speed.value), limit);
      owed += (speed * Math.min(now - before, LONGEST_FRAME)) / 1000;
      before = now;
      if (owed >= 1)
        this.#move(Math.min(this.moment + Math.floor(owed), searching ? steps : Infinity));
      owed %= 1;
      if (this.moment === this.end) this.pause();
      else this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
    this.#show();
  }

  /** @param {number} moment */
  #move(moment) {
    this.wanted = moment >= this.end ? Infinity : Math.max(moment, 0);
    this.#show();
    this.onMove();
  }

  #show() {
    const { moment, end, playing } = this;
    Object.assign(this.#scrub, { max: end, value: moment });
    for (const id of ["#first", "#back"]) enable(part(id), moment > 0);
    for (const id of ["#forward", "#last"]) enable(part(id), moment < end);
    enable(part("#play"), end > 0);
    say(part("#play"), playing ? "Pause" : "Play");
    // A screen reader could not keep up with a search that is playing.
    for (const words of document.querySelectorAll(".narration"))
      words.ariaLive = playing ? "off" : "polite";
  }
}

// The mazes that undo and redo move between.

/** @import { Doc } from "#play/types.js" */

/** Old steps are dropped past either limit, but a few are kept however large they are. */
const [MOST_STEPS, MOST_BYTES, FEWEST_STEPS] = [200, 32 * 2 ** 20, 4];

export class History {
  /**
   * @param {Doc[]} steps
   * @param {number} place
   */
  constructor(steps, place = steps.length - 1) {
    this.steps = steps;
    this.place = place;
  }

  get current() {
    return this.steps[this.place];
  }

  /** @param {number} by */
  canMove(by) {
    return this.place + by in this.steps;
  }

  /** @param {number} by */
  move(by) {
    if (this.canMove(by)) this.place += by;
  }

  /** @param {Doc} doc */
  add(doc) {
    const steps = [...this.steps.slice(0, this.place + 1), doc].slice(-MOST_STEPS);
    while (steps.length > FEWEST_STEPS && bytesOf(steps) > MOST_BYTES) steps.shift();
    this.steps = steps;
    this.place = steps.length - 1;
  }
}

/** @param {Doc[]} steps */
function bytesOf(steps) {
  const layers = new Set(steps.flatMap(({ walls, cost, passages }) => [walls, cost, passages]));
  return layers.values().reduce((bytes, layer) => bytes + (layer?.byteLength ?? 0), 0);
}

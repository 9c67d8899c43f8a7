// The choice of tool, and the number that goes with it.

import { find, part } from "#replay/dom.js";
import { listen } from "#replay/shortcuts.js";

const KEYS = { w: "wall", p: "cost", e: "erase", s: "start", g: "goal", l: "link", v: "look" };
/** @type {Record<string, string>} */
const AMOUNT_NAMES = { cost: "cost", link: "price" };

export class Toolbar {
  tool = "wall";
  /** @type {Record<string, number>} */
  amounts = { cost: 5, link: 1 };
  onChoose = () => {};
  #buttons = [...part("#tools").querySelectorAll("button")];
  #input = find("#amount input", HTMLInputElement);

  constructor() {
    for (const button of this.#buttons) button.onclick = () => this.choose(button.value);
    listen(
      Object.fromEntries(Object.entries(KEYS).map(([key, tool]) => [key, () => this.choose(tool)])),
    );
    this.#input.oninput = () => {
      if (this.#input.valueAsNumber > 0) this.amounts[this.tool] = this.#input.valueAsNumber;
    };
    this.#input.onblur = () => this.#show();
    this.#show();
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = tool;
    this.#show();
    this.onChoose();
  }

  #show() {
    for (const button of this.#buttons) button.ariaPressed = `${button.value === this.tool}`;
    part("#amount").hidden = !(this.tool in this.amounts);
    part("#amount span").textContent = AMOUNT_NAMES[this.tool] ?? "";
    this.#input.value = `${this.amounts[this.tool] ?? ""}`;
  }
}

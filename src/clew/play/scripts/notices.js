// Sentences that float over the maze, with any buttons that answer them. One for each topic.

import { element, part } from "#replay/dom.js";

/** @typedef {"work" | "maze" | "file" | "hint"} Topic */

/** How long a passing notice stays, in milliseconds. */
const PASSING = 6000;

/** @type {Map<Topic, HTMLElement>} */
const shown = new Map();

/**
 * @param {Topic} topic
 * @param {string} sentence
 * @param {Record<string, () => void>} buttons Each also closes the notice.
 */
export function notify(topic, sentence, buttons = {}) {
  const notice = element("div", topic, element("p", "", sentence));
  for (const [label, action] of Object.entries(buttons)) {
    const onclick = () => {
      dismiss(topic);
      action();
    };
    notice.append(Object.assign(element("button", "", label), { onclick }));
  }
  if (shown.get(topic)?.textContent === notice.textContent && notice.children.length === 1) return;
  dismiss(topic);
  shown.set(topic, notice);
  part("#notices").append(notice);
}

/**
 * Say something that goes away by itself.
 * @param {Topic} topic
 * @param {string} sentence
 */
export function mention(topic, sentence) {
  dismiss(topic);
  notify(topic, sentence);
  const notice = shown.get(topic);
  setTimeout(() => shown.get(topic) === notice && dismiss(topic), PASSING);
}

/** @param {Topic} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

// Keys that work anywhere on the page, except where a control needs them for itself.

/** @typedef {Record<string, (event: KeyboardEvent) => void>} Shortcuts */

/** @param {KeyboardEvent} event */
function isTaken({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open], input[type=number]")) return true;
  if (ctrlKey || metaKey) return false;
  if (key === " ") return target.matches("button, summary, select, [type=checkbox]");
  if (key.startsWith("Arrow") && target.matches("[type=radio]")) return true;
  return target.matches("select") && key !== "?";
}

/**
 * Listen for keys, named in lower case if they are letters. "Ctrl+" stands for Command too.
 * @param {Shortcuts} shortcuts
 */
export function listen(shortcuts) {
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || !event.key || isTaken(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = shortcuts[event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}

// A control that was used with a pointer must not keep Space and the arrows for itself. The
// player's buttons do keep Space, so that it repeats a step.
let pointing = false;
addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", () => (pointing = false), true);
for (const [type, controls] of [
  ["click", "button, summary"],
  ["change", "select, [type=checkbox], [type=radio]"],
]) {
  document.addEventListener(type, () => {
    const used = document.activeElement;
    if (!pointing || !(used instanceof HTMLElement) || used.closest("#buttons, dialog")) return;
    if (used.matches(controls)) used.blur();
  });
}

// Finding and making elements.

/**
 * Return the element that a selector names, which must be there and of that kind.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} Kind
 * @param {ParentNode} within
 */
export function find(selector, Kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof Kind) return found;
  throw new TypeError(`${selector} is not a ${Kind.name}`);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const part = (selector, within) => find(selector, HTMLElement, within);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * Grey a button out. Unlike `disabled`, this lets it keep the focus.
 * @param {HTMLElement} button
 * @param {boolean} usable
 */
export function enable(button, usable) {
  button.ariaDisabled = `${!usable}`;
}

/**
 * Set an element's text only if it differs, so that screen readers do not repeat it.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function say(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/**
 * Give a list these items. Those that it has already are kept, and need not be laid out again.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
export function renew(list, items) {
  while (list.children.length > items.length) list.lastChild?.remove();
  items.forEach((item, place) => {
    const old = list.children[place];
    if (!old) list.append(item);
    else if (!old.isEqualNode(item)) old.replaceWith(item);
  });
}

// Numbers, spelled as numerals.py spells them.

const decimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

/** @param {number} value */
export const number = (value) =>
  Math.abs(value) >= 1 && Math.abs(value) < 1e12
    ? decimal.format(value)
    : `${+value.toPrecision(3)}`;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

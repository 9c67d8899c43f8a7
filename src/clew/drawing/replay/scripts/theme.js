// The colours in force, which follow the system's light or dark setting.

import { ROUTE, VISITED, WAITING, dark, light } from "#replay/constants.js";

export const darkness = matchMedia("(prefers-color-scheme: dark)");

/** Return the red, green and blue of each ink. */
export const palette = () => (darkness.matches ? dark : light);

/**
 * @param {number} ink
 * @param {number} opacity
 */
export const colour = (ink, opacity = 1) => `rgb(${palette()[ink].join(" ")} / ${opacity})`;

/** The colour of figures and arrows, which can be read on every cell. */
export const lettering = (opacity = 1) =>
  `rgb(${darkness.matches ? "240 242 247" : "24 28 38"} / ${opacity})`;

/** What marks the walls on a picture, where dark on dark would not show. */
export const TINT = [235, 30, 70];

function share() {
  for (const [name, ink] of Object.entries({ route: ROUTE, visited: VISITED, waiting: WAITING })) {
    document.documentElement.style.setProperty(`--${name}`, colour(ink));
  }
}

share();
darkness.addEventListener("change", share);

"""Inks as the colours of a terminal."""

from functools import cache

import numpy as np
from rich.color import Color

from clew.drawing.scene.palette import HEAT, HEATS, SHADES, palette

# Of the 256 colours, so many at the beginning are the user's own.
OWN_COLOURS = 16
# Among the rest, a miss in hue is worse than one in lightness: it turns dark grey into navy.
HUE_WEIGHT = 2
# Among 256 colours the nearest ones would not darken steadily. Costs use the greys, and heat these.
HEAT_OF_256 = 227, 191, 149, 113, 77, 71, 36, 31, 61


@cache
def pen(front: int, back: int, exact: bool) -> str:
    """Return the escape that sets two inks: exactly, or as the nearest of 256 colours."""
    return f"\x1b[38;{_code(front, exact)};48;{_code(back, exact)}m"


@cache
def _code(ink: int, exact: bool) -> str:
    if exact:
        return "2;{};{};{}".format(*palette()[ink])
    if ink >= HEAT:
        return f"5;{HEAT_OF_256[(ink - HEAT) * len(HEAT_OF_256) // HEATS]}"
    wanted = palette()[ink].mean() if ink < SHADES else palette()[ink]
    offered = np.array(
        [Color.from_ansi(number).get_truecolor() for number in range(OWN_COLOURS, 256)]
    )
    misses = offered - wanted
    wrong_hue = misses - misses.mean(axis=1, keepdims=True)
    return f"5;{OWN_COLOURS + (misses**2 + HUE_WEIGHT * wrong_hue**2).sum(axis=1).argmin()}"

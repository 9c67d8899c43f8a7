"""The colours of every drawing. A drawing is made of inks, which are positions in one palette.

The hues follow Okabe and Ito's set for colour-blind readers. States that lie side by side also
differ in lightness, and the ends differ in shape.
"""

from functools import cache

import numpy as np

from clew.cells import Array

# A cell's state, to which its cost adds a shade. A doorway gets the lesser ink of its two rooms.
SHADES = 8
FLOOR, COVERED, WAITING, CUT, VISITED = STATES = range(0, 5 * SHADES, SHADES)
WALL, ROUTE, CURRENT, START, GOAL, LINK, PAPER = range(STATES.stop, STATES.stop + 7)
# The levels of a heat map, from near to far.
HEAT, HEATS = PAPER + 1, 64

COLOURS = {
    FLOOR: "#fbfaf6",
    COVERED: "#e6c3e6",
    WAITING: "#f7ce3e",
    CUT: "#cbd8e3",
    VISITED: "#8fcbf0",
    WALL: "#232733",
    ROUTE: "#8a1c7c",
    CURRENT: "#009e73",
    START: "#0072b2",
    GOAL: "#d55e00",
    LINK: "#cc79a7",
    PAPER: "#ffffff",
}
# What the dearest cell multiplies its state's colour by.
DEAREST, DEAREST_IN_SEARCH = "#b3a48e", "#bdbdc2"
# The lines between hexagons and round a swatch of the key.
RULE = "#999999"
NEAR_TO_FAR = "#fde74c", "#a5db4a", "#4fc27a", "#2aa79b", "#3a86b0", "#5563ae"


@cache
def palette() -> Array[np.uint8]:
    """Return the red, green and blue of each ink."""
    colours = np.empty((HEAT + HEATS, 3), np.uint8)
    for ink, colour in COLOURS.items():
        colours[ink] = rgb(colour)
    for state in STATES:
        shades = ramp(["#ffffff", DEAREST if state == FLOOR else DEAREST_IN_SEARCH], SHADES) / 255
        colours[state : state + SHADES] = colours[state] * shades
    colours[HEAT:] = ramp(list(NEAR_TO_FAR), HEATS)
    return colours


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def hex_of(ink: int) -> str:
    return f"#{palette()[ink].tobytes().hex()}"


def ramp(stops: list[str], count: int) -> Array[np.uint8]:
    """Return `count` colours that pass evenly through the stops."""
    at = np.linspace(0, len(stops) - 1, count)
    channels = np.transpose([rgb(stop) for stop in stops])
    blend = [np.interp(at, range(len(stops)), channel) for channel in channels]
    return np.column_stack(blend).round().astype(np.uint8)

"""The page's colours: those of every other drawing, and a set for dark screens."""

from clew.drawing.scene import palette as inks
from clew.drawing.scene.palette import HEAT, HEATS, SHADES, palette, ramp, rgb

NAMED = (
    *("FLOOR", "WAITING", "CUT", "VISITED", "WALL", "ROUTE"),
    *("CURRENT", "START", "GOAL", "PAPER", "HEAT", "HEATS", "SHADES"),
)
# Each state at its cheapest and at its dearest. All stay dark enough for light figures.
DARK_STATES = {
    inks.FLOOR: ["#191c25", "#4d4650"],
    inks.WAITING: ["#94740c", "#806622"],
    inks.CUT: ["#323a4a", "#565864"],
    inks.VISITED: ["#1b4a73", "#4a6584"],
}
DARK = {
    inks.WALL: "#b9c0cf",
    inks.ROUTE: "#ff8ce6",
    inks.CURRENT: "#2fd6a4",
    inks.START: "#5cb8f5",
    inks.GOAL: "#ff8a47",
    inks.PAPER: "#11131a",
}
DARK_NEAR_TO_FAR = ["#2c8560", "#1b6c7c", "#254a86", "#35286a", "#24152f"]
# The page writes figures in cells, so it tones its colours down. These are what is left of the
# shading of a search by cost, and of a heat map's depth.
SHADING, HEAT_DEPTH = 0.5, 0.72


def colours() -> dict[str, object]:
    """Return the position of each ink, and the red, green and blue of them all in each scheme."""
    light, dark = palette().astype(float), palette().astype(float)
    for state in inks.WAITING, inks.CUT, inks.VISITED:
        shades = light[state : state + SHADES]
        shades[:] = shades[0] + (shades - shades[0]) * SHADING
    light[HEAT:] = 255 - (255 - light[HEAT:]) * HEAT_DEPTH
    for state, stops in DARK_STATES.items():
        dark[state : state + SHADES] = ramp(stops, SHADES)
    for ink, colour in DARK.items():
        dark[ink] = rgb(colour)
    dark[HEAT : HEAT + HEATS] = ramp(DARK_NEAR_TO_FAR, HEATS)
    positions = {name: getattr(inks, name) for name in NAMED}
    return {"inks": positions, "light": light.round().tolist(), "dark": dark.round().tolist()}

"""The letters that stand for inks, and the words for what letters cannot show."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell
from clew.drawing.scene import Scene, palette
from clew.drawing.scene.key import joins
from clew.drawing.scene.palette import LINK, SHADES
from clew.drawing.text.numerals import Letters
from clew.numerals import counted, number

DOORS = np.full(RIGHT + 1, b" ")
DOORS[[UP, DOWN, LEFT, RIGHT]] = b"^", b"v", b"<", b">"
MARKS = {
    palette.WALL: b"#",
    palette.ROUTE: b"*",
    palette.CURRENT: b"@",
    palette.START: b"S",
    palette.GOAL: b"G",
    palette.LINK: b"&",
}
STATES = {palette.COVERED: b"+", palette.WAITING: b"?", palette.CUT: b"x", palette.VISITED: b"o"}
# For the ends of links: the capitals that look like no other sign.
NAMES = "ABCDEFHJKLMNPQRTUWYZ"


def letters() -> Letters:
    """Return the letter for each ink."""
    signs = np.full(palette.HEAT + palette.HEATS, b".")
    signs[:SHADES] = np.frombuffer(b".:::===%", "S1")
    for state, sign in STATES.items():
        signs[state : state + SHADES] = sign
    signs[list(MARKS)] = list(MARKS.values())
    return signs


class Legend:
    """Letters for the ends of links, and the lines under a drawing that say what it cannot show."""

    def __init__(self, scene: Scene) -> None:
        self.scene, links = scene, scene.maze.links
        self.taken = {(tuple(origin), tuple(end)) for origin, end in scene.line.linked().tolist()}
        # Only so many are sure to find letters, and those that the route takes come first.
        self.listed = nsmallest(len(NAMES) // 2, links, key=lambda link: link[:2] not in self.taken)
        marks = dict.fromkeys(scene.marked_goals, "G") | ({scene.start: "S"} if scene.start else {})
        cells, unused = (
            dict.fromkeys(cell for *ends, _ in self.listed for cell in ends),
            iter(NAMES),
        )
        # A field's cells hold numbers instead.
        self.names = {cell: marks.get(cell) or next(unused) for cell in cells if not scene.field}

    def write(self, signs: Array[Any], inks: Array[np.uint8], corner: Cell) -> None:
        """Write the letters into the signs of some cells, the first of which is `corner`."""
        for (row, column), letter in self.names.items():
            place = row - corner[0], column - corner[1]
            inside = 0 <= place[0] < inks.shape[0] and 0 <= place[1] < inks.shape[1]
            if inside and inks[place] == LINK:
                signs[place] = letter

    def notes(self) -> Iterator[str]:
        """Yield a line for the joined edges, and one for each link."""
        if joined := joins(self.scene):
            yield joined
        for origin, end, price in self.listed:
            from clew.drawing.scene.narration import name

            ends = (f"{self.names.get(cell, '')} {name(cell)}".lstrip() for cell in (origin, end))
            taken = ", taken" * ((origin, end) in self.taken)
            yield f"link {' -> '.join(ends)} costs {number(price)}{taken}"
        if more := len(self.scene.maze.links) - len(self.listed):
            yield f"and {counted(more, 'more link')}"

"""The ends that a text does not mark: gaps in its outer wall, or else its corners."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell, Shape
from clew.formats.ends import Ends, Found
from clew.formats.guess.ends import unmarked_ends
from clew.formats.masks import ring

_MICROMOUSE = (16, 16), (32, 32)
_NO_CELL = (
    r"(?i)\d{1,4}(?:[-/:]\d+){2}"  # A date or a time,
    r"|\d{1,9} ?(?:[.:x×]|of|by) ?\d+"  # a version, a size or a count,
    r"|\b1 ?(?:[-=:]|is|for)? ?(?:a )?wall|walls? ?[=:] ?1\b"  # or a legend that we agree with.
)


def may_guess(ends: Ends, notes: list[str]) -> bool:
    """Return whether an end is missing, and the skipped lines do not seem to hold it."""
    if len(ends.cells) == 2 or not ends.request.guess:
        return False
    text = re.sub(_NO_CELL, "", "\n".join(notes))
    numbers = [int(digits) for digits in re.findall(r"\d+", text) if len(digits) < 10]
    numbers = [number for number in numbers if number <= max(ends.shape)]
    size = Counter(ends.shape)
    return len(numbers) - 2 * (size <= Counter(numbers)) < 2


def try_gaps(
    ends: Ends, border: Array[np.bool], cells: Found, corners: Sequence[Cell] = ()
) -> None:
    """Take the only gaps in the outer wall. `border` is true for a wall at each of `cells`."""
    for end in unmarked_ends(ends.cells, _free_gaps(ends, border, cells), corners=corners):
        ends.offer(*end)


def guess_ends(ends: Ends, walls: Array[np.bool], notes: list[str]) -> None:
    """Take the missing ends from the gaps or, if neither is known, from two open corners."""
    if may_guess(ends, notes):
        border, last = ring(ends.shape), (ends.shape[0] - 1, ends.shape[1] - 1)
        corners = () if walls[0, 0] or walls[last] else ((0, 0), last)
        # Two rows are all border, and so have no outer wall.
        try_gaps(ends, walls[*border.T] & (min(ends.shape) > 2), border, corners)


def try_micromouse(ends: Ends, passages: Array[np.uint8], plus_posts: bool) -> None:
    """Take the ends of a contest maze for robot mice: the bottom left, and the four middle rooms.

    It is closed all round, and either has the contests' own posts or is open in the middle.
    """
    if ends.shape not in _MICROMOUSE:
        return
    rim = passages[0] & UP, passages[-1] & DOWN, passages[:, 0] & LEFT, passages[:, -1] & RIGHT
    low, high = len(passages) // 2 - 1, len(passages) // 2
    inner = passages[low, low] & (DOWN | RIGHT) | passages[high, high] & (UP | LEFT)
    if not np.any(rim) and (inner == UP | DOWN | LEFT | RIGHT or not plus_posts):
        ends.offer("start", (len(passages) - 1, 0), "as for a micromouse")
        ends.offer("goal", np.array([*product((low, high), repeat=2)]), "in the middle")


def _free_gaps(ends: Ends, border: Array[np.bool], cells: Found) -> list[Cell]:
    """Return a cell of each gap that holds no end, unless there are far too many."""
    if 2 * np.count_nonzero(border) < len(border):
        return []
    turn = int(border.argmax())
    border, cells = np.roll(border, -turn), np.roll(cells, -turn, axis=0)
    edges = np.flatnonzero(np.diff(border, append=True)).reshape(-1, 2) + 1
    known = {(row, column) for end in ends.cells.values() for row, column in end.tolist()}
    # A room in a corner can have a gap on each of two sides.
    if len(edges) > len(known) + 4:
        return []
    gaps = [[(row, column) for row, column in cells[a:b].tolist()] for a, b in edges]
    found = {_within(gap, ends.shape) for gap in gaps if known.isdisjoint(gap)}
    # The way in is at the top or on the left.
    return sorted(found, key=lambda end: (all(end), end))


def _within(gap: list[Cell], shape: Shape) -> Cell:
    bottom, right = shape[0] - 1, shape[1] - 1
    corners = (0, 0), (bottom, right), (0, right), (bottom, 0)
    middle = min(gap[len(gap) // 2], gap[(len(gap) - 1) // 2])
    return next((corner for corner in corners if corner in gap), middle)

"""A scene in plain ASCII."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array
from clew.drawing.numerals import Letters, Numerals
from clew.drawing.scene import Scene, palette
from clew.drawing.scene.palette import (
    CURRENT,
    CUT,
    GOAL,
    ROUTE,
    SHADES,
    START,
    VISITED,
    WAITING,
    WALL,
)
from clew.drawing.scene.tiles import Tiles

ARROWS = {UP: b"^", DOWN: b"v", LEFT: b"<", RIGHT: b">"}
MARKS = {WALL: b"#", ROUTE: b"*", CURRENT: b"@", START: b"S", GOAL: b"G"}
STATES = {WAITING: b"?", CUT: b"x", VISITED: b"o"}
DIGITS = np.frombuffer(b" .23456789", "S1")
# The tiles that are spelt out at a time. Labels can be many times the size of the maze.
BAND = 2**16


def write(stream: BinaryIO, scene: Scene) -> None:
    stream.writelines(_bands(scene))


def text(scene: Scene) -> str:
    """Return the lines of the drawing, with no line end after the last."""
    return b"".join(_bands(scene))[:-1].decode()


def _bands(scene: Scene) -> Iterator[bytes]:
    """Yield the lines, some at a time."""
    tiles, field, cost = Tiles(scene), scene.field, _digit_costs(scene)
    inks, thin = tiles.painted(), tiles.thin
    # Translating bytes is six times as quick as indexing an array with them.
    table = letters().tobytes().ljust(256)
    whole = np.frombuffer(bytearray(inks).translate(table), "S1").reshape(inks.shape)
    if thin:
        whole = _lined(whole, inks, tiles)
    rooms = np.s_[1::2, 1::2] if thin else np.s_[:, :]
    numerals = field and Numerals(field.values, scene.farthest)
    height = 2 * (BAND // (2 * inks.shape[1]) + 1)
    for top in range(0, len(inks), height):
        band, cells = np.s_[top : top + height], np.s_[top >> thin : (top + height) >> thin]
        signs = whole[band]
        if field and numerals:
            reached = field.values[cells] < np.inf
            signs = signs.astype(f"S{numerals.width}")
            signs[rooms][reached] = numerals(field.values[cells][reached])
        elif cost is not None:
            bare = inks[band][rooms] < SHADES
            signs[rooms][bare] = DIGITS[cost[cells][bare].astype(np.uint8)]
        rows = _between_walls(signs) if thin else _side_by_side(signs, field is not None)
        yield np.hstack([rows, np.full((len(rows), 1), ord("\n"), np.uint8)]).tobytes()


def letters() -> Letters:
    """Return the letter for each ink."""
    signs = np.full(palette.HEAT + palette.HEATS, b".")
    signs[:SHADES] = np.frombuffer(b".:::===%", "S1")
    for state, sign in STATES.items():
        signs[state : state + SHADES] = sign
    signs[list(MARKS)] = list(MARKS.values())
    return signs


def _digit_costs(scene: Scene) -> Array[np.float64] | None:
    """Return the costs if a digit can show each of them."""
    cost = scene.maze.cost
    if cost is None or scene.prices is None or scene.prices[1] > 9:
        return None
    return cost if ((cost == cost.round()) | scene.maze.walls).all() else None


def _lined(signs: Letters, inks: Array[np.uint8], tiles: Tiles) -> Letters:
    """Redraw the tiles between the cells: walls as lines, and one-way doors as arrows."""
    lines = np.where(inks == ROUTE, signs, b" ")
    lines[1::2, 1::2] = np.where(signs[1::2, 1::2] == b".", b" ", signs[1::2, 1::2])
    for part, sign in (np.s_[::2, ::2], b"+"), (np.s_[::2, 1::2], b"-"), (np.s_[1::2, ::2], b"|"):
        lines[part][tiles.walls[part]] = sign
    for side, doorways in tiles.one_way().items():
        lines[*doorways.T] = ARROWS[side]
    return lines


def _side_by_side(signs: Letters, spaced: bool) -> Array[np.uint8]:
    if not spaced:
        return signs.view(np.uint8)
    return np.strings.rjust(signs, signs.itemsize + 1).view(np.uint8)[:, 1:]


def _between_walls(signs: Letters) -> Array[np.uint8]:
    """Widen the cells, so that they look square."""
    width = signs.itemsize + 2
    wide = np.strings.center(signs[:, 1::2], width)
    for solid in b"-", b"#":
        wide[wide == solid.center(width)] = solid * width
    narrow = signs[:, ::2].astype("S1").view(np.uint8)
    pairs = np.dstack([narrow[:, :-1], wide.view(np.uint8).reshape(*wide.shape, width)])
    return np.hstack([pairs.reshape(len(signs), -1), narrow[:, -1:]])

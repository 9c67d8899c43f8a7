"""A scene in plain ASCII."""

from typing import BinaryIO

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array
from clew.drawing import palette
from clew.drawing.palette import CURRENT, CUT, GOAL, ROUTE, SHADES, START, VISITED, WAITING, WALL
from clew.drawing.scene import Scene
from clew.drawing.tiles import Tiles

type Letters = Array[np.bytes_]

ARROWS = {UP: b"^", DOWN: b"v", LEFT: b"<", RIGHT: b">"}
MARKS = {WALL: b"#", ROUTE: b"*", CURRENT: b"@", START: b"S", GOAL: b"G"}
STATES = {WAITING: b"?", CUT: b"x", VISITED: b"o"}


def write(stream: BinaryIO, scene: Scene) -> None:
    stream.write(f"{text(scene)}\n".encode())


def text(scene: Scene) -> str:
    """Return the lines of the drawing, with no line end after the last."""
    tiles = Tiles(scene)
    inks = tiles.painted()
    # Translating bytes is six times as quick as indexing an array with them.
    table = letters().tobytes().ljust(256)
    signs = np.frombuffer(bytearray(inks).translate(table), "S1").reshape(inks.shape)
    rooms = np.s_[1::2, 1::2] if tiles.thin else np.s_[:, :]
    if tiles.thin:
        signs = _lined(signs, inks, tiles)
    if scene.field is not None:
        reached = scene.field.values < np.inf
        labels = numerals(scene.field.values[reached], scene.farthest)
        signs = signs.astype(f"S{np.strings.str_len(labels).max(initial=1)}")
        signs[rooms][reached] = labels
    elif (cost := _digit_costs(scene)) is not None:
        bare = inks[rooms] < SHADES
        signs[rooms][bare] = np.frombuffer(b" .23456789", "S1")[cost[bare].astype(np.uint8)]
    rows = _between_walls(signs) if tiles.thin else _side_by_side(signs, scene.field is not None)
    ends = np.full((len(rows), 1), ord("\n"), np.uint8)
    return str(np.hstack([rows, ends]).ravel()[:-1].data, "ascii")


def letters() -> Letters:
    """Return the letter for each ink."""
    signs = np.full(palette.HEAT + palette.HEATS, b".")
    signs[:SHADES] = np.frombuffer(b".:::===%", "S1")
    for state, sign in STATES.items():
        signs[state : state + SHADES] = sign
    signs[list(MARKS)] = list(MARKS.values())
    return signs


def numerals(values: Array[np.float64], top: float) -> Letters:
    """Return the values as text, to the nearest whole or to three figures of the greatest."""
    if top < 1e9 and (top >= 100 or (values == values.round()).all()):
        wholes, kind = values.round().astype(np.intp), f"S{len(str(round(top)))}"
        # In a large field the same values come up many times, and are spelt only once.
        spelt_once = top < len(values)
        return np.arange(round(top) + 1).astype(kind)[wholes] if spelt_once else wholes.astype(kind)
    unit = 10.0 ** np.floor(np.log10(max(top, 1e-300)) - 2)
    labels = np.array([f"{count * unit:.3g}" for count in range(1001)], "S")
    return labels[(values / unit).round().astype(np.intp)]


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
    width = max(3, signs.itemsize)
    wide = np.strings.center(signs[:, 1::2], width)
    for solid in b"-", b"#":
        wide[wide == solid.center(width)] = solid * width
    narrow = signs[:, ::2].astype("S1").view(np.uint8)
    pairs = np.dstack([narrow[:, :-1], wide.view(np.uint8).reshape(*wide.shape, width)])
    return np.hstack([pairs.reshape(len(signs), -1), narrow[:, -1:]])

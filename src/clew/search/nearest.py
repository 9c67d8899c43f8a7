"""The cells of a set that lie nearest to some others in a straight line."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from clew._kernels.grid.distance_transform import squared_distances
from clew.cells import Array
from clew.maze import Maze
from clew.search.arguments import NOWHERE, Numbers

# The first look goes this far, which is enough for a cell that lies just inside a wall.
FIRST_REACH = 8
# Squared distances are whole numbers, unless cells are oblong. Then this allows for rounding.
TIE = 1 + 1e-12
# This many cells are served in one go, to bound the memory.
PORTION = 2**15
QUARTERS = np.array([[[-1, -1]], [[-1, 1]], [[1, -1]], [[1, 1]]])


class Nearest(NamedTuple):
    """The cells that were found, and for each, the position of the one that it is nearest to."""

    cells: Numbers
    owners: Array[np.intp]
    square: float
    """The least squared distance."""


class Lattice(NamedTuple):
    """Part of a maze, laid out so that distances can be read off. Hexagons are two places wide."""

    numbers: Array[np.int32]
    """The cell at each place, or -1 if there is none of the set."""
    places: Array[np.intp]
    aspect: float
    """The square of a place's height over its width."""
    whole: bool


class Circles(NamedTuple):
    """Ways from one place to another, down and right, in order of their squared lengths."""

    squares: Array[np.float64]
    ways: Array[np.intp]


def nearest(maze: Maze, among: Array[np.bool], cells: Array[np.int32], *, each: bool) -> Nearest:
    """Return the true cells at the least distance from `each` of the cells, or else from any.

    It looks in a window round them, and widens that until nothing outside it could be as near.
    """
    reach = FIRST_REACH
    while True:
        lattice = _lattice(maze, among, cells, reach)
        squares = squared_distances(lattice.numbers >= 0, False, lattice.aspect)[*lattice.places.T]
        needed = squares.max() if each else squares.min()
        # One cell further, along either axis, is at least this much further.
        unit = sqrt(3 if maze.layout else min(1, lattice.aspect))
        if lattice.whole or needed <= (reach * unit) ** 2:
            break
        reach = 4 * reach if needed == np.inf else int(sqrt(needed) / unit) + 1
    if needed == np.inf:
        return Nearest(NOWHERE, np.empty(0, np.intp), np.inf)
    owners = np.flatnonzero(squares <= needed * TIE)
    circles = _circles(lattice, squares[owners])
    portions = np.array_split(owners, len(owners) // PORTION + 1)
    found = [_on_circles(lattice, some, squares[some], circles) for some in portions]
    numbers, owners = np.concatenate(found, axis=1)
    return Nearest(numbers.astype(np.int32), owners, squares.min())


def _lattice(maze: Maze, among: Array[np.bool], cells: Array[np.int32], reach: int) -> Lattice:
    shape, layout = np.array(maze.shape), maze.layout or ""
    # Across a seam, a window need go no further than once round.
    beyond = np.minimum(reach, shape) * maze.wrap
    low = np.maximum(cells.min(axis=0) - reach, -beyond)
    high = np.minimum(cells.max(axis=0) + 1 + reach, shape + beyond)
    around = shape * maze.wrap
    whole = bool((low <= cells.min(axis=0) * maze.wrap - around).all())
    whole &= bool((high >= np.where(maze.wrap, cells.max(axis=0) + 1 + around, shape)).all())
    rows, columns = (np.arange(*ends, dtype=np.int32) for ends in zip(low, high, strict=True))
    numbers = (rows % maze.shape[0] * maze.shape[1])[:, None] + columns % maze.shape[1]
    numbers[~among.ravel()[numbers]] = -1
    places = cells - low
    if not layout:
        vertical, horizontal = (maze.lengths or (1, 1))[:2]
        return Lattice(numbers, places, (vertical / horizontal) ** 2, whole)
    # Axial hexagons are the same when transposed, and the lattice is smaller for the lower shape.
    if layout.endswith("q") or (layout == "axial" and len(rows) > len(columns)):
        numbers, places, rows = numbers.T, places[:, ::-1], columns
    shift = rows - rows[0] if layout == "axial" else (rows + layout.startswith("even")) % 2
    doubled = np.full((len(numbers), 2 * numbers.shape[1] + shift.max()), -1, np.int32)
    np.put_along_axis(doubled, 2 * np.arange(numbers.shape[1]) + shift[:, None], numbers, 1)
    places = np.column_stack([places[:, 0], 2 * places[:, 1] + shift[places[:, 0]]])
    return Lattice(doubled, places, 3, whole)


def _circles(lattice: Lattice, squares: Array[np.float64]) -> Circles:
    """Return the ways down and across that may have those squared lengths, shortest first."""
    (rows, columns), squares = lattice.numbers.shape, np.unique(squares) * TIE
    down = np.arange(min(int(sqrt(squares[-1] / lattice.aspect)) + 1, rows))[:, None]
    rise, width = down * down * lattice.aspect, min(int(sqrt(squares[-1])) + 1, columns)
    # Each row meets each circle once. With more circles than columns, all the columns are fewer.
    if len(squares) < width:
        across = np.sqrt(np.maximum(squares - rise, 0)).round().astype(np.intp)
        fresh = np.diff(across, axis=1, prepend=-1) > 0
    else:
        across, fresh = np.arange(width), np.ones((len(down), width), bool)
    ways = np.column_stack([each[fresh] for each in np.broadcast_arrays(down, across)])
    lengths = (rise + across * across)[fresh]
    order = np.argsort(lengths)
    return Circles(lengths[order], ways[order])


def _on_circles(
    lattice: Lattice, owners: Array[np.intp], squares: Array[np.float64], circles: Circles
) -> Array[np.intp]:
    """Return the cells that lie at those squared distances from the owners, and their owners."""
    first = circles.squares.ravel().searchsorted(squares / TIE)
    counts = circles.squares.ravel().searchsorted(squares * TIE, "right") - first
    ways = circles.ways[np.arange(counts.sum()) + (first + counts - counts.cumsum()).repeat(counts)]
    owners = owners.repeat(counts)
    places = lattice.places[owners] + ways * QUARTERS
    on = ((places >= 0) & (places < lattice.numbers.shape)).all(axis=2)
    found = np.stack([lattice.numbers[*places[on].T], owners[np.nonzero(on)[1]]])
    found = found[:, found[0] >= 0]
    return found[:, np.argsort(found[1], kind="stable")]

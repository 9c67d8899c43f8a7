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
# This many places are looked at in one go, to bound the memory.
PORTION = 2**18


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
    height = int(sqrt(needed * TIE / lattice.aspect))
    portions = np.array_split(owners, min(len(owners), len(owners) * 4 * height // PORTION + 1))
    found = [_on_circles(lattice, some, squares[some], height) for some in portions]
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


def _on_circles(
    lattice: Lattice, owners: Array[np.intp], squares: Array[np.float64], height: int
) -> Array[np.intp]:
    """Return the cells that lie at those squared distances from the owners, and their owners."""
    height = min(height, len(lattice.numbers))
    down = np.arange(-height, height + 1)[:, None]
    rise, squares = down * down * lattice.aspect, squares[:, None, None]
    across = np.sqrt(np.maximum(squares - rise, 0)).round().astype(np.intp) * [-1, 1]
    rows, columns = lattice.places[owners].T[..., None, None]
    rows, columns = np.broadcast_arrays(rows + down, columns + across)
    on = (rise + across * across <= squares * TIE) & (rows >= 0) & (columns >= 0)
    on &= (rows < lattice.numbers.shape[0]) & (columns < lattice.numbers.shape[1])
    found = np.stack([lattice.numbers[rows[on], columns[on]], owners[np.nonzero(on)[0]]])
    return found[:, found[0] >= 0]

"""New mazes."""

import operator
import os
from numbers import Real

from clew.cells import check_size
from clew.errors import ClewError
from clew.maze import Maze
from clew.scalars import quoted

METHODS = ("backtracker", "prim", "kruskal", "wilson", "division", "caves")


def generate(
    rows: int,
    columns: int,
    *,
    method: str = "backtracker",
    braid: float = 0.0,
    seed: int | None = None,
) -> Maze:
    """Return a random maze with a way from its top-left cell to its bottom-right one.

    `caves` has wall cells. The other methods make rooms with thin walls and exactly one way
    between any two, until `braid`, the chance that a dead end is opened, adds loops.
    A seed gives the same maze on every machine.

    >>> generate(20, 30, method="wilson", seed=1)
    <Maze 20×30, 4 moves, thin walls, start (0, 0), goal (19, 29)>
    """
    rows, columns = _whole(rows, "rows"), _whole(columns, "columns")
    check_size(rows, columns)
    if method not in METHODS:
        raise ClewError(f"unknown method {method!r}. Choose from {', '.join(METHODS)}.")
    if not (isinstance(braid, Real) and 0 <= braid <= 1):
        raise ClewError(
            f"braid is the chance that a dead end is opened, 0 to 1, not {quoted(braid)}."
        )
    seed = int.from_bytes(os.urandom(8)) if seed is None else _whole(seed, "seed")
    if not 0 <= seed < 2**64:
        raise ClewError(f"seed must be from 0 to 2**64 - 1, not {quoted(seed)}.")
    start, goal = (0, 0), (rows - 1, columns - 1)
    if method != "caves":
        from clew._kernels.generate.carve import carve

        passages = carve(rows, columns, method, float(braid), seed)
        return Maze(passages=passages, start=start, goal=goal)
    if braid:
        raise ClewError("braid does not apply to caves, which have no rooms. Leave it out.")
    from clew._kernels.generate.caves import caves

    return Maze(walls=caves(rows, columns, seed), start=start, goal=goal)


def _whole(number: int, name: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise ClewError(f"{name} must be a whole number, not {quoted(number)}.") from None

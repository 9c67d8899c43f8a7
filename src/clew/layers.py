"""The arrays that a maze is made of, checked and put in the form that the kernels read.

Another thread may be writing to the caller's arrays, so it is always the copy that is checked.
"""

from typing import TYPE_CHECKING

import numpy as np

from clew._kernels.grid.grid import survey
from clew.cells import Array, check_size
from clew.errors import ClewError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# No sum along a route of dearer cells is certain to fit a float64.
MAX_COST = 1e290


def as_walls(given: ArrayLike) -> Array[np.bool]:
    """Return the walls as contiguous booleans, which may be the caller's own: read them once."""
    walls = _table(given, "walls")
    if walls.dtype.kind == "b":
        return np.ascontiguousarray(walls)
    marked = walls.astype(bool, order="C")
    _refuse(
        walls != marked,
        walls,
        "walls takes booleans or 0 and 1",
        "Say which values are walls, as in walls=grid == 1, or pass costs as cost=.",
    )
    return marked


def as_passages(given: ArrayLike) -> Array[np.uint8]:
    """Return a copy of the passages, as bytes."""
    passages = _table(given, "passages")
    fix = "Add up the open sides: clew.UP=1, DOWN=2, LEFT=4, RIGHT=8."
    if passages.dtype.kind not in "iu":
        raise ClewError(f"passages takes whole numbers, not {passages.dtype}. {fix}")
    sides = passages.astype(np.uint8, order="C")
    if sides.max() > 15 or passages.dtype != np.uint8:
        _refuse((sides > 15) | (sides != passages), passages, "passages takes 0 to 15", fix)
    return sides


def as_cost(given: ArrayLike) -> Array[np.float64]:
    """Return a copy of the costs."""
    cost = _table(given, "cost")
    if cost.dtype.kind == "b":
        raise ClewError("cost takes numbers, not booleans. Pass a mask of walls as walls=.")
    with np.errstate(over="ignore"):
        return cost.astype(np.float64, order="C")


def price(cost: Array[np.float64], walls: Array[np.bool]) -> tuple[float, float]:
    """Add the infinite cells to `walls`, and return the least and greatest cost of the others."""
    cheapest = dearest = 0.0
    if not walls.any():
        # Without walls, the extremes of the whole array are the answer, and far quicker.
        cheapest, dearest = float(cost.min()), float(cost.max())
    if not 0 < cheapest <= dearest < np.inf:
        cheapest, dearest = survey(cost, walls)
    if not cheapest:
        rule = "cost takes positive numbers"
        fix = (
            "If such cells are walls, add walls=cost == 0. "
            "If they are the cheapest ground, pass cost + 1."
        )
        _refuse((cost == 0) & ~walls, cost, rule, fix)
        _refuse((cost < 0) & ~walls, cost, rule, "If such cells are walls, add walls=cost < 0.")
        fix = "If such cells are walls, add walls=np.isnan(cost)."
        _refuse(np.isnan(cost) & ~walls, cost, rule, fix)
    if dearest > MAX_COST:
        rule = f"cost takes numbers up to {MAX_COST:g}"
        _refuse((cost > MAX_COST) & ~walls, cost, rule, "For a wall, use inf.")
    return cheapest, dearest


def _table(given: ArrayLike, name: str) -> Array[np.number | np.bool]:
    try:
        table = np.asarray(given).view()  # With a shape of its own.
    except ValueError:
        raise ClewError(f"the rows of {name} differ in length. Make them all alike.") from None
    if type(given) is not np.ndarray and np.any(getattr(given, "_mask", False)):
        raise ClewError(f"{name} has masked cells. Say what they are, with .filled(value).")
    if table.dtype.kind not in "biuf":
        raise ClewError(f"{name} takes an array of numbers. For a maze as text, use clew.parse.")
    if table.ndim != 2:
        raise ClewError(f"{name} must have rows and columns, but its shape is {table.shape}.")
    check_size(*table.shape)
    return table


def _refuse(bad: Array[np.bool], table: Array[np.number | np.bool], rule: str, fix: str) -> None:
    if bad.any():
        row, column = divmod(int(bad.argmax()), bad.shape[1])
        raise ClewError(f"{rule}, but cell ({row}, {column}) is {table[row, column]:g}. {fix}")

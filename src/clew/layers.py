"""The arrays that a maze is made of, checked and put in the form that the kernels read.

Another thread may be writing to the caller's arrays, so it is always the copy that is checked.
"""

from collections.abc import Sized
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clew._kernels.grid.costs import copy_and_survey
from clew.cells import Array, Shape, check_size
from clew.errors import ClewError
from clew.scalars import as_float, quoted

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# No sum along a route of dearer cells is certain to fit a float64.
MAX_COST = 1e290


class Layers(NamedTuple):
    """A maze's own copies of the arrays that it was given."""

    walls: Array[np.bool] | None
    cost: Array[np.float64] | None
    passages: Array[np.uint8] | None


def as_layers(
    walls: ArrayLike | None, cost: ArrayLike | None, passages: ArrayLike | None
) -> tuple[Layers, Array[np.bool], tuple[float, float]]:
    """Return the layers, all the walls that they make, and the least and greatest cost of floor."""
    layers = Layers(
        None if walls is None else as_walls(walls).copy(),
        None if cost is None else as_cost(cost),
        None if passages is None else as_passages(passages),
    )
    shapes = {
        name: a.shape for name, a in zip(Layers._fields, layers, strict=True) if a is not None
    }
    if not shapes:
        raise ClewError("a Maze needs walls=, cost= or passages=.")
    shape, *others = set(shapes.values())
    if others:
        listed = ", ".join(f"{name} is {shape}" for name, shape in shapes.items())
        raise ClewError(f"the arrays must have one shape, but {listed}.")
    if layers.cost is None:
        return layers, np.zeros(shape, bool) if layers.walls is None else layers.walls, (1, 1)
    blocked = np.zeros(shape, bool) if layers.walls is None else layers.walls.copy()
    copy, cheapest, dearest = copy_and_survey(layers.cost, blocked)
    check_cost(copy, blocked, cheapest, dearest)
    return layers._replace(cost=read_only(copy)), blocked, (cheapest, dearest)


def read_only[T: np.generic](array: Array[T]) -> Array[T]:
    """Lock an array of our own, and return it."""
    array.flags.writeable = False
    return array


def check_prices(least: float, greatest: float) -> None:
    """Refuse costs, lengths and factors that are each allowed, but whose products are not."""
    if not (least > 0 and greatest <= 2 * MAX_COST):
        raise ClewError(
            f"with its lengths and direction_cost, a step may cost from {least:g} to {greatest:g}. "
            f"Scale them so that it is positive and at most {MAX_COST:g}."
        )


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
    """Return the costs as contiguous floats, which may be the caller's own: read them once."""
    cost = _table(given, "cost")
    if cost.dtype.kind == "b":
        raise ClewError("cost takes numbers, not booleans. Pass a mask of walls as walls=.")
    with np.errstate(over="ignore"):
        single = cost.dtype == np.float32 or cost.itemsize <= 2
        floats: Array[np.float64] = np.require(
            cost, np.float32 if single else np.float64, ["C", "A"]
        )
    return floats


def as_factors(given: ArrayLike, shape: Shape, name: str) -> float | Array[np.float64]:
    """Return one positive number, or a read-only copy of an array of them."""
    if not isinstance(given, Sized) or isinstance(given, str) or getattr(given, "ndim", 2) == 0:
        factor = as_float(given)
        if not factor > 0 or isinstance(given, bool):
            raise ClewError(f"{name} must be a positive number or inf, not {quoted(given)}.")
        return factor
    factors = _floats(given, shape, name)
    if not factors.min() > 0:
        _refuse(
            ~(factors > 0),
            factors,
            f"{name} takes positive numbers",
            "To forbid the step, use inf.",
        )
    return read_only(factors)


def as_initial(given: ArrayLike, blocked: Array[np.bool]) -> Array[np.float64]:
    """Return a copy of a field's starting values, with `inf` for whatever in a wall is not one."""
    values = _floats(given, blocked.shape, "initial")
    odd = ~(np.abs(values) <= MAX_COST) & (values != np.inf)
    rule = f"initial takes numbers within ±{MAX_COST:g}, and inf for none"
    _refuse(odd & ~blocked, values, rule, "Pass np.where(np.isfinite(values), values, np.inf).")
    values[odd] = np.inf
    return values


def check_cost(
    cost: Array[np.float64], walls: Array[np.bool], cheapest: float, dearest: float
) -> None:
    """Refuse costs whose extremes, outside the walls, are not allowed."""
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


def _floats(given: ArrayLike, shape: tuple[int, ...], name: str) -> Array[np.float64]:
    table = _table(given, name)
    if table.shape != shape or table.dtype.kind == "b":
        raise ClewError(
            f"{name} takes numbers of the shape {shape}, not {table.shape} of {table.dtype}."
        )
    with np.errstate(over="ignore"):
        return table.astype(np.float64, order="C")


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

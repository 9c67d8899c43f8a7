"""The rules by which an agent moves, checked."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from clew._kernels.grid.step_table import STEPS as _STEPS
from clew.cells import Array, Cell, CellLike, Shape, as_cell
from clew.errors import CellError, ClewError, Fix, option
from clew.layers import MAX_COST, as_factors
from clew.scalars import as_float, quoted

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

type Step = tuple[int, int]
type Corners = Literal["never", "one", "both"]
type Layout = Literal["odd-r", "even-r", "odd-q", "even-q", "axial"]
type Pay = Literal["entered", "mean"]
type Link = tuple[Cell, Cell, float]
type Links = Iterable[tuple[CellLike, CellLike, float]]
type Factors = Mapping[Step, float | Array[np.float64]]
type FactorsLike = Mapping[Step, ArrayLike]

STEPS: tuple[Step, ...] = _STEPS
"""The eight (rows, columns) by which an agent can move: up, down, left, right, then diagonally."""

# How many of the two cells beside a diagonal may be walls.
CORNERS: dict[Corners, int] = {"never": 0, "one": 1, "both": 2}
LAYOUTS: tuple[Layout, ...] = "odd-r", "even-r", "odd-q", "even-q", "axial"
PAYS: tuple[Pay, ...] = "entered", "mean"
NO_LINKS: tuple[Link, ...] = ()
NO_WRAP = False, False
# The rules that most mazes leave alone, with their defaults.
RULES = {
    **{"layout": None, "lengths": None, "pay": "entered", "direction_cost": None},
    **{"links": NO_LINKS, "wrap": NO_WRAP, "size": 1},
}


@dataclass(slots=True)
class Movement:
    """The arguments of `Maze` that say how its agent moves. They are never changed."""

    moves: int = 4
    cut_corners: Corners = "never"
    layout: Layout | None = None
    lengths: tuple[float, ...] | None = None
    pay: Pay = "entered"
    direction_cost: Factors | None = None
    links: tuple[Link, ...] = NO_LINKS
    wrap: tuple[bool, bool] = NO_WRAP
    size: int = 1
    inflated: bool = False
    essentials: tuple[int, int, bool, bool] = field(init=False)
    """What every grid needs: the moves, the corner rule, `inflated`, and whether there is more."""

    def __post_init__(self) -> None:
        # Hexagons touch along sides only, so there is no corner to cut.
        corners = CORNERS["both" if self.layout else self.cut_corners]
        self.essentials = self.moves, corners, self.inflated, bool(self.rules())

    def rules(self) -> list[str]:
        """Return the names of the `RULES` that are in use."""
        return [name for name, usual in RULES.items() if getattr(self, name) != usual]

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `Maze` that give this."""
        named = {name: getattr(self, name) for name in ("moves", "cut_corners", "inflated", *RULES)}
        return named | {"direction_cost": self.direction_cost and dict(self.direction_cost)}

    def factor_range(self, step: Step) -> tuple[float, float]:
        """Return the least of a direction's costs, and the greatest that is finite."""
        factors = np.asarray((self.direction_cost or {}).get(step, 1.0))
        return float(factors.min()), float(factors.max(where=factors < np.inf, initial=0))

    def refuse(self, what: str, *names: str) -> None:
        """Refuse any of the named rules that is in use, as one that `what` cannot honour."""
        for name in self.rules():
            if name in names:
                kind = t"hexagons ({option(name)})" if name == "layout" else t"{option(name)}"
                raise ClewError(t"{what} cannot serve a maze with {kind}.")

    def check_passages(self) -> None:
        """Refuse the rules that have no meaning between thin walls."""
        if self.cut_corners != "never":
            raise ClewError(
                t"{option('cut_corners')} does not apply to thin walls. "
                t"Give {Fix(cut_corners='never')}."
            )
        if self.layout:
            raise ClewError(
                t"thin walls (passages) have four sides, and hexagons ({option('layout')}) six. "
                t"Use wall cells."
            )


# The rules that need no checking, by the corner rule and the moves.
PLAIN = {rule: {8: Movement(8, rule)} for rule in CORNERS}
PLAIN["never"][4] = Movement(4)


def as_movement(
    shape: Shape,
    moves: int,
    cut_corners: Corners,
    layout: Layout | None,
    lengths: Iterable[float] | None,
    pay: Pay,
    direction_cost: FactorsLike | None,
    links: Links,
    wrap: Iterable[bool],
    size: int,
    inflated: bool,
) -> Movement:
    """Return the rules for a maze of this shape, sharing nothing with the caller."""
    if as_float(moves) not in {4, 6, 8}:
        raise ClewError(
            t"{option('moves')} must be 4 or 8, or 6 for hexagons, not {quoted(moves)}."
        )
    _choose("cut_corners", cut_corners, CORNERS)
    _choose("pay", pay, PAYS)
    if not (as_float(size) >= 1 and as_float(size).is_integer()) or isinstance(size, bool):
        raise ClewError(t"{option('size')} must be a whole number, 1 or more, not {quoted(size)}.")
    if size > min(shape):
        raise ClewError(t"{option('size')} is {size}, but the maze is {shape[0]}×{shape[1]}.")
    movement = Movement(
        int(moves),
        cut_corners,
        layout if layout is None else _choose("layout", layout, LAYOUTS),
        None if lengths is None else _lengths(lengths),
        pay,
        None if direction_cost is None else _direction_cost(direction_cost, shape),
        _links(links, shape),
        _wrap(wrap),
        int(size),
        bool(inflated),
    )
    if cut_corners != "never" and moves != 8:
        raise ClewError(
            t"{option('cut_corners')} is a rule for diagonals, and "
            t"{'four moves' if moves == 4 else 'hexagons'} have none. "
            t"Give {Fix(cut_corners='never')} or {Fix(moves=8)}."
        )
    if moves == 6 or layout:
        _check_hexagons(movement, shape)
    return movement


def _choose[T: str](name: str, value: T, choices: Iterable[T]) -> T:
    if not isinstance(value, str) or value not in choices:
        *some, last = map(repr, choices)
        raise ClewError(t"{option(name)} must be {', '.join(some)} or {last}, not {quoted(value)}.")
    return value


def _items(given: object) -> tuple[Any, ...]:
    """Return what is in a sequence or an array, and nothing for anything else."""
    listed = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | set)
    return tuple(given) if listed and getattr(given, "ndim", 1) else ()  # type: ignore[arg-type]


def _lengths(given: Iterable[float]) -> tuple[float, ...]:
    lengths = tuple(map(as_float, _items(given)))
    if len(lengths) not in {2, 3} or not all(0 < length < math.inf for length in lengths):
        raise ClewError(
            t"{option('lengths')} takes positive numbers: vertical, horizontal and perhaps "
            t"diagonal, not {quoted(given)}."
        )
    return lengths


def _wrap(given: Iterable[bool]) -> tuple[bool, bool]:
    wrap = _items(given)
    if len(wrap) != 2 or not all(isinstance(w, np.bool) or as_float(w) in {0, 1} for w in wrap):
        raise ClewError(
            t"{option('wrap')} takes two booleans, for the top and bottom and for the left and "
            t"right, not {quoted(given)}."
        )
    return bool(wrap[0]), bool(wrap[1])


def _direction_cost(given: FactorsLike, shape: Shape) -> Factors | None:
    if not isinstance(given, Mapping):
        raise ClewError(f"direction_cost takes a dict such as {{(0, 1): 2}}, not {quoted(given)}.")
    factors: dict[Step, float | Array[np.float64]] = {}
    for key, factor in given.items():
        if not isinstance(key, tuple) or key not in STEPS:
            raise ClewError(
                f"direction_cost has the key {quoted(key)}, which is no step. "
                "Use one of clew.STEPS, such as (0, 1)."
            )
        step = STEPS[STEPS.index(key)]
        factors[step] = as_factors(factor, shape, f"direction_cost[{step}]")
    return MappingProxyType(factors) if factors else None


def _links(given: Links, shape: Shape) -> tuple[Link, ...]:
    links = []
    for link in given if np.iterable(given) else [given]:
        if len(parts := _items(link)) != 3:
            raise ClewError(f"links takes (from, to, price) triples, not {quoted(link)}.")
        try:
            ends = as_cell(parts[0], shape, "from"), as_cell(parts[1], shape, "to")
        except CellError as error:
            raise CellError(t"in links, {error.message}") from None
        if not 0 < (price := as_float(parts[2])) <= MAX_COST:
            raise ClewError(
                f"in links, a price is a positive number up to {MAX_COST:g}, but the one from "
                f"{ends[0]} to {ends[1]} is {quoted(parts[2])}."
            )
        links.append((*ends, price))
    return tuple(links)


def _check_hexagons(movement: Movement, shape: Shape) -> None:
    layout = movement.layout
    if layout is None:
        choices = ", ".join(LAYOUTS[1:])
        raise ClewError(t"hexagons need a layout. Add {Fix(layout='odd-r')}, or one of {choices}.")
    if movement.moves != 6:
        raise ClewError(
            t"{option('layout')} is for hexagons. Leave it out (None), or give {Fix(moves=6)}."
        )
    if movement.lengths:
        raise ClewError(t"{option('lengths')} is for squares: each step of a hexagon is 1 long.")
    if layout == "axial":
        return
    axis = layout.endswith("q")
    lines = "columns" if axis else "rows"
    if movement.wrap[axis] and shape[axis] % 2:
        raise ClewError(
            t"{option('wrap')} cannot join an odd number of shifted {lines} ({shape[axis]}) in the "
            t"layout {layout}. Add or drop one."
        )
    if movement.size > 1:
        raise ClewError(
            t"{option('size')} has no meaning for hexagons in the layout {layout}, where the cells "
            t"covered would change shape with each step. Use {Fix(layout='axial')}."
        )

"""What the caller says about a file."""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import numpy as np

from clew.cells import CellLike, Cells
from clew.errors import CELL, ClewError, Fix, FormatError, option
from clew.frame import Frame
from clew.movement import Corners, FactorsLike, Layout, Links, Pay

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

type Symbol = str | int | float
type Walls = Symbol | Iterable[Symbol]
type Start = Symbol | CellLike
type Goals = Symbol | Cells | Iterable[Symbol | CellLike]

type Unknown = Literal["wall", "floor"]

ROLES = "start", "goal"
# A leading zero is left out, as 0001 is more likely four cells than one.
NUMBER = r"[-+]?(?:(?:0|[1-9]\d*)(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"


class Options(TypedDict, total=False):
    """The options of `read`. Those from `moves` on are added to the arguments of `Maze`."""

    format: str | None
    wall: Walls | None
    start: Start | None
    goal: Goals | None
    unknown: Unknown | None
    which: int | None
    page: int | None
    moves: int | None
    cut_corners: Corners | None
    layout: Layout | None
    lengths: Iterable[float] | None
    pay: Pay | None
    direction_cost: FactorsLike | None
    links: Links | None
    wrap: Iterable[bool] | None
    size: int | None
    cost: ArrayLike | None
    frame: Frame | None


class Request(NamedTuple):
    """The options of `read`, sorted."""

    walls: frozenset[str] = frozenset()
    marks: Mapping[str, frozenset[str]] = dict.fromkeys(ROLES, frozenset())
    """For "start" and "goal", the symbols that mark it."""
    cells: Mapping[str, Cells | None] = dict.fromkeys(ROLES)
    """The ends that were given as cells."""
    format: str | None = None
    unknown: Unknown | None = None
    which: int | None = None
    page: int | None = None
    options: Mapping[str, Any] = {}
    """Those for `Maze`."""
    companions: Mapping[str, bytes] | None = None
    guess: bool = True
    """False for a file that clew wrote, where 1 is a wall and an end that is not there is none."""

    def gives(self, role: str) -> bool:
        """Return whether the caller said where the start, or the goal, is."""
        return bool(self.marks[role]) or self.cells[role] is not None

    def refuse_all_but(self, takes: Container[str], kind: str) -> None:
        """Refuse the options that cannot apply to a kind of file."""
        for name, given, cause in (
            ("wall", self.walls, "says for itself where its walls are"),
            ("unknown", self.unknown, "has no unknown cells, as a ROS map does"),
            ("page", self.page, "has no pages"),
        ):
            if given and name not in takes:
                raise FormatError(t"{kind} {cause}. Leave out {option(name)}.")
        for role, symbols in self.marks.items():
            if symbols and "marks" not in takes:
                raise FormatError(t"{kind} has no symbols. Give {Fix(**{role: CELL})}.")

    def at_precision(self, dtype: np.dtype[Any]) -> Request:
        """Return the request with each number rounded as an array of this type would hold it."""
        if dtype.kind != "f":
            return self

        def rounded(symbols: frozenset[str]) -> frozenset[str]:
            numbers = {symbol for symbol in symbols if re.fullmatch(NUMBER, symbol)}
            with np.errstate(over="ignore"):
                held = {canonical(str(dtype.type(number))) for number in numbers}
            return symbols - numbers | held

        marks = {role: rounded(symbols) for role, symbols in self.marks.items()}
        return self._replace(walls=rounded(self.walls), marks=marks)


def as_request(options: Options) -> Request:
    """Sort the options of `read` into symbols, cells, and those that go to `Maze`."""
    rest: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    wall = rest.pop("wall", ())
    listed = wall if isinstance(wall, Iterable) and not isinstance(wall, str) else [wall]
    walls = frozenset(canonical(str(symbol)) for symbol in listed if symbol is not None)
    (starts, start_cells), (goals, goal_cells) = (_sort(rest.pop(role, None)) for role in ROLES)
    if twice := walls & starts | walls & goals | starts & goals:
        raise ClewError(f"the symbol {min(twice)!r} is given two roles. Give it one.")
    check_unknown(rest.get("unknown", "wall"))
    for name in "which", "page":
        if not (isinstance(number := rest.get(name, 1), int | np.integer) and number > 0):
            raise ClewError(t"{option(name)} counts from 1, so it cannot be {number!r}.")
    ours = {name: rest.pop(name, None) for name in ("format", "unknown", "which", "page")}
    # A maze may be made more than once, so what can be gone through only once is kept as a list.
    rest |= {name: list(value) for name, value in rest.items() if isinstance(value, Iterator)}
    cells = {"start": start_cells, "goal": goal_cells}
    return Request(walls, {"start": starts, "goal": goals}, cells, options=rest, **ours)


def check_unknown(unknown: object) -> None:
    """Refuse anything but the two things that unknown cells can be taken for."""
    if not (isinstance(unknown, str) and unknown in {"wall", "floor"}):
        raise ClewError(t"{option('unknown')} is 'wall' or 'floor', not {unknown!r:.40}.")


def canonical(symbol: str) -> str:
    """Return the one spelling by which a symbol is known.

    >>> [canonical(symbol) for symbol in ("x", "１", "1.0", "True", "-1e0", "0001")]
    ['X', '1', '1', '1', '-1', '0001']
    """
    if not symbol.isascii():
        from unicodedata import normalize

        symbol = normalize("NFKC", symbol).replace("−", "-")
    symbol = symbol.strip().upper() or " "
    if len(symbol) > 1 and re.fullmatch(NUMBER, symbol):
        number = float(symbol.replace(",", ".")) + 0.0
        # A float cannot tell the largest 64-bit integers apart.
        if 2**53 <= abs(number) <= 2**64 and symbol[1:].isdigit() and int(symbol) != number:
            return str(int(symbol))
        return repr(number).removesuffix(".0")
    return {"TRUE": "1", "FALSE": "0"}.get(symbol, symbol)


def spelled(symbols: Iterable[str]) -> Symbol | list[Symbol]:
    """Return symbols as a caller would give them: numbers as numbers, and one without a list.

    >>> spelled(["1", "z", "-2.5", "01"]), spelled(["0"])
    ([1, 'z', -2.5, '01'], 0)
    """
    given = [_number(symbol) for symbol in symbols]
    return given[0] if len(given) == 1 else given


def _number(symbol: str) -> Symbol:
    for kind in int, float:
        with suppress(ValueError):
            if repr(number := kind(symbol)) == symbol and math.isfinite(number):
                return number
    return symbol


def _sort(end: Start | Goals | None) -> tuple[frozenset[str], Cells | None]:
    if isinstance(end, str | int | float | np.number):
        return frozenset([canonical(str(end))]), None
    if isinstance(end, Sequence | set | frozenset) and any(isinstance(item, str) for item in end):
        cells: list[Any] = [item for item in end if not isinstance(item, str)]
        return frozenset(canonical(item) for item in end if isinstance(item, str)), cells or None
    return frozenset(), end  # type: ignore[return-value]

"""What the caller says about a file, and what a format makes of it."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from clew.cells import CellLike, Cells
from clew.errors import CELL, ClewError, Fix, FormatError, option
from clew.maze import Parts

type Symbol = str | int | float
type Walls = Symbol | Iterable[Symbol]
type Start = Symbol | CellLike
type Goals = Symbol | Cells | Iterable[Symbol | CellLike]

# What a format read: the arguments of `Maze`, and the phrases that say how it was understood.
type Reading = tuple[Parts, list[str]]

# A leading zero is left out, as 0001 is more likely four cells than one.
NUMBER = r"[-+]?(?:(?:0|[1-9]\d*)(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"


class Request(NamedTuple):
    """The symbols that the caller named, and the ends that were given as cells."""

    walls: frozenset[str]
    marks: dict[str, frozenset[str]]
    """For "start" and "goal", the symbols that mark it."""
    cells: dict[str, Cells | None]
    guess: bool = True
    """False for a file that clew wrote, where 1 is a wall and an end that is not there is none."""

    def gives(self, role: str) -> bool:
        """Return whether the caller said where the start, or the goal, is."""
        return bool(self.marks[role]) or self.cells[role] is not None

    def refuse_symbols(self, kind: str) -> None:
        """Refuse the options that name symbols, for a kind of file that has none."""
        if self.walls:
            raise FormatError(
                t"{kind} says for itself where its walls are. Leave out {option('wall')}."
            )
        for role, symbols in self.marks.items():
            if symbols:
                raise FormatError(t"{kind} has no symbols. Give {Fix(**{role: CELL})}.")


def as_request(wall: Walls | None, start: Start | None, goal: Goals | None) -> Request:
    """Sort the options of `read` into symbols and cells."""
    listed = wall if isinstance(wall, Iterable) and not isinstance(wall, str) else [wall]
    walls = frozenset(canonical(str(symbol)) for symbol in listed if symbol is not None)
    (starts, start_cells), (goals, goal_cells) = _sort(start), _sort(goal)
    if twice := walls & starts | walls & goals | starts & goals:
        raise ClewError(f"the symbol {min(twice)!r} is given two roles. Give it one.")
    cells = {"start": start_cells, "goal": goal_cells}
    return Request(walls, {"start": starts, "goal": goals}, cells)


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
        return repr(float(symbol.replace(",", ".")) + 0.0).removesuffix(".0")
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

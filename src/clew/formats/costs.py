"""Tables of numbers, each what it costs to enter its cell."""

import re
from typing import Any

import numpy as np

from clew.cells import Array, check_size
from clew.errors import CELL, Fix, FormatError, Message, option
from clew.formats.document import CHUNK, Document
from clew.formats.ends import Ends
from clew.formats.guess.format import NPY, TIFF, is_binary
from clew.formats.guess.text.ends import guess_ends
from clew.formats.guess.text.fields import fields, split
from clew.formats.guess.text.grid import grid_of
from clew.formats.guess.text.rows import Rows
from clew.formats.guess.text.spaces import without_blanks
from clew.formats.guess.text.symbols import FLOORS, MARKS, WALLS, check_named, choose_marks
from clew.formats.numbers import portions
from clew.formats.request import NUMBER, Request, canonical, spelled
from clew.formats.sheet import LONGEST, Sheet, first
from clew.layers import MAX_COST
from clew.maze import Maze

# A wall above _HUGE is a mark for no data, which programs print to six figures. A value that is
# _NEARLY the same is that mark, not a cost.
_HUGE, _NEARLY = 1e15, 1e-5


def read(document: Document) -> Maze:
    """Return the costs in an array, a TIFF or text, where packed digits are a cell each."""
    if document.head.startswith(NPY):
        from clew.formats import npy

        return npy.read(document)
    if document.head.startswith(TIFF):
        from clew.formats.tiff import read_band

        return read_table(document, *read_band(document.picture()))
    if is_binary(document):
        raise FormatError("a picture of costs must be a TIFF of one band. Save it as one.")
    grid = grid_of(document)
    request = document.request
    rows, separator = grid.numbers()
    # An Esri ASCII grid says so in its header.
    nodata = re.search(r"(?im)^nodata_value\s+(\S+)", "\n".join(rows.notes))
    plain = not any(request.marks.values()) and all(map(str.strip, rows.texts))
    if separator and plain and (table := _numbers(rows.texts, separator)) is not None:
        return read_table(document, table, nodata[1] if nodata else None, rows)
    # The slower way takes symbols too, and can say where a fault is.
    sheet = without_blanks(split(rows, separator), separator is None)
    return _read_symbols(document, sheet, rows.notes)


def read_table(
    document: Document, table: Array[Any], nodata: str | None = None, rows: Rows | None = None
) -> Maze:
    """Return the costs in an array of numbers, which may have come from rows of text."""
    request = document.request
    if table.dtype.kind not in "iuf":
        raise FormatError(
            t"costs must be numbers, not {table.dtype}. Leave out {option('format')}."
        )
    if any(request.marks.values()):
        raise FormatError(t"an array of costs has no marks. Give {Fix(start=CELL, goal=CELL)}.")
    symbols = request.walls | ({canonical(nodata)} if nodata else set())
    numbers = [_held(symbol, table.dtype) for symbol in symbols]
    cost = table if rows and table.dtype == np.float64 else np.empty(table.shape)
    step = CHUNK // table.shape[1] + 1
    for top in range(0, len(table), step):
        given, part = table[top : top + step], cost[top : top + step]
        with np.errstate(over="ignore", invalid="ignore"):
            part[:] = given
        for number in numbers:
            part[np.isnan(given) if number != number else given == number] = np.inf
        if not _plainly_costs(part) and (bad := _not_costs(part, numbers)).any():
            row, column = first(bad)
            cause = _not_a_cost(str(given[row, column]).removesuffix(".0"), request)
            if rows is None:
                raise FormatError(t"cell {top + row, column}: {cause}")
            raise FormatError(cause, None, rows.lines[top + row], column + 1)
    ends = Ends((cost.shape[0], cost.shape[1]), request)
    return _with_ends(document, cost, ends, rows.notes if rows else [])


def write_costs(cost: Array[np.float64]) -> bytes:
    """Return numbers as CSV, each as the shortest text that reads back the same."""
    rows = (",".join(map(repr, row.tolist())) + "\n" for row in cost)
    return b"".join(row.replace(".0,", ",").replace(".0\n", "\n").encode() for row in rows)


def _numbers(texts: list[str], separator: str) -> Array[np.float64] | None:
    """Return the rows as numbers, unless there is anything else in them."""
    width = len(fields(texts[0], separator))
    check_size(len(texts), len(fields(texts[0].strip(" ,;\t"), separator)))
    table, done = np.empty((len(texts), width)), 0
    # Whole numbers are quicker to parse.
    kinds: list[type] = [np.int32, np.float64]
    part: Array[Any]
    for some in portions(texts):
        while kinds:
            try:
                part = np.loadtxt(some, kinds[0], None, separator.strip(" ") or None, ndmin=2)
                break
            except ValueError:
                del kinds[0]
        if not kinds or part.shape != (len(some), width):
            return None
        table[done : done + len(some)] = part
        done += len(some)
    return table


def _held(symbol: str, dtype: np.dtype[Any]) -> Any:  # noqa: ANN401
    """Return the number that a symbol stands for, at the precision of an array."""
    try:
        number = float(symbol)
    except ValueError:
        cause = t"this table holds only numbers. Give {option('wall')} one of them."
        raise FormatError(cause) from None
    if dtype.kind == "f":
        with np.errstate(over="ignore"):
            return dtype.type(number)
    return int(symbol) if symbol.lstrip("-").isdecimal() else number


def _plainly_costs(cost: Array[np.float64]) -> bool:
    return bool(cost.min() > 0 and cost.max() < _HUGE / 2)


def _not_costs(cost: Array[np.float64], walls: list[Any]) -> Array[np.bool]:
    bad = ~(cost > 0) | (cost > MAX_COST) & (cost < np.inf)
    for wall in walls:
        if _HUGE < float(wall) < np.inf:
            bad |= (cost > float(wall) * (1 - _NEARLY)) & (cost < float(wall) * (1 + _NEARLY))
    return bad


def _read_symbols(document: Document, sheet: Sheet, notes: list[str]) -> Maze:
    request = document.request
    check_named(sheet, request)
    letters = {role: {s for s in MARKS[role] if s.isalpha()} - request.walls for role in MARKS}
    prices = np.zeros(int(sheet.codes.max()) + 1)
    faults: dict[str, Message] = {}
    for symbol, codes in sheet.symbols.items():
        spelling = sheet.spelling(symbol)
        if symbol in request.walls or symbol in {"INF", "INFINITY", "∞"}:
            prices[codes] = np.inf
        elif re.fullmatch(r"[1-9]\d{0,2},\d{3}", spelling):
            faults[symbol] = (
                f"{spelling!r} could be thousands or a fraction. Write it without a comma."
            )
        elif re.fullmatch(rf"\d+|{NUMBER}", symbol) and 0 < float(symbol) <= MAX_COST:
            prices[codes] = float(symbol)
        elif symbol in WALLS and not request.walls:
            prices[codes] = np.inf
        elif symbol in (FLOORS - {"0", "-"}).union(*letters.values(), *request.marks.values()):
            prices[codes] = 1
        else:
            faults[symbol] = _not_a_cost(spelling, request)
    if faults:
        cell = first(sheet.where(faults))
        raise sheet.error(faults[sheet.at(cell)], cell)
    ends = Ends(sheet.shape, request)
    found = {role: letters[role] & sheet.symbols.keys() for role in MARKS}
    ends.mark(sheet, choose_marks(sheet, found, request))
    return _with_ends(document, prices[sheet.codes], ends, notes)


def _not_a_cost(spelling: str, request: Request) -> Message:
    if len(spelling) >= LONGEST:
        return f"a cost must be a positive number, not {spelling!r}... Mend it."
    value, fix = spelled([spelling]), Fix(wall=spelled([*sorted(request.walls), spelling]))
    if isinstance(value, int | float) and value > 0:
        return t"{value} looks like a mark for no data. If it is a wall, add {fix}."
    cheapest = "; if it is the cheapest ground, add 1 to every cost" * (value == 0)
    return t"a cost must be a positive number, not {value!r}. If it is a wall, add {fix}{cheapest}."


def _with_ends(document: Document, cost: Array[np.float64], ends: Ends, notes: list[str]) -> Maze:
    guess_ends(ends, np.isinf(cost), notes)
    return document.maze({"cost": cost, **ends.parts()}, ["costs", *ends.facts(notes)])

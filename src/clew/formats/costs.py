"""Tables of numbers, each what it costs to enter its cell."""

import re

import numpy as np

from clew.cells import Array, check_size
from clew.errors import CELL, Fix, FormatError, Message, option
from clew.formats.ends import Ends
from clew.formats.guess.text.ends import guess_ends
from clew.formats.guess.text.fields import fields, punctuation, split, without_labels
from clew.formats.guess.text.rows import Rows, sample
from clew.formats.guess.text.spaces import without_blanks
from clew.formats.guess.text.symbols import FLOORS, MARKS, WALLS, check_named, choose_marks
from clew.formats.request import NUMBER, Reading, Request, spelled
from clew.formats.sheet import Sheet, first


def read_costs(rows: Rows, request: Request, literal: bool) -> Reading:
    """Return the costs in rows of text. Digits with nothing between them are a cell each."""
    some = sample(rows.texts)
    packed = not literal and not any(re.search(r"\s|\d\.\d|inf", row) for row in some)
    separator = punctuation(some) or (None if packed and request.guess else " ")
    # Where 0 is a wall, a row that counts from it may be just a row.
    rows = rows if "0" in request.walls else without_labels(rows, separator)
    if separator and not any(request.marks.values()) and all(map(str.strip, rows.texts)):
        check_size(len(rows.texts), len(fields(rows.texts[0].strip(" ,;\t"), separator)))
        delimiter = None if separator == " " else separator
        # Whole numbers are quicker to parse.
        for kind in np.int32, np.float64:
            try:
                table = np.loadtxt(rows.texts, kind, comments=None, delimiter=delimiter, ndmin=2)
            except ValueError:
                continue
            return read_table(table, request, rows)
    # The slower way takes symbols too, and can say where a fault is.
    sheet = without_blanks(split(rows, separator), separator is None)
    return _read_symbols(sheet, request, rows.notes)


def read_table(table: Array[np.generic], request: Request, rows: Rows | None = None) -> Reading:
    """Return the costs in an array of numbers, which may have come from rows of text."""
    if any(request.marks.values()):
        raise FormatError(t"an array of costs has no marks. Give {Fix(start=CELL, goal=CELL)}.")
    try:
        numbers = [float(symbol) for symbol in request.walls]
    except ValueError:
        raise FormatError(
            t"this table holds only numbers. Give {option('wall')} one of them."
        ) from None
    cost = table.astype(np.float64, copy=False)
    for number in numbers:
        cost = np.where(np.isnan(cost) if np.isnan(number) else cost == number, np.inf, cost)
    if not (positive := cost > 0).all():
        cell = first(~positive)
        cause = _not_a_cost(f"{cost[cell]:g}", request)
        if rows is None:
            raise FormatError(t"cell {cell}: {cause}")
        raise FormatError(cause, None, rows.lines[cell[0]], cell[1] + 1)
    ends = Ends((cost.shape[0], cost.shape[1]), request)
    return _with_ends(cost, ends, rows.notes if rows else [])


def write_costs(cost: Array[np.float64]) -> bytes:
    """Return numbers as CSV, each as the shortest text that reads back the same."""
    rows = (",".join(map(repr, row.tolist())) + "\n" for row in cost)
    return b"".join(row.replace(".0,", ",").replace(".0\n", "\n").encode() for row in rows)


def _read_symbols(sheet: Sheet, request: Request, notes: list[str]) -> Reading:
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
        elif re.fullmatch(rf"\d+|{NUMBER}", symbol) and float(symbol) > 0:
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
    return _with_ends(prices[sheet.codes], ends, notes)


def _not_a_cost(spelling: str, request: Request) -> Message:
    fix = Fix(wall=spelled([*sorted(request.walls), spelling]))
    return (
        t"a cost must be a positive number, not {spelled([spelling])!r}. If it is a wall, add "
        t"{fix}."
    )


def _with_ends(cost: Array[np.float64], ends: Ends, notes: list[str]) -> Reading:
    guess_ends(ends, np.isinf(cost), notes)
    return {"cost": cost, **ends.parts()}, ["costs", *ends.facts(notes)]

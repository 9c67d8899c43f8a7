"""The table of symbols, and the role that each symbol of a file plays. Doubt is an error."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

import numpy as np

from clew.errors import CELL, Fix, FormatError, option
from clew.formats.request import Request, spelled
from clew.formats.sheet import Sheet, first

WALLS = frozenset("1#X*%@█▓■⬛🧱")
FLOORS = frozenset("0.-_O ·░□⬜")
MARKS = {"start": frozenset("SAPM62🟩🟢"), "goal": frozenset("GEBF93🟥🔴🏁🚩")}
ARROWS = frozenset("<>^V←↑→↓⇐⇑⇒⇓⇦⇧⇨⇩➔➜➡⬅⬆⬇▲▶►▼◀◄")

# These are often something else, such as frozen ground, when there are several of them.
_SINGLE_GOALS = frozenset("BEF")
# With more symbols in doubt than this, two of them being in one cell each says nothing.
_MOST_DOUBTFUL = 6
_BLACK_AND_WHITE = [{"0", white} for white in ("254", "255", "65535")]
_CLASSIC = {"start": "entry", "goal": "exit"}
_PARTNERS = {"start": ("6", "goal", "9"), "goal": ("9", "start", "6")}


class Roles(NamedTuple):
    """The symbols of one file that are walls, and those that mark its "start" and "goal"."""

    walls: Set[str]
    marks: dict[str, Set[str]]


def marks(request: Request) -> Set[str]:
    """Return every symbol that may mark an end."""
    return frozenset().union(*MARKS.values(), *request.marks.values()) - request.walls


def floors(symbols: Iterable[str], request: Request) -> Set[str]:
    """Return the symbols that are neither walls nor marks."""
    return set(symbols) - (request.walls or WALLS) - marks(request)


def cast_cells(sheet: Sheet, request: Request) -> Roles:
    """Return the roles in a sheet of cells, where an arrow in the border points at a gap."""
    arrows = {a for a in ARROWS & sheet.symbols.keys() if not sheet.where([a])[1:-1, 1:-1].any()}
    return cast(sheet, request, FLOORS | arrows)


def cast(sheet: Sheet, request: Request, floor: Set[str]) -> Roles:
    """Return the walls and the marks. Unless walls are named, the rest must be in `floor`."""
    check_named(sheet, request)
    free = sheet.symbols.keys() - request.walls.union(*request.marks.values())
    found = {role: MARKS[role] & free for role in MARKS}
    if "3" in free and not request.gives("goal") and ("2" not in free or free & {"6", "9"}):
        found["goal"] -= {"3"}
    walls = request.walls & sheet.symbols.keys() if request.walls else WALLS & free
    if not request.walls:
        known = WALLS | floor | found["start"] | found["goal"]
        missing = [role for role in MARKS if not (found[role] or request.gives(role))]
        _refuse_lone(sheet, free - known, walls, missing)
        _refuse_unknown(sheet, free - known, walls)
        _refuse_mixed_walls(sheet, walls)
    if walls == {"%"} and free >= {"P", " ", "."}:
        # A Pacman layout: the dots are its goals, and any G is a ghost.
        found["goal"] = found["goal"] - {"G"} | {"."}
    return Roles(walls, choose_marks(sheet, found, request))


def choose_marks(
    sheet: Sheet, found: Mapping[str, Set[str]], request: Request
) -> dict[str, Set[str]]:
    """Return the symbols that mark each end: those the caller named, or else those found."""
    chosen: dict[str, Set[str]] = {
        role: request.marks[role] if request.gives(role) else found[role] for role in MARKS
    }
    for role in MARKS:
        if not request.gives(role):
            _refuse_mixed_marks(sheet, role, chosen, request)
    return chosen


def check_named(sheet: Sheet, request: Request) -> None:
    """Refuse a symbol that the caller named and the file lacks, and one that cannot be a cell."""
    for symbol in sheet.symbols:
        if "�" in symbol:
            cause = "this is not text in UTF-8 or UTF-16. Save the file as UTF-8."
            raise sheet.error(cause, first(sheet.where([symbol])))
    for role, named in request.marks.items():
        for symbol in named - sheet.symbols.keys():
            raise FormatError(t"no cell holds {symbol!r}. Give {option(role)} a symbol or {CELL}.")
    # A maze need not have any walls, but then it has only one kind of cell.
    if request.walls and request.walls.isdisjoint(sheet.symbols):
        others = floors(sheet.symbols, request)
        if len(others) > 1:
            listed = " or ".join(map(repr, sorted(request.walls)))
            raise FormatError(
                t"no cell holds {listed}. Give {option('wall')} each symbol that is one."
            )


def refuse_repeats(sheet: Sheet, role: str, symbols: Set[str], cell: np.ndarray) -> None:
    """Refuse the second cell of a mark that can only be in one."""
    if role == "start":
        cause = (
            t"a second start {sheet.named(symbols)}. Keep one, or choose with {Fix(start=CELL)}."
        )
        raise sheet.error(cause, cell)
    if symbols <= _SINGLE_GOALS:
        raise sheet.error(
            t"a second {sheet.named(symbols)}. If each is a goal, add "
            t"{sheet.fix('goal', symbols)}; if not, give {Fix(goal=CELL)}.",
            cell,
        )


def _refuse_lone(sheet: Sheet, unknown: Set[str], walls: Set[str], missing: list[str]) -> None:
    """Ask whether symbols that are each in one cell mark the ends that are missing."""
    doubtful = unknown | walls if len(walls) > 1 else unknown
    if unknown and "O" in sheet.symbols and len(missing) == 2:
        doubtful = doubtful | {"O"}  # It is floor, unless it is the one way out.
    if not missing or len(doubtful) > _MOST_DOUBTFUL:
        return
    places = {symbol: sheet.find([symbol]) for symbol in doubtful if len(symbol) <= 2}
    lone = sorted(
        (found[0].tolist(), symbol) for symbol, found in places.items() if len(found) == 1
    )
    if len(lone) < len(missing) or (_are_costs(unknown) and "0" not in sheet.symbols):
        return
    symbols = [symbol for _, symbol in lone[: len(missing)]]
    fixes = [
        Fix(**{role: spelled([sheet.spelling(s)]) for role, s in zip(missing, order, strict=True)})
        for order in (symbols, symbols[::-1])
    ]
    if len(missing) == 1:
        fix = t"If it marks the {missing[0]}, add {fixes[0]}"
    else:
        fix = t"If they mark the ends, add {fixes[0]}; or the other way round, {fixes[1]}"
    raise sheet.error(
        t"unknown symbol{'s' * (len(missing) - 1)} {sheet.named(symbols)}. {fix}.", lone[0][0]
    )


def _are_costs(unknown: Set[str]) -> bool:
    return len(unknown) > 1 and all(symbol[-1].isdigit() for symbol in unknown)


def _refuse_unknown(sheet: Sheet, unknown: Set[str], walls: Set[str]) -> None:
    if not unknown:
        return
    cell = first(sheet.where(unknown))
    symbol = sheet.at(cell)
    if sheet.symbols.keys() & {"0", *unknown} in _BLACK_AND_WHITE and not walls:
        fix = t"If 0 is the wall, as black is in a picture, add {Fix(wall=0)}. "
        fix += t"If not, name the wall with {option('wall')}."
    elif _are_costs(unknown):
        fix = (
            t"For a table of costs, add {Fix(format='costs')}. Or name the walls with "
            t"{option('wall')}."
        )
    else:
        # A dash is floor by itself, but beside + or | it is part of a line.
        strokes = sheet.symbols.keys() & set("+-|_") if not walls and symbol in "+|" else set()
        fix = t"If it is a wall, add {sheet.fix('wall', walls | strokes | {symbol})}"
        fix += t"; if floor, {sheet.fix('wall', walls)}." if walls else t"."
        if symbol == "-1":
            fix = t"If it is the wall, add {Fix(wall=-1)}."
    raise sheet.error(t"unknown symbol {sheet.named([symbol])}. {fix}", cell)


def _refuse_mixed_walls(sheet: Sheet, walls: Set[str]) -> None:
    if len(walls) > 1:
        cause = (
            t"{sheet.named(walls)} could each be a wall. If all are, add "
            t"{sheet.fix('wall', walls)}; "
        )
        cause += t"if one is, {sheet.either('wall', walls)}."
        raise sheet.error(cause, _latest(sheet, walls))


def _refuse_mixed_marks(
    sheet: Sheet, role: str, chosen: dict[str, Set[str]], request: Request
) -> None:
    symbols = chosen[role]
    if len(symbols) > 1:
        cause = (
            t"{sheet.named(symbols)} could each be the {role}. Add {sheet.either(role, symbols)}."
        )
        raise sheet.error(cause, _latest(sheet, symbols))
    digit, other, partner = _PARTNERS[role]
    alone = digit in symbols and partner not in chosen[other] and not request.gives(other)
    if alone and request.guess:
        raise sheet.error(
            t"there is an {_CLASSIC[role]} ({digit}) but no {_CLASSIC[other]} ({partner}). "
            t"Mark one, or add {Fix(**{other: CELL})}.",
            first(sheet.where(symbols)),
        )


def _latest(sheet: Sheet, symbols: Set[str]) -> tuple[int, int]:
    """Return where the last of the symbols to appear first does so."""
    return max(first(sheet.where([symbol])) for symbol in symbols)

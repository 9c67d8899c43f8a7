"""Whether characters make a line drawing, and the rows and columns on which its walls lie."""

import re
from collections.abc import Set
from typing import NamedTuple
from unicodedata import name

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell
from clew.errors import FormatError, Message, option
from clew.formats.guess.text.symbols import WALLS, marks
from clew.formats.masks import bounds
from clew.formats.request import Request
from clew.formats.sheet import Sheet, first

ACROSS, UPRIGHT = LEFT | RIGHT, UP | DOWN
_ARMS = {"-": ACROSS, "_": ACROSS, "|": UPRIGHT, "+": ACROSS | UPRIGHT}
_NAMED_ARMS = {
    "UP": UP,
    "DOWN": DOWN,
    "LEFT": LEFT,
    "RIGHT": RIGHT,
    "HORIZONTAL": ACROSS,
    "VERTICAL": UPRIGHT,
}
# Other characters that stand at every post, if they do so along the top or down the left.
_POSTS = frozenset("O.:")
# Lines from one post to the next. Anything larger is a frame around cells, not a room.
_TALLEST = 4
_LABEL = r"(?i)\b(?:(start|entry|entrance|enter|begin|in)|end|exit|goal|finish|out)\b:?"


class Lattice(NamedTuple):
    """The rows and the columns of a sheet on which the walls lie."""

    rows: slice
    columns: slice
    underscores: bool
    """Whether a room shares its line with the wall below it."""


def with_plain_marks(row: str) -> str:
    """Return a row of a drawing with one character in place of each label, such as `Start ->`."""
    if ">" in row or "<" in row:
        row = re.sub(r"(?<!\S)[-=]+>|<[-=]+(?!\S)", lambda arrow: ">".ljust(len(arrow[0])), row)
    # Above or below the drawing, a word is too wide to say which room it means.
    if any(letter in row for letter in "tTnNlL") and any(map(arms_of, set(row))):
        row = re.sub(_LABEL, lambda word: "GS"[bool(word[1])].ljust(len(word[0])), row)
    return row


def is_drawing(sheet: Sheet, request: Request) -> bool:
    """Return whether a sheet has strokes both ways, spaces for floor, and no other outer wall."""
    arms = np.bitwise_or.reduce([arms_of(symbol) for symbol in sheet.symbols])
    crossed = arms & ACROSS and arms & UPRIGHT
    spaced = " " in sheet.symbols or sheet.symbols.keys().isdisjoint(".O")
    others = (WALLS | {"0"}) - marks(request)
    return bool(crossed) and spaced and others.isdisjoint(sheet.part(np.s_[:1], np.s_[:]).symbols)


def arms_of(symbol: str) -> int:
    """Return the directions in which a character reaches out, or 0 if it is no stroke."""
    if len(symbol) == 1 and "─" <= symbol <= "╿" and "DIAGONAL" not in name(symbol):
        return sum({_NAMED_ARMS.get(word, 0) for word in name(symbol).split()})
    return _ARMS.get(symbol, 0)


def cells_instead(sheet: Sheet, strokes: Set[str], request: Request) -> Message:
    """Return the options that would read a drawing with a cell for each character."""
    if request.format:
        return t"{option('wall')} in place of {option('format')}"
    return t"{sheet.fix('wall', set(strokes).difference(*request.marks.values()))}"


def find_lattice(
    sheet: Sheet, strokes: dict[str, int], arms: Array[np.uint8], as_cells: Message
) -> Lattice:
    """Return the evenly spaced posts of a drawing, or refuse it."""
    rows, columns = bounds(arms != 0)
    across, upright = arms & ACROSS != 0, arms & UPRIGHT != 0
    underscores = strokes.keys() == {"_", "|"}
    if underscores:
        across[rows] = True
    else:
        top = sheet.part(slice(rows.start, rows.start + 1), slice(None))
        left = sheet.part(rows, slice(columns.start, columns.start + 1))
        stubs = {symbol for symbol in strokes if strokes[symbol].bit_count() == 1}
        posts = sheet.where(_POSTS & (top.symbols | left.symbols).keys() | stubs)
        across, upright = across | posts, upright | posts
    along = _even(upright.any(axis=0), as_cells)
    if underscores and along.step % 2 == 0 and not arms[rows.start, along.start :: 2].any():
        along = slice(along.start, along.stop, 2)  # The top, `_ _ _`, shows every room.
    lattice = Lattice(_even(across.any(axis=1), as_cells), along, underscores)
    # Only box-drawing characters can show a post and its walls in one place.
    joined = not all(map(str.isascii, strokes))
    if cell := _flaw(lattice, across, upright, joined):
        raise sheet.error(
            t"the posts of this drawing are not evenly spaced. Mend it, or make each character "
            t"a cell with {as_cells}.",
            cell,
        )
    return lattice


def _flaw(
    lattice: Lattice, across: Array[np.bool], upright: Array[np.bool], joined: bool
) -> Cell | None:
    """Return a place that tells against a lattice. One stray stroke makes its spacing 1."""
    rows, columns, underscores = lattice
    if rows.step > _TALLEST or columns.step > 2 * _TALLEST:
        return rows.start, columns.start
    counts = np.count_nonzero(upright, axis=0)
    if columns.step == 1 and not (joined and 4 * counts[columns][1::2].sum() >= counts.sum()):
        return first(upright & (counts == counts[counts > 0].min()))
    if underscores:
        return first(upright) if upright[rows.start].any() else None
    walled = across[rows].any(axis=1)
    if rows.step == 1 and not (joined and walled.mean() > 0.7):
        return rows.start + 1 + int(np.diff(walled).argmin()), columns.start
    beyond = across | upright
    beyond[rows.start : rows.stop, columns.start : columns.stop] = False
    return first(beyond) if beyond.any() else None


def _even(occupied: Array[np.bool], as_cells: Message) -> slice:
    """Return the widest even spacing that takes in all the places that are occupied."""
    places = np.flatnonzero(occupied)
    if len(places) < 2:
        raise FormatError(t"this drawing has no rooms. Make each character a cell with {as_cells}.")
    return slice(int(places[0]), int(places[-1]) + 1, int(np.gcd.reduce(np.diff(places))))

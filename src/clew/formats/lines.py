"""Line drawings, such as `+--+`, `|_|` and `┌─┐`, as rooms with thin walls."""

import re
from collections.abc import Set
from functools import partial
from typing import NamedTuple
from unicodedata import name

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell
from clew.errors import CELL, Fix, FormatError
from clew.formats.ends import Ends, Found
from clew.formats.guess.text.ends import may_guess, try_gaps
from clew.formats.guess.text.symbols import ARROWS, WALLS, cast, marks
from clew.formats.masks import bounds, ring
from clew.formats.request import Reading, Request
from clew.formats.sheet import BLANK, Sheet, first
from clew.maze import Maze

# The directions in which a character reaches out.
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


class _Lattice(NamedTuple):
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
    if any(letter in row for letter in "tTnNlL") and any(map(_arms, set(row))):
        row = re.sub(_LABEL, lambda word: "GS"[bool(word[1])].ljust(len(word[0])), row)
    return row


def is_drawing(sheet: Sheet, request: Request) -> bool:
    """Return whether a sheet has strokes both ways, spaces for floor, and no other outer wall."""
    arms = np.bitwise_or.reduce([_arms(symbol) for symbol in sheet.symbols])
    crossed = arms & ACROSS and arms & UPRIGHT
    spaced = " " in sheet.symbols or sheet.symbols.keys().isdisjoint(".O")
    others = (WALLS | {"0"}) - marks(request)
    return bool(crossed) and spaced and others.isdisjoint(sheet.part(np.s_[:1], np.s_[:]).symbols)


def read_lines(sheet: Sheet, request: Request, notes: list[str]) -> Reading:
    """Return the rooms of a drawing."""
    strokes = {symbol: _arms(symbol) for symbol in sheet.symbols if _arms(symbol)}
    arms = sheet.values(strokes)
    lattice = _find_lattice(sheet, strokes, arms)
    rows, columns, underscores = lattice
    blank = sheet.codes == BLANK
    level, partly = _walls(arms[rows], blank[rows], columns, LEFT, RIGHT)
    _refuse_partial(sheet.part(rows, columns), partly)
    if underscores:
        upright = arms[rows, columns][1:] == UPRIGHT
    else:
        upright, partly = (a.T for a in _walls(arms.T[columns], blank.T[columns], rows, UP, DOWN))
        _refuse_partial(sheet.part(rows, columns), partly)
    sides = (level[:-1], UP), (level[1:], DOWN), (upright[:, :-1], LEFT), (upright[:, 1:], RIGHT)
    passages = np.bitwise_or.reduce([~wall * np.uint8(side) for wall, side in sides])

    ends = Ends(passages.shape, request)
    _find_marks(sheet, lattice, strokes.keys(), ends)
    if may_guess(ends, notes):
        try_gaps(ends, *_border(level, upright, ~blank[rows, columns] | underscores))
    return {"passages": passages, **ends.parts()}, ["rooms drawn in lines", *ends.facts(notes)]


def write_lines(maze: Maze, passages: Array[np.uint8]) -> bytes:
    """Return rooms as a `+---+` drawing."""
    rows, columns = maze.shape
    text = np.full((2 * rows + 1, 4 * columns + 2), BLANK, np.uint8)
    level = np.vstack([passages & UP, passages[-1:] & DOWN]) == 0
    upright = np.hstack([passages & LEFT, passages[:, -1:] & RIGHT]) == 0
    for offset in 1, 2, 3:
        text[::2, offset:-1:4] += level * np.uint8(ord("-") - BLANK)
    text[1::2, ::4] += upright * np.uint8(ord("|") - BLANK)
    text[::2, ::4], text[:, -1] = ord("+"), ord("\n")
    for mark, ends in ("G", maze.goals), ("S", [maze.start] if maze.start else []):
        text[1::2, 2::4][*np.reshape(np.array(ends, int), (-1, 2)).T] = ord(mark)
    return text.tobytes()


def _arms(symbol: str) -> int:
    if len(symbol) == 1 and "─" <= symbol <= "╿" and "DIAGONAL" not in name(symbol):
        return sum({_NAMED_ARMS.get(word, 0) for word in name(symbol).split()})
    return _ARMS.get(symbol, 0)


def _find_lattice(sheet: Sheet, strokes: dict[str, int], arms: Array[np.uint8]) -> _Lattice:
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
    along = _even(upright.any(axis=0), sheet, strokes)
    if underscores and along.step % 2 == 0 and not arms[rows.start, along.start :: 2].any():
        along = slice(along.start, along.stop, 2)  # The top, `_ _ _`, shows every room.
    lattice = _Lattice(_even(across.any(axis=1), sheet, strokes), along, underscores)
    # Only box-drawing characters can show a post and its walls in one place.
    joined = not all(map(str.isascii, strokes))
    if cell := _flaw(lattice, across, upright, joined):
        raise sheet.error(
            t"the posts of this drawing are not evenly spaced. Mend it, or make each character "
            t"a cell with {sheet.fix('wall', strokes)}.",
            cell,
        )
    return lattice


def _flaw(
    lattice: _Lattice, across: Array[np.bool], upright: Array[np.bool], joined: bool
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


def _even(occupied: Array[np.bool], sheet: Sheet, strokes: dict[str, int]) -> slice:
    """Return the widest even spacing that takes in all the places that are occupied."""
    places = np.flatnonzero(occupied)
    if len(places) < 2:
        raise FormatError(
            t"this drawing has no rooms. To make each character a cell, add "
            t"{sheet.fix('wall', strokes)}."
        )
    return slice(int(places[0]), int(places[-1]) + 1, int(np.gcd.reduce(np.diff(places))))


def _walls(
    arms: Array[np.uint8], blank: Array[np.bool], posts: slice, back: int, on: int
) -> tuple[Array[np.bool], Array[np.bool]]:
    """Return, for lines of posts, where a wall joins two posts and where one is only part drawn."""
    if posts.step == 1:
        joined = (arms[:, posts][:, :-1] & on != 0) & (arms[:, posts][:, 1:] & back != 0)
        return joined, np.zeros_like(joined)
    between = [np.s_[:, posts.start + at : posts.stop : posts.step] for at in range(1, posts.step)]
    drawn = [arms[place] & (back | on) != 0 for place in between]
    # `- -` is a wall with a door, and ` - ` a whole wall, but `-- ` could be either.
    lopsided = [stroke & blank[place] for stroke, place in zip(drawn, between[::-1], strict=True)]
    return drawn[len(drawn) // 2] | drawn[(len(drawn) - 1) // 2], np.any(lopsided, axis=0)


def _refuse_partial(posts: Sheet, partly: Array[np.bool]) -> None:
    if partly.any():
        cause = "the wall after this post is partly drawn. Finish it or remove it."
        raise posts.error(cause, first(partly))


def _find_marks(sheet: Sheet, lattice: _Lattice, strokes: Set[str], ends: Ends) -> None:
    """Give `ends` the marks among whatever is neither a wall nor a post."""
    posts, possible, as_cells = lattice[:2], marks(ends.request), sheet.fix("wall", strokes)
    codes = sheet.codes.copy()
    codes[posts] = np.where(sheet.part(*posts).where(possible), codes[posts], BLANK)
    rest = Sheet(codes, sheet.spellings, sheet.lines)
    if unknown := rest.symbols.keys() - strokes - possible - ARROWS - {" ", "."}:
        symbol = rest.at(cell := first(rest.where(unknown)))
        raise rest.error(
            t"unknown symbol {rest.named([symbol])}. If it is a mark, add "
            t"{rest.fix('start', [symbol])} "
            t"or {rest.fix('goal', [symbol])}; or make each character a cell with {as_cells}.",
            cell,
        )
    found = cast(rest, ends.request, rest.symbols.keys()).marks
    ends.mark(rest, found, partial(_rooms, sheet, lattice))
    if all(found.values()) and (ends.cells["goal"] == ends.cells["start"]).all(axis=1).any():
        cause = "the start and a goal are in one room."
        raise FormatError(t"{cause} To make each character a cell, add {as_cells}.")


def _rooms(sheet: Sheet, lattice: _Lattice, places: Found) -> Found:
    """Return the room at each place in a drawing. One on or beyond the edge is in the nearest."""
    rooms = np.empty_like(places)
    for axis, walls in enumerate(lattice[:2]):
        offsets, extent = places[:, axis] - walls.start, walls.stop - 1 - walls.start
        astride = (offsets % walls.step == 0) & (offsets > 0) & (offsets < extent)
        if astride.any() and not (lattice.underscores and axis == 0):
            cause = (
                t"this mark is between two rooms. Move it, or give {Fix(start=CELL, goal=CELL)}."
            )
            raise sheet.error(cause, places[astride.argmax()])
        rooms[:, axis] = np.clip(offsets - 1, 0, extent - 1) // walls.step
    return rooms


def _border(
    level: Array[np.bool], upright: Array[np.bool], posts: Array[np.bool]
) -> tuple[Array[np.bool], Found]:
    """Return the outer wall, post by post and side by side, and the room behind each piece."""
    rows, columns = upright.shape[0], level.shape[1]
    blocks = np.zeros((2 * rows + 1, 2 * columns + 1), bool)
    blocks[::2, ::2], blocks[::2, 1::2], blocks[1::2, ::2] = posts, level, upright
    border = ring((2 * rows + 1, 2 * columns + 1))
    return blocks[*border.T], np.clip((border - 1) // 2, 0, (rows - 1, columns - 1))

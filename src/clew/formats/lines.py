"""Line drawings, such as `+--+`, `|_|` and `┌─┐`, as rooms with thin walls."""

from collections.abc import Set
from functools import partial

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array
from clew.errors import CELL, Fix, FormatError, any_of
from clew.formats.document import Document
from clew.formats.ends import Ends, Found
from clew.formats.guess.text.ends import may_guess, try_gaps, try_micromouse
from clew.formats.guess.text.grid import grid_of
from clew.formats.guess.text.lattice import UPRIGHT, Lattice, arms_of, cells_instead, find_lattice
from clew.formats.guess.text.symbols import ARROWS, cast, marks
from clew.formats.masks import ring
from clew.formats.request import ROLES
from clew.formats.sheet import BLANK, Sheet, first
from clew.maze import Maze


def read(document: Document) -> Maze:
    """Return the rooms of a drawing."""
    grid = grid_of(document)
    sheet, request, notes = grid.drawing, document.request, grid.rows.notes
    strokes = {symbol: arms_of(symbol) for symbol in sheet.symbols if arms_of(symbol)}
    arms = sheet.values(strokes)
    lattice = find_lattice(sheet, strokes, arms, cells_instead(sheet, strokes.keys(), request))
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
        try_micromouse(ends, passages, plus_posts=sheet.at((rows.start, columns.start)) == "+")
    facts = ["rooms drawn in lines", *ends.facts(notes)]
    return document.maze({"passages": passages, **ends.parts()}, facts)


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


def _find_marks(sheet: Sheet, lattice: Lattice, strokes: Set[str], ends: Ends) -> None:
    """Give `ends` the marks among whatever is neither a wall nor a post."""
    posts, possible = lattice[:2], marks(ends.request)
    as_cells = cells_instead(sheet, strokes, ends.request)
    codes = sheet.codes.copy()
    codes[posts] = np.where(sheet.part(*posts).where(possible), codes[posts], BLANK)
    rest = Sheet(codes, sheet.spellings, sheet.lines)
    if unknown := rest.symbols.keys() - strokes - possible - ARROWS - {" ", "."}:
        symbol = rest.at(cell := first(rest.where(unknown)))
        free = [role for role in ROLES if not ends.request.gives(role)]
        named = any_of([rest.fix(role, [symbol]) for role in free])
        fix = t"If it is a mark, add {named}; or" if free else t"Remove it, or"
        cause = t"unknown symbol {rest.named([symbol])}. {fix} make each character a cell"
        raise rest.error(t"{cause} with {as_cells}.", cell)
    found = cast(rest, ends.request, rest.symbols.keys()).marks
    ends.mark(rest, found, partial(_rooms, sheet, lattice))
    if all(found.values()) and (ends.cells["goal"] == ends.cells["start"]).all(axis=1).any():
        cause = t"the start and a goal are in one room."
        raise FormatError(t"{cause} To make each character a cell, add {as_cells}.")


def _rooms(sheet: Sheet, lattice: Lattice, places: Found) -> Found:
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

"""A symbol for each cell: digits, ASCII art and CSV."""

from collections.abc import Set

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.ends import Ends
from clew.formats.guess.text.ends import guess_ends
from clew.formats.guess.text.symbols import ARROWS, FLOORS, Roles, cast, marks
from clew.formats.masks import ring
from clew.formats.request import Reading, Request
from clew.formats.sheet import Sheet
from clew.maze import Maze


def read_cells(
    sheet: Sheet, request: Request, notes: list[str], outside: Array[np.bool] | None = None
) -> Reading:
    """Return the maze in a sheet of symbols. The cells `outside` it count as walls."""
    arrows = {arrow for arrow in ARROWS & sheet.symbols.keys() if _on_border(sheet, arrow)}
    roles = cast(sheet, request, FLOORS | arrows)
    walls = sheet.where(roles.walls)
    if not request.walls and request.guess:
        _refuse_doubtful_floor(sheet, roles, sheet.symbols.keys() - marks(request) - arrows, walls)
    if outside is not None:
        walls |= outside
    ends = Ends(sheet.shape, request)
    ends.mark(sheet, roles.marks)
    guess_ends(ends, walls, notes)
    kind = f"wall {sheet.named(roles.walls)}" if roles.walls else "no walls"
    return {"walls": walls, **ends.parts()}, [kind, *ends.facts(notes)]


def write_cells(maze: Maze, symbols: bytes, separator: bytes = b"") -> bytes:
    """Return a maze as rows of the symbols for floor, wall, start and goal."""
    floor, wall, start, goal = symbols
    rows, columns = maze.shape
    step = 1 + len(separator)
    text = np.full((rows, step * (columns - 1) + 2), ord(separator or "\n"), np.uint8)
    text[:, -1] = ord("\n")
    cells = text[:, :-1:step]
    cells[:] = maze.walls.view(np.uint8) * np.uint8((wall - floor) % 256) + np.uint8(floor)
    for mark, ends in (goal, maze.goals), (start, [maze.start] if maze.start else []):
        cells[*np.reshape(np.array(ends, int), (-1, 2)).T] = mark
    return text.tobytes()


def _on_border(sheet: Sheet, symbol: str) -> bool:
    return not sheet.where([symbol])[1:-1, 1:-1].any()


def _refuse_doubtful_floor(
    sheet: Sheet, roles: Roles, plain: Set[str], walls: Array[np.bool]
) -> None:
    """Refuse a file in which what looks like floor may well be the walls."""
    if not roles.walls and len(plain) > 1:
        raise FormatError(
            t"{sheet.named(plain)} both look like floor. Name the wall: add "
            t"{sheet.either('wall', plain)}."
        )
    if plain != {"0", "1"} or sheet.symbols.keys() & {"6", "9"}:
        return
    border = ring(sheet.shape)
    zeros = np.count_nonzero(np.isin(sheet.codes[*border.T], sheet.symbols["0"]))
    unmarked = len(sheet.symbols) == 2
    if not walls[*border.T].any():
        clue = "the border is all 0"
    elif unmarked and walls[0, 0] and walls[-1, -1] and zeros > max(2, len(border) / 10):
        clue = "it is in both end corners"
    else:
        return
    raise FormatError(t"1 may be the floor here, as {clue}. Add {sheet.either('wall', plain)}.")

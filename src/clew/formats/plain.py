"""A symbol for each cell: digits, ASCII art and CSV."""

import numpy as np

from clew.cells import Array
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.text.ends import guess_ends
from clew.formats.guess.text.floor import refuse_doubtful_floor
from clew.formats.guess.text.grid import grid_of
from clew.formats.guess.text.symbols import cast_cells
from clew.formats.sheet import Sheet
from clew.maze import Maze


def read(document: Document) -> Maze:
    """Return the maze in a grid of symbols."""
    sheet, outside, notes = grid_of(document).cells()
    return read_cells(document, sheet, notes, outside)


def read_cells(
    document: Document, sheet: Sheet, notes: list[str], outside: Array[np.bool] | None = None
) -> Maze:
    """Return the maze in a sheet of symbols. The cells `outside` it count as walls."""
    request = document.request
    roles = cast_cells(sheet, request)
    walls = sheet.where(roles.walls)
    if outside is not None:
        walls |= outside
    ends = Ends(sheet.shape, request)
    ends.mark(sheet, roles.marks)
    guess_ends(ends, walls, notes)
    refuse_doubtful_floor(sheet, roles, walls, ends, notes)
    kind = f"wall {sheet.named(roles.walls)}" if roles.walls else "no walls"
    return document.maze({"walls": walls, **ends.parts()}, [kind, *ends.facts(notes)])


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

"""pyamaze's CSV: a line for each room, `"(row, column)",E,W,N,S`, with 1 for an open side."""

from itertools import compress

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, check_size
from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.format import top_line
from clew.formats.numbers import read_numbers, words
from clew.maze import Maze

_SIDES = {"N": UP, "S": DOWN, "W": LEFT, "E": RIGHT}
_ROOM = '"(row, column)" counted from 1, then a 0 or a 1 for each side'


def read(document: Document) -> Maze:
    """Return the rooms that are listed after the heading."""
    lines, header = document.lines, top_line(document, "pyamaze")
    names = words("".join(lines[header : header + 1]).upper())[1:]
    if sorted(names) != sorted(_SIDES):
        raise FormatError("expected pyamaze's heading: cell,E,W,N,S.", line=header + 1)
    sides = [_SIDES[name] for name in names]
    body = lines[header + 1 :]
    listed = np.fromiter(("0" in line or "1" in line for line in body), bool)
    numbers = np.flatnonzero(listed) + header + 2
    if not len(numbers):
        raise FormatError(f"expected {_ROOM}.", line=header + 2)
    table = read_numbers(list(compress(body, listed)), numbers, 6, _ROOM)
    places, open_sides = table[:, :2] - 1, table[:, 2:]
    sound = ((places >= 0) & (places == places.round())).all(axis=1)
    sound &= ((open_sides == 0) | (open_sides == 1)).all(axis=1)
    if not sound.all():
        raise FormatError(f"expected {_ROOM}.", line=int(numbers[sound.argmin()]))
    rows, columns = (int(last) + 1 for last in places.max(axis=0))
    check_size(rows, columns)
    flat = (places @ (columns, 1)).astype(int)
    if len(flat) != rows * columns or np.bincount(flat).max() > 1:
        raise FormatError(
            f"{len(flat):,} lines do not list each room of a {rows}×{columns} maze once. "
            "Save it again."
        )
    passages = np.empty((rows, columns), np.uint8)
    passages.flat[flat] = open_sides @ sides
    ends = Ends((rows, columns), document.request)
    ends.offer("start", (rows - 1, columns - 1), "in the corner")
    ends.offer("goal", (0, 0), "in the corner")
    facts = ["rooms from pyamaze", *ends.facts()]
    return document.maze({"passages": passages, **ends.parts()}, facts)

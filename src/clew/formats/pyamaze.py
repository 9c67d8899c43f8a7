"""pyamaze's CSV: a line for each room, `"(row, column)",E,W,N,S`, with 1 for an open side."""

import re
from itertools import compress

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, check_size
from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.format import PYAMAZE_COLUMNS, top_line
from clew.formats.guess.text.fields import column_names, columns
from clew.formats.numbers import read_numbers
from clew.maze import Maze

_SIDES = {"n": UP, "s": DOWN, "w": LEFT, "e": RIGHT}
_ROOM = '"(row, column)" counted from 1, then a 0 or a 1 for each side'


def read(document: Document) -> Maze:
    """Return the rooms that are listed after the heading."""
    lines, header = document.lines, top_line(document, "pyamaze")
    heading = "".join(lines[header : header + 1])
    separator, names = column_names(heading)
    for name in PYAMAZE_COLUMNS:
        if names.count(name) != 1:
            cause = f"expected pyamaze's heading, cell,E,W,N,S, with one column {name.title()}."
            raise FormatError(cause, line=header + 1)
    body = lines[header + 1 :]
    listed = np.fromiter(("0" in line or "1" in line for line in body), bool)
    numbers = np.flatnonzero(listed) + header + 2
    if not len(numbers):
        raise FormatError(f"expected {_ROOM}.", line=header + 2)
    rooms, order = list(compress(body, listed)), names[:5]
    if order[0] != "cell" or any(names[5:]) or not all(order):
        # A spreadsheet or a data frame has moved the columns, or added some.
        order = list(PYAMAZE_COLUMNS)
        joined = re.sub(r"(\(\s*\d+)\s*, *", r"\1:", "\n".join(rooms)).split("\n")
        picked = columns(joined, separator, [*map(names.index, order)])
        rooms = [room.replace(":", " ") for room in picked]
    table = read_numbers(rooms, numbers, 6, _ROOM)
    places, open_sides = table[:, :2] - 1, table[:, 2:]
    sound = ((places >= 0) & (places == places.round())).all(axis=1)
    sound &= ((open_sides == 0) | (open_sides == 1)).all(axis=1)
    if not sound.all():
        raise FormatError(f"expected {_ROOM}.", line=int(numbers[sound.argmin()]))
    height, width = (int(last) + 1 for last in places.max(axis=0))
    check_size(height, width)
    flat = (places @ (width, 1)).astype(int)
    if len(flat) != height * width or np.bincount(flat).max() > 1:
        raise FormatError(
            f"{len(flat):,} lines do not list each room of a {height}×{width} maze once. "
            "Save it again."
        )
    passages = np.empty((height, width), np.uint8)
    passages.flat[flat] = open_sides @ [_SIDES[name] for name in order[1:]]
    ends = Ends((height, width), document.request)
    ends.offer("start", (height - 1, width - 1), "in the corner")
    ends.offer("goal", (0, 0), "in the corner")
    facts = ["rooms from pyamaze", *ends.facts()]
    return document.maze({"passages": passages, **ends.parts()}, facts)

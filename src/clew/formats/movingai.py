"""The Moving AI Lab's benchmark maps."""

import re

import numpy as np

from clew.cells import Array, check_size
from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.text.symbols import check_named
from clew.formats.sheet import first, pack
from clew.maze import Maze, Source, sourced

_WALLS, _OPEN = frozenset("@OTW"), frozenset(".GS")


class MapWithWater(Source):
    """Where a map was read from, and its water: a wall on land, but a scenario may sail it."""

    water: Array[np.bool] | None = None


def read(document: Document) -> Maze:
    """Return a map. It has no ends, and eight moves unless the caller says otherwise."""
    request = document.request
    rows = {at: row for at, line in enumerate(document.lines, 1) if (row := line.strip())}
    texts, numbers = list(rows.values()), list(rows)
    header = re.fullmatch(r"type\s+\w+\n((?:\w+\s+\d{1,18}\n){2})map", "\n".join(texts[:4]).lower())
    sizes = dict(map(str.split, header[1].splitlines())) if header else {}
    if sizes.keys() != {"height", "width"}:
        raise FormatError("a Moving AI map begins with the lines type, height, width and map.")
    height, width = int(sizes["height"]), int(sizes["width"])
    check_size(height, width)
    texts, numbers = texts[4:], numbers[4:]
    for row, line in zip(texts, numbers, strict=True):
        if len(row) != width:
            raise FormatError(
                f"this row has {len(row)} cells, but the width is {width}.", line=line
            )
    if len(texts) != height:
        raise FormatError(f"there are {len(texts)} rows, but the height is {height}.")
    sheet = pack(texts, numbers, {})
    check_named(sheet, request)
    named = frozenset().union(*request.marks.values())
    if not request.walls and (unknown := sheet.symbols.keys() - _WALLS - _OPEN - named):
        cell = first(sheet.where(unknown))
        cause = (
            t"unknown symbol {sheet.named([sheet.at(cell)])}. If it is a wall, add "
            t"{sheet.fix('wall', _WALLS & sheet.symbols.keys() | {sheet.at(cell)})}."
        )
        raise sheet.error(cause, cell)
    ends = Ends(sheet.shape, request)
    ends.mark(sheet, request.marks)
    walls = sheet.where((request.walls or _WALLS) - named)
    facts = ["Moving AI map", *ends.facts()]
    maze = document.maze({"walls": walls, "moves": 8, **ends.parts()}, facts)
    if "W" in sheet.symbols and not request.walls and maze.source:
        source = MapWithWater(*maze.source)
        source.water = sheet.where("W")
        sourced(maze, source)
    return maze

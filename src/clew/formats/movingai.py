"""The Moving AI Lab's benchmark maps."""

import re
from itertools import islice
from typing import Any

import numpy as np

from clew.cells import Array, Shape, check_size
from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.format import is_dynamic
from clew.formats.guess.text.symbols import check_named
from clew.formats.sheet import Sheet, first, pack
from clew.maze import Maze, Source, sourced

WALLS, OPEN = frozenset("@OTW"), frozenset(".GS")
_HEADER = "a Moving AI map begins with the lines type, height, width and map."


class MapWithWater(Source):
    """Where a map was read from, and its water: a wall on land, but a scenario may sail it."""

    water: Array[np.bool] | None = None


def read(document: Document) -> Maze:
    """Return a map. It has no ends, and eight moves unless the caller says otherwise."""
    request = document.request
    rows = {at: row for at, line in enumerate(document.lines, 1) if (row := line.strip())}
    if is_dynamic(document):
        request.refuse_all_but((), "a dynamic scenario")
        shape = read_shape(list(islice(rows.values(), 1, 3)))
        parts: Any = {"walls": np.zeros(shape, bool), "moves": 8, **request.cells}
        return document.maze(parts, ["open map of a dynamic scenario"])
    if not re.fullmatch(r"(?i)type\s+\w+", next(iter(rows.values()), "")):
        raise FormatError(_HEADER)
    sheet = read_block(list(rows.values())[1:], list(rows)[1:])
    check_named(sheet, request)
    named = frozenset().union(*request.marks.values())
    if not request.walls and (unknown := sheet.symbols.keys() - WALLS - OPEN - named):
        cell = first(sheet.where(unknown))
        cause = (
            t"unknown symbol {sheet.named([sheet.at(cell)])}. If it is a wall, add "
            t"{sheet.fix('wall', WALLS & sheet.symbols.keys() | {sheet.at(cell)})}."
        )
        raise sheet.error(cause, cell)
    ends = Ends(sheet.shape, request)
    ends.mark(sheet, request.marks)
    walls = sheet.where((request.walls or WALLS) - named)
    facts = ["Moving AI map", *ends.facts()]
    maze = document.maze({"walls": walls, "moves": 8, **ends.parts()}, facts)
    if "W" in sheet.symbols and not request.walls and maze.source:
        source = MapWithWater(*maze.source)
        source.water = sheet.where("W")
        sourced(maze, source)
    return maze


def read_shape(texts: list[str]) -> Shape:
    """Return the shape that the lines `height` and `width` give, in either order."""
    sizes = dict(re.findall(r"(?m)^(\w+)[ \t]+(\d{1,18})$", "\n".join(texts).lower()))
    if sizes.keys() != {"height", "width"}:
        raise FormatError(_HEADER)
    check_size(height := int(sizes["height"]), width := int(sizes["width"]))
    return height, width


def read_block(texts: list[str], lines: list[int]) -> Sheet:
    """Return the cells of a map or a patch, from its lines `height`, `width` and `map` on."""
    height, width = read_shape(texts[:2])
    if "".join(texts[2:3]).lower() != "map":
        raise FormatError(_HEADER)
    texts, lines = texts[3:], lines[3:]
    for row, line in zip(texts, lines, strict=True):
        if len(row) != width:
            cause = f"this row has {len(row)} cells, but the width is {width}."
            raise FormatError(cause, line=line)
    if len(texts) != height:
        cause = f"there are {len(texts)} rows, but the height is {height}."
        raise FormatError(cause, line=lines[-1] if lines else None)
    return pack(texts, lines, {})

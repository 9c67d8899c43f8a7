"""Choosing how to read a file, by what is in it. Each format is imported only when it is met."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import webencodings

from clew.errors import (
    CellError,
    ClewError,
    FormatError,
    WrongTypeError,
    option,
)
from clew.files import File
from clew.formats.guess.picture import is_picture
from clew.formats.guess.text.fields import is_spaced, punctuation, split, unquoted, without_labels
from clew.formats.guess.text.rows import Rows, find_rows, has_words, sample
from clew.formats.guess.text.spaces import settle
from clew.formats.plain import read_cells
from clew.formats.request import Goals, Reading, Request, Start, Walls, as_request
from clew.formats.settings import take_settings
from clew.maze import Corners, Maze, Source, sourced

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from clew.frame import Frame

# The first three differ only when they are written: any of them reads a symbol for each cell.
FORMATS = (
    *("digits", "ascii", "csv"),
    *("lines", "costs", "npy", "pyamaze", "hex", "movingai", "picture", "ros"),
)

# The line near the top of a file by which a format is known: how it begins, and all of it.
_SIGNS = {
    "movingai": (("type",), r"type\s+octile"),
    "pyamaze": (("cell",), r'cell(?:[\s",;]+[nsew]){4}[\s",;]*'),
    "hex": (("9", "b", "d"), r"[9bd][13579bdf]*[37bf]"),
}
_HEAD = 65_536
_LOOKALIKES = {"\xa0": " ", "\u3000": " ", "，": ",", "；": ";", "\ufe0f": "", "\ufeff": ""}


class MazeOptions(TypedDict, total=False):
    """The arguments of `Maze` that can be added to what a file holds."""

    moves: int | None
    cut_corners: Corners | None
    cost: ArrayLike | None
    frame: Frame | None


def read(
    file: File,
    *,
    format: str | None = None,
    wall: Walls | None = None,
    start: Start | None = None,
    goal: Goals | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Maze:
    """Return the maze in a file of any kind that clew knows, whatever its extension.

    `wall` is the symbol for a wall, or a list of them. `start` and `goal` are cells, or the symbols
    that mark them. `format` is one of `clew.formats.FORMATS`; only "costs" is never worked out.
    Other options, such as `moves`, go to `Maze`. A file that could mean two things is a
    `FormatError` that names the option to add; one whose ends cannot be found has none.
    """
    path, name = Path(file), os.fspath(file)
    data = path.read_bytes()
    return load(data, name, path, format=format, wall=wall, start=start, goal=goal, **maze_options)


def parse(
    text: str,
    *,
    format: str | None = None,
    wall: Walls | None = None,
    start: Start | None = None,
    goal: Goals | None = None,
    **maze_options: Unpack[MazeOptions],
) -> Maze:
    r"""Return the maze in a string, as `read` does from a file.

    >>> parse("S.#\n#.G")
    <Maze 2×3, 4 moves, start (0, 0), goal (1, 2)>
    """
    if not isinstance(text, str):
        raise WrongTypeError(
            f"parse takes a string, not {type(text).__name__}. For an array, use Maze."
        )
    return load(text, None, format=format, wall=wall, start=start, goal=goal, **maze_options)


def as_text(data: bytes | str) -> str:
    """Return the text of a file, with plain spaces and commas for those that look like them."""
    text: str = data if isinstance(data, str) else webencodings.decode(data, "utf-8")[0]
    if "\0" in text:
        raise FormatError("this is binary data, not a maze. Give text, a picture or a .npy array.")
    if "\r" in text:
        # Python's csv module ends its lines like this on Windows, unless it is told not to.
        text = text.replace("\r\r\n", "\n")
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    return text


@contextmanager
def naming(name: str | None, cells_given: bool = False) -> Iterator[None]:
    """Make what is wrong with a file a `FormatError` that names it."""
    try:
        yield
    except FormatError as error:
        error.file = error.file or name
        raise
    except ClewError as error:
        if cells_given and isinstance(error, CellError):
            raise
        raise FormatError(error.message, name) from None


def load(
    data: bytes | str,
    name: str | None,
    path: Path | None = None,
    *,
    format: str | None = None,
    wall: Walls | None = None,
    start: Start | None = None,
    goal: Goals | None = None,
    **maze_options: Any,  # noqa: ANN401
) -> Maze:
    """Return the maze in the contents of a file, which may have no path, like standard input."""
    if format is not None and format not in FORMATS:
        raise ClewError(f"unknown format {format!r}. Choose from {', '.join(FORMATS)}.")
    request = as_request(wall, start, goal)
    options = {option: value for option, value in maze_options.items() if value is not None}
    label, raw = name or "<text>", data if isinstance(data, bytes) else b""
    with naming(name, any(cells is not None for cells in request.cells.values())):
        if format == "npy" or (raw.startswith(b"\x93NUMPY") and format in {None, "costs"}):
            from clew.formats.npy import read_npy

            parts, facts = read_npy(raw, request, format == "costs")
        elif format == "picture" or (format is None and is_picture(raw)):
            from clew.formats.guess.picture.reading import read_picture

            shade = " ".join(sorted(request.walls)).lower() or None
            request._replace(walls=frozenset()).refuse_symbols("a picture")
            given = options | request.cells
            return read_picture(raw, label, wall=shade, **given)
        elif _is_ros(text := as_text(data), label, format):
            from clew.formats.ros import read_ros

            request.refuse_symbols("a ROS map")
            return read_ros(text, path, label, **(options | request.cells))
        else:
            parts, facts = _read_text(text, format, request)
        if options.get("moves") == 4:
            parts.pop("cut_corners", None)
        maze = Maze(**{**parts, **options})
    return sourced(maze, Source(label, ", ".join(["{}×{}".format(*maze.shape), *facts])))


def _is_ros(text: str, name: str, format: str | None) -> bool:
    if format is not None or ":" not in text[:_HEAD]:
        return format == "ros"
    keys = re.findall(r"\b(image|resolution|negate|\w{4,8}_thresh)[\"']? *:", text[:_HEAD])
    return len(set(keys)) + name.lower().endswith((".yaml", ".yml")) > 1


def _read_text(text: str, format: str | None, request: Request) -> Reading:
    # Splitting at one character is four times as fast.
    plain = not any(ending in text for ending in "\r\f\x85\u2028")
    lines = text.split("\n") if plain else text.splitlines()
    settings = take_settings(lines) if ":" in text else None
    if settings is not None:
        request = settings.fill(request)
        format = format or ("costs" if "costs" in settings.layers else None)
    format, top = _recognise(lines, format, request)
    if format == "movingai":
        from clew.formats.movingai import read_map

        return read_map(lines, request)
    if format == "pyamaze":
        from clew.formats.pyamaze import read_pyamaze

        return read_pyamaze(lines, top, request)
    if format == "hex":
        from clew.formats.hexadecimal import read_hex

        return read_hex(lines, top, request)
    reading = _read_grid(*_find_grid(text, lines, format, request), format, request)
    return reading if settings is None else settings.apply(reading)


def _recognise(lines: list[str], format: str | None, request: Request) -> tuple[str | None, int]:
    """Return the format that the first lines show, if any, and the line on which it begins."""
    if format is not None and format not in _SIGNS:
        return format, 0
    for at, line in enumerate(lines[:50]):
        line = line.strip(' \t"').lower()
        for name, (beginnings, sign) in _SIGNS.items():
            asked = format == name or (format is None and not (name == "hex" and request.walls))
            if asked and line.startswith(beginnings) and re.fullmatch(sign, line):
                return name, at
        if len(line) > 3 and line.isalnum() and "x" not in line and not has_words(line):
            break  # This is a row, so there is no heading still to come.
    return format, next((at for at, line in enumerate(lines) if line.strip()), 0)


def _find_grid(
    text: str, lines: list[str], format: str | None, request: Request
) -> tuple[Rows, bool]:
    """Return the rows, and whether they are lists, whose symbols cannot be packed."""
    if "[" in text or "{" in text or "(" in text:
        from clew.formats.guess.text.literal import find_literal

        if found := find_literal("\n".join(lines)):
            return found
    return unquoted(find_rows(lines, request, format == "costs")), False


def _read_grid(rows: Rows, lists: bool, format: str | None, request: Request) -> Reading:
    if format == "costs":
        from clew.formats.costs import read_costs

        return read_costs(rows, request, lists)
    some = sample(rows.texts)
    separator = punctuation(some) or (" " if lists else None)
    if format == "lines" or (format is None and not separator and _has_strokes(some, request)):
        from clew.formats.lines import is_drawing, read_lines, with_plain_marks

        if request.walls:
            raise FormatError(
                t"{option('wall')} makes each character a cell. Leave out {option('format')}."
            )
        sheet = split(rows._replace(texts=[*map(with_plain_marks, rows.texts)]), None)
        if format or is_drawing(sheet, request):
            return read_lines(sheet, request, rows.notes)
    separator = separator or (" " if is_spaced(some, request) else None)
    rows = rows if lists else without_labels(rows, separator)
    sheet, outside = settle(split(rows, separator), request, packed=separator is None)
    return read_cells(sheet, request, rows.notes, outside)


def _has_strokes(some: list[str], request: Request) -> bool:
    characters = set("".join(some))
    return not request.walls and any(c in "+|" or "─" <= c <= "╿" for c in characters)

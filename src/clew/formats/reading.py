"""Reading a maze: sort the options, tell the format, and call its reader."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Unpack

from clew.errors import CellError, ClewError, Fix, FormatError, WrongTypeError, option
from clew.files import File
from clew.formats.document import Document
from clew.formats.guess.format import is_binary, recognise, refuse_foreign
from clew.formats.guess.text.grid import grid_of
from clew.formats.guess.text.several import divider, find_mazes
from clew.formats.request import Options, as_request
from clew.formats.settings import LAYERS
from clew.formats.table import FORMATS, TABLE
from clew.maze import Maze
from clew.numerals import counted


def read(file: File, **options: Unpack[Options]) -> Maze:
    """Return the maze in a file of any kind that clew knows, whatever its extension.

    `wall` is the symbol for a wall, or a list of them. `start` and `goal` are cells, or the symbols
    that mark them. `format` is one of `clew.formats.FORMATS`; only "costs" is never worked out.
    `unknown` is "wall" or "floor", for a ROS map. `which` chooses among several mazes, from 1.
    Other options, such as `moves`, go to `Maze`.

    A file that could mean two things is a `FormatError` that names the option to add. One whose
    ends cannot be found has none.
    """
    with Path(file).open("rb") as stream:
        return load(stream, os.fspath(file), Path(file), **options)


def parse(text: str, **options: Unpack[Options]) -> Maze:
    r"""Return the maze in a string, as `read` does from a file.

    >>> parse("S.#\n#.G")
    <Maze 2×3, 4 moves, start (0, 0), goal (1, 2)>
    """
    if not isinstance(text, str):
        raise WrongTypeError(
            f"parse takes a string, not {type(text).__name__}. For an array, use Maze."
        )
    return load(text, None, **options)


def load(
    source: BinaryIO | bytes | str,
    name: str | None,
    path: Path | None = None,
    *,
    companions: Mapping[str, bytes] | None = None,
    **options: Unpack[Options],
) -> Maze:
    """Return the maze in the contents of a file, which may have no path, like standard input.

    With `companions`, a ROS map's image is looked up there by its base name, and never on disk.
    """
    [maze] = load_each(source, name, path, companions=companions, several=False, **options)
    return maze()


def load_each(
    source: BinaryIO | bytes | str,
    name: str | None,
    path: Path | None = None,
    *,
    companions: Mapping[str, bytes] | None = None,
    several: bool = True,
    **options: Unpack[Options],
) -> list[Callable[[], Maze]]:
    """Return a function that reads each maze of a file, so that a bad one spoils only itself.

    If there is just one, a stream must stay open until it is called.
    """
    request = as_request(options)._replace(companions=companions)
    if request.format is not None and request.format not in FORMATS:
        raise ClewError(f"unknown format {request.format!r}. Choose from {', '.join(FORMATS)}.")
    cells_given = any(cells is not None for cells in request.cells.values())

    with naming(name):
        document = Document(source, name, path, request)
        refuse_foreign(document)
        format = request.format or recognise(document)
        grids = format is None or (TABLE[format].holds in LAYERS and not is_binary(document))
        parts = _chosen(document, find_mazes(document.lines, request) if grids else [], several)

    def read_one(document: Document) -> Maze:
        with naming(name, cells_given):
            return TABLE[format or grid_of(document).format()].read(document)

    return [partial(read_one, part) for part in parts]


def _chosen(document: Document, mazes: list[range], several: bool) -> list[Document]:
    """Return the maze that was asked for, or else all of them if there may be `several`."""
    which, count = document.request.which, len(mazes) or 1
    if which and which > count:
        cause = f"there is no maze {which}, as the file has {counted(count, 'maze')}"
        raise FormatError(t"{cause}. Give {option('which')} a lower number.")
    if not mazes:
        return [document]
    if not (which or several):
        kind, line = divider(document.lines, mazes[1])
        raise FormatError(
            t"a {kind} comes before the second of {count:,} mazes. "
            t"Add {Fix(which=1)} for the first, and so on; if they are one, remove the line.",
            line=line,
        )
    numbers = [which] if which else range(1, count + 1)
    return [document.part(mazes[at - 1], f"maze {at:,} of {count:,}") for at in numbers]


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

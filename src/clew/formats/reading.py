"""Reading a maze: sort the options, tell the format, and call its reader."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Unpack

from clew.errors import CellError, ClewError, FormatError, WrongTypeError
from clew.files import File
from clew.formats.document import Document
from clew.formats.guess.format import recognise, refuse_foreign
from clew.formats.guess.text.grid import grid_of
from clew.formats.request import Options, as_request
from clew.formats.table import FORMATS, TABLE
from clew.maze import Maze


def read(file: File, **options: Unpack[Options]) -> Maze:
    """Return the maze in a file of any kind that clew knows, whatever its extension.

    `wall` is the symbol for a wall, or a list of them. `start` and `goal` are cells, or the symbols
    that mark them. `format` is one of `clew.formats.FORMATS`; only "costs" is never worked out.
    `unknown` is "wall" or "floor", for a ROS map. Other options, such as `moves`, go to `Maze`.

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
    request = as_request(options)._replace(companions=companions)
    if request.format is not None and request.format not in FORMATS:
        raise ClewError(f"unknown format {request.format!r}. Choose from {', '.join(FORMATS)}.")
    with naming(name, any(cells is not None for cells in request.cells.values())):
        document = Document(source, name, path, request)
        refuse_foreign(document)
        format = request.format or recognise(document) or grid_of(document).format()
        return TABLE[format].read(document)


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

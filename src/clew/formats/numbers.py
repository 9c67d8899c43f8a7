"""Rows of numbers, as in a list of queries or of rooms."""

import io
import math
from collections.abc import Iterator, Sequence

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.document import CHUNK

_AS_SPACES = str.maketrans(',;"()', "     ")


def words(line: str) -> list[str]:
    """Return what lies between the commas, semicolons, blanks, quotes and brackets of a line."""
    return line.translate(_AS_SPACES).split()


def portions(rows: list[str]) -> Iterator[list[str]]:
    """Yield rows a few at a time, as Ctrl-C has to wait for each call of NumPy."""
    count = CHUNK // (sum(map(len, rows)) // (len(rows) + 1) + 1) + 1
    return (rows[at : at + count] for at in range(0, len(rows), count))


def read_numbers(
    rows: list[str], lines: Sequence[int] | Array[np.intp], width: int, expected: str
) -> Array[np.float64]:
    """Return rows of `width` finite numbers, or raise an error about the first that is not one."""
    tables = [np.empty((0, width))]
    try:
        for some in portions(rows):
            # A row of zeros on top sets the width.
            text = "\n".join(["0 " * width, *some]).translate(_AS_SPACES).encode("ascii", "replace")
            tables.append(np.loadtxt(io.BytesIO(text), comments=None, ndmin=2)[1:])
        table = np.concatenate(tables)
        if len(table) == len(rows) and np.isfinite(table).all():
            return table
    except ValueError:
        pass
    faulty = (int(at) for row, at in zip(rows, lines, strict=True) if not _fits(words(row), width))
    raise FormatError(f"expected {expected}.", line=next(faulty, None))


def _fits(row: list[str], width: int) -> bool:
    try:
        return len(row) == width and all(
            math.isfinite(float(word.encode("ascii").replace(b"_", b"?"))) for word in row
        )
    except ValueError:
        return False

"""Rows of numbers, as in a list of queries or of rooms."""

import io
import math
from collections.abc import Sequence

import numpy as np

from clew.cells import Array
from clew.errors import FormatError

_AS_SPACES = str.maketrans(',;"()', "     ")


def words(line: str) -> list[str]:
    """Return what lies between the commas, semicolons, blanks, quotes and brackets of a line."""
    return line.translate(_AS_SPACES).split()


def read_numbers(
    rows: list[str], lines: Sequence[int] | Array[np.intp], width: int, expected: str
) -> Array[np.float64]:
    """Return rows of `width` finite numbers, or raise an error about the first that is not one."""
    # A row of zeros on top sets the width, and keeps an empty list from being a special case.
    text = "\n".join(["0 " * width, *rows]).translate(_AS_SPACES).encode("ascii", "replace")
    try:
        table = np.loadtxt(io.BytesIO(text), comments=None, ndmin=2)[1:]
        if len(table) == len(rows) and np.isfinite(table).all():
            return table
    except ValueError:
        pass
    faulty = (int(at) for row, at in zip(rows, lines, strict=True) if not _fits(words(row), width))
    raise FormatError(f"expected {expected}.", line=next(faulty, None))


def _fits(row: list[str], width: int) -> bool:
    try:
        return len(row) == width and all(math.isfinite(float(word)) for word in row)
    except ValueError:
        return False

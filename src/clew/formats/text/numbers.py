"""Rows of numbers, as in a list of queries or of rooms."""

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
    rows: list[list[str]], lines: Sequence[int], width: int, expected: str
) -> Array[np.float64]:
    """Return rows of `width` finite numbers, or raise an error about the first that is not one."""
    try:
        table = np.array(rows, np.float64).reshape(len(rows), width)
        if np.isfinite(table).all():
            return table
    except ValueError:
        pass
    faulty = (line for row, line in zip(rows, lines, strict=True) if not _fits(row, width))
    raise FormatError(f"expected {expected}.", line=next(faulty, None))


def _fits(row: list[str], width: int) -> bool:
    try:
        return len(row) == width and all(math.isfinite(float(word)) for word in row)
    except ValueError:
        return False

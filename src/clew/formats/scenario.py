"""Scenarios: queries on a Moving AI map, each with the length of its shortest route."""

from decimal import Decimal

import numpy as np

from clew.cells import Array, Shape
from clew.errors import FormatError
from clew.formats.numbers import read_numbers, words

# Some scenarios were worked out in single precision, or with a short √2.
RELATIVE_SLACK = 1e-5


def read_scenario(rows: dict[int, str], shape: Shape) -> Array[np.float64]:
    """Return the start and goal cells and the length, n×5, from the lines after `version`."""
    # The name of the map, which may have spaces in it, comes before the numbers that matter.
    split = [" ".join(line.rsplit(None, 7)[1:]) for line in rows.values()]
    expected = "bucket, map, width, height, start x, start y, goal x, goal y and length"
    table = read_numbers(split, list(rows), 7, expected)
    if (other := (table[:, 1::-1] != shape).any(axis=1)).any():
        width, height = table[other.argmax(), :2]
        raise FormatError(
            f"this query is for a map {width:g} wide and {height:g} high, not {shape[1]} by "
            f"{shape[0]}. Give the map that the scenario was made for.",
            line=list(rows)[other.argmax()],
        )
    return table[:, [3, 2, 5, 4, 6]]


def right_costs(table: Array[np.float64], rows: list[str]) -> Array[np.float64]:
    """Return the least and the greatest cost that agree with each length, as it is printed."""
    lengths = table[:, 4]
    places = [int(Decimal(words(row)[-1]).as_tuple().exponent) for row in rows]
    # The last factor keeps a cost that is exactly half a digit away.
    slack = np.maximum(0.5 * 10.0 ** np.minimum(places, 300), RELATIVE_SLACK * lengths) * (1 + 1e-9)
    apart = (table[:, :2] != table[:, 2:4]).any(axis=1)
    lengths = np.where((lengths < 0) | (lengths == 0) & apart, np.inf, lengths)
    return np.column_stack([lengths - slack, lengths + slack])

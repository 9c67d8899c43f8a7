"""Measuring and reshaping sets of pixels, or of cells."""

import numpy as np

from clew.cells import Array, Shape

type Mask = Array[np.bool]
type Box = tuple[slice, slice]


def bounds(mask: Mask) -> Box:
    """Return the least box that holds the pixels, or the whole picture if there are none."""
    rows, columns = mask.any(axis=1), mask.any(axis=0)
    return (
        slice(int(rows.argmax()), len(rows) - int(rows[::-1].argmax())),
        slice(int(columns.argmax()), len(columns) - int(columns[::-1].argmax())),
    )


def ring(shape: Shape) -> Array[np.intp]:
    """Return the cells of the border, clockwise from the top-left corner."""
    bottom, right = shape[0] - 1, shape[1] - 1
    if not bottom or not right:
        return np.indices(shape).reshape(2, -1).T
    down, across = np.arange(bottom), np.arange(right)
    rows = np.concatenate([across * 0, down, across * 0 + bottom, bottom - down])
    return np.column_stack(
        [rows, np.concatenate([across, down * 0 + right, right - across, down * 0])]
    )


def between(mask: Mask, axis: int) -> Mask:
    """Return the pixels from the first set one to the last, in each column or row."""
    count = mask.shape[axis]
    places = np.expand_dims(np.arange(1, count + 1, dtype=np.min_scalar_type(count)), 1 - axis)
    forwards, backwards = (
        order <= (mask * order).max(axis, keepdims=True)
        for order in (places, np.flip(places).copy())
    )
    return np.logical_and(forwards, backwards)

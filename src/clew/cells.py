"""Cells and shapes as callers give them, checked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeGuard

import numpy as np

from clew._kernels.grid.grid import all_inside
from clew.errors import CellError, ClewError
from clew.scalars import quoted

type Cell = tuple[int, int]
type Shape = tuple[int, int]
type Array[T: np.generic] = np.ndarray[tuple[int, ...], np.dtype[T]]
type CellLike = Cell | Sequence[int] | Array[np.integer]
type Cells = CellLike | Iterable[CellLike]

MAX_CELLS = 2**28

# The sides of a cell, as the bits of `passages`.
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8


def check_size(rows: int, columns: int) -> None:
    """Refuse a shape that no maze may have. Call it before taking the memory."""
    if rows < 1 or columns < 1:
        raise ClewError(f"a maze needs at least one row and one column, not {rows}×{columns}.")
    if rows * columns > MAX_CELLS:
        raise ClewError(
            f"{rows:,}×{columns:,} is more than the limit of {MAX_CELLS:,} cells "
            "(16,384×16,384). Use a smaller or coarser maze."
        )


def as_cells(cells: Cells, shape: Shape, role: str) -> Array[np.int32]:
    """Return one cell or many as an n×2 array, all of them inside the shape.

    >>> as_cells((1, 2), (2, 5), "goal").tolist()
    [[1, 2]]
    """
    if _plain(cells, shape):
        return np.array([cells], np.int32)
    _refuse_lookalikes(cells, role)
    try:
        # This is a copy, so that no other thread can change what has been checked.
        whole = isinstance(cells, Sequence) or hasattr(cells, "__array__")
        array = np.array(cells if whole else list(cells))
    except TypeError, ValueError:
        array = np.asarray(None)
    if array.shape in {(0,), (0, 2)}:
        return np.empty((0, 2), np.int32)
    if array.dtype.kind == "b" and array.shape == shape:
        raise CellError(f"{role} takes cells, not a mask. Pass np.argwhere(mask).")
    if array.dtype.kind not in "iuf" or array.ndim not in {1, 2} or array.shape[-1] != 2:
        raise CellError(f"{role} must be given as (row, column), not {quoted(cells)}.")
    array = array.reshape(-1, 2)
    if array.dtype == np.int64 and all_inside(array := np.ascontiguousarray(array), *shape):
        return array.astype(np.int32)
    fits = (array >= 0) & (array < shape)
    if array.dtype.kind == "f":
        fits &= array == np.floor(array)
    if np.count_nonzero(fits) < fits.size:
        row, column = array[np.argmin(fits) // 2].tolist()
        raise CellError(_misfit(row, column, shape, role))
    return array.astype(np.int32, order="C", copy=False)


def as_cell(cell: CellLike, shape: Shape, role: str) -> Cell:
    """Return exactly one cell inside the shape."""
    if _plain(cell, shape):
        return cell
    found = as_cells(cell, shape, role)
    if len(found) != 1:
        raise CellError(f"{role} must be one (row, column), not {len(found)} cells.")
    row, column = found[0].tolist()
    return row, column


def _plain(cell: object, shape: Shape) -> TypeGuard[Cell]:
    """Say whether this is a tuple of two ints that fits. NumPy takes twenty times as long."""
    if type(cell) is not tuple or len(cell) != 2:
        return False
    row, column = cell
    return type(row) is type(column) is int and 0 <= row < shape[0] and 0 <= column < shape[1]


def _refuse_lookalikes(cells: object, role: str) -> None:
    """Refuse what would pass for cells, but means more than cells or other ones."""
    if isinstance(cells, Mapping):
        raise CellError(
            f"{role} takes cells, not a mapping, whose values would be lost. Pass list(mapping)."
        )
    if isinstance(cells, tuple) and len(cells) == 2 and all(getattr(c, "ndim", 0) for c in cells):
        raise CellError(
            f"{role} is a tuple of two arrays, which could be two cells or their rows and columns. "
            "For np.where(mask), pass np.argwhere(mask); for two cells, pass a list."
        )
    if hasattr(cells, "_mask") and np.any(cells._mask):
        raise CellError(f"{role} has masked values. Leave those cells out.")


def _misfit(row: float, column: float, shape: Shape, role: str) -> str:
    rows, columns = shape
    named = f"{role} ({row}, {column})"
    if row % 1 or column % 1:
        return f"{named} is not a cell: rows and columns are whole numbers."
    outside = f"{named} is outside the {rows}×{columns} maze."
    if 0 <= column < rows and 0 <= row < columns:
        return f"{outside} Cells are (row, column): did you mean ({column}, {row})?"
    return f"{outside} Rows run from 0 to {rows - 1} and columns from 0 to {columns - 1}."

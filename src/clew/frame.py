"""Where a map lies in the world."""

import math
from dataclasses import dataclass

import numpy as np

from clew.cells import Array, Cell, Cells, Shape, as_cells
from clew.errors import CellError, ClewError
from clew.scalars import as_float, quoted


@dataclass(frozen=True, slots=True)
class Frame:
    """A map's shape, the metres across one cell, and the (x, y, yaw) of its lower-left corner.

    >>> frame = Frame((4, 4), 0.5, (-1, -1, 0))
    >>> frame.to_world((3, 0)).tolist()
    [-0.75, -0.75]
    >>> frame.cell_at(-0.75, -0.75)
    (3, 0)
    """

    shape: Shape
    resolution: float
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)

    def __post_init__(self) -> None:
        shape, origin = _numbers(self.shape), _numbers(self.origin)
        resolution = as_float(self.resolution)
        if len(shape) != 2 or not all(side >= 1 and side.is_integer() for side in shape):
            raise ClewError(f"shape must be (rows, columns), not {quoted(self.shape)}.")
        if not 0 < resolution < math.inf:
            raise ClewError(f"resolution must be a positive length, not {quoted(self.resolution)}.")
        if len(origin) != 3 or not all(map(math.isfinite, origin)):
            raise ClewError(f"origin must be three numbers (x, y, yaw), not {quoted(self.origin)}.")
        object.__setattr__(self, "shape", tuple(map(int, shape)))
        object.__setattr__(self, "resolution", resolution)
        object.__setattr__(self, "origin", origin)

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell that holds a point given in metres."""
        if any(map(math.isnan, point := _numbers((x, y)))):
            raise CellError(f"a point is two numbers, x and y, not {quoted((x, y))}.")
        x, y = point
        rows, columns = self.shape
        left, bottom, yaw = self.origin
        cos, sin = math.cos(yaw), math.sin(yaw)
        # A point on a boundary belongs to the cell that begins there, however the division rounds.
        across = ((x - left) * cos + (y - bottom) * sin) / self.resolution + 1e-9
        up = ((y - bottom) * cos - (x - left) * sin) / self.resolution + 1e-9
        if not (0 <= across < columns and 0 <= up < rows):
            raise CellError(
                f"the point ({x:g}, {y:g}) is off the map, which is "
                f"{columns * self.resolution:g} m by {rows * self.resolution:g} m "
                f"from its origin at ({left:g}, {bottom:g})."
            )
        return rows - 1 - int(up), int(across)

    def to_world(self, cells: Cells) -> Array[np.float64]:
        """Return the centres in metres: (x, y) for one cell, an n×2 array for several."""
        given = as_cells(cells, self.shape, "cell")
        left, bottom, yaw = self.origin
        cos, sin = math.cos(yaw), math.sin(yaw)
        across = (given[:, 1] + 0.5) * self.resolution
        up = (self.shape[0] - given[:, 0] - 0.5) * self.resolution
        points = np.column_stack([left + across * cos - up * sin, bottom + across * sin + up * cos])
        single = len(given) == 1 and np.ndim(np.asarray(cells)) == 1
        return points.reshape(2) if single else points


def _numbers(given: object) -> tuple[float, ...]:
    return tuple(map(as_float, given)) if np.iterable(given) else ()

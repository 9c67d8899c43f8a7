"""Occupancy grids and costmaps, as ROS keeps them in memory."""

from collections.abc import Sequence, Sized
from numbers import Real
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from clew.cells import Array, check_size
from clew.errors import ClewError, option
from clew.formats.request import Unknown, check_unknown
from clew.frame import Frame
from clew.maze import Maze, Parts

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# The cost of a cell rises evenly with its occupancy, from 1 when free towards this.
DEAREST = 10
# In a Nav2 costmap, the robot would touch an obstacle from INSCRIBED up.
INSCRIBED, NO_INFORMATION = 253, 255


def from_occupancy(
    data: ArrayLike,
    resolution: float,
    origin: Sequence[float],
    *,
    unknown: Unknown = "wall",
    occupied_thresh: float = 0.65,
    **maze_options: Unpack[Parts],
) -> Maze:
    """Return the maze in an OccupancyGrid's array: -1 (unknown) and 0 to 100, row 0 lowest.

    `origin` is (x, y) or (x, y, yaw). A cell is a wall from `occupied_thresh` × 100, and below that
    its cost rises from 1 towards 10. Other options go to `Maze`, whose row 0 is at the top.

    >>> from_occupancy([[0, 100], [-1, 0]], 0.05, (0, 0)).walls.astype(int).tolist()
    [[1, 0], [0, 1]]
    """
    if not (isinstance(occupied_thresh, Real) and 0 < occupied_thresh <= 1):
        name = option("occupied_thresh")
        raise ClewError(t"{name} must be above 0 and at most 1, not {occupied_thresh!r}.")
    levels = _levels(data, -1, 100, "an occupancy grid")
    # -1 has become the last of the bytes.
    occupancy = np.append(np.arange(255) / 100 / occupied_thresh, np.nan)
    return _placed(layers(levels, occupancy, unknown), resolution, origin, maze_options)


def from_costmap(
    data: ArrayLike,
    resolution: float,
    origin: Sequence[float],
    *,
    unknown: Unknown = "wall",
    **maze_options: Unpack[Parts],
) -> Maze:
    """Return the maze in a Nav2 costmap's array, as `from_occupancy` does for its own.

    253 and 254 are walls, 255 is unknown, and the cost rises with the rest, from 1 towards 10.

    >>> from_costmap([[0, 253, 255]], 0.05, (0, 0), unknown="floor").walls.astype(int).tolist()
    [[0, 1, 0]]
    """
    levels = _levels(data, 0, NO_INFORMATION, "a costmap")
    occupancy = np.append(np.arange(NO_INFORMATION) / INSCRIBED, np.nan)
    return _placed(layers(levels, occupancy, unknown), resolution, origin, maze_options)


def layers(levels: Array[np.integer], occupancy: Array[np.float64], unknown: Unknown) -> Parts:
    """Return the walls, and the costs if they vary, of cells that each have one of a few levels.

    A level's `occupancy` is 0 if it is free, 1 or more if it is occupied, and NaN if unknown.
    """
    check_unknown(unknown)
    occupancy = np.nan_to_num(occupancy, nan=unknown == "wall").clip(0, 1)
    parts: Parts = {"walls": (occupancy == 1)[levels]}
    if (between := (occupancy > 0) & (occupancy < 1)).any() and between[levels].any():
        parts["cost"] = (1 + (DEAREST - 1) * occupancy)[levels]
    return parts


def _levels(data: ArrayLike, least: int, most: int, kind: str) -> Array[np.uint8]:
    """Return the values as bytes, with the top row first."""
    try:
        table = np.asarray(data)
    except ValueError:
        raise ClewError("the rows of data differ in length. Make them all alike.") from None
    if table.ndim != 2:
        raise ClewError(
            f"data must have rows and columns, but its shape is {table.shape}. "
            "Pass np.reshape(data, (height, width))."
        )
    if np.any(getattr(data, "_mask", False)):
        raise ClewError("data has masked cells. Say what they are, with .filled(value).")
    check_size(*table.shape)
    rule = f"{kind} holds whole numbers from {least} to {most}"
    if table.dtype.kind not in "iuf":
        raise ClewError(f"{rule}, not {table.dtype}.")
    # What is checked must be what is kept, while another thread may be updating a live map.
    table = table.copy()
    fits = (table >= least) & (table <= most)
    if table.dtype.kind == "f":
        fits &= table == np.floor(table)
    if not fits.all():
        row, column = divmod(int(fits.argmin()), fits.shape[1])
        other = "from_costmap" if least else "from_occupancy"
        raise ClewError(
            f"{rule}, but data[{row}, {column}] is {table[row, column]}. Is it one for {other}?"
        )
    return table[::-1].astype(np.int16).astype(np.uint8)


def _placed(parts: Parts, resolution: float, origin: Sequence[float], options: Parts) -> Maze:
    flat = np.iterable(origin) and isinstance(origin, Sized) and len(origin) == 2
    pose: Any = (*origin, 0.0) if flat else origin
    shape: Any = np.shape(parts["walls"])  # type: ignore[arg-type]
    if taken := {"walls", "cost", "frame"} & options.keys():
        raise ClewError(t"{option(min(taken))} comes from the map. Leave it out, or use replace.")
    return Maze(**(parts | options | {"frame": Frame(shape, resolution, pose)}))

"""A maze as the page holds it, and back. scripts/types.d.ts lists the fields."""

from base64 import b64decode
from io import BytesIO
from typing import Any

import numpy as np

from clew.cells import Array, Cell, Shape
from clew.drawing.replay import data, title_of
from clew.drawing.replay.packing import unpack
from clew.errors import ClewError
from clew.frame import Frame
from clew.maze import Maze, Source, sourced

type Document = dict[str, Any]

# Enough for a 33-megapixel photo. The page holds several bytes a cell, and a history of them.
MOST_CELLS = 2**25


def check_size(rows: int, columns: int) -> None:
    """Refuse a maze that the page could not hold."""
    if rows < 1 or columns < 1 or rows * columns > MOST_CELLS:
        raise ClewError(
            f"the playground holds from 1 to {MOST_CELLS:,} cells, not {rows:,}×{columns:,}. "
            "Use clew solve for a larger maze."
        )


def from_maze(maze: Maze) -> Document:
    """Return all of a maze, with a cost in every cell so that any wall can be rubbed out."""
    check_size(*maze.shape)
    frame = maze.frame
    return data.maze(maze, exact=True) | {
        "name": "" if maze.source is None else title_of(maze),
        "cost": None if maze.cost is None else np.where(maze.walls, 1.0, maze.cost),
        "cutCorners": maze.cut_corners,
        "lengths": maze.lengths,
        "pay": maze.pay,
        # JSON has no infinity, so a step that is forbidden everywhere has the factor 0.
        "directionCost": [
            [*step, 0 if isinstance(factor, float) and factor == np.inf else factor]
            for step, factor in (maze.direction_cost or {}).items()
        ],
        "inflated": maze.inflated,
        "frame": frame and {"resolution": frame.resolution, "origin": frame.origin},
    }


def to_maze(document: Document) -> Maze:
    """Return the maze that the page shows."""
    shape = document["rows"], document["columns"]
    check_size(*shape)

    def cell(index: int) -> Cell:
        return divmod(index, int(shape[1]))

    def layer(name: str) -> Array[Any] | None:
        return None if document[name] is None else unpack(document[name], shape)

    walls, cost, frame = unpack(document["walls"], shape) != 0, layer("cost"), document["frame"]
    maze = Maze(
        walls=walls,
        # Costs that have all been rubbed out are none, which more methods and formats can take.
        cost=None if cost is None or ((cost == 1) | walls).all() else cost,
        passages=layer("passages"),
        start=None if document["start"] is None else cell(document["start"]),
        goal=[*map(cell, document["goals"])] or None,
        frame=frame and Frame(shape, frame["resolution"], frame["origin"]),
        inflated=document["inflated"],
        moves=document["moves"],
        cut_corners=document["cutCorners"],
        **{rule: document[rule] for rule in ("layout", "lengths", "pay", "wrap", "size")},
        links=[(cell(one), cell(other), price) for one, other, price in document["links"]],
        direction_cost={
            (down, right): unpack(factor, shape) if isinstance(factor, dict) else factor or np.inf
            for down, right, factor in document["directionCost"]
        },
    )
    picture = _picture(document["picture"], shape)
    return sourced(maze, Source(document["name"] or "<text>", "", picture))


def _picture(url: str | None, shape: Shape) -> Array[np.uint8] | None:
    """A search needs to know only that there is a picture, so the page sends it an empty URL."""
    if not url:
        return None if url is None else np.broadcast_to(np.uint8(0), shape)
    from PIL import Image

    image = Image.open(BytesIO(b64decode(url.partition(",")[2])), formats=["PNG", "JPEG"])
    if image.size[::-1] != shape:
        raise ClewError("the picture is not the size of the maze.")
    return np.asarray(image.convert("RGB"))

"""A maze and its results as the page reads them. scripts/model/types.d.ts lists the fields.

Cells are flat indices.
"""

from collections.abc import Sequence
from io import BytesIO

import numpy as np

from clew.cells import Array, Cell
from clew.drawing.replay.markup import url
from clew.drawing.scene import Scene
from clew.drawing.scene.narration import WORDS
from clew.drawing.scene.playback import NEVER, Playback, rounded
from clew.maze import Maze
from clew.numerals import counted, number
from clew.results import Trace
from clew.search.field import Field

type Data = dict[str, object]

JPEG_QUALITY = 85
# A picture with no more colours than this is a drawing or a map, which JPEG would smudge.
FEW_COLOURS = 64
# Two sums that differ by less than this share are one sum, added in two orders.
ROUNDING = 1e-9


def maze(maze: Maze, *, exact: bool) -> Data:
    """Return the cells, the ends and the rules that can be seen."""
    cost, picture = maze.cost, maze.source and maze.source.picture
    return {
        "rows": maze.shape[0],
        "columns": maze.shape[1],
        "walls": maze.walls,
        "cost": cost if exact or cost is None else _shortened(cost),
        "passages": maze.passages,
        "picture": None if picture is None else _picture(picture),
        "start": maze.start and _listed(maze, [maze.start])[0],
        "goals": _listed(maze, maze.goals),
        "moves": maze.moves,
        "layout": maze.layout,
        "wrap": maze.wrap,
        "size": maze.size,
        "links": [[*_listed(maze, [one, other]), price] for one, other, price in maze.links],
    }


def result(scene: Scene, *, via: Sequence[Cell] = (), centred: bool = True) -> Data:
    """Return a route, a field or a search. In a picture, its line can be `centred` in corridors."""
    maze, route = scene.maze, scene.route
    middle = scene.middle if centred else None
    via = via or ([] if route is None else [route[stop] for stop in route._terms.stops])
    found: Data = {
        "name": "route",
        "title": "Route",
        "summary": outcome(scene),
        "start": scene.start and _listed(maze, [scene.start])[0],
        "goals": _indices(maze, scene.goals).tolist(),
        "via": _listed(maze, via),
        "route": _differences(_indices(maze, scene.line.cells)),
        "middle": middle and {"points": middle.points.round(1), "corridor": middle.corridor},
    }
    if scene.playback is not None:
        return found | figures(scene.playback.trace) | {"search": _search(maze, scene.playback)}
    if scene.field is not None:
        return found | {
            "name": "field",
            "title": "Distance field",
            "field": _field(maze, scene.field),
        }
    return found


def figures(trace: Trace) -> Data:
    """Return a search's row in the table of methods."""
    cells = trace.trail[:, 0].astype(np.int64) * (trace.trail[:, 1].max() + 1) + trace.trail[:, 1]
    return {
        "name": trace.method,
        "title": WORDS[trace.method].title,
        "visited": int(np.count_nonzero(np.bincount(cells))),
        "cost": None if trace.route is None else trace.route.cost,
    }


def outcome(scene: Scene) -> str:
    """Say in a line what a route or a field came to."""
    if scene.field is not None:
        reached = counted(int(np.count_nonzero(scene.field.values < np.inf)), "cell")
        way = "to the goal" if scene.field._inward else "from the start"
        return f"Costs {way}: {reached} reached, up to {number(scene.heat.greatest)}."
    if scene.route is None:
        return ""
    facts = f"{counted(scene.route.steps, 'step')}, cost {number(scene.route.cost)}."
    return f"Route: {facts}" if scene.route.reached else f"No route. To the closest cell: {facts}"


def _listed(maze: Maze, cells: Sequence[Cell]) -> list[int]:
    return [row * maze.shape[1] + column for row, column in cells]


def _indices(maze: Maze, cells: Array[np.int32]) -> Array[np.int32]:
    return cells[:, 0] * np.int32(maze.shape[1]) + cells[:, 1]


def _search(maze: Maze, playback: Playback) -> Data:
    trace = playback.trace
    keys, guided = trace.keys, trace.method in {"astar", "jps"}
    return {
        "words": WORDS[trace.method]._asdict(),
        "trail": _differences(playback.trail),
        "counts": np.diff(trace.offsets),
        "added": playback.added - playback.trail[playback.adder],
        "waits": (playback.left - playback.adder) * (playback.left < NEVER),
        "keys": None if keys is None else _shortened(keys),
        "estimates": _shortened(_estimates(maze, playback)) if guided else None,
        "detours": playback.detours,
        "kept": _differences(playback.kept),
    }


def _estimates(maze: Maze, playback: Playback) -> Array[np.float64]:
    """Return for each cell that was added its priority less its cost so far."""
    keys, costs = playback.trace.keys, playback.trace.costs
    assert keys is not None
    assert costs is not None
    estimates, rest = np.zeros(maze.shape), keys - costs
    estimates.flat[playback.added] = np.where(rest > ROUNDING * costs, rest, 0)
    return estimates


def _field(maze: Maze, field: Field) -> Data:
    cells, onward = field.cells, np.zeros(maze.shape, np.int32)
    onward[*cells.T] = _indices(maze, field.step(cells) - cells)
    return {"values": _shortened(field.values), "onward": onward, "inward": field._inward}


def _differences(cells: Array[np.int32]) -> Array[np.int32]:
    """Differences are small and repeat, so they shrink well."""
    return np.diff(cells, prepend=np.int32(0))


def _shortened(values: Array[np.float64]) -> Array[np.float64]:
    """Drop the digits that are not shown, as they are most of a page's size."""
    # 24 bits keep the hundredths of a number up to 2**14, with room to subtract two.
    small = abs(values).max(where=values < np.inf, initial=0) < 2**14
    return rounded(values, bits=24 if small else 44)


def _picture(pixels: Array[np.uint8]) -> str:
    from PIL import Image

    image = Image.fromarray(pixels)
    kind = "png" if image.getcolors(FEW_COLOURS) else "jpeg"
    image.save(file := BytesIO(), kind, quality=JPEG_QUALITY)
    return url(f"image/{kind}", file.getvalue())

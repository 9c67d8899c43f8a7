"""One web page that shows results and plays recorded searches. It holds all that it needs."""

from collections.abc import Sequence
from html import escape
from io import BytesIO
from pathlib import PurePath
from typing import BinaryIO

import numpy as np

from clew.cells import Array, Cell
from clew.drawing.replay import data, markup
from clew.drawing.scene import Scene
from clew.errors import ClewError
from clew.files import File, replacing
from clew.maze import Maze
from clew.results import Trace

MOST_CELLS = 2048**2
# The methods that a page compares unless it is given others.
COMPARED = "dfs", "bfs", "dijkstra", "astar", "greedy"


def save_page(
    file: File, maze: Maze, traces: Sequence[Trace], *, first: int = 0, solved: bool = False
) -> None:
    """Write a page that compares searches of one maze.

    It opens at the start of `traces[first]` or, if `solved`, at its end.
    """
    if not 0 <= first < len(traces):
        raise ClewError(f"there is no trace {first} among {len(traces)}.")
    if not all(isinstance(trace, Trace) for trace in traces):
        raise ClewError("a replay page plays searches. Pass it Traces from explore.")
    html = replay([Scene(maze, trace) for trace in traces], first, solved=solved)
    with replacing(file) as stream:
        stream.write(html.encode())


def write(stream: BinaryIO, scene: Scene) -> None:
    """Write a search as a replay, and anything else as a still page."""
    stream.write((still(scene) if scene.trace is None else replay([scene])).encode())


def embedded(scene: Scene) -> str | None:
    """Return a search as a frame for a notebook, unless a picture would serve better."""
    if scene.trace is None or not fits(scene.maze):
        return None
    style = "width: 100%; height: 640px; border: 0"
    return f'<iframe title="A search" style="{style}" srcdoc="{escape(replay([scene]))}"></iframe>'


def fits(maze: Maze) -> bool:
    """Say whether a page can hold a value for each of the maze's cells."""
    return maze.shape[0] * maze.shape[1] <= MOST_CELLS


def replay(scenes: Sequence[Scene], first: int = 0, *, solved: bool = False) -> str:
    """Return a page that plays the scenes' searches. It opens at the start or the end of one."""
    maze = scenes[first].maze
    if not fits(maze):
        raise ClewError(
            f"a replay page holds at most {MOST_CELLS:,} cells (2,048×2,048), not "
            "{:,}×{:,}. Save the search as .gif or .png.".format(*maze.shape)
        )
    results = [data.result(scene, centred=place == first) for place, scene in enumerate(scenes)]
    return _page(maze, {"results": results, "first": first, "solved": solved})


def still(
    scene: Scene,
    summary: str = "",
    via: Sequence[Cell] = (),
    unreached: Array[np.bool] | None = None,
) -> str:
    """Return a page with a maze, a route or a field, under a line that sums it up."""
    maze, summary = scene.maze, summary or data.outcome(scene)
    reading = "" if maze.source is None else f"{maze.source.summary.rstrip('.')}."
    if fits(maze):
        result = data.result(scene, via=via) | {
            "summary": summary,
            "reading": reading,
            "unreached": unreached,
        }
        return _page(maze, {"results": [result], "first": 0, "solved": True})

    from clew.drawing.image import png

    image = png.still(scene)
    kind = "png" if image.mode == "P" else "jpeg"
    image.save(file := BytesIO(), kind, quality=data.JPEG_QUALITY, compress_level=3)
    return markup.picture_page(
        title_of(maze), f"{reading} {summary}", markup.url(f"image/{kind}", file.getvalue())
    )


def title_of(maze: Maze) -> str:
    """Return the name of the maze's file, without its folders, as pages get shared."""
    name = "<text>" if maze.source is None else PurePath(maze.source.name).name
    # A file's name need not be valid Unicode.
    return (
        "A maze" if name in {"<text>", "standard input"} else name.encode(errors="replace").decode()
    )


def _page(maze: Maze, shown: dict[str, object]) -> str:
    return markup.page(title_of(maze), {"maze": data.maze(maze, exact=False), **shown})

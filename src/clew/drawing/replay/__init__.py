"""One web page that plays recorded searches. It holds all that it needs, and only plays them."""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import PurePath
from string import Template
from typing import BinaryIO

import numpy as np

from clew.cells import Array
from clew.drawing.image.svg import svg
from clew.drawing.numerals import number
from clew.drawing.scene import Scene, palette
from clew.drawing.scene.narration import SENTENCES, WORDS
from clew.drawing.scene.playback import NEVER, Playback, rounded
from clew.errors import ClewError
from clew.files import File, replacing
from clew.maze import Maze
from clew.results import Trace

MOST_CELLS = 2048**2
INKS = "FLOOR", "WAITING", "CUT", "VISITED", "WALL", "ROUTE", "CURRENT", "START", "GOAL", "PAPER"
SCRIPTS = "recordings", "moments", "canvas", "controls"


def save_page(file: File, maze: Maze, traces: Sequence[Trace], *, first: int = 0) -> None:
    """Write a page that compares searches of one maze, and opens at `traces[first]`."""
    if not 0 <= first < len(traces):
        raise ClewError(f"there is no trace {first} among {len(traces)}.")
    html = page([Scene(maze, trace) for trace in traces], first)
    with replacing(file) as stream:
        stream.write(html.encode())


def write(stream: BinaryIO, scene: Scene) -> None:
    """Write a search as a replay, and anything else as a page with its picture."""
    html = (
        _fill("still.html", scene.maze, picture=svg(scene))
        if scene.trace is None
        else page([scene])
    )
    stream.write(html.encode())


def embedded(scene: Scene) -> str | None:
    """Return a search as a frame for a notebook, unless a picture would serve better."""
    if scene.trace is None or scene.ground.size > MOST_CELLS:
        return None
    style = "width: 100%; height: 640px; border: 0"
    return f'<iframe title="A search" style="{style}" srcdoc="{escape(page([scene]))}"></iframe>'


def page(scenes: Sequence[Scene], first: int = 0) -> str:
    scene = scenes[first]
    maze = scene.maze
    rows, columns = maze.shape
    if rows * columns > MOST_CELLS:
        raise ClewError(
            f"a replay page holds at most {MOST_CELLS:,} cells (2,048×2,048), not "
            f"{rows:,}×{columns:,}. Save the search as .gif or .png."
        )
    data = {
        "rows": rows,
        "columns": columns,
        "ground": _pack(scene.ground),
        "passages": None if maze.passages is None else _pack(maze.passages),
        "prices": scene.prices and [number(price) for price in scene.prices],
        "palette": [palette.hex_of(ink) for ink in range(palette.HEAT)],
        "inks": {name: getattr(palette, name) for name in INKS},
        "sentences": SENTENCES,
        "searches": [_search(scene) for scene in scenes],
        "first": first,
    }
    script = "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    return _fill("replay.html", maze, data=json.dumps(data), script=script)


def _search(scene: Scene) -> dict[str, object]:
    playback: Playback | None = scene.playback
    if playback is None:
        raise ClewError("a replay page plays searches. Pass it Traces from explore.")
    trace = playback.trace
    return {
        "words": WORDS[trace.method]._asdict(),
        "visited": int(np.count_nonzero(playback.taken < NEVER)),
        "cost": None if trace.route is None else trace.route.cost,
        "goals": playback.flat(np.array(scene.goals, np.int32).reshape(-1, 2)).tolist(),
        # Differences are small and repeat, so they shrink well.
        "trail": _pack(np.diff(playback.trail, prepend=np.int32(0))),
        "counts": _pack(np.diff(trace.offsets)),
        "added": _pack(playback.added - playback.trail[playback.adder]),
        "waits": _pack((playback.left - playback.adder) * (playback.left < NEVER)),
        "keys": None if trace.keys is None else _pack(_shortened(trace.keys)),
        "route": _pack(np.diff(playback.flat(playback.route), prepend=np.int32(0))),
        "kept": _pack(np.diff(playback.kept, prepend=np.int32(0))),
        "detours": _pack(np.diff(playback.detours, prepend=np.int32(0))),
    }


def _shortened(keys: Array[np.float64]) -> Array[np.float64]:
    """Drop the digits that are not shown, as they are most of a page's size."""
    return np.where((keys >= 1) & (keys < 1e12), (keys * 100).round(), -rounded(keys, bits=20))


def _pack(array: Array[np.uint8] | Array[np.int32] | Array[np.float64]) -> str:
    """Return the array's first bytes, then its second bytes and so on, deflated, as text."""
    planes = array.astype(array.dtype.newbyteorder("<")).reshape(-1, 1).view(np.uint8).T
    return b64encode(zlib.compress(planes.tobytes())).decode()


def _fill(template: str, maze: Maze, **parts: str) -> str:
    # The folders are left out: they are the writer's own business, and pages get shared.
    name = "<text>" if maze.source is None else PurePath(maze.source.name).name
    name = "A maze" if name in {"<text>", "standard input"} else name
    # A file's name need not be valid Unicode.
    title = escape(name.encode(errors="replace").decode())
    facts = "{}×{}, {} moves".format(*maze.shape, maze.moves)
    style = _read("replay.css")
    return Template(_read(template)).substitute(parts, title=title, facts=facts, style=style)


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")

"""Reading a file for the page. Where the library would ask for an option, this asks for a click."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from clew import formats
from clew.errors import ClewError
from clew.formats.guess.picture import is_picture
from clew.formats.guess.picture.pixels import decode, flattened
from clew.maze import Maze, Source, sourced
from clew.play import document
from clew.play.wording import cells_wanted, label, plainly

type Opened = dict[str, object]

MOST_BYTES = 64 * 2**20


def upload(files: dict[str, str], options: dict[str, Any]) -> Opened:
    """Read one file, or a ROS map with its image, from contents in base 64 and never from disk."""
    contents = {name: b64decode(text) for name, text in files.items()}
    maps = [name for name in contents if name.lower().endswith((".yaml", ".yml"))]
    if len(contents) > 1 and len(maps) != 1:
        raise ClewError("open one maze at a time, or a ROS map together with its image.")
    name = (maps or [*contents])[0]

    def read(**more: Any) -> Maze:  # noqa: ANN401
        return formats.load(contents[name], name, companions=contents, **options | more)

    return _opened(read, name, contents[name], options)


def named(content: bytes, name: str, path: Path | None) -> Opened:
    """Read the file that the command was given, with any image that lies beside it."""

    def read(**more: Any) -> Maze:  # noqa: ANN401
        return formats.load(content, name, path, **more)

    return _opened(read, PurePath(name).name, content, {})


def _opened(
    read: Callable[..., Maze], name: str, content: bytes, options: dict[str, Any]
) -> Opened:
    """Return the maze, or the choices that would lead to it, and what to send to read it again."""
    again = {"files": {name: b64encode(content).decode()}, "options": options}
    try:
        maze, note = read(), ""
    except ClewError as error:
        if error.fixes:
            choices = [{"label": label(fix), "options": fix} for fix in error.fixes]
            return {"note": plainly(error), "choices": choices, "upload": again}
        if not (wanted := cells_wanted(error)):
            raise
        maze, note = _without_ends(read, name, content, wanted), plainly(error)
    assert maze.source is not None
    # A picture's ends say which tone is floor and what lies outside, so it is read again with them.
    pictured = maze.source.picture is not None and maze.frame is None
    unread = again if pictured and not (maze.start and maze.goals) else None
    note = note or f"Read as {maze.source.summary.rstrip('.')}."
    return {"note": note, "maze": document.from_maze(maze) | {"unread": unread}}


def _without_ends(read: Callable[..., Maze], name: str, content: bytes, wanted: set[str]) -> Maze:
    """Return something to click on, for a file whose ends are in doubt."""
    if is_picture(content):
        pixels = flattened(decode(content, name))
        return sourced(Maze(walls=np.zeros(pixels.shape[:2], bool)), Source(name, "", pixels))
    # Any cell will do to get past the question, and is then taken away.
    missing: dict[str, Any] = dict.fromkeys(wanted)
    with suppress(ClewError):
        return read(**dict.fromkeys(wanted, (0, 0))).replace(**missing)
    return read(start=(0, 0), goal=(0, 0)).replace(start=None, goal=None)

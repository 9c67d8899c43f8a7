"""Showing a maze and what was found in it."""

from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from clew.errors import ClewError
from clew.files import File, replacing

if TYPE_CHECKING:
    from clew.drawing.scene import Result
    from clew.maze import Maze

# Each kind of output is imported when it is asked for, to keep `import clew` quick.
_WRITERS = {
    ".txt": "text.plain",
    ".png": "image.png",
    ".svg": "image.svg",
    ".gif": "image.gif",
    ".html": "replay",
}
KINDS = tuple(_WRITERS)
# In pixels. It fits a notebook's cell without being scaled down.
NOTEBOOK_SIDE = 600


class Drawing:
    """A maze with a result on it. Print it, save it, or leave it as a notebook cell's value."""

    __slots__ = ("_scene",)

    def __init__(self, maze: Maze, result: Result = None) -> None:
        from clew.drawing.scene import Scene

        self._scene = Scene(maze, result)

    def save(self, file: File) -> None:
        """Write the drawing as the kind of file that its extension names."""
        kind = Path(file).suffix.lower()
        if kind not in KINDS:
            raise ClewError(f"{file}: a drawing is saved as {', '.join(KINDS)}. Use one of those.")
        writer = import_module(f"{__name__}.{_WRITERS[kind]}")
        with replacing(file) as stream:
            writer.write(stream, self._scene)

    def __str__(self) -> str:
        from clew.drawing.text.plain import text

        return text(self._scene)

    def _repr_png_(self) -> bytes:
        from clew.drawing.image.png import write

        write(stream := BytesIO(), self._scene, side=NOTEBOOK_SIDE)
        return stream.getvalue()

    def _repr_html_(self) -> str | None:
        from clew.drawing.replay import embedded

        return embedded(self._scene)

    def __repr__(self) -> str:
        return "<Drawing of a {}×{} maze>".format(*self._scene.maze.shape)


def draw(maze: Maze, result: Result = None) -> Drawing:
    """Draw a maze, alone or with a Route, a Field, a Trace or the waypoints from `smooth`.

    >>> from clew import Maze
    >>> print(draw(Maze(walls=[[0, 1, 0], [0, 0, 0]]), [(0, 0), (1, 0), (1, 2), (0, 2)]))
    S#G
    ***
    """
    return Drawing(maze, result)

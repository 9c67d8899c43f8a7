"""The files that the page offers for download."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from clew import formats
from clew.drawing import draw, replay
from clew.drawing.scene import Scene
from clew.errors import ClewError
from clew.maze import Maze
from clew.play import searching
from clew.play.program import program

PICTURES = ".png", ".svg", ".gif"
# The formats that a person can read, and their extensions.
TEXTS = {"lines": ".txt", "digits": ".txt", "costs": ".csv"}


def save(maze: Maze, kind: str, shown: list[str]) -> tuple[str, bytes]:
    """Return a file's extension and its content. `kind` is an extension, or "maze"."""
    if kind == "maze":
        return _maze(maze)
    if kind == ".npy":
        return kind, formats.render(maze, "npy")
    if kind == ".py":
        return kind, program(maze, shown).encode()
    if kind == ".html":
        return kind, _page(maze, shown[0]).encode()
    if kind not in PICTURES:
        raise ClewError(f"the playground does not save {kind!r:.20}.")
    result = searching.result(maze, shown[0]) if maze.start and maze.goals else None
    with TemporaryDirectory() as folder:
        draw(maze, result).save(file := Path(folder, f"picture{kind}"))
        return kind, file.read_bytes()


def _maze(maze: Maze) -> tuple[str, bytes]:
    """Return the plainest file that loses nothing."""
    for format, extension in TEXTS.items():
        # Digits would turn thin walls into cells.
        if format != "digits" or maze.passages is None:
            with suppress(ClewError):
                return extension, formats.render(maze, format)
    return ".npy", formats.render(maze, "npy")


def _page(maze: Maze, name: str) -> str:
    if name == searching.FIELD or not replay.fits(maze):
        return replay.still(Scene(maze, searching.result(maze, name)))
    names = list(dict.fromkeys([*replay.COMPARED, name]))
    scenes = [Scene(maze, searching.result(maze, each)) for each in names]
    return replay.replay(scenes, names.index(name))

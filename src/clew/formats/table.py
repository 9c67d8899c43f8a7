"""The formats, a row each. A reader's module is imported only when its format is met."""

from importlib import import_module
from typing import NamedTuple

from clew.formats.document import Document
from clew.maze import Maze


class Format(NamedTuple):
    """How one kind of file is read, and what it holds if clew writes it."""

    module: str
    """In `clew.formats`. Its function `read` takes a `Document` and returns a `Maze`."""
    kind: str
    """What messages call it."""
    takes: tuple[str, ...] = ()
    """The options of `read` that apply, among wall, marks (symbols as ends), unknown and page."""
    holds: str | None = None
    """What its cells are when it is written: a key of `settings.LAYERS`, or "all"."""

    def read(self, document: Document) -> Maze:
        """Return the maze in a document, unless an option was given that cannot apply."""
        document.request.refuse_all_but(self.takes, self.kind)
        maze: Maze = import_module(f"clew.formats.{self.module}").read(document)
        return maze


_SYMBOLS = "wall", "marks"

TABLE = {
    # These three differ only when they are written.
    "digits": Format("plain", "a grid of symbols", _SYMBOLS, "walls"),
    "ascii": Format("plain", "a grid of symbols", _SYMBOLS, "walls"),
    "csv": Format("plain", "a grid of symbols", _SYMBOLS, "walls"),
    "lines": Format("lines", "a drawing of rooms", ("marks",), "passages"),
    "costs": Format("costs", "a table of costs", _SYMBOLS, "costs"),
    "npy": Format("npy", "an array", _SYMBOLS, "all"),
    "pyamaze": Format("pyamaze", "pyamaze's CSV"),
    "hex": Format("hexadecimal", "a maze in hex"),
    "movingai": Format("movingai", "a Moving AI map", _SYMBOLS),
    "picture": Format("picture", "a picture", ("wall", "page")),
    "ros": Format("ros", "a ROS map", ("unknown",)),
}
FORMATS = tuple(TABLE)
WRITTEN = tuple(name for name, format in TABLE.items() if format.holds)

"""Solve mazes and find routes on grids."""

from importlib import import_module
from typing import TYPE_CHECKING

from clew.cells import DOWN, LEFT, RIGHT, UP, Cell
from clew.errors import CellError, ClewError, FormatError, WrongTypeError
from clew.frame import Frame
from clew.generate import generate
from clew.inflate import inflate
from clew.maze import Maze
from clew.movement import STEPS
from clew.results import Route, Step, Trace
from clew.search.solve import solve

if TYPE_CHECKING:
    from clew.drawing import Drawing, draw
    from clew.formats import parse, read, write
    from clew.formats.occupancy import from_costmap, from_occupancy
    from clew.maze.editable import EditableMaze
    from clew.search.chokepoints import chokepoints
    from clew.search.distances import distances
    from clew.search.explore import explore
    from clew.search.field import Field
    from clew.search.index import Index
    from clew.search.many import solve_many
    from clew.search.matrix import cost_matrix
    from clew.search.smooth import smooth, visible

# These modules are imported when one of their names is first used, to keep `import clew` quick.
_LAZY = {
    "drawing": ("Drawing", "draw"),
    "formats": ("parse", "read", "write"),
    "formats.occupancy": ("from_costmap", "from_occupancy"),
    "maze.editable": ("EditableMaze",),
    "search.chokepoints": ("chokepoints",),
    "search.distances": ("distances",),
    "search.explore": ("explore",),
    "search.field": ("Field",),
    "search.index": ("Index",),
    "search.many": ("solve_many",),
    "search.matrix": ("cost_matrix",),
    "search.smooth": ("smooth", "visible"),
}

__all__ = [
    "DOWN",
    "LEFT",
    "RIGHT",
    "STEPS",
    "UP",
    "Cell",
    "CellError",
    "ClewError",
    "Drawing",
    "EditableMaze",
    "Field",
    "FormatError",
    "Frame",
    "Index",
    "Maze",
    "Route",
    "Step",
    "Trace",
    "WrongTypeError",
    "chokepoints",
    "cost_matrix",
    "distances",
    "draw",
    "explore",
    "from_costmap",
    "from_occupancy",
    "generate",
    "inflate",
    "parse",
    "read",
    "smooth",
    "solve",
    "solve_many",
    "visible",
    "write",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name == module:
                return import_module(f"clew.{module}")
            if name in names:
                globals()[name] = getattr(import_module(f"clew.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'clew' has no attribute {name!r}")

"""Solve mazes and find routes on grids."""

from clew.cells import DOWN, LEFT, RIGHT, UP, Cell
from clew.drawing import Drawing, draw
from clew.errors import CellError, ClewError, FormatError, WrongTypeError
from clew.formats import parse, read, write
from clew.formats.occupancy import from_costmap, from_occupancy
from clew.frame import Frame
from clew.generate import generate
from clew.inflate import inflate
from clew.maze import Maze
from clew.maze.editable import EditableMaze
from clew.movement import STEPS
from clew.results import Route, Step, Trace
from clew.search.chokepoints import chokepoints
from clew.search.distances import distances
from clew.search.explore import explore
from clew.search.field import Field
from clew.search.index import Index
from clew.search.many import solve_many
from clew.search.matrix import cost_matrix
from clew.search.smooth import smooth, visible
from clew.search.solve import solve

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

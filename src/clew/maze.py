"""The maze: what can be walked, at what cost, and where its ends are."""

from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, Unpack

import numpy as np

from clew._kernels.grid.grid import Grid
from clew.cells import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Array,
    Cell,
    CellLike,
    Cells,
    Shape,
    as_cell,
    as_cells,
    check_size,
)
from clew.errors import ClewError, Fix, WrongTypeError, option
from clew.frame import Frame
from clew.layers import as_cost, as_passages, as_walls, price

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

type Corners = Literal["never", "one", "both"]

# How many of the two cells beside a diagonal may be walls.
CORNERS: dict[Corners, int] = {"never": 0, "one": 1, "both": 2}


class Source(NamedTuple):
    """What a maze was read from."""

    name: str
    summary: str
    """How the file was understood, as one line."""
    picture: Array[np.uint8] | None = None
    """The original, rows×columns×3 or grey, to draw on."""
    companion: str | None = None
    """A second file that was read with it, such as a ROS map's image."""


class Parts(TypedDict, total=False):
    """The arguments of `Maze`."""

    walls: ArrayLike | None
    cost: ArrayLike | None
    passages: ArrayLike | None
    moves: int
    cut_corners: Corners
    start: CellLike | None
    goal: Cells | None
    frame: Frame | None
    inflated: bool


class Maze:
    """An immutable grid of cells, given as any of three arrays of one shape.

    `walls` is true where no one may stand. `cost` is what it takes to enter each cell, with `inf`
    for a wall. `passages` adds up the sides that each cell can be left through.

    >>> Maze(walls=[[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2))
    <Maze 2×3, 4 moves, start (0, 0), goal (0, 2)>
    """

    __slots__ = ("_cost", "_frame", "_goals", "_grid", "_inflated", "_layers", "_source", "_start")

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        passages: ArrayLike | None = None,
        moves: int = 4,
        cut_corners: Corners = "never",
        start: CellLike | None = None,
        goal: Cells | None = None,
        frame: Frame | None = None,
        inflated: bool = False,
    ) -> None:
        if moves != 4 and moves != 8:
            raise ClewError(f"moves must be 4 or 8, not {moves!r}.")
        corners = 0 if cut_corners == "never" else _corners(cut_corners, moves, passages)
        self._cost: Array[np.float64] | None = None
        # The arrays as they were given, unless there were only walls, which the grid keeps.
        self._layers: Parts | None = None
        self._inflated = bool(inflated)
        if cost is None and passages is None and walls is not None:
            self._grid = Grid(as_walls(walls), None, int(moves), corners, self._inflated)
        else:
            self._grid = self._combine(walls, cost, passages, int(moves), corners)
        self._start = None if start is None else as_cell(start, self.shape, "start")
        self._goals: tuple[Cell, ...] = ()
        if goal is not None:
            goals = as_cells(goal, self.shape, "goal").tolist()
            self._goals = tuple((row, column) for row, column in goals)
        if frame is not None and not (isinstance(frame, Frame) and frame.shape == self.shape):
            raise ClewError(f"frame must be a clew.Frame({self.shape}, ...), not {frame!r:.80}.")
        self._frame = frame
        self._source: Source | None = None

    def _combine(
        self,
        walls: ArrayLike | None,
        cost: ArrayLike | None,
        passages: ArrayLike | None,
        moves: int,
        corners: int,
    ) -> Grid:
        marked = None if walls is None else as_walls(walls).copy()
        sides = None if passages is None else as_passages(passages)
        self._cost = None if cost is None else as_cost(cost)
        layers = {"walls": marked, "cost": self._cost, "passages": sides}
        shapes = {name: layer.shape for name, layer in layers.items() if layer is not None}
        if not shapes:
            raise ClewError("a Maze needs walls=, cost= or passages=.")
        shape, *others = set(shapes.values())
        if others:
            listed = ", ".join(f"{name} is {shape}" for name, shape in shapes.items())
            raise ClewError(f"the arrays must have one shape, but {listed}.")
        self._layers = {"walls": marked, "cost": self._cost, "passages": sides}
        blocked = np.zeros(shape, bool) if marked is None else marked.copy()
        if self._cost is None:
            return Grid(blocked, sides, moves, corners, self._inflated)
        cheapest, dearest = price(self._cost, blocked)
        self._cost.flags.writeable = False
        grid = Grid(blocked, sides, moves, corners, self._inflated)
        grid.charge(self._cost, cheapest, dearest)
        return grid

    @property
    def shape(self) -> Shape:
        """The number of rows and of columns."""
        return self._grid.shape

    @property
    def walls(self) -> Array[np.bool]:
        """True where a cell is a wall, whether it was marked as one or costs `inf`. Read-only."""
        return self._grid.walls()

    @property
    def cost(self) -> Array[np.float64] | None:
        """What it takes to enter each cell, or None if no costs were given. Read-only."""
        return None if self._cost is None else self._cost.view()

    @property
    def passages(self) -> Array[np.uint8] | None:
        """The sides that each cell can be left through, or None without thin walls. Read-only."""
        return self._grid.passages()

    @property
    def moves(self) -> int:
        """4, or 8 with diagonals."""
        return self._grid.moves

    @property
    def cut_corners(self) -> Corners:
        """How many of the two cells beside a diagonal may be walls."""
        return list(CORNERS)[self._grid.corners]

    @property
    def start(self) -> Cell | None:
        """Where a search begins unless it is told otherwise."""
        return self._start

    @property
    def goals(self) -> tuple[Cell, ...]:
        """Where a search ends unless it is told otherwise."""
        return self._goals

    @property
    def frame(self) -> Frame | None:
        """Where the map lies in the world, if that is known."""
        return self._frame

    @property
    def inflated(self) -> bool:
        """Whether its walls already allow for an agent's radius, so that lines keep further off."""
        return self._inflated

    @property
    def source(self) -> Source | None:
        """What the maze was read from, if it was read."""
        return self._source

    def replace(self, **changes: Unpack[Parts]) -> Maze:
        """Return a maze like this one, with some of the arguments of `Maze` changed.

        >>> Maze(walls=[[0, 0]]).replace(moves=8, start=(0, 1))
        <Maze 1×2, 8 moves, start (0, 1)>
        """
        maze = Maze(**(self._parts() | changes))
        source = self._source if maze.shape == self.shape else None
        if source and changes.keys() & {"walls", "cost", "passages"}:
            source = source._replace(picture=None)
        return sourced(maze, source)

    __replace__ = replace

    def blocks(self) -> Maze:
        """Return thin walls as a (2r+1)×(2c+1) grid of wall cells, or this maze if it has none.

        A doorway costs the mean of its two rooms, and a one-way passage stays one-way.

        >>> Maze(passages=[[RIGHT, LEFT]]).blocks().walls.astype(int).tolist()
        [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        """
        passages = self.passages
        if passages is None:
            return self
        shape = 2 * self.shape[0] + 1, 2 * self.shape[1] + 1
        check_size(*shape)
        rooms, beside, below = np.s_[1::2, 1::2], np.s_[1::2, 2:-1:2], np.s_[2:-1:2, 1::2]
        sides = np.zeros(shape, np.uint8)
        sides[beside] = passages[:, :-1] & RIGHT | passages[:, 1:] & LEFT
        sides[below] = passages[:-1] & DOWN | passages[1:] & UP
        walls = sides == 0
        walls[rooms], sides[rooms] = self.walls, passages
        cost = None
        if self._cost is not None:
            cost = np.ones(shape)
            cost[rooms] = paid = np.where(self.walls, 1, self._cost)
            cost[beside] = (paid[:, :-1] + paid[:, 1:]) / 2
            cost[below] = (paid[:-1] + paid[1:]) / 2
        return Maze(
            walls=walls,
            cost=cost,
            passages=sides if self._grid.one_way else None,
            moves=self.moves,
            start=None if self._start is None else 2 * np.array(self._start) + 1,
            goal=2 * np.array(self._goals, int) + 1,
        )

    def _parts(self) -> Parts:
        """Return the arguments that made this maze."""
        layers: Parts = self._layers or {"walls": self.walls}
        return layers | {
            "moves": self.moves,
            "cut_corners": self.cut_corners,
            "start": self._start,
            "goal": self._goals,
            "frame": self._frame,
            "inflated": self._inflated,
        }

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Maze, **self._parts()), (), (None, {"_source": self._source})

    def __repr__(self) -> str:
        facts = ["{}×{}".format(*self.shape), f"{self.moves} moves"]
        facts += ["costs"] * (self._cost is not None) + ["thin walls"] * self._grid.thin
        if self._start is not None:
            facts.append(f"start {self._start}")
        if self._goals:
            several = len(self._goals) > 1
            facts.append(f"{len(self._goals)} goals" if several else f"goal {self._goals[0]}")
        return f"<Maze {', '.join(facts)}>"


def check_maze(maze: object) -> None:
    """Refuse an array or a file name where a maze belongs."""
    if not isinstance(maze, Maze):
        raise WrongTypeError(
            f"expected a Maze, not {type(maze).__name__}. Make one with clew.Maze(walls=...), "
            "clew.Maze(cost=...), clew.parse(text) or clew.read(file)."
        )


def sourced(maze: Maze, source: Source | None) -> Maze:
    """Note where a maze that has just been made came from, and return it."""
    maze._source = source
    return maze


def _corners(rule: Corners, moves: int, passages: ArrayLike | None) -> int:
    if not isinstance(rule, str) or rule not in CORNERS:
        raise ClewError(f"cut_corners must be 'never', 'one' or 'both', not {rule!r}.")
    if moves == 4:
        raise ClewError(
            t"{option('cut_corners')} is a rule for diagonals, and four moves have none. "
            t"Give {Fix(cut_corners='never')} or {Fix(moves=8)}."
        )
    if passages is not None:
        raise ClewError(
            t"{option('cut_corners')} does not apply to thin walls. Give "
            t"{Fix(cut_corners='never')}."
        )
    return CORNERS[rule]

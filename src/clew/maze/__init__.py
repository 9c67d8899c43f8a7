"""The maze: what can be walked, at what cost, and where its ends are."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack

import numpy as np

from clew._kernels.grid.grid import Grid, small_grid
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
from clew.errors import CellError, ClewError, WrongTypeError
from clew.frame import Frame
from clew.layers import Layers, as_layers, as_walls, check_prices, read_only
from clew.movement import (
    NO_LINKS,
    NO_WRAP,
    PLAIN,
    Corners,
    Factors,
    FactorsLike,
    Layout,
    Link,
    Links,
    Movement,
    Pay,
    as_movement,
)

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import ArrayLike

    from clew.maze.editable import EditableMaze

_ONE, _ENTERED = Movement().size, Movement().pay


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
    layout: Layout | None
    lengths: Iterable[float] | None
    pay: Pay
    direction_cost: FactorsLike | None
    links: Links
    wrap: Iterable[bool]
    size: int
    start: CellLike | None
    goal: Cells | None
    frame: Frame | None
    inflated: bool


class Maze:
    """An immutable grid of cells, given as any of three arrays of one shape.

    `walls` is true where no one may stand. `cost` is what it takes to enter each cell, with `inf`
    for a wall. `passages` adds up the sides that each cell can be left through. A step's price is
    its length × what it pays × its direction's cost at the cell that it leaves.

    >>> Maze(walls=[[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2))
    <Maze 2×3, 4 moves, start (0, 0), goal (0, 2)>
    """

    __slots__ = ("_frame", "_goals", "_grid", "_layers", "_regions", "_source", "_start", "_walls")

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        passages: ArrayLike | None = None,
        moves: int = 4,
        cut_corners: Corners = "never",
        layout: Layout | None = None,
        lengths: Iterable[float] | None = None,
        pay: Pay = _ENTERED,
        direction_cost: FactorsLike | None = None,
        links: Links = NO_LINKS,
        wrap: Iterable[bool] = NO_WRAP,
        size: int = _ONE,
        start: CellLike | None = None,
        goal: Cells | None = None,
        frame: Frame | None = None,
        inflated: bool = False,
    ) -> None:
        # Checking all this takes longer than solving a small maze, so the usual ones skip it.
        usual = (
            (layout is None and lengths is None and direction_cost is None and inflated is False)
            and (links is NO_LINKS and wrap is NO_WRAP and size is _ONE)
            and (pay is _ENTERED and type(moves) is int and type(cut_corners) is str)
        )
        movement = PLAIN[cut_corners].get(moves) if usual and cut_corners in PLAIN else None
        # The arrays as they were given, unless there are only walls, which the grid can tell.
        self._layers: Layers | None = None
        self._walls: Array[np.bool] | None = None
        self._regions: Array[np.int32] | None = None
        if movement and cost is None and passages is None and walls is not None:
            self._grid = small_grid(walls, movement) or Grid(as_walls(walls), None, movement)
        else:
            self._layers, blocked, extremes = as_layers(walls, cost, passages)
            rules = moves, cut_corners, layout, lengths, pay, direction_cost, links, wrap, size
            movement = movement or as_movement((len(blocked), blocked.shape[1]), *rules, inflated)
            self._lay(self._layers, blocked, extremes, movement)
        self._start = None if start is None else as_cell(start, self.shape, "start")
        self._goals: tuple[Cell, ...] = ()
        if goal is not None:
            goals = as_cells(goal, self.shape, "goal").tolist()
            self._goals = tuple((row, column) for row, column in goals)
        if frame is not None and not (isinstance(frame, Frame) and frame.shape == self.shape):
            raise ClewError(f"frame must be a clew.Frame({self.shape}, ...), not {frame!r:.80}.")
        self._frame = frame
        self._source: Source | None = None

    def _lay(
        self,
        layers: Layers,
        blocked: Array[np.bool],
        extremes: tuple[float, float],
        movement: Movement,
    ) -> None:
        if layers.passages is not None:
            movement.check_passages()
        for link in movement.links:
            for end in link[:2]:
                if blocked[end]:
                    raise CellError(f"in links, {end} is a wall. A link joins two floor cells.")
        self._grid = Grid(blocked, layers.passages, movement)
        self._grid.charge(layers.cost, *extremes)
        check_prices(*self._grid.prices)
        if movement.size > 1:
            self._walls = read_only(blocked)

    @property
    def shape(self) -> Shape:
        """The number of rows and of columns."""
        return self._grid.shape

    @property
    def walls(self) -> Array[np.bool]:
        """True where a cell is a wall, whether it was marked as one or costs `inf`. Read-only."""
        if self._walls is None:
            self._walls = read_only(self._grid.blocked()).view(bool)
        return self._walls.view()

    @property
    def cost(self) -> Array[np.float64] | None:
        """What it takes to enter each cell, or None if no costs were given. Read-only."""
        cost = self._layers and self._layers.cost
        return None if cost is None else cost.view()

    @property
    def passages(self) -> Array[np.uint8] | None:
        """The sides that each cell can be left through, or None without thin walls. Read-only."""
        if not self._thin:
            return None
        grid = self._grid
        if self._layers and (self.size > 1 or self.direction_cost):
            grid = Grid(self.walls, self._layers.passages, Movement(wrap=self.wrap))
        return read_only(grid.exits() & 15)

    @property
    def regions(self) -> Array[np.int32]:
        """A label from 1 for each set of joined cells, whichever way steps run, and 0 in walls.

        >>> Maze(walls=[[0, 1, 0, 0]]).regions.tolist()
        [[1, 0, 2, 2]]
        """
        from clew._kernels.grid.components import components

        if self._regions is None:
            self._regions = read_only(components(self._grid))
        return self._regions.view()

    @property
    def moves(self) -> int:
        """4, 8 with diagonals, or 6 on hexagons."""
        return self._movement.moves

    @property
    def cut_corners(self) -> Corners:
        """How many of the two cells beside a diagonal may be walls."""
        return self._movement.cut_corners

    @property
    def layout(self) -> Layout | None:
        """How hexagons lie in the rows and columns, or None for squares."""
        return self._movement.layout

    @property
    def lengths(self) -> tuple[float, ...] | None:
        """The length of a vertical, a horizontal and perhaps a diagonal step, if given."""
        return self._movement.lengths

    @property
    def pay(self) -> Pay:
        """Whether a step pays for the cell "entered", or the "mean" of its two cells."""
        return self._movement.pay

    @property
    def direction_cost(self) -> Factors | None:
        """For some of the `STEPS`, a factor on its price: a number, or an array. Read-only."""
        return self._movement.direction_cost

    @property
    def links(self) -> tuple[Link, ...]:
        """One-way steps between any two cells, each (from, to, price)."""
        return self._movement.links

    @property
    def wrap(self) -> tuple[bool, bool]:
        """Whether the top joins the bottom, and whether the left joins the right."""
        return self._movement.wrap

    @property
    def size(self) -> int:
        """The agent covers this many cells each way, down and right from the one that names it."""
        return self._movement.size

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
        return self._movement.inflated

    @property
    def source(self) -> Source | None:
        """What the maze was read from, if it was read."""
        return self._source

    @property
    def _movement(self) -> Movement:
        return self._grid.movement  # type: ignore[return-value]

    @property
    def _thin(self) -> bool:
        return self._layers is not None and self._layers.passages is not None

    def _still(self) -> Maze:
        return self

    def _blocked(self) -> Array[np.bool]:
        """Return where the agent cannot stand. For a wide one, that is more than the walls."""
        return self.walls if self.size == 1 else self._grid.blocked().view(bool)

    def replace(self, **changes: Unpack[Parts]) -> Maze:
        """Return a maze like this one, with some of the arguments of `Maze` changed.

        >>> Maze(walls=[[0, 0]]).replace(moves=8, start=(0, 1))
        <Maze 1×2, 8 moves, start (0, 1)>
        """
        parts = self._parts() | changes
        if self._thin and all(parts.get(layer) is None for layer in Layers._fields):
            parts["walls"] = np.zeros(self.shape, bool)  # Rooms without their walls.
        maze = Maze(**parts)
        source = self._source if maze.shape == self.shape else None
        if source and changes.keys() & {"walls", "cost", "passages"}:
            source = source._replace(picture=None)
        return sourced(maze, source)

    __replace__ = replace

    def editable(self) -> EditableMaze:
        """Return a copy whose cells can be changed in place."""
        from clew.maze.editable import EditableMaze

        return EditableMaze(self)

    def blocks(self) -> Maze:
        """Return thin walls as a (2r+1)×(2c+1) grid of wall cells, or this maze if it has none.

        A doorway costs the mean of its two rooms, and a one-way passage stays one-way.

        >>> Maze(passages=[[RIGHT, LEFT]]).blocks().walls.astype(int).tolist()
        [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        """
        passages, costs = self.passages, self.cost
        if passages is None:
            return self
        self._movement.refuse("blocks()", "direction_cost", "links", "wrap", "size")
        shape = 2 * self.shape[0] + 1, 2 * self.shape[1] + 1
        check_size(*shape)
        rooms, beside, below = np.s_[1::2, 1::2], np.s_[1::2, 2:-1:2], np.s_[2:-1:2, 1::2]
        sides = np.zeros(shape, np.uint8)
        sides[beside] = passages[:, :-1] & RIGHT | passages[:, 1:] & LEFT
        sides[below] = passages[:-1] & DOWN | passages[1:] & UP
        walls = sides == 0
        walls[rooms], sides[rooms] = self.walls, passages
        cost = None
        if costs is not None:
            cost = np.ones(shape)
            cost[rooms] = paid = np.where(self.walls, 1, costs)
            cost[beside] = (paid[:, :-1] + paid[:, 1:]) / 2
            cost[below] = (paid[:-1] + paid[1:]) / 2
        return Maze(
            walls=walls,
            cost=cost,
            passages=sides if self._grid.one_way else None,
            moves=self.moves,
            lengths=self.lengths,
            pay=self.pay,
            start=None if self._start is None else 2 * np.array(self._start) + 1,
            goal=2 * np.array(self._goals, int) + 1,
        )

    def _parts(self) -> Parts:
        """Return the arguments that made this maze."""
        layers = self._layers._asdict() if self._layers else {"walls": self.walls}
        ends = {"start": self._start, "goal": self._goals, "frame": self._frame}
        parts: Any = layers | self._movement.arguments() | ends
        return parts  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Maze, **self._parts()), (), (None, {"_source": self._source})

    def __repr__(self) -> str:
        facts = ["{}×{}".format(*self.shape), f"{self.moves} moves"]
        facts += ["costs"] * (self.cost is not None) + ["thin walls"] * self._thin
        facts += [
            self.layout or name if name == "layout" else name for name in self._movement.rules()
        ]
        if self._start is not None:
            facts.append(f"start {self._start}")
        if self._goals:
            several = len(self._goals) > 1
            facts.append(f"{len(self._goals)} goals" if several else f"goal {self._goals[0]}")
        return f"<{type(self).__name__} {', '.join(facts)}>"


def still(maze: Maze) -> Maze:
    """Return a maze that will not change while it is held, having checked that it is a maze."""
    check_maze(maze)
    return maze._still()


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

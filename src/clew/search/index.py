"""A maze prepared for many queries."""

import numpy as np

from clew._kernels.index.prepared import Prepared
from clew._kernels.search.batches import lengths
from clew._kernels.search.routes import direct
from clew.cells import Array, CellLike, Cells
from clew.maze import Maze, check_maze
from clew.results import Route
from clew.search.arguments import goals_of, start_of
from clew.search.landmarks import Landmarks, measure
from clew.search.many import paired, share_out
from clew.search.prepare import Arrays, prepare, suits_hierarchy


class Index:
    """A maze, prepared once so that each exact query is many times quicker.

    >>> index = Index(Maze(walls=[[0, 1, 0], [0, 0, 0]]))
    >>> index.solve((0, 0), (0, 2)).steps
    4
    >>> index.costs([(0, 0), (1, 0)], [(0, 2), (1, 2)]).tolist()
    [4.0, 2.0]
    """

    __slots__ = ("_arrays", "_landmarks", "_maze", "_prepared")

    def __init__(self, maze: Maze) -> None:
        check_maze(maze)
        maze = maze if type(maze) is Maze else maze.replace()
        self.__setstate__((maze, prepare(maze), None if suits_hierarchy(maze) else measure(maze)))

    @property
    def maze(self) -> Maze:
        """The maze that was prepared."""
        return self._maze

    @property
    def nbytes(self) -> int:
        """The memory that the index keeps, apart from its maze."""
        arrays = *self._arrays, *(self._landmarks or ())[:1]
        return sum(array.nbytes for array in arrays)

    def solve(self, start: CellLike | None = None, goal: Cells | None = None) -> Route | None:
        """Return a shortest route from the start to any goal, or None if there is none."""
        found = direct(self._maze._grid, self._prepared, start, goal)
        if found is not False:
            return Route(*found) if found else None
        start, goals = start_of(self._maze, start), goals_of(self._maze, goal)
        row, column = goals[self.costs(start, goals).argmin()].tolist()
        found = direct(self._maze._grid, self._prepared, start, (row, column))
        return Route(*found) if found else None

    def solve_many(
        self, starts: Cells, goals: Cells, *, workers: int | None = None
    ) -> list[Route | None]:
        """Return the route from each start to its goal, as `clew.solve_many` does."""
        return share_out(self._maze, self._prepared, *paired(self._maze, starts, goals), workers)

    def costs(self, starts: Cells, goals: Cells) -> Array[np.float64]:
        """Return the cost from each start to its goal, and `inf` where there is no route."""
        return lengths(self._maze._grid, self._prepared, *paired(self._maze, starts, goals))[0]

    def __getstate__(self) -> tuple[Maze, Arrays, Landmarks | None]:
        return self._maze, self._arrays, self._landmarks

    def __setstate__(self, state: tuple[Maze, Arrays, Landmarks | None]) -> None:
        self._maze, _, self._landmarks = state
        self._arrays = tuple(np.require(array, requirements=["C", "A"]) for array in state[1])
        self._prepared = Prepared(self._maze._grid, self._arrays[0], self._arrays[1:])
        if self._landmarks:
            potentials, unit = self._landmarks
            self._prepared.guide(np.require(potentials, requirements=["C", "A"]), unit)

    def __repr__(self) -> str:
        return f"<Index of {self._maze!r}, {self.nbytes / 1e6:.1f} MB>"

"""The output of the classic program: a ringed grid of digits for each step, then the route."""

from collections.abc import Iterator

import numpy as np

from clew.cells import Array
from clew.drawing.scene import Scene
from clew.errors import ClewError
from clew.maze import Maze
from clew.results import Trace

OPEN, WALL, VISITED, START, GOAL, NEWLINE = b"01369\n"
SUCCESS, FAILURE = b"Success\nPath:\n", b"Failure\n"


def frames(maze: Maze, trace: Trace, every: int = 1) -> Iterator[bytes]:
    """Yield every `every`th frame, or none for 0, and then the outcome."""
    if every < 0:
        raise ClewError(f"every must be 0 or more, not {every}.")
    scene = Scene(maze, trace)
    page = _Page(scene)
    if every:
        trail = trace.trail
        parents = scene.playback.parents if page.thin and scene.playback else trail
        places = page.places(trail, parents)
        frame = np.append(page.digits, np.uint8(NEWLINE))
        marked = page.marked(places)
        for step in range(0, _count(trace), every):
            latest = np.s_[max(step - every, 0) : step]
            frame[places[latest]] = marked[latest]
            yield frame.tobytes()
    if trace.route is None:
        yield FAILURE
        return
    cells = trace.route.cells
    places = page.places(cells[1:], cells[:-1])
    page.digits[places] = page.marked(places)
    yield SUCCESS
    yield page.digits.tobytes()


def frames_size(maze: Maze, trace: Trace) -> int:
    """Return the number of bytes in the whole output, with no frame left out."""
    rows, columns = maze.shape if maze.passages is None else (2 * n + 1 for n in maze.shape)
    grid = (rows + 2) * (columns + 3)
    outcome = len(FAILURE) if trace.route is None else len(SUCCESS) + grid
    return _count(trace) * (grid + 1) + outcome


def _count(trace: Trace) -> int:
    """Return the number of frames. The goal gets none."""
    return len(trace) - (trace.route is not None)


class _Page:
    """The grid as it is printed before anything is marked, ring and line ends included."""

    def __init__(self, scene: Scene) -> None:
        self.thin = scene.maze.passages is not None
        walls = scene.maze.blocks().walls
        grid = np.full((walls.shape[0] + 2, walls.shape[1] + 3), WALL, np.uint8)
        np.add(walls, np.uint8(OPEN), out=grid[1:-1, 1:-2])
        grid[:, -1] = NEWLINE
        self.width = grid.shape[1]
        self.digits = grid.ravel()
        self.digits[self._place(np.array(scene.goals, np.int32).reshape(-1, 2))] = GOAL
        self.digits[self._place(np.array([scene.start]))] = START

    def places(self, cells: Array[np.int32], parents: Array[np.int32]) -> Array[np.intp]:
        """Return where each cell is printed and, with thin walls, the doorway from its parent."""
        places = self._place(cells)
        return (
            np.column_stack([places, (places + self._place(parents)) // 2]) if self.thin else places
        )

    def marked(self, places: Array[np.intp]) -> Array[np.uint8]:
        """Return the digits for places that have been visited. Only open ones change."""
        digits = self.digits[places]
        return np.where(digits == OPEN, np.uint8(VISITED), digits)

    def _place(self, cells: Array[np.int32]) -> Array[np.intp]:
        places = (cells[:, 0] + 1) * np.intp(self.width) + cells[:, 1] + 1
        return 2 * places if self.thin else places

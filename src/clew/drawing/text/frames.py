"""The output of the classic program: a ringed grid of digits for each step, then the route."""

from collections.abc import Iterator

import numpy as np

from clew.cells import Array
from clew.drawing.scene import Scene
from clew.drawing.scene.bands import fill, spans
from clew.drawing.scene.line import shortest
from clew.drawing.scene.tiles import Tiles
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
    if every:
        yield from _searching(scene, trace, every)
    if trace.route is None:
        yield FAILURE
        return
    page, cells = _Page(scene), trace.route.cells
    for band in spans(len(cells) - 1):
        places = page.places(cells[1:][band], cells[band])
        page.digits[places] = page.marked(places)
    yield SUCCESS
    yield page.digits[:-1].tobytes()


def _searching(scene: Scene, trace: Trace, every: int) -> Iterator[bytes]:
    page, trail = _Page(scene), trace.trail
    parents = scene.playback.parents if page.thin and scene.playback else trail
    for band in spans(_count(trace)):
        places = page.places(trail[band], parents[band])
        marked, done = page.marked(places), 0
        # A frame shows the steps before its own.
        for step in range(-band.start % every, len(places), every):
            page.digits[places[done:step]] = marked[done:step]
            done = step
            yield page.digits.tobytes()
        page.digits[places[done:]] = marked[done:]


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
    """The grid as it is printed before anything is marked, with its ring and an empty line."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.thin = scene, scene.maze.passages is not None
        walls = Tiles(scene).walls if self.thin else scene.maze.walls
        height, self.width = walls.shape[0] + 2, walls.shape[1] + 3
        self.digits = np.empty(height * self.width + 1, np.uint8)
        grid = self.digits[:-1].reshape(height, self.width)
        grid[[0, -1]] = grid[:, [0, -2]] = WALL
        grid[:, -1] = self.digits[-1] = NEWLINE
        fill(grid[1:-1, 1:-2], lambda walls: walls + np.uint8(OPEN), walls)
        if self.thin:
            # As in `blocks`, every post is a wall.
            fill(grid[1:-1:2, 1:-2:2], lambda: WALL)
        for band in spans(len(scene.goals)):
            self.digits[self._place(scene.goals[band])] = GOAL
        self.digits[self._place(np.array([scene.start]))] = START

    def places(self, cells: Array[np.int32], parents: Array[np.int32]) -> Array[np.intp]:
        """Return where each cell is printed and, with thin walls, the doorway from its parent."""
        places = self._place(cells)
        if not self.thin:
            return places
        steps = shortest(self.scene.maze, cells - parents)
        # A link passes no doorway, and a step across a seam passes one on each edge.
        strides = steps @ (self.width, 1) * (np.abs(steps) <= 1).all(axis=1)
        return np.column_stack([places, places - strides, self._place(parents) + strides])

    def marked(self, places: Array[np.intp]) -> Array[np.uint8]:
        """Return the digits for places that have been visited. Only open ones change."""
        digits = self.digits[places]
        return np.where(digits == OPEN, np.uint8(VISITED), digits)

    def _place(self, cells: Array[np.int32]) -> Array[np.intp]:
        places = (cells[:, 0] + 1) * np.intp(self.width) + cells[:, 1] + 1
        return 2 * places if self.thin else places

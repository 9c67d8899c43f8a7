"""Where the route and the marks lie and how large they are, in cells, for pixels and SVG alike."""

from typing import NamedTuple

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array
from clew.drawing.scene import Scene
from clew.drawing.scene.palette import GOAL, START
from clew.drawing.scene.tiles import Tiles

# More goals than this are a region, and are coloured in.
MOST_MARKS = 64
HEADINGS = {UP: (-1, 0), DOWN: (1, 0), LEFT: (0, -1), RIGHT: (0, 1)}


class Mark(NamedTuple):
    """An end: the start is a disc, and a goal is a square."""

    ink: int
    letter: str
    row: int
    column: int


class Plan:
    """The route as a line, and the sizes of it and of the marks."""

    def __init__(self, scene: Scene) -> None:
        maze = scene.maze
        self.scene = scene
        self.picture = None if maze.source is None else maze.source.picture
        side = min(max(maze.shape), 4 * min(maze.shape))
        self.roomy = _roomy(scene)
        self.width = max(0.3, side / 220 if self.roomy else min(side / 200, 0.6))
        if scene.middle is not None:
            self.width = max(min(0.35 * scene.middle.corridor, side / 80), 0.3)
        # On a bare maze the marks hide no wall, so that the picture can be read again.
        bare = not len(scene.line) and scene.field is None and scene.trace is None
        self.radius = 0.36 if bare and self.picture is None else max(0.36, side / 100, self.width)
        goals = scene.goals if len(scene.goals) <= MOST_MARKS else ()
        self.marks = [Mark(GOAL, "G", *goal) for goal in goals]
        if scene.start is not None:
            self.marks.append(Mark(START, "S", *scene.start))

    def line(self, moment: int | None = None) -> Array[np.float64]:
        """Return the corners of as much of the route as is known at a moment."""
        centred = self.scene.centred(moment)
        return corners(self.scene.walked(moment)).astype(float) if centred is None else centred


def corners(cells: Array[np.int32]) -> Array[np.int32]:
    """Drop the cells in the middle of straight stretches."""
    keep = np.ones(len(cells), bool)
    keep[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
    return cells[keep]


def arrows(tiles: Tiles) -> Array[np.float64]:
    """Return a triangle in each one-way door, n×3×2."""
    triangles = [np.empty((0, 3, 2))]
    for side, doorways in tiles.one_way().items():
        ahead = np.array(HEADINGS[side])
        shape = np.array(
            [0.17 * ahead, *(-0.13 * ahead + sign * 0.2 * ahead[::-1] for sign in (1, -1))]
        )
        triangles.append((doorways[:, None] - 1) / 2 + shape)
    return np.concatenate(triangles)


def _roomy(scene: Scene) -> bool:
    """Say whether the route crosses open ground, where a wide line hides no other corridor."""
    maze = scene.maze
    if not len(scene.line) or maze.passages is not None:
        return False
    sample = scene.line[:: -(-len(scene.line) // 500)]
    beside = (sample[:, None] + list(HEADINGS.values())).clip(0, np.subtract(maze.shape, 1))
    return bool(maze.walls[beside[..., 0], beside[..., 1]].mean() < 0.33)

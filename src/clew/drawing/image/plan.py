"""The lines and marks that lie over the cells, in the lattice's units, for pixels and SVG alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell
from clew.drawing.image import shapes
from clew.drawing.scene import Scene
from clew.drawing.scene.bands import cells_where, fill, spans, where
from clew.drawing.scene.line import shortest
from clew.drawing.scene.palette import CURRENT, GOAL, LINK, PAPER, ROUTE, START, WALL
from clew.drawing.scene.tiles import Tiles

HEADINGS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}

# The route's width and a mark's radius in cells, which leave the walls on both sides clear.
ROUTE_WIDTH, MARK_RADIUS = 0.3, 0.36
# In a large maze they grow to these shares of its side, so that they can still be seen.
ROUTE_SHARE, ROOMY_ROUTE_SHARE, LINK_SHARE, MARK_SHARE = 1 / 200, 1 / 220, 1 / 110, 1 / 100
# A long, narrow maze counts as at most this many times its width.
LONGEST_SIDE = 4
# Among corridors, a wider route would hide which of them it takes.
WIDEST_ROUTE = 0.6
# On a picture, the route takes this share of its corridors, and at most this share of the side.
CORRIDOR_SHARE, PICTURE_SHARE = 0.35, 1 / 80
# A corridor has walls on half of a cell's sides, and open ground on under a third.
ROOMY_WALLS = 0.33
# So many cells of a route tell which it is.
SAMPLES = 500
# As shares of the route's width: a link that is not taken, and the outline of a wide unit.
LINK_WIDTH, OUTLINE_WIDTH = 0.35, 0.4
# The length of a link's arrowhead, and the width of the dots on its ends, in the same measure.
HEAD_LENGTH, DOT_WIDTH = 1.9, 1.2
# More arcs than this would hide the maze, so the ends of the links are coloured in instead.
MOST_ARCS = 500
# In cells: a one-way door's arrowhead, and a field's arrow.
DOOR_LENGTH, ARROW_LENGTH = 0.3, 0.36
# With fewer pixels a cell, a field's arrow is a speck.
ARROW_PITCH = 16


class Mark(NamedTuple):
    """An end: the start is a disc, and a goal is a square."""

    ink: int
    letter: str
    cell: Cell


class Figure(NamedTuple):
    """Lines of some width with round ends, or for a width of 0, filled polygons."""

    ink: int
    width: float
    paths: Sequence[Array[np.float64]] | Array[np.float64]


class Plan:
    """What is drawn over the cells of a scene, and how large."""

    def __init__(self, scene: Scene) -> None:
        maze = scene.maze
        self.scene, self.lattice = scene, scene.lattice
        side = min(max(maze.shape), LONGEST_SIDE * min(maze.shape))
        self.roomy = _roomy(scene)
        grown = side * ROOMY_ROUTE_SHARE if self.roomy else min(side * ROUTE_SHARE, WIDEST_ROUTE)
        if scene.middle is not None:
            grown = min(CORRIDOR_SHARE * scene.middle.corridor, side * PICTURE_SHARE)
        self.width = max(ROUTE_WIDTH, grown)
        # Links pass over the walls, so nothing holds their width down.
        self.bold = max(ROUTE_WIDTH, side * LINK_SHARE)
        # On a bare maze the marks hide no wall, so that the picture can be read again.
        bare = not len(scene.line) and scene.field is None and scene.trace is None
        self.radius = MARK_RADIUS
        if not bare or scene.picture is not None:
            self.radius = max(MARK_RADIUS, side * MARK_SHARE, self.width)
        self.marks = [Mark(GOAL, "G", goal) for goal in scene.marked_goals]
        if scene.start is not None:
            self.marks.append(Mark(START, "S", scene.start))

    def unmarked(self) -> Iterator[tuple[Array[np.int32], int]]:
        """Yield the cells that are too many for a mark or an arc each, with their ink."""
        if len(self.scene.links) > MOST_ARCS:
            yield self.scene.links.reshape(-1, 2), LINK
        if not self.scene.marked_goals:
            yield self.scene.goals, GOAL

    def route(self, moment: int | None = None) -> Figure:
        """Return as much of the route as is known at a moment, but for its links."""
        centred = self.scene.centred(moment)
        stretches = self.scene.line.stretches(self.scene.unknown(moment))
        lines = map(self._line, stretches) if centred is None else [self.lattice.centres(centred)]
        return Figure(ROUTE, self.width, [line for line in lines if len(line) > 1])

    def _line(self, cells: Array[np.int32]) -> Array[np.float64]:
        """Return the corners of a stretch. An end that is beyond an edge stops on that edge."""
        centres = self.lattice.centres
        turns = [np.zeros(1, np.intp)]
        for band in spans(len(cells) - 2):
            part = cells[band.start : band.stop + 2]
            straight = np.diff(part + self.lattice.slant(part), 2, axis=0) == 0
            turns.append(band.start + 1 + where(lambda both: ~both.all(axis=1), straight))
        kept = np.concatenate([*turns, np.arange(max(len(cells) - 1, 1), len(cells))])
        points = fill(np.empty((len(kept), 2)), lambda kept: centres(cells[kept]), kept)
        for end, inner in (0, 1), (-1, -2):
            if ((cells[end] < 0) | (cells[end] >= self.lattice.shape)).any():
                points[end] = centres(cells[[end, inner]]).mean(axis=0)
        return points

    def over(self, moment: int | None, pitch: float) -> list[Figure]:
        """Return what lies over the route, with `pitch` pixels a cell."""
        return [*self._links(moment), self._arrows(pitch), *self._outlines(moment)]

    def _links(self, moment: int | None) -> Iterator[Figure]:
        """Yield the maze's links as arcs, and over them those that the route takes."""
        scene = self.scene
        offered = scene.links[: len(scene.links) * (len(scene.links) <= MOST_ARCS)]
        taken = scene.line.linked(scene.unknown(moment))
        for ink, links, share in (LINK, offered, LINK_WIDTH), (ROUTE, taken, 2 * LINK_WIDTH):
            if len(links):
                arcs = shapes.arcs(self.lattice, links)
                yield Figure(ink, self.bold * share, arcs)
                yield Figure(ink, self.bold * DOT_WIDTH, arcs[:, [0, 0, -1, -1]].reshape(-1, 2, 2))
                yield Figure(ink, 0, shapes.heads(arcs, self.bold * (HEAD_LENGTH + share)))

    def _outlines(self, moment: int | None) -> Iterator[Figure]:
        """Yield the outline of a wide unit at each of its ends, and where a search has it."""
        scene, size = self.scene, self.scene.maze.size
        current = scene.current(moment)
        marks = [*self.marks, Mark(CURRENT, "", current)] if current else self.marks
        for ink, _, cell in marks if size > 1 else ():
            sides = self.lattice.outline(cell, (size, size), scene.maze.wrap)
            if scene.field is not None:
                # Like a mark, it needs a white rim on a heat map.
                yield Figure(PAPER, 2 * self.bold * OUTLINE_WIDTH, sides)
            yield Figure(ink, self.bold * OUTLINE_WIDTH, sides)

    def frame(self, width: float) -> Figure:
        """Return the edge of the maze, which is a wall but where it joins the opposite edge."""
        return Figure(
            WALL, width, self.lattice.outline((0, 0), self.lattice.shape, self.scene.maze.wrap)
        )

    def doors(self, tiles: Tiles) -> Figure:
        """Return an arrowhead in each one-way door."""
        if tiles.doors is None:
            return Figure(WALL, 0, [])
        doorways = cells_where(np.asarray, tiles.doors)
        headings = np.zeros((RIGHT + 1, 2))
        headings[list(HEADINGS)] = list(HEADINGS.values())
        ahead = headings[tiles.doors[*doorways.T]] * DOOR_LENGTH
        return Figure(WALL, 0, shapes.placed(shapes.TRIANGLE, doorways[:, ::-1] / 2, ahead))

    def _arrows(self, pitch: float) -> Figure:
        """Return the best step from each cell of a field, if a cell has pixels enough."""
        field, lattice = self.scene.field, self.lattice
        if field is None or pitch < ARROW_PITCH:
            return Figure(WALL, 0, [])
        cells = field.cells
        if field._maze.links:
            steps = shortest(field._maze, field.step(cells) - cells)
        else:
            steps = field.directions[*cells.T].astype(np.int32)
        cells, steps = cells[steps.any(axis=1)], steps[steps.any(axis=1)]
        centres = lattice.centres(cells)
        ahead = lattice.centres(cells + steps) - centres
        if (linked := (np.abs(steps) > 1).any(axis=1)).any():
            # It points along the link's arc: backwards, in a field from a start.
            way = 1 if field._inward else -1
            links = np.stack([cells[linked], field.step(cells[linked])][::way], axis=1)
            arcs = shapes.arcs(lattice, links)[:, ::way]
            ahead[linked] = arcs[:, 1] - arcs[:, 0]
        ahead *= ARROW_LENGTH / np.linalg.norm(ahead, axis=1, keepdims=True)
        return Figure(WALL, 0, shapes.placed(shapes.DART, centres, ahead))


def _roomy(scene: Scene) -> bool:
    """Say whether the route crosses open ground, where a wide line hides no other corridor."""
    maze, cells = scene.maze, scene.line.cells
    if not len(cells) or maze.passages is not None:
        return False
    sample = cells[:: -(-len(cells) // SAMPLES)]
    beside = (sample[:, None] + list(HEADINGS.values())).clip(0, np.subtract(maze.shape, 1))
    return bool(maze.walls[beside[..., 0], beside[..., 1]].mean() < ROOMY_WALLS)

"""A route or waypoints as a line, which is broken where it takes a link or crosses a seam."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from clew.cells import Array
from clew.drawing.scene.bands import spans
from clew.drawing.scene.lattice import Lattice
from clew.maze import Maze
from clew.movement import STEPS
from clew.results import Route

type Step = tuple[int, int]


class Line:
    """Cells that are joined by straight lines, but for some steps, given by their positions."""

    def __init__(self, cells: Array[np.int32], links: list[int], seams: dict[int, Step]) -> None:
        self.cells, self.links, self.seams = cells, links, seams

    def __len__(self) -> int:
        return len(self.cells)

    def stretches(self, first: int = 0) -> Iterator[Array[np.int32]]:
        """Yield the unbroken parts, from a position on.

        At a seam, one part ends on the cell just beyond an edge, and the next begins on the cell
        just before the other edge.
        """
        if first >= len(self):
            return
        breaks = sorted(place for place in [*self.links, *self.seams] if place >= first)
        for before, last in pairwise([first - 1, *breaks, len(self) - 1]):
            part = self.cells[before + 1 : last + 1]
            if before >= first and before in self.seams:
                part = np.vstack([part[0] - self.seams[before], part], dtype=np.int32)
            if last in self.seams:
                part = np.vstack([part, part[-1] + self.seams[last]], dtype=np.int32)
            yield part

    def linked(self, first: int = 0) -> Array[np.int32]:
        """Return the two ends of each link that is taken from a position on, n×2×2."""
        places = np.array(self.links, np.intp)
        return self.cells[places[places >= first, None] + (0, 1)]


def along(maze: Maze, lattice: Lattice, route: Route) -> Line:
    """Return a route's line. Only its moves tell a seam from a plain step between two columns."""
    cells, moves = route.cells, np.frombuffer(route._moves, np.uint8)
    links, seams = route.links.tolist(), {}
    for band in spans(len(moves) if any(maze.wrap) else 0):
        here, there = cells[band], cells[1:][band]
        # Between hexagons, a move is a step in axial coordinates.
        ahead = here + lattice.slant(here) + np.take(STEPS, moves[band], axis=0, mode="clip")
        ahead -= lattice.slant(ahead)
        for place in np.flatnonzero((ahead != there).any(axis=1) & (moves[band] < len(STEPS))):
            down, across = (ahead[place] - here[place]).tolist()
            seams[band.start + int(place)] = down, across
    return Line(cells, links, seams)


def through(maze: Maze, waypoints: Array[np.int32]) -> Line:
    """Return the line through waypoints. Two that a link or a seam joins are taken to use it."""
    links, seams = [], {}
    joined = {(origin, end) for origin, end, _ in maze.links}
    for band in spans(len(waypoints) - 1 if joined or any(maze.wrap) else 0):
        cells = waypoints[band.start : band.stop + 1]
        legs = np.diff(cells, axis=0)
        pairs = pairwise(map(tuple, cells.tolist()))
        steps = map(tuple, shortest(maze, legs).tolist())
        for place, (pair, step) in enumerate(zip(pairs, steps, strict=True)):
            legal = step in STEPS and maze._grid.exits()[pair[0]] >> STEPS.index(step) & 1
            if legal and (legs[place] != step).any():
                seams[band.start + place] = step
            elif not legal and pair in joined:
                links.append(band.start + place)
    return Line(waypoints, links, seams)


def shortest(maze: Maze, legs: Array[np.int32]) -> Array[np.int32]:
    """Return differences between cells, with one from edge to joined edge as the step it is."""
    across = maze.wrap & (np.abs(legs) == np.subtract(maze.shape, 1)) & (np.abs(legs) > 1)
    return np.where(across, -np.sign(legs), legs)

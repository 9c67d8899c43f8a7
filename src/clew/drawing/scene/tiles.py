"""A scene as a grid of inks, for the outputs that are made of characters or pixels.

A tile is a cell. Thin walls get tiles of their own between the cells, as in `Maze.blocks`. In an
overview, a tile stands for a square of cells.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from clew.cells import Array, Cell
from clew.drawing.scene import Scene, doorways
from clew.drawing.scene.bands import fill, spans
from clew.drawing.scene.lattice import Lattice
from clew.drawing.scene.overview import overview, pooled
from clew.drawing.scene.palette import (
    COVERED,
    CURRENT,
    CUT,
    GOAL,
    LINK,
    ROUTE,
    SHADES,
    START,
    VISITED,
    WAITING,
    WALL,
)

# The legs between waypoints that are joined at a time. Each may cross the whole maze.
LEGS = 256


class Tiles:
    """The tiles of a scene, each of them `shrink` cells across."""

    def __init__(self, scene: Scene, shrink: int = 1) -> None:
        self.scene = scene
        self.shrink = shrink
        self._passages = scene.maze.passages if shrink == 1 else None
        self.thin = self._passages is not None
        self.ground = scene.ground if shrink == 1 else overview(scene.ground, shrink)
        rows, columns = self.ground.shape
        self.lattice = Lattice((rows, columns), scene.lattice.layout)
        if scene.playback is not None:
            self.seen = pooled(scene.playback.seen, shrink, np.minimum)
            self.taken = pooled(scene.playback.taken, shrink, np.minimum)

    @cached_property
    def walls(self) -> Array[np.bool]:
        """True for each tile that is a wall."""
        walls = fill(np.empty(self.ground.shape, bool), lambda inks: inks == WALL, self.ground)
        if self._passages is None:
            return walls
        return doorways.walls(walls, self._passages, self.scene.maze.wrap)

    @cached_property
    def doors(self) -> Array[np.uint8] | None:
        """For each tile, the only side that it can be crossed towards, or 0. None if all are 0."""
        if self._passages is None or not self.scene.maze._grid.one_way:
            return None
        return doorways.one_way(self._passages, self.scene.maze.wrap)

    def at(self, cells: Array[np.int32] | Cell | tuple[()]) -> Array[np.int32]:
        """Return the tiles of some cells, n×2."""
        given = np.asarray(cells, np.int32).reshape(-1, 2)
        if self.thin:
            return 2 * given + 1
        return given if self.shrink == 1 else given // self.shrink

    def cells(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each cell at a moment of the search, or when it has just ended."""
        inks, playback = np.empty(self.ground.shape, np.uint8), self.scene.playback
        if playback is None:
            fill(inks, lambda ground: ground, self.ground)
            if self.scene.maze.size > 1 and len(self.scene.line):
                fill(inks, _covered, inks, self._swept())
            return inks
        moment = playback.steps if moment is None else moment
        done, uncut = min(moment, playback.steps), playback.uncut(moment)

        def searched(
            ground: Array[np.uint8], seen: Array[np.int32], taken: Array[np.int32]
        ) -> Array[np.uint8]:
            state = np.maximum((seen <= done) * np.uint8(WAITING), (taken <= done) * np.uint8(CUT))
            state = np.maximum(state, (taken <= uncut) * np.uint8(VISITED))
            return np.add(ground, state * (ground != WALL), dtype=np.uint8)

        fill(inks, searched, self.ground, self.seen, self.taken)
        walked = playback.walked(moment)
        for band in spans(len(walked)):
            found = tuple((walked[band] // self.shrink).T)
            was = inks[found]
            inks[found] = was + (was - was % SHADES == CUT) * np.uint8(VISITED - CUT)
        return inks

    def background(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each tile, without the route and the ends."""
        inks = self.cells(moment)
        if not self.thin:
            return inks
        inks = doorways.spread(inks, self.scene.maze.wrap)
        return fill(
            inks, lambda inks, walls: inks * ~walls + walls * np.uint8(WALL), inks, self.walls
        )

    def painted(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each tile, with the route, links and ends as whole tiles."""
        scene, inks = self.scene, self.background(moment)
        for tiles in self._route(moment):
            inks[*tiles.T] = ROUTE
        self.colour_in(inks, scene.links.reshape(-1, 2), LINK)
        self.colour_in(inks, scene.goals, GOAL)
        ends = [(goal, GOAL) for goal in scene.marked_goals] + [(scene.start, START)]
        units = [(cell, ink) for cell, ink in [(scene.current(moment), CURRENT), *ends] if cell]
        for cell, ink in units if scene.maze.size > 1 else ():
            self._unit(inks, cell, ink)
        for cell, ink in units:
            inks[*self.at(cell).T] = ink
        return inks

    def colour_in(self, inks: Array[np.uint8], cells: Array[np.int32], ink: int) -> None:
        for band in spans(len(cells)):
            inks[*self.at(cells[band]).T] = ink

    def _unit(self, inks: Array[np.uint8], cell: Cell, ink: int) -> None:
        """Colour in all that a wide unit covers, but for walls, which it cannot."""
        scene = self.scene
        covered = np.add(cell, np.arange(scene.maze.size)[:, None])
        covered = np.where(scene.maze.wrap, covered % scene.maze.shape, covered)
        rows, columns = self.at(np.minimum(covered, np.subtract(scene.maze.shape, 1))).T
        for row in np.unique(rows).tolist():
            inks[row, columns] = np.where(inks[row, columns] == WALL, WALL, ink)

    def _swept(self) -> Array[np.bool]:
        """Return the cells that a wide unit covers on its way."""
        swept = np.zeros(self.ground.shape, bool)
        for tiles in self._route(None):
            swept[*(tiles[(tiles % 2).all(axis=1)] // 2 if self.thin else tiles).T] = True
        size = -(-self.scene.maze.size // self.shrink)
        # Each pass doubles how far the route has been widened, down and then right.
        for axis in 0, 1:
            width = 1
            while step := min(width, size - width):
                before, after = np.moveaxis(swept, axis, 0), np.empty_like(swept)
                widened = np.moveaxis(after, axis, 0)
                fill(widened[step:], np.logical_or, before[step:], before[:-step])
                around = before[-step:] if self.scene.maze.wrap[axis] else before[:step]
                fill(widened[:step], np.logical_or, before[:step], around)
                swept, width = after, width + step
        return swept

    def _route(self, moment: int | None) -> Iterator[Array[np.int32]]:
        """Yield the tiles of the route, some at a time."""
        scene = self.scene
        # In an overview, a route that hugs the walls would lie on top of them.
        centred = scene.centred(moment) if self.shrink > 1 else None
        whole = scene.route is not None and centred is None
        stretches = scene.line.stretches(scene.unknown(moment))
        for stretch in stretches if centred is None else [centred.round().astype(np.int32)]:
            for band in spans(len(stretch), 0 if whole else LEGS):
                cells = stretch[band.start : band.stop + 1]
                tiles = self.at(cells)
                if not whole:
                    tiles = self._joined(tiles)
                elif self.thin:
                    tiles = np.vstack([tiles, (tiles[:-1] + tiles[1:]) // 2])
                if any(scene.maze.wrap):
                    tiles = tiles[((tiles >= 0) & (tiles < self.walls.shape)).all(axis=1)]
                yield tiles

    def _joined(self, tiles: Array[np.int32]) -> Array[np.int32]:
        """Return the tiles that the straight lines between some tiles pass through."""
        points = tiles + self.lattice.slant(tiles)
        legs = np.diff(points, axis=0)
        lengths = np.abs(legs).max(axis=1)
        leg = np.repeat(np.arange(len(legs)), lengths)
        share = (np.arange(len(leg)) - (lengths.cumsum() - lengths)[leg]) / lengths[leg]
        between = (points[leg] + legs[leg] * share[:, None]).round().astype(np.int32)
        between -= self.lattice.slant(between)
        if self.lattice.hexagonal:
            # A straight line along a jagged edge passes between the cells that stick out.
            between = between.clip(tiles.min(axis=0), tiles.max(axis=0))
        return np.vstack([between, tiles[-1:]])


def _covered(inks: Array[np.uint8], swept: Array[np.bool]) -> Array[np.uint8]:
    return inks + (swept & (inks < SHADES)) * np.uint8(COVERED)

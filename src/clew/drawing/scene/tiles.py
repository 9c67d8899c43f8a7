"""A scene as a grid of inks, for the outputs that are made of characters or pixels.

A tile is a cell. Thin walls get tiles of their own between the cells, as in `Maze.blocks`. In an
overview, a tile stands for a square of cells.
"""

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP, Array, Cell
from clew.drawing.scene import Scene
from clew.drawing.scene.palette import (
    CURRENT,
    CUT,
    GOAL,
    ROUTE,
    SHADES,
    START,
    VISITED,
    WAITING,
    WALL,
)


class Tiles:
    """The tiles of a scene, each of them `shrink` cells across."""

    def __init__(self, scene: Scene, shrink: int = 1) -> None:
        self.scene = scene
        self.shrink = shrink
        passages = scene.maze.passages if shrink == 1 else None
        self.thin = passages is not None
        self.ground = scene.ground if shrink == 1 else _overview(scene.ground, shrink)
        self.walls = self.ground == WALL if passages is None else _walls(passages, self.ground)
        if scene.playback is not None:
            self.seen = _pool(scene.playback.seen, shrink, np.minimum)
            self.taken = _pool(scene.playback.taken, shrink, np.minimum)

    def at(self, cells: Array[np.int32] | Cell | tuple[Cell, ...]) -> Array[np.int32]:
        """Return the tiles of some cells, n×2."""
        given = np.asarray(cells, np.int32).reshape(-1, 2)
        if self.thin:
            return 2 * given + 1
        return given if self.shrink == 1 else given // self.shrink

    def cells(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each cell at a moment of the search, or when it has just ended."""
        playback = self.scene.playback
        if playback is None:
            return self.ground.copy()
        moment = playback.steps if moment is None else moment
        done = min(moment, playback.steps)
        state = np.maximum(
            (self.seen <= done) * np.uint8(WAITING), (self.taken <= done) * np.uint8(CUT)
        )
        state = np.maximum(state, (self.taken <= playback.uncut(moment)) * np.uint8(VISITED))
        found = tuple((playback.walked(moment) // self.shrink).T)
        state[found] = np.where(state[found] == CUT, VISITED, state[found])
        return np.where(self.ground == WALL, self.ground, self.ground + state)

    def background(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each tile, without the route and the ends."""
        inks = self.cells(moment)
        if self.thin:
            inks = spread(inks)
            inks *= ~self.walls
            inks += self.walls * np.uint8(WALL)
        return inks

    def painted(self, moment: int | None = None) -> Array[np.uint8]:
        """Return the ink of each tile, with the route and the ends as whole tiles."""
        inks = self.background(moment)
        inks[*self._route(moment).T] = ROUTE
        inks[*self.at(self.scene.current(moment) or ()).T] = CURRENT
        self.mark_ends(inks)
        return inks

    def mark_ends(self, inks: Array[np.uint8]) -> None:
        inks[*self.at(self.scene.goals).T] = GOAL
        inks[*self.at(self.scene.start or ()).T] = START

    def _route(self, moment: int | None) -> Array[np.int32]:
        # In an overview, a route that hugs the walls would lie on top of them.
        if self.shrink > 1 and (centred := self.scene.centred(moment)) is not None:
            return _joined(self.at(centred.round().astype(np.int32)))
        points = self.at(self.scene.walked(moment))
        if self.scene.route is None:
            return _joined(points)
        return np.vstack([points, (points[:-1] + points[1:]) // 2]) if self.thin else points

    def one_way(self) -> dict[int, Array[np.intp]]:
        """Return the doorways that can only be crossed towards each side."""
        passages = self.scene.maze.passages
        if passages is None or not self.thin or not self.scene.maze._grid.one_way:
            return {}
        right, left = passages[:, :-1] & RIGHT > 0, passages[:, 1:] & LEFT > 0
        down, up = passages[:-1] & DOWN > 0, passages[1:] & UP > 0
        return {
            UP: 2 * np.argwhere(up & ~down) + (2, 1),
            DOWN: 2 * np.argwhere(down & ~up) + (2, 1),
            LEFT: 2 * np.argwhere(left & ~right) + (1, 2),
            RIGHT: 2 * np.argwhere(right & ~left) + (1, 2),
        }


def _joined(points: Array[np.int32]) -> Array[np.int32]:
    """Return the tiles that the straight lines between some tiles pass through."""
    legs = np.diff(points, axis=0)
    lengths = np.abs(legs).max(axis=1)
    leg = np.repeat(np.arange(len(legs)), lengths)
    share = (np.arange(len(leg)) - (lengths.cumsum() - lengths)[leg]) / lengths[leg]
    between = (points[leg] + legs[leg] * share[:, None]).round().astype(np.int32)
    return np.vstack([between, points[-1:]])


def _walls(passages: Array[np.uint8], ground: Array[np.uint8]) -> Array[np.bool]:
    """Return the wall tiles. Unlike in `blocks`, a corner that no wall touches is open."""
    walls = np.ones((2 * passages.shape[0] + 1, 2 * passages.shape[1] + 1), bool)
    walls[1::2, 1::2] = ground == WALL
    walls[1::2, 2:-1:2] = beside = passages[:, :-1] & RIGHT | passages[:, 1:] & LEFT == 0
    walls[2:-1:2, 1::2] = below = passages[:-1] & DOWN | passages[1:] & UP == 0
    walls[2:-1:2, 2:-1:2] = beside[:-1] | beside[1:] | below[:, :-1] | below[:, 1:]
    return walls


def spread(inks: Array[np.uint8]) -> Array[np.uint8]:
    """Give each tile between the cells the least ink of the cells around it."""
    tiles = np.zeros((2 * inks.shape[0] + 1, 2 * inks.shape[1] + 1), np.uint8)
    tiles[1::2, 1::2] = inks
    tiles[1::2, 2:-1:2] = np.minimum(inks[:, :-1], inks[:, 1:])
    tiles[2:-1:2] = np.minimum(tiles[1:-2:2], tiles[3::2])
    return tiles


def _pool[T: np.generic](cells: Array[T], shrink: int, combine: np.ufunc) -> Array[T]:
    """Combine each square of cells into one value."""
    for _ in range(2 * (shrink > 1)):
        pooled = cells[::shrink].copy("K")
        for offset in range(1, min(shrink, len(cells))):
            part = cells[offset::shrink]
            combine(pooled[: len(part)], part, out=pooled[: len(part)])
        cells = pooled.T
    return cells


def _overview(ground: Array[np.uint8], shrink: int) -> Array[np.uint8]:
    """Shrink the ground. Walls too close together to draw become a shade."""
    walls = ground == WALL
    share = _pool(walls.astype(np.float32), shrink, np.add)
    share /= _pool(np.broadcast_to(np.float32(1), walls.shape), shrink, np.add)
    floor = _pool(ground * ~walls, shrink, np.maximum)
    shade = np.ceil(share * (SHADES - 1)).astype(np.uint8)
    # Lines that are far apart, as in a picture, can be thickened and still leave the corridors.
    sparse = (share > 0).mean() < 0.6
    return np.where(share > 0 if sparse else share == 1, np.uint8(WALL), np.maximum(floor, shade))

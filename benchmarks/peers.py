"""The fastest call of each peer. Each is given, ready made, the array that it takes best."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module

import numpy as np

from clew import Cell


@dataclass
class Terrain:
    """One map, in each form that someone takes."""

    walls: np.ndarray
    cost: np.ndarray | None = None
    moves: int = 4

    @cached_property
    def floor(self) -> np.ndarray:
        return ~self.walls

    @cached_property
    def single(self) -> np.ndarray:
        return np.where(self.walls, np.inf, 1 if self.cost is None else self.cost).astype("f4")

    @cached_property
    def for_semita(self) -> np.ndarray:
        return self.floor if self.cost is None else self.single.astype("f8")


type Call = Callable[[], np.ndarray]


def route(peer: str, terrain: Terrain, start: Cell, goal: Cell) -> Call:
    """Return a call that gives the peer's route as rows of (row, column)."""
    library = import_module(peer.replace("-", "_"))
    match peer:
        case "semita":
            grid, find = terrain.for_semita, library.cheapest_path
            return lambda: find(grid, start, goal).tiles
        case "nano-astar":
            grid = terrain.walls.view(np.uint8)
            find = partial(library.astar, heuristic="manhattan", diagonal=False)
            return lambda: find(grid, start, goal)[0]
        case "pyastar2d":
            return partial(library.astar_path, terrain.single, start, goal)
        case "dijkstra3d":
            find = partial(library.dijkstra, terrain.single.T, connectivity=4, compass=True)
            return lambda: find(start[::-1], goal[::-1])[:, ::-1]
        case "dijkstra3d-rs":
            find = partial(library.dijkstra, terrain.single[None], connectivity=6)
            return lambda: find((0, *start), (0, *goal))[:, 1:]
    raise KeyError(peer)


def field(peer: str, terrain: Terrain, start: Cell) -> Call:
    """Return a call that gives the peer's cost from the start to every cell."""
    library = import_module(peer.replace("-", "_"))
    match peer:
        case "semita":
            grid = terrain.for_semita
            return lambda: library.cheapest_paths_from(grid, start).costs
        case "dijkstra3d":
            find = partial(library.distance_field, terrain.single.T[:, :, None], connectivity=6)
            return lambda: find((*start[::-1], 0))[:, :, 0].T
        case "dijkstra3d-rs":
            find = partial(library.distance_field, terrain.single[None], connectivity=6)
            return lambda: find((0, *start))[0]
    raise KeyError(peer)

"""Mazes of about a given number of cells, usual and awkward, with their ends far apart."""

from functools import cache, partial
from math import isqrt

import numpy as np

import clew
from benchmarks.terrain import costs


def _across(walls: np.ndarray, **options: object) -> clew.Maze:
    ends = {"start": (0, 0), "goal": (walls.shape[0] - 1, walls.shape[1] - 1)}
    return clew.Maze(walls=walls, **ends | options)


def _square(cells: int) -> tuple[int, int]:
    return isqrt(cells) | 1, isqrt(cells) | 1


def rooms(cells: int) -> clew.Maze:
    return clew.generate(isqrt(cells), isqrt(cells), seed=cells)


def blocks(cells: int) -> clew.Maze:
    return clew.generate(isqrt(cells) // 2, isqrt(cells) // 2, seed=cells).blocks()


def cluttered(cells: int, moves: int = 8) -> clew.Maze:
    walls = np.random.default_rng(cells).random(_square(cells)) < 0.25
    walls[:5, :5] = walls[-5:, -5:] = False
    return _across(walls, moves=moves)


def costly(cells: int) -> clew.Maze:
    cost = np.random.default_rng(cells).integers(1, 11, _square(cells))
    return _across(np.zeros(cost.shape, bool), cost=cost)


@cache
def _hills(cells: int) -> np.ndarray:
    """Return tiles with costs, and rough ground round the edge that joins the corners."""
    cost = costs("tiles", 7, _square(cells)[0] - 6)
    return np.pad(cost, 3, constant_values=4)


def hilly(cells: int, moves: int = 8, **rules: object) -> clew.Maze:
    cost = _hills(cells)
    far = len(cost) - 3
    return clew.Maze(cost=cost, moves=moves, start=(0, 0), goal=(far, far), **rules)


def sloping(cells: int) -> clew.Maze:
    slope = 1 + costs("smooth", 8, _square(cells)[0]) / 20
    return hilly(cells, direction_cost={step: np.roll(slope, step, (0, 1)) for step in clew.STEPS})


def linked(cells: int) -> clew.Maze:
    pairs = scattered(hilly(cells), 20).reshape(10, 2, 2).tolist()
    return hilly(cells, links=[(tuple(here), tuple(there), 20) for here, there in pairs])


def wide_costs(cells: int) -> clew.Maze:
    return costly(cells).replace(cost=10 ** np.random.default_rng(1).uniform(-9, 9, _square(cells)))


def open_ground(cells: int) -> clew.Maze:
    return _across(np.zeros(_square(cells), bool), moves=8)


def spiral(cells: int) -> clew.Maze:
    side = _square(cells)[0]
    rows, columns = np.indices((side, side))
    ring = np.minimum.reduce([rows, columns, side - 1 - rows, side - 1 - columns])
    walls = ring % 2 == 1
    turns = np.arange(side // 2)
    walls[turns + 1, turns] ^= True
    return _across(walls, goal=(side // 2 & ~1, side // 2 & ~1))


def comb(cells: int) -> clew.Maze:
    walls = np.zeros(_square(cells), bool)
    walls[1:, 1::2] = True
    return _across(walls, start=(len(walls) - 1, 0))


def checkerboard(cells: int) -> clew.Maze:
    return _across(np.indices(_square(cells)).sum(axis=0) % 2 == 1, moves=8, cut_corners="both")


def sealed_goal(cells: int) -> clew.Maze:
    walls = cluttered(cells).walls.copy()
    walls[len(walls) * 3 // 4] = True
    return _across(walls)


def scattered(maze: clew.Maze, count: int) -> np.ndarray:
    """Return cells that the start can reach, other than the ends."""
    joined = np.isfinite(clew.distances(maze, start=maze.start).values)
    return np.random.default_rng(count).choice(np.argwhere(joined)[1:-1], count)


def many_goals(cells: int) -> clew.Maze:
    maze = cluttered(cells)
    goals = scattered(maze, 10_000)
    return maze.replace(goal=goals[goals.sum(axis=1) > maze.shape[0]])


SHAPES = {
    "perfect maze": blocks,
    "25% walls, 4 moves": partial(cluttered, moves=4),
    "25% walls, 8 moves": cluttered,
    "open ground": open_ground,
    "costs 1 to 10": costly,
    "costs 1e-9 to 1e9": wide_costs,
    "one row": lambda cells: _across(np.zeros((1, cells), bool)),
    "spiral": spiral,
    "comb": comb,
    "checkerboard": checkerboard,
    "sealed goal": sealed_goal,
    "5,000 goals": many_goals,
}

RULES = {
    "hexagons": partial(hilly, moves=6, layout="odd-r"),
    "lengths": partial(hilly, lengths=(93, 74)),
    "paying the mean": partial(hilly, pay="mean"),
    "slopes": sloping,
    "10 links": linked,
    "wrap": partial(hilly, wrap=(False, True)),
    "size 3": partial(hilly, size=3),
}

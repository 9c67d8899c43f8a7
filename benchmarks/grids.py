"""Races on generated grids, from the array to the route's cells or the field's values."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import product

import numpy as np

import clew
from benchmarks import peers
from benchmarks.peers import Terrain
from benchmarks.race import Jobs, Trial, race
from clew import Cell

type Random = np.random.Generator
type Maker = Callable[[Random], Terrain]


def perfect(side: int, rng: Random) -> Terrain:
    rooms = clew.generate(side // 2, side // 2, seed=int(rng.integers(2**32)))
    return Terrain(rooms.blocks().walls.copy())


def cluttered(share: float, rng: Random) -> Terrain:
    return Terrain(rng.random((2000, 2000)) < share)


def costly(moves: int, rng: Random) -> Terrain:
    cost = rng.integers(1, 11, (1000, 1000)).astype(np.float32)
    return Terrain(np.zeros(cost.shape, bool), cost, moves)


def wide_costs(rng: Random) -> Terrain:
    cost = (10 ** rng.uniform(-9, 9, (1000, 1000))).astype(np.float32)
    return Terrain(np.zeros(cost.shape, bool), cost)


def costly_maze(rng: Random) -> Terrain:
    walls = perfect(1001, rng).walls
    return Terrain(walls, np.where(walls, np.inf, rng.integers(1, 11, walls.shape)).astype("f4"))


def maze_of(terrain: Terrain) -> Callable[[], clew.Maze]:
    if terrain.cost is None:
        return partial(clew.Maze, walls=terrain.walls)
    return partial(clew.Maze, cost=terrain.cost, moves=terrain.moves)


def pairs(terrain: Terrain, rng: Random, count: int) -> list[list[Cell]]:
    """Return random pairs of connected cells or, for a count of 0, the two farthest corners."""
    cells = np.argwhere(terrain.floor)
    while True:
        field = clew.distances(maze_of(terrain)(), start=rng.choice(cells))
        joined = np.argwhere(np.isfinite(field.values))
        if 2 * len(joined) > len(cells):
            break
    corners = joined[[joined.sum(axis=1).argmin(), joined.sum(axis=1).argmax()]]
    chosen = rng.choice(joined, (count, 2)) if count else corners[None]
    return [[tuple(cell) for cell in pair] for pair in chosen.tolist()]


def same_route(terrain: Terrain, ours: np.ndarray, theirs: np.ndarray) -> bool:
    def price(cells: np.ndarray) -> float:
        lengths = np.hypot(*np.diff(cells.astype(float), axis=0).T)
        return float(terrain.single[*cells[1:].T] @ lengths)

    # With diagonals and costs, semita pays the mean of two cells, so its route is only near ours.
    slack = 1.25 if terrain.moves == 8 and terrain.cost is not None else 1 + _rounding(terrain)
    ends = np.array_equal(ours[[0, -1]], theirs[[0, -1]])
    return ends and price(ours) * (1 - 1e-9) <= price(theirs) <= price(ours) * slack


def same_field(terrain: Terrain, ours: np.ndarray, theirs: np.ndarray) -> bool:
    if terrain.moves == 8:
        return bool(np.allclose(ours, theirs, rtol=0.25, atol=20))
    return np.allclose(ours[terrain.floor], theirs[terrain.floor], _rounding(terrain), 0)


def _rounding(terrain: Terrain) -> float:
    """The peers add in float32, which is exact for whole costs and no others."""
    return 0 if (terrain.single[terrain.floor] % 1 == 0).all() else 1e-4


def routes(make: Maker, rng: Random, maps: int, count: int, reuse: bool = False) -> Iterator[Trial]:
    for _ in range(maps):
        terrain = make(rng)
        build = maze_of(terrain)
        maze = build()
        for start, goal in pairs(terrain, rng, count):
            yield Trial(
                _reused(maze, start, goal) if reuse else afresh(terrain, start, goal),
                partial(peers.route, terrain=terrain, start=start, goal=goal),
                partial(same_route, terrain),
            )


def afresh(terrain: Terrain, start: Cell, goal: Cell) -> Callable[[], np.ndarray]:
    walls, cost, moves = terrain.walls, terrain.cost, terrain.moves
    if cost is None:
        return lambda: clew.solve(clew.Maze(walls=walls), start, goal).cells
    return lambda: clew.solve(clew.Maze(cost=cost, moves=moves), start, goal).cells


def _reused(maze: clew.Maze, start: Cell, goal: Cell) -> Callable[[], np.ndarray]:
    return lambda: clew.solve(maze, start, goal).cells


def fields(make: Maker, rng: Random) -> Iterator[Trial]:
    for count in 0, 1, 1:
        terrain = make(rng)
        start = pairs(terrain, rng, count)[0][0]
        yield Trial(
            partial(_values, maze_of(terrain), start),
            partial(peers.field, terrain=terrain, start=start),
            partial(same_field, terrain),
        )


def _values(build: Callable[[], clew.Maze], start: Cell) -> np.ndarray:
    return clew.distances(build(), start=start, workers=1).values


def ten_steps(side: int, rng: Random) -> Iterator[Trial]:
    row, column = rng.integers(side - 6, size=2).tolist()
    start, goal = (row, column), (row + 4, column + 6)

    def theirs(_: str) -> Callable[[], list[Cell]]:
        grid = import_module("w9_pathfinding.envs").Grid(width=side, height=side)
        finder = import_module("w9_pathfinding.pf").BiAStar(grid)
        return partial(finder.find_path, start[::-1], goal[::-1])

    maze = clew.Maze(walls=np.zeros((side, side), bool))
    yield Trial(_reused(maze, start, goal), theirs, lambda a, b: len(a) == len(b) == 11)


def against_bfs(maze: clew.Maze, **options: float) -> Trial:
    """No peer has these jobs, so the yardstick is breadth-first search between the same corners."""
    ends = maze, (0, 0), (maze.shape[0] - 1, maze.shape[1] - 1)
    return Trial(
        partial(clew.solve, *ends, **options),
        lambda _: partial(clew.solve, *ends, method="bfs"),
        lambda ours, theirs: (ours is None) == (theirs is None),
    )


def _scattered(rng: Random) -> np.ndarray:
    walls = rng.random((1000, 1000)) < 0.25
    walls[:5, :5] = walls[-5:, -5:] = False
    return walls


def turning(rng: Random) -> Iterator[Trial]:
    for _ in range(2):
        yield against_bfs(clew.Maze(walls=_scattered(rng), moves=8), turn_cost=2)


def cut_off(moves: int, costs: bool, rng: Random) -> Iterator[Trial]:
    for half in np.s_[500, :], np.s_[:, 500]:
        walls = _scattered(rng)
        walls[half] = True
        cost = rng.integers(1, 11, walls.shape) if costs else None
        yield against_bfs(clew.Maze(walls=walls, cost=cost, moves=moves))


def jobs(seed: int) -> Jobs:
    """Return the races by name."""
    table: Jobs = {}

    def add(job: str, aim: float, rivals: list[str], trials: Callable[[Random], object]) -> None:
        table[job] = lambda: [race(job, aim, rivals, trials(np.random.default_rng(seed)))]

    def both_ways(job: str, aims: tuple[float, float], rivals: list[str], make: Maker) -> None:
        add(f"{job}, corners", aims[0], rivals, partial(routes, make, maps=3, count=0))
        add(f"{job}, random pairs", aims[1], rivals, partial(routes, make, maps=2, count=4))

    open_ground = ["nano-astar", "pyastar2d", "dijkstra3d"]
    for side in 1001, 4001:
        both_ways(f"perfect maze {side}²", (5, 5), ["semita"], partial(perfect, side))
    both_ways("25% walls 2000²", (10, 8), open_ground, partial(cluttered, 0.25))
    both_ways("empty 2000²", (10, 8), open_ground, partial(cluttered, 0))
    both_ways("costs 1000², 4 moves", (3, 3), ["dijkstra3d-rs", "pyastar2d"], partial(costly, 4))
    both_ways("costs 1000², 8 moves", (3, 3), ["semita"], partial(costly, 8))
    flooders = ["dijkstra3d", "dijkstra3d-rs"]
    add("field, 25% walls 2000²", 5, flooders, partial(fields, partial(cluttered, 0.25)))
    add("field, costs 1000², 4 moves", 3, flooders, partial(fields, partial(costly, 4)))
    add("field, costs 1000², 8 moves", 3, ["semita"], partial(fields, partial(costly, 8)))
    add("field, costs 1e-9 to 1e9, 1000²", 2, flooders, partial(fields, wide_costs))
    mazes = partial(routes, costly_maze, maps=2, count=4)
    add("perfect maze 1001² with costs", 3, ["dijkstra3d-rs", "pyastar2d"], mazes)
    small = partial(routes, partial(perfect, 33), maps=8, count=0)
    add("33×33 maze, one call", 1.5, ["semita", "pyastar2d"], small)
    add("33×33 maze, reused", 2.5, ["semita", "pyastar2d"], partial(small, reuse=True))
    for side in 40, 4000:
        add(f"10 steps on a reused {side}²", 1, ["w9-pathfinding"], partial(ten_steps, side))
    add("turn_cost, 25% walls 1000², 8 moves", 0.075, ["bfs"], turning)
    for moves, costs in product([4, 8], [False, True]):
        job = f"half of 1000² cut off, {moves} moves{', costs' * costs}"
        add(job, 0.5, ["bfs"], partial(cut_off, moves, costs))
    return table

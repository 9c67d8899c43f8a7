"""What each rule of movement costs, and races under the rules that other libraries have."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module

import numpy as np

import clew
from benchmarks.race import Jobs, Row, Trial, race
from benchmarks.terrain import SIDE, costs, each, ends
from benchmarks.timing import best_times, brief

ROUTES = 12


def _rules(cost: np.ndarray, seed: int) -> dict[str, dict[str, object]]:
    rng = np.random.default_rng(seed)
    slope = 1 + costs("smooth", seed + 1) / 20
    return {
        "hexagons, odd-r": {"moves": 6, "layout": "odd-r"},
        "hexagons, odd-q": {"moves": 6, "layout": "odd-q"},
        "hexagons, axial": {"moves": 6, "layout": "axial"},
        "lengths": {"lengths": (93, 74)},
        "paying the mean": {"pay": "mean"},
        "a wind": {"direction_cost": {(0, 1): 0.8, (0, -1): 1.5}},
        "slopes": {"direction_cost": {step: np.roll(slope, step, (0, 1)) for step in clew.STEPS}},
        "10 links": {"links": [(*pair, rng.uniform(1, 50)) for pair in ends(cost, seed + 1, 10)]},
        "wrap": {"wrap": (True, True)},
        "size 3": {"size": 3},
    }


def one_rule(seed: int) -> Iterator[Row]:
    cost = costs("tiles", seed)
    plain, pairs = clew.Maze(cost=cost, moves=8), ends(cost, seed, ROUTES, size=3)
    for name, rule in _rules(cost, seed).items():
        mazes = plain, plain.replace(**rule)
        routes = [partial(each, partial(clew.solve, maze), pairs) for maze in mazes]
        fields = [partial(clew.distances, maze, goal=pairs[0][0], workers=1) for maze in mazes]
        for job, calls, count in ("route", routes, ROUTES), ("field", fields, 1):
            without, with_it = (seconds / count for seconds in best_times(calls))
            yield Row(
                f"{job}, tiles, {name}",
                brief(with_it),
                f"without it {brief(without)}",
                without / with_it,
                0.5,
            )


def hexagons(seed: int) -> Iterator[Trial]:
    cost = costs("tiles", seed)
    maze, finders = clew.Maze(cost=cost, moves=6, layout="odd-r"), []

    def theirs(start: clew.Cell, goal: clew.Cell, _: str) -> Callable[[], list[clew.Cell]]:
        if not finders:
            envs = import_module("w9_pathfinding.envs")
            weights = np.where(np.isinf(cost), -1, cost).tolist()
            grid = envs.HexGrid(weights, layout=envs.HexLayout.odd_r)
            finders.append(import_module("w9_pathfinding.pf").BiAStar(grid))
        return partial(finders[0].find_path, start[::-1], goal[::-1])

    def agree(cells: np.ndarray, points: list[clew.Cell]) -> bool:
        return cost[*cells[1:].T].sum() == cost.T[*np.array(points)[1:].T].sum()

    for start, goal in ends(cost, seed, ROUTES):
        ours = partial(clew.solve, maze, start, goal)
        yield Trial(lambda ours=ours: ours().cells, partial(theirs, start, goal), agree)


def mean_field(seed: int) -> Iterator[Trial]:
    cost, start = costs("smooth", seed).astype(float), (SIDE // 3, SIDE // 2)

    def ours() -> np.ndarray:
        maze = clew.Maze(cost=cost, moves=8, cut_corners="both", pay="mean")
        return clew.distances(maze, start=start, workers=1).values

    def theirs(_: str) -> Callable[[], np.ndarray]:
        graph = import_module("skimage.graph")
        return lambda: graph.MCP_Geometric(cost).find_costs([start])[0]

    yield Trial(ours, theirs, np.allclose)


def mean_routes(seed: int) -> Iterator[Trial]:
    """pyorps prices a diagonal by the mean of four cells, so only with four moves is it alike."""
    cost = costs("tiles", seed)
    maze = clew.Maze(cost=cost, pay="mean")

    @cache
    def finder() -> object:
        raster = np.where(np.isinf(cost), np.iinfo(np.uint16).max, cost).astype(np.uint16)
        steps = import_module("pyorps.utils.neighborhood").get_neighborhood_steps(0)
        return import_module("pyorps.graph.api.cython_api").CythonAPI(raster, steps)

    def theirs(pair: list[clew.Cell], _: str) -> Callable[[], list[int]]:
        return partial(finder().shortest_path, *(row * SIDE + column for row, column in pair))

    def agree(cells: np.ndarray, places: list[int]) -> bool:
        return cost[*cells.T].sum() == cost.flat[places].sum()

    for pair in ends(cost, seed, ROUTES):
        ours = partial(clew.solve, maze, *pair)
        yield Trial(lambda ours=ours: ours().cells, partial(theirs, pair), agree)


def jobs(seed: int) -> Jobs:
    """Return the races by name."""
    return {
        "rules": partial(one_rule, seed),
        "rules, hexagons": lambda: [
            race("route on hexagons, tiles", 5, ["w9-pathfinding"], hexagons(seed))
        ],
        "rules, mean": lambda: [
            race("field paying the mean, smooth", 8, ["scikit-image"], mean_field(seed))
        ],
        # It holds NumPy back to 2.5, so it is not among the peers that are installed together.
        "rules, pyorps": lambda: [
            race("route paying the mean, tiles, 4 moves", 5, ["pyorps"], mean_routes(seed))
        ],
    }

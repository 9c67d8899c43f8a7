"""Races on terrain: hills made of blurred noise, with lakes, mud, roads or rising costs."""

import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import geometric_mean

import numpy as np
from scipy.ndimage import gaussian_filter

import clew
from benchmarks import grids
from benchmarks.peers import Terrain
from benchmarks.race import Jobs, Row, race
from benchmarks.timing import best_times, brief

SIDE = 1024
KINDS = "lakes", "mud", "roads", "tiles", "smooth"
# Blurring by this much makes hills 50 to 100 cells across.
BLUR = 16
MUDDY_CELLS, ROAD_SPACING = 10, 100
ROUTES = 32
ROUTERS = {8: ["semita"], 4: ["pyastar2d", "dijkstra3d-rs"]}
FLOODERS = {8: ["semita"], 4: ["dijkstra3d-rs", "dijkstra3d"]}


@cache
def _heights(side: int, seed: int) -> np.ndarray:
    noise = np.random.default_rng(seed).standard_normal((side, side), np.float32)
    return gaussian_filter(noise, BLUR)


def costs(kind: str, seed: int, side: int = SIDE) -> np.ndarray:
    """Return float32 costs, with `inf` for walls."""
    height, rng = _heights(side, seed), np.random.default_rng(seed)
    if kind == "smooth":
        return 1 + 9 * (height - height.min()) / np.ptp(height)
    lowest, middle, high, highest = np.quantile(height, [0.1, 0.6, 0.75, 0.9])
    cost = np.full(height.shape, 2 if kind == "roads" else 1, np.float32)
    if kind == "mud":
        cost.flat[rng.integers(cost.size, size=MUDDY_CELLS)] = 3
    elif kind == "roads":
        first_row, first_column = rng.integers(ROAD_SPACING, size=2)
        cost[first_row::ROAD_SPACING] = cost[:, first_column::ROAD_SPACING] = 1
    elif kind == "tiles":
        cost[height > middle], cost[height > high] = 2, 4
    cost[(height < lowest) | (height > highest)] = np.inf
    return cost


def terrain(kind: str, moves: int, seed: int, _: object = None) -> Terrain:
    cost = costs(kind, seed)
    return Terrain(np.isinf(cost), cost, moves)


def ends(cost: np.ndarray, seed: int, count: int, **rules: object) -> list[list[clew.Cell]]:
    """Return random pairs of cells in the largest region."""
    regions = clew.Maze(cost=cost, **rules).regions
    joined = np.argwhere(regions == 1 + np.bincount(regions.ravel())[1:].argmax())
    chosen = np.random.default_rng(seed).choice(joined, (count, 2))
    return [[tuple(cell) for cell in pair] for pair in chosen.tolist()]


def each(solve: Callable[..., clew.Route | None], pairs: list[list[clew.Cell]]) -> list[np.ndarray]:
    return [route.cells for start, goal in pairs if (route := solve(start, goal))]


def with_mean(job: str, aim: float, rows: Iterator[Row]) -> Iterator[Row]:
    ratios = []
    for row in rows:
        ratios.append(row.ratio)
        yield row
    if all(ratios):
        yield Row(f"**{job}, geometric mean**", "", "", geometric_mean(ratios), aim)


def routes(moves: int, seed: int) -> Iterator[Row]:
    for kind in KINDS[1:]:
        make, rng = partial(terrain, kind, moves, seed), np.random.default_rng(seed)
        trials = grids.routes(make, rng, maps=1, count=ROUTES, reuse=True)
        aim = 25 if (kind, moves) == ("mud", 8) else 5
        yield race(f"route, {kind}, {moves} moves", aim, ROUTERS[moves], trials)


def fields(moves: int, seed: int) -> Iterator[Row]:
    for kind in KINDS:
        trials = grids.fields(partial(terrain, kind, moves, seed), np.random.default_rng(seed))
        yield race(f"field, {kind}, {moves} moves", 5, FLOODERS[moves], trials)


def indexed(seed: int) -> Iterator[Row]:
    for kind in KINDS[2:]:
        ground = terrain(kind, 8, seed)
        began = time.process_time()
        index = clew.Index(grids.maze_of(ground)())
        kept = f"{brief(time.process_time() - began)} and {index.nbytes / SIDE**2:.0f} bytes a cell"
        trials = (
            grids.Trial(
                lambda pair=pair, index=index: index.solve(*pair).cells,
                partial(grids.peers.route, terrain=ground, start=pair[0], goal=pair[1]),
                partial(grids.same_route, ground),
            )
            for pair in ends(ground.cost, seed, ROUTES)
        )
        yield race(f"Index.solve, {kind} (preparing: {kept})", None, ROUTERS[8], trials)


def large_fields(seed: int) -> Iterator[Row]:
    for kind in "tiles", "smooth":
        calls = []
        for side, workers in (SIDE, 1), (4 * SIDE, 1), (4 * SIDE, 2):
            cost = costs(kind, seed, side)
            maze, start = clew.Maze(cost=cost, moves=8), ends(cost, seed, 1)[0][0]
            calls.append(partial(clew.distances, maze, start=start, workers=workers))
        small, one, two = best_times(calls, time.perf_counter, seconds=2)
        job = f"field, {kind} 4096², reused"
        yield Row(job, brief(one), f"16 of 1024² {brief(16 * small)}", 16 * small / one, 1 / 1.5)
        yield Row(f"{job}, two workers", brief(two), f"one worker {brief(one)}", one / two, 1.5)


def many(seed: int) -> Iterator[Row]:
    cost = costs("tiles", seed)
    maze, (starts, goals) = clew.Maze(cost=cost, moves=8), zip(*ends(cost, seed, 100), strict=True)
    field, shared, matrix = best_times(
        [
            partial(clew.distances, maze, goal=goals[0], workers=1),
            lambda: [route.cells for route in clew.solve_many(maze, starts, goals[0], workers=1)],
            partial(clew.cost_matrix, maze, starts[:20], goals, workers=1),
        ]
    )
    yield Row(
        "solve_many, 100 starts and a goal",
        brief(shared),
        f"two fields {brief(2 * field)}",
        2 * field / shared,
        1,
    )
    yield Row(
        "cost_matrix, 20 × 100",
        brief(matrix),
        f"20 fields {brief(20 * field)}",
        20 * field / matrix,
        1,
    )


def jobs(seed: int) -> Jobs:
    """Return the races by name."""
    table: Jobs = {}
    for moves, aim in (8, 12), (4, 8):
        for name, rows in ("routes", routes), ("fields", fields):
            job = f"terrain {name}, {moves} moves"
            table[job] = partial(with_mean, job, aim, rows(moves, seed))
    table["terrain index"] = partial(with_mean, "terrain Index.solve", 40, indexed(seed))
    table["terrain large fields"] = partial(large_fields, seed)
    table["terrain many"] = partial(many, seed)
    return table

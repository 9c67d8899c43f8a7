"""Races on a map that changes."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import cycle
from statistics import median

import numpy as np

import clew
from benchmarks.race import Jobs, Row, Trial, race
from benchmarks.terrain import SIDE, costs, each, ends
from benchmarks.timing import best_times, brief

EDITS = 200


def edit_and_route(seed: int) -> Iterator[Trial]:
    """A cell beside a ten-step route turns from wall to floor and back."""
    cost = costs("tiles", seed)
    level, grids = clew.Maze(cost=cost).editable(), []
    places = np.random.default_rng(seed).integers(SIDE - 7, size=(100, 2)).tolist()
    places = [
        (row, column)
        for row, column in places
        if cost[row : row + 5, column : column + 7].max() < np.inf
    ]
    for row, column in places[:10]:
        start, door, goal = (row, column), (row + 2, column + 3), (row + 4, column + 6)

        def ours(shut: Iterator[bool], start=start, door=door, goal=goal) -> np.ndarray:  # noqa: ANN001
            level.edit(door, walls=next(shut))
            return clew.solve(level, start, goal).cells

        def theirs(_: str, start=start, door=door, goal=goal) -> Callable[[], list[clew.Cell]]:  # noqa: ANN001
            if not grids:
                weights = np.where(np.isinf(cost), -1, cost).tolist()
                grids.append(import_module("w9_pathfinding.envs").Grid(weights))
            finder = import_module("w9_pathfinding.pf").BiAStar(grids[0])
            weights, update = cycle([-1, float(cost[door])]), grids[0].update_weight
            start, door, goal = start[::-1], door[::-1], goal[::-1]

            def turn() -> list[clew.Cell]:
                update(door, next(weights))
                return finder.find_path(start, goal)

            return turn

        yield Trial(partial(ours, cycle([True, False])), theirs, lambda a, b: len(a) == len(b))


def repairs(seed: int) -> Iterator[Row]:
    cost, rng = costs("tiles", seed), np.random.default_rng(seed)
    level, goal = clew.Maze(cost=cost, moves=8).editable(), ends(cost, seed, 1)[0][0]
    afresh = partial(clew.distances, level, goal=goal, workers=1)
    field, times = afresh(), []
    # The last edit is the worst there is: on the goal, so that every value changes.
    for row, column in [
        *rng.integers(SIDE - 1, size=(EDITS, 2)).tolist(),
        goal,
    ]:
        change = {"walls": True} if len(times) % 2 else {"cost": rng.choice([1.5, 5])}
        level.edit(np.s_[row : row + 2, column : column + 2], **change)
        began = time.process_time()
        field.update()
        times.append(time.process_time() - began)
    if not np.array_equal(field.values, afresh().values):
        raise SystemExit("a repaired field differs from a new one")
    (new,) = best_times([afresh])
    for name, seconds, aim in ("median", median(times), 30), ("worst", max(times), 0.6):
        yield Row(
            f"Field.update after a 2×2 edit, {name}",
            brief(seconds),
            f"a new field {brief(new)}",
            new / seconds,
            aim,
        )


def searches(seed: int) -> Iterator[Row]:
    cost = costs("tiles", seed)
    frozen, pairs = clew.Maze(cost=cost, moves=8), ends(cost, seed, 12)
    calls = [
        partial(each, partial(clew.solve, maze), pairs) for maze in (frozen, frozen.editable())
    ]
    still, editable = (seconds / len(pairs) for seconds in best_times(calls, seconds=1))
    yield Row(
        "route on an editable maze",
        brief(editable),
        f"frozen {brief(still)}",
        still / editable,
        0.9,
    )


def ranges() -> Iterator[Row]:
    mazes = [clew.Maze(walls=np.zeros((side, side), bool)) for side in (40, 4000)]
    small, large = best_times(
        [lambda maze=maze: clew.distances(maze, start=(20, 20), limit=6).cells for maze in mazes]
    )
    yield Row(
        "distances(limit=6).cells on 4000²",
        brief(large),
        f"on 40² {brief(small)}",
        small / large,
        0.5,
    )


def jobs(seed: int) -> Jobs:
    """Return the races by name."""
    job = "one edit and a ten-step route"
    return {
        "edits, short route": lambda: [race(job, 1, ["w9-pathfinding"], edit_and_route(seed))],
        "edits, repairs": partial(repairs, seed),
        "edits, searches": partial(searches, seed),
        "edits, ranges": ranges,
    }

"""Races on Moving AI maps, against semita, with the maze made once."""

import time
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import clew
from benchmarks.race import Jobs, Row
from benchmarks.timing import best_times, brief
from clew.formats.queries import needs_no_map, read_queries

QUERIES = 200
# A map of fewer cells is answered in the time that a call takes, with an index or without.
TINY = 10_000
AIMS = {"solve": (6.2, 1.5), "Index.solve": (25, None), "Index.costs": (30, None)}


def race_on(file: Path, seed: int) -> Iterator[tuple[str, Row]]:
    """Yield each kind of query with its row."""
    import semita

    maze = clew.read(file)
    starts, goals, lengths, *_ = read_queries(f"{file}.scen", maze)
    stride = max(1, len(starts) // QUERIES)
    some = slice(seed % stride, None, stride)
    ends = [tuple(map(tuple, pair)) for pair in np.stack([starts, goals], 1)[some].tolist()]
    floor = ~maze.walls
    began = time.process_time()
    index = clew.Index(maze)
    preparation = time.process_time() - began

    def each(solve: object, part: str) -> None:
        for start, goal in ends:
            getattr(solve(start, goal), part)

    solvers = partial(semita.cheapest_path, floor), partial(clew.solve, maze), index.solve
    answers = [[solve(*pair).cost for pair in ends] for solve in solvers]
    if not np.allclose([*answers, index.costs(starts[some], goals[some])], lengths[some], 1e-5):
        raise SystemExit(f"{file.name}: an answer differs from the scenario's")
    calls = [partial(each, *how) for how in zip(solvers, ["tiles", "cells", "cells"], strict=True)]
    calls.append(partial(index.costs, starts[some], goals[some]))
    theirs, *ours = (seconds / len(ends) for seconds in best_times(calls, seconds=1))

    peer = f"semita {brief(theirs)}"
    for (kind, (_, aim)), seconds in zip(AIMS.items(), ours, strict=True):
        if kind == "solve" or floor.size > TINY:
            yield kind, Row(f"{file.stem}, {kind}", brief(seconds), peer, theirs / seconds, aim)
    if floor.size > TINY:
        kept = f"{brief(preparation)}, {index.nbytes / floor.size:.0f} bytes a cell"
        peer = f"semita {brief(10_000 * theirs)} for 10,000"
        yield "", Row(f"{file.stem}, preparing", kept, peer, 10_000 * theirs / preparation, 1)


def queries(files: list[Path], seed: int) -> Iterator[Row]:
    if not find_spec("semita"):
        yield Row("Moving AI maps", "", "semita missing", None, None)
        return
    rows = [entry for file in files for entry in race_on(file, seed)]
    for kind in [*AIMS, ""]:
        alike = [row for its_kind, row in rows if its_kind == kind]
        yield from alike
        if kind and alike:
            mean = geometric_mean(row.ratio for row in alike)
            yield Row(f"**{kind}, geometric mean**", "", "semita", mean, AIMS[kind][0])


def workers(files: list[Path]) -> Iterator[Row]:
    ratios = []
    for file in files:
        maze = clew.read(file)
        if maze.walls.size > TINY:
            starts, goals, *_ = read_queries(f"{file}.scen", maze)
            some = slice(None, None, len(starts) // 2000 + 1)
            many = partial(clew.solve_many, maze, starts[some], goals[some])
            calls = [partial(many, workers=count) for count in (1, 2)]
            one, two = best_times(calls, time.perf_counter)
            ratios.append(one / two)
    if ratios:
        job = "solve_many on two workers, geometric mean"
        yield Row(job, f"{min(ratios):.2f}× at worst", "one worker", geometric_mean(ratios), 1.7)


def race_while_changing(file: Path) -> Row:
    """Return the time of a query in a dynamic scenario, with its share of the edits."""
    import semita

    maze = clew.read(file)
    starts, goals, _, right, changes = read_queries(file, maze)
    ends = [tuple(map(tuple, pair)) for pair in np.stack([starts, goals], 1).tolist()]
    before = {after: [*some] for after, some in groupby(changes, lambda change: change.after)}

    def ours() -> list[float]:
        level, costs = maze.editable(), []
        for at, (start, goal) in enumerate(ends):
            for change in before.get(at, ()):
                level.edit(change.place, walls=change.walls)
            route = clew.solve(level, start, goal)
            costs.append(route.cost if route and len(route.cells) else np.inf)
        return costs

    def theirs() -> list[float]:
        floor, costs = ~maze.walls, []
        for at, (start, goal) in enumerate(ends):
            for change in before.get(at, ()):
                floor[change.place] = ~change.walls
            route = semita.cheapest_path(floor, start, goal)
            costs.append(route.cost if route and len(route.tiles) else np.inf)
        return costs

    if any(((right[:, 0] > costs) | (right[:, 1] < costs)).any() for costs in (ours(), theirs())):
        raise SystemExit(f"{file.name}: an answer differs from the scenario's")
    us, them = (seconds / len(ends) for seconds in best_times([ours, theirs], seconds=1))
    return Row(f"{file.stem}, edits included", brief(us), f"semita {brief(them)}", them / us, 4.5)


def dynamic(folder: Path) -> Iterator[Row]:
    if not find_spec("semita"):
        yield Row("dynamic scenarios", "", "semita missing", None, None)
        return
    yield from map(race_while_changing, filter(needs_no_map, sorted(folder.rglob("*.scen"))))


def jobs(folder: Path, seed: int) -> Jobs:
    """Return the races on each map in the folder that has a scenario beside it."""
    files = [file for file in sorted(folder.glob("*.map")) if Path(f"{file}.scen").exists()]
    if not files:
        raise SystemExit(f"{folder} has no NAME.map with a NAME.map.scen")
    return {
        "Moving AI": partial(queries, files, seed),
        "workers": partial(workers, files),
        "dynamic": partial(dynamic, folder),
    }

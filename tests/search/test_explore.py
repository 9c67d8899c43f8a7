import json
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest
from reference import Case, drawn, random_case

import clew

VECTORS = Path(__file__).parents[1] / "classic.jsonl"
SYMBOLS = str.maketrans("1069", "#.SG")


def test_the_classic_trails_and_routes():
    vectors = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    assert len(vectors) == 120
    for vector in vectors:
        trace = clew.explore(drawn("/".join(vector["rows"]).translate(SYMBOLS)))
        assert trace.trail.tolist() == vector["trail"]
        assert (trace.route and trace.route.cells.tolist()) == vector["path"]


@pytest.mark.parametrize("order", ["".join(order) for order in permutations("UDLR")])
def test_the_pruned_route_has_no_detours_and_exists_when_one_does(order):
    rng = np.random.default_rng(list(order.encode()))
    for _ in range(12):
        case = Case(rng.random(rng.integers(3, 12, 2)) < 0.3)
        start, goal = case.pick(rng, 2)
        route = clew.explore(case.maze, start, goal, order=order).route
        assert (route is None) == np.isinf(case.field([start])[goal])
        if route is not None:
            assert (route[0], route[-1], case.price(route)) == (start, goal, route.steps)
            for (i, a), (j, b) in combinations(enumerate(route), 2):
                assert ((a, b) in case.steps) == (j == i + 1)


def test_order_is_the_order_in_which_neighbours_are_added():
    first = clew.explore(drawn(".../.S./..G"), order="rlDU")[0]
    assert first == clew.Step((1, 1), ((1, 2), (1, 0), (2, 1), (0, 1)))


@pytest.mark.parametrize("method", ["dfs", "bfs", "dijkstra", "astar", "greedy"])
def test_each_cell_taken_is_the_one_due_from_the_stack_or_queue(method):
    rng = np.random.default_rng(5)
    for _ in range(60):
        case = random_case(rng)
        trace = clew.explore(case.maze, *case.pick(rng, 2), method=method)
        waiting, keys = [], {}
        for i, step in enumerate(trace):
            if i and trace.keys is None:
                assert step.cell == waiting.pop(-1 if method == "dfs" else 0)
            elif i:
                least = min(keys.values())
                assert keys.pop(step.cell) <= least * (1 + 1e-12)
            assert all((step.cell, cell) in case.steps for cell in step.added)
            waiting += step.added
            if trace.keys is not None:
                keys |= dict(zip(step.added, trace.keys[trace.offsets[i] :], strict=False))


def test_jumps_take_only_cells_that_were_added():
    maze = drawn("S......./..#...../..#..#../.....#.G/G#######", moves=8)
    trace = clew.explore(maze, goal=[(3, 7), (2, 6)], method="jps")
    added = {cell for step in trace for cell in step.added}
    assert (trace[0].cell, trace[-1].cell) == ((0, 0), (2, 6))
    assert {step.cell for step in trace} - added == {(0, 0)}
    assert len(trace.keys) == len(trace.added)


@pytest.mark.parametrize(
    ("moves", "options", "message"),
    [
        (4, {"order": "UDL"}, "each of U, D, L and R"),
        (4, {"order": "RLDU", "method": "astar"}, "only dfs and bfs"),
        (8, {"order": "RLDU"}, "four moves"),
        (4, {"method": "auto"}, "unknown method"),
    ],
)
def test_an_order_that_would_be_ignored_is_refused(moves, options, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.explore(drawn("S.G", moves=moves), **options)


@pytest.mark.parametrize("part", [slice(1, 3), slice(None, 4), slice(None, None, -2), slice(9, 9)])
def test_routes_and_traces_are_sliced_as_lists_are(part):
    trace = clew.explore(clew.parse("90000\n11011\n00000\n00600"))
    assert trace[part] == list(trace)[part]
    assert trace.route[part] == list(trace.route)[part]

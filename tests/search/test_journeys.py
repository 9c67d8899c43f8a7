"""`avoid`, `via`, `closest`, `limit`, `turn_cost` and `heading`, in every combination."""

from itertools import product

import numpy as np
import pytest
from reference import close, drawn, random_case, ruled_case

import clew


def best_ends(case, starts, goals, closest, limit, terms):
    """The cost of each (start, end) that would be right, and whether those ends are goals."""
    costs = {
        (start, cell): cost
        for start in starts
        for cell, cost in case.journeys(start, **terms).items()
        if cost <= limit * (1 + 1e-6) and cost < np.inf
    }
    reached = any(cell in goals for _, cell in costs)
    ends = case.nearest({cell for _, cell in costs}, goals) if closest and not reached else goals
    return {pair: cost for pair, cost in costs.items() if pair[1] in ends}, reached


@pytest.mark.parametrize("make", [random_case, ruled_case])
@pytest.mark.parametrize(("avoids", "stops", "closest", "turns"), list(product([0, 1], repeat=4)))
def test_every_combination_agrees_with_the_reference(avoids, stops, closest, turns, make):
    rng = np.random.default_rng([avoids, stops, closest, turns])
    for _ in range(60):
        case = make(rng, 8)
        start, *goals = case.pick(rng, 1 + rng.choice([1, 1, 2, 10]))
        if closest and rng.random() < 0.7:
            goals = [tuple(rng.integers(case.walls.shape).tolist()) for _ in goals[:2]]
        terms = {
            "avoid": case.pick(rng, avoids * rng.integers(1, 5)),
            "via": case.pick(rng, stops * rng.integers(1, 4)),
            "turn_cost": turns * rng.choice([0.01, 0.7, 3, 100]),
        }
        if turns and rng.random() < 0.4:
            terms["heading"] = case.headings(start)[rng.integers(case.moves)]
        elif closest and not avoids and rng.random() < 0.4:
            start = tuple(rng.integers(case.walls.shape).tolist())
        starts = case.nearest(case.floor, [start])
        limit = rng.choice([np.inf, np.inf, 3, 12])
        costs, reached = best_ends(case, starts, goals, closest, limit, terms)
        for method in "auto", "astar", "dijkstra":
            options = {"method": method, "closest": closest, "limit": limit}
            route = clew.solve(case.maze, start, goals, **options, **terms)
            assert (route is None) == (not costs)
            if route is None:
                continue
            assert route.reached == reached
            assert (route[0], route[-1]) in costs
            assert close(route.cost, min(costs.values()))
            assert close(route.cost, case.price(route, terms["turn_cost"], terms.get("heading")))
            assert not set(route) & case.shut(terms["avoid"], [start])
            cells, position = list(route), 0
            for stop in terms["via"]:
                position = cells.index(stop, position)


@pytest.mark.parametrize("make", [random_case, ruled_case])
@pytest.mark.parametrize("turn_cost", [1e-300, 0.3, 4, 1e250])
def test_turn_costs_are_exact_over_long_straight_runs(make, turn_cost):
    rng = np.random.default_rng(len(repr(turn_cost)) + int(turn_cost % 7))
    for _ in range(8):
        case = make(rng, 40)
        start, *goals = case.pick(rng, 13)
        costs = case.journeys(start, turn_cost=turn_cost)
        for goal in goals:
            route = clew.solve(case.maze, start, goal, turn_cost=turn_cost)
            assert close(np.inf if route is None else route.cost, costs[goal])
            assert route is None or close(case.price(route, turn_cost), costs[goal])


def test_a_straight_run_does_not_circle_a_narrow_ring_for_ever():
    maze = clew.Maze(walls=np.zeros((3, 3), bool), wrap=(True, True), moves=8)
    route = clew.solve(maze, (0, 0), (1, 1), via=(0, 1), turn_cost=1e200, heading=(1, 0))
    assert route.cost == pytest.approx(2e200)


@pytest.mark.parametrize("method", ["bfs", "dfs", "greedy"])
def test_the_inexact_methods_respect_avoid_and_via(method):
    route = clew.solve(drawn("S.G/.../..."), method=method, avoid=[(0, 1), (1, 1)], via=(2, 0))
    assert list(route) == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]


def test_closest_stops_beside_a_goal_in_a_wall():
    route = clew.solve(drawn("S..#"), goal=(0, 3), closest=True)
    assert (route[-1], route.cost, route.reached) == ((0, 2), 2, False)


def test_turn_costs_keep_the_heading_in_the_state():
    route = clew.solve(drawn("S.../.#../...#/#..G"), turn_cost=10)
    assert (route.cost, route.steps, len(route.waypoints)) == (26, 6, 4)


def test_avoid_blocks_the_goal_but_not_the_start_and_only_once():
    maze = drawn("S.G")
    assert clew.solve(maze, avoid=[(0, 2)]) is None
    assert clew.solve(maze, avoid={(0, 0)}).steps == 2
    assert clew.solve(maze, avoid=np.array([[0, 1]])) is None
    assert clew.solve(maze).steps == 2


@pytest.mark.parametrize("turn_cost", [0, 1])
def test_thousands_of_stops_are_passed_in_order(turn_cost):
    route = clew.solve(drawn("S.G"), via=[(0, 1), (0, 0)] * 2000, turn_cost=turn_cost)
    assert route.cells[:, 1].tolist() == [0, 1] * 2001 + [2]


@pytest.mark.parametrize("seed", range(5))
def test_closest_finds_far_cells_among_many_goals(seed):
    rng = np.random.default_rng(seed)
    walls = rng.random((90, 110)) < 0.1
    walls[0, 0], walls[30 : 31 + 10 * seed] = False, True
    goals = np.argwhere(rng.random((10, 110)) < 0.3**seed) + np.array([80, 0])
    maze = clew.Maze(walls=walls, start=(0, 0))
    values = clew.distances(maze, start=maze.start).values
    cells = np.argwhere(values < np.inf)
    squares = ((cells[:, None] - goals) ** 2).sum(axis=2).min(axis=1)
    route = clew.solve(maze, goal=goals, closest=True)
    assert route.cost == values[*cells[squares == squares.min()].T].min()

import math
from itertools import pairwise

import numpy as np
import pytest
from reference import Case, crossed, drawn, random_case

import clew


def integral(case, points):
    cost = np.ones(case.walls.shape) if case.cost is None else case.cost
    lines = pairwise(points)
    return sum(math.dist(*ab) * float(cost[c]) * share for ab in lines for c, share in crossed(*ab))


@pytest.mark.parametrize("seed", range(8))
def test_every_line_is_open_and_no_dearer(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        case = random_case(rng, 16)
        rules = Case(case.walls, case.cost, case.passages, 8, case.cut_corners)
        start, goal, *via = case.pick(rng, rng.choice([2, 2, 4]))
        avoid = case.pick(rng, rng.choice([0, 3]))
        method = rng.choice(["auto", "dfs"])
        route = clew.solve(case.maze, start, goal, via=via, avoid=avoid, method=method)
        if route is None:
            continue
        points = [tuple(point) for point in clew.smooth(case.maze, route).tolist()]
        assert (points[0], points[-1]) == (start, goal)
        assert set(via) <= set(points) <= set(route)
        assert len(points) <= len(route.waypoints) + len(via)
        assert integral(case, points) <= integral(case, list(route)) * (1 + 1e-9)
        for line in pairwise(points):
            cells = [cell for cell, _ in crossed(*line)]
            assert all(step in rules.steps for step in pairwise(cells))
            assert not set(cells) & (set(avoid) - {start})


def test_a_line_does_not_clip_a_corner():
    maze = drawn("S#/.G", moves=8)
    assert clew.smooth(maze, clew.solve(maze)).tolist() == [[0, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize("moves", [4, 8])
def test_open_ground_takes_one_line(moves):
    maze = clew.Maze(walls=np.zeros((300, 500)), moves=moves)
    route = clew.solve(maze, (7, 3), (290, 411))
    assert clew.smooth(maze, route).tolist() == [[7, 3], [290, 411]]


def test_a_thread_is_pulled_close_round_the_end_of_a_wall():
    walls = np.zeros((101, 101), bool)
    walls[50, 1:] = True
    maze = clew.Maze(walls=walls)
    points = clew.smooth(maze, clew.solve(maze, (0, 100), (100, 100), method="bfs"))
    assert points.tolist() == [[0, 100], [49, 0], [51, 0], [100, 100]]


def test_a_line_does_not_cut_across_a_swamp():
    maze = drawn("S999G/.999./.....")
    assert clew.smooth(maze, clew.solve(maze)).tolist() == [[0, 0], [2, 0], [2, 4], [0, 4]]


def test_a_route_from_another_maze_is_refused():
    route = clew.solve(drawn("S.G"))
    with pytest.raises(clew.ClewError, match="does not allow"):
        clew.smooth(clew.Maze(passages=[[0, 0, 0]]), route)
    with pytest.raises(TypeError, match="found one"):
        clew.smooth(drawn("S#G"), None)

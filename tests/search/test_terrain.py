"""Open ground, which is searched a tile at a time."""

import numpy as np
import pytest
from reference import Case, close, ruled_case, terrain_case
from scipy.ndimage import gaussian_filter

import clew


@pytest.mark.parametrize("seed", range(60))
def test_fields_and_routes_agree_with_the_reference(seed):
    rng = np.random.default_rng(seed)
    case = terrain_case(rng)
    case = ruled_case(rng, case=case) if seed % 4 else case
    for inward in False, True:
        sources, avoid = case.pick(rng, rng.choice([1, 3])), case.pick(rng, rng.choice([0, 20]))
        expected = case.field(sources, inward=inward, avoid=avoid)
        limit = rng.choice([np.inf, np.inf, np.median(expected) * 1.01])
        expected[expected > limit * (1 + 1e-6)] = np.inf
        ends = {"goal" if inward else "start": sources}
        field = clew.distances(case.maze, avoid=avoid, limit=limit, **ends)
        assert close(field.values, expected)
        if not case.links:
            cells = np.argwhere(np.ones(case.walls.shape))
            onward = (cells + field.directions[*cells.T]) % case.walls.shape
            assert np.array_equal(onward, field.step(cells))
    start, avoid = case.pick(rng, 1)[0], case.pick(rng, rng.choice([0, 20]))
    expected, shut = case.field([start], avoid=avoid), case.shut(avoid, [start])
    for count, method in [(1, "auto")] * 6 + [(3, "auto"), (12, "astar"), (1, "dijkstra")]:
        goals = case.pick(rng, count)
        route = clew.solve(case.maze, start, goals, avoid=avoid, method=method)
        least = min(np.inf if goal in shut else expected[goal] for goal in goals)
        assert close([route.cost, case.price(route)] if route else np.inf, least)


def hills(shape, seed=0):
    height = gaussian_filter(np.random.default_rng(seed).standard_normal(shape, np.float32), 8)
    return np.where(height < np.quantile(height, 0.1), np.inf, np.exp(height / height.std() / 2))


@pytest.mark.parametrize("rules", [{"moves": 8}, {"wrap": (True, True), "pay": "mean"}])
def test_a_field_is_the_same_on_any_number_of_threads(rules):
    cost = hills((1300, 1250))
    a, b, c = np.argwhere(cost < np.inf)[[0, 700_000, -1]]
    maze = clew.Maze(cost=cost, links=[(c, a, 5), (b, c, 9)], **rules)
    one, *others = (clew.distances(maze, goal=b, workers=count).values for count in (1, 2, 3))
    assert np.isfinite(one).mean() > 0.8
    assert all(np.array_equal(one, other) for other in others)
    assert close(clew.solve(maze, a, b).cost, one[*a])


def test_open_ground_that_hides_a_spiral_is_exact():
    rows, columns = np.indices((64, 64))
    ring = np.minimum.reduce([rows, columns, 63 - rows, 63 - columns])
    cost = np.tile(np.where(ring % 2, 9.0, 1.0), (4, 4)) + np.random.default_rng(0).random(
        (256, 256)
    )
    case = Case(np.zeros(cost.shape, bool), cost)
    expected = case.field([(0, 0)])
    assert close(clew.distances(case.maze, start=(0, 0)).values, expected)
    assert close(clew.solve(case.maze, (0, 0), (250, 220)).cost, expected[250, 220])


def test_a_route_beyond_a_barrier_that_dwarfs_every_step_is_found():
    cost = np.ones((80, 80))
    cost[40] = 1e200
    maze = clew.Maze(cost=cost, moves=8)
    field = clew.distances(maze, start=(0, 0))
    for route in clew.solve(maze, (0, 0), (79, 79)), field.route((79, 79)):
        assert (route[0], route[-1], route.cost) == ((0, 0), (79, 79), 1e200)


@pytest.mark.parametrize(
    "rules",
    [{}, {"moves": 8}, {"moves": 8, "lengths": (1, 1, 1)}]
    + [{"moves": 6, "layout": layout} for layout in ("odd-r", "even-q", "axial")],
)
def test_a_crowd_on_open_ground_keeps_to_straight_lines(rules):
    case = Case(np.zeros((201, 201), bool), **rules)
    field = clew.distances(case.maze, goal=(100, 100))
    for start in np.random.default_rng(0).integers(201, size=(60, 2)).tolist():
        points = np.array([case.centre(cell) for cell in field.route(start)]) - case.centre(
            (100, 100)
        )
        across = np.array([points[0, 1], -points[0, 0]]) / np.hypot(*points[0])
        assert abs(points @ across).max() < 3

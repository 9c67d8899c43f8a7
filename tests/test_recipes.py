"""The recipes give what they promise, and those for moving from a library agree with it."""

from itertools import pairwise, permutations, product
from math import dist, exp

import numpy as np
import pyastar2d
import pytest
import skimage.graph
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from scipy.sparse import csgraph, dok_array
from test_docs import ROOT, run_page

import clew

START, GOAL = (1, 2), (13, 17)


@pytest.fixture(scope="module")
def migrating():
    return run_page(ROOT / "docs/recipes/migrating.md")


def maps(wall, dtype):
    """Yield costs from 1 to 9, with ever more walls."""
    for seed in range(20):
        rng = np.random.default_rng(seed)
        cost = np.where(rng.random((15, 20)) < seed / 32, wall, rng.integers(1, 10, (15, 20)))
        cost[START] = cost[GOAL] = 2
        yield cost.astype(dtype)


def cost_of(route):
    return np.inf if route is None else route.cost


def paid(path, cost, straight=1, diagonal=1):
    """Add up a library's path by its own rule."""
    if path is None or not len(path):
        return np.inf
    steps = pairwise(map(tuple, path))
    return sum(cost[b] * (straight if dist(a, b) == 1 else diagonal) for a, b in steps)


@pytest.mark.parametrize("diagonal", [False, True])
def test_pyastar2d(migrating, diagonal):
    for weights in maps(np.inf, np.float32):
        theirs = pyastar2d.astar_path(weights, START, GOAL, allow_diagonal=diagonal)
        ours = clew.solve(migrating["like_pyastar2d"](weights, diagonal), START, GOAL)
        assert cost_of(ours) == paid(theirs, weights)


@pytest.mark.parametrize("lengths", [(1, 0), (2, 0), (1, 1), (2, 3), (5, 7), (1, 3)])
def test_tcod(migrating, lengths):
    for cost in maps(0, np.int32):
        maze = migrating["like_tcod"](cost, *lengths)
        theirs = tcod.path.maxarray(cost.shape)
        theirs[START] = 0
        tcod.path.dijkstra2d(theirs, cost, *lengths, out=theirs)
        theirs = np.where(theirs == np.iinfo(theirs.dtype).max, np.inf, theirs)
        assert (clew.distances(maze, start=START).values == theirs).all()
        steps = dict(zip(("cardinal", "diagonal"), lengths, strict=True))
        path = tcod.path.path2d(cost, start_points=[START], end_points=[GOAL], **steps)
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, **steps))
        finder.add_root(START)
        found = finder.path_to(GOAL) if len(path) else None
        assert cost_of(clew.solve(maze, START, GOAL)) == paid(found, cost, *lengths)
        ours = migrating["path2d"](cost, START, GOAL, *lengths)
        cost[START] = 1
        assert paid(ours[::-1], cost, *lengths) == paid(path[::-1], cost, *lengths)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("wall", [-1, np.inf])
def test_scikit_image(migrating, diagonal, wall):
    like = migrating["like_skimage"]
    for costs in maps(wall, float):
        mcp = skimage.graph.MCP_Geometric(costs, fully_connected=diagonal, sampling=(93, 74))
        ours = clew.distances(like(costs, diagonal, (93, 74)), start=START)
        assert ours.values == pytest.approx(mcp.find_costs([START])[0])
        if route := clew.solve(like(costs, diagonal), START, GOAL):
            _, total = skimage.graph.route_through_array(costs, START, GOAL, diagonal)
            assert route.cost == pytest.approx(total)
            _, total = skimage.graph.route_through_array(costs, START, GOAL, diagonal, False)
            maze = migrating["like_pyastar2d"](np.where(costs < 0, np.inf, costs), diagonal)
            assert clew.solve(maze, START, GOAL).cost + costs[START] == total


def test_python_pathfinding(migrating):
    for rule, matrix in product(migrating["DIAGONAL_MOVEMENT"], maps(0, int)):
        grid = Grid(matrix=matrix)
        finder = AStarFinder(diagonal_movement=getattr(DiagonalMovement, rule))
        nodes, _ = finder.find_path(grid.node(*START[::-1]), grid.node(*GOAL[::-1]), grid)
        theirs = paid([(node.y, node.x) for node in nodes], matrix, 1, 2**0.5)
        ours = clew.solve(migrating["like_pathfinding"](matrix, rule), START, GOAL)
        assert cost_of(ours) == pytest.approx(theirs)


def test_walking_times_follow_toblers_function_and_each_cell_has_its_soonest_depot(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    names = run_page(ROOT / "docs/recipes/terrain.md")
    height, spacing = names["height"], names["spacing"]
    numbers = np.arange(height.size).reshape(height.shape)
    minutes = dok_array((height.size, height.size))
    for (row, column), (down, across) in product(np.ndindex(height.shape), clew.STEPS):
        to = row + down, column + across
        if 0 <= to[0] < height.shape[0] and 0 <= to[1] < height.shape[1]:
            metres = dist((0, 0), (down * spacing[0], across * spacing[1]))
            km_an_hour = 6 * exp(-3.5 * abs((height[to] - height[row, column]) / metres + 0.05))
            minutes[numbers[row, column], numbers[to]] = metres / 1000 / km_an_hour * 60
    times = csgraph.dijkstra(minutes.tocsr(), indices=[numbers[cell] for cell in names["depots"]])
    assert names["served"].values.ravel() == pytest.approx(times.min(axis=0))
    assert (names["served"].nearest.ravel() == times.argmin(axis=0)).all()
    assert len(names["within_half_an_hour"]) == (times[0] <= 30).sum()


@pytest.fixture
def beside_the_examples(monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("beside_the_examples")
def test_no_order_of_visits_beats_the_errand():
    names = run_page(ROOT / "docs/recipes/games.md")
    level, hero = names["level"], names["hero"]
    stops = (0, 29), (18, 3), (19, 25), (2, 8), (12, 16)
    costs = [clew.solve(level, hero, hero, via=order).cost for order in permutations(stops)]
    assert names["errand"].cost == pytest.approx(min(costs))
    assert min(costs) < costs[0]


@pytest.mark.usefixtures("beside_the_examples")
def test_the_robot_plans_again_round_a_crate_and_arrives():
    names = run_page(ROOT / "docs/recipes/robots.md")
    assert names["ahead"].tolist() == [list(names["goal"])]
    assert min(dist(cell, names["crate"]) for cell in names["route"]) * 0.05 > 0.2

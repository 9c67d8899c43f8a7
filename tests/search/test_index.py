import pickle

import numpy as np
import pytest
from reference import Case, close, drawn, random_case, ruled_case, terrain_case

import clew
from clew.formats.queries import read_queries
from clew.search import prepare

# A small maze would hardly use some of the ways of preparing, so each is forced in turn.
WAYS = {
    "as chosen": {},
    "table only": {"WORTHWHILE": 1e9},
    "small table": {"WORTHWHILE": 1e9, "SMALL_CORE": 6},
    "few stored moves": {"WORTHWHILE": 1e9, "SMALL_CORE": 6, "STORED_A_CELL": 1},
    "no stored moves": {"WORTHWHILE": 1e9, "SMALL_CORE": 0, "STORED_A_CELL": 0},
    "no core": {"WORTHWHILE": 1e9, "SMALL_CORE": 0},
    "no hierarchy": {"WORTHWHILE": -1},
}


@pytest.fixture(params=WAYS.values(), ids=WAYS)
def _each_way(request, monkeypatch):
    for name, value in request.param.items():
        monkeypatch.setattr(prepare, name, value)


def judge(case, rng, count):
    index = clew.Index(case.maze)
    for start in case.pick(rng, 2):
        goals = case.pick(rng, count)
        expected = case.field([start])[*zip(*goals, strict=True)]
        assert close(index.costs(start, goals), expected)
        routes = index.solve_many(start, goals)
        for goal, route, cost in zip(goals, routes, expected, strict=True):
            assert route == index.solve(start, goal)
            assert (route is None) == np.isinf(cost)
            if route is not None:
                assert (route[0], route[-1]) == (start, goal)
                assert close([route.cost, case.price(route)], cost)
        best = index.solve(list(start), goals)
        assert close(np.inf if best is None else best.cost, expected.min())


@pytest.mark.usefixtures("_each_way")
@pytest.mark.parametrize("seed", range(3))
def test_an_index_agrees_with_the_reference(seed):
    rng = np.random.default_rng(seed)
    for _ in range(25):
        judge(random_case(rng, 30, costs=False, one_way=False), rng, 25)


@pytest.mark.parametrize("corners", ["never", "one", "both"])
def test_a_core_too_large_for_a_table_is_searched(monkeypatch, corners):
    for name, value in {"WORTHWHILE": 1e9, "LARGE_CORE": 0, "MOST_EFFORT": 0}.items():
        monkeypatch.setattr(prepare, name, value)
    rng = np.random.default_rng(3)
    judge(Case(rng.random((120, 120)) < 0.08, moves=8, cut_corners=corners), rng, 100)


@pytest.mark.usefixtures("_each_way")
@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("method", ["backtracker", "prim", "caves"])
def test_an_index_agrees_with_solve_on_generated_mazes(method, moves):
    rooms = clew.generate(70, 90, method=method, braid=0.5 * (method == "prim"), seed=moves)
    for maze in rooms.replace(moves=moves), rooms.blocks().replace(moves=moves):
        starts, goals = np.random.default_rng(0).choice(np.argwhere(~maze.walls), (2, 60))
        expected = [
            route.cost if route else np.inf for route in clew.solve_many(maze, starts, goals)
        ]
        assert close(clew.Index(maze).costs(starts, goals), expected)


@pytest.mark.parametrize("shape", [(2, 70_000), (70_000, 1)])
def test_a_straight_run_may_be_longer_than_a_clearance_can_count(monkeypatch, shape):
    monkeypatch.setattr(prepare, "WORTHWHILE", 1e9)
    walls = np.zeros(shape, bool)
    walls[0, -1] = walls[-1, 0] = shape[0] == 2
    walls[0, 1:-1] = walls[0, 1:-1] | (np.arange(shape[1] - 2) == 5)
    maze = clew.Maze(walls=walls)
    start, goal = (0, 0), (shape[0] - 1, shape[1] - 1)
    assert clew.Index(maze).solve(start, goal).steps == sum(shape) - 2


@pytest.mark.usefixtures("_each_way")
def test_an_index_can_be_pickled():
    maze = clew.generate(30, 30, method="caves", seed=1)
    index = clew.Index(maze)
    for protocol in 4, 5:
        assert pickle.loads(pickle.dumps(index, protocol)).solve() == index.solve()
    assert index.solve().cost == clew.solve(maze).cost


@pytest.mark.parametrize("make", [random_case, ruled_case])
@pytest.mark.parametrize("seed", range(3))
def test_an_index_serves_costs_one_way_doors_and_every_rule(seed, make):
    rng = np.random.default_rng(seed)
    for _ in range(25):
        judge(make(rng, 24), rng, 15)


@pytest.mark.parametrize("seed", range(12))
def test_landmarks_on_open_ground_are_exact(seed):
    rng = np.random.default_rng(seed)
    case = terrain_case(rng, 60, 110)
    judge(ruled_case(rng, case=case) if seed % 2 else case, rng, 30)
    index = clew.Index(case.maze)
    start, goal = case.pick(rng, 2)
    assert pickle.loads(pickle.dumps(index, 5)).solve(start, goal) == index.solve(start, goal)


def test_bad_queries_are_refused_by_name():
    with pytest.raises(clew.CellError, match=r"goal \(0, 1\) is a wall"):
        clew.Index(drawn("S#G")).solve((0, 0), (0, 1))
    with pytest.raises(clew.ClewError, match="2 starts and 3 goals"):
        clew.Index(drawn("S.G")).costs([(0, 0)] * 2, [(0, 1)] * 3)


def test_an_index_is_worth_it_for_many_queries_that_it_can_serve():
    maze = clew.generate(100, 100, seed=1)
    assert not prepare.worth_indexing(maze, 250)
    assert prepare.worth_indexing(maze, 100_000)
    assert prepare.worth_indexing(maze.replace(cost=np.ones(maze.shape)), 100_000)


def test_no_index_is_built_where_scattered_corners_all_see_each_other():
    maze = clew.Maze(walls=np.random.default_rng(0).random((1000, 1000)) < 0.002, moves=8)
    assert not prepare.worth_indexing(maze, 10_000)
    assert clew.Index(maze).nbytes == maze.regions.nbytes


MAPS = [
    *["16room_000", "AR0011SR", "Aftershock", "Berlin_0_1024", "arena", "brc202d", "den520d"],
    *["maze512-1-0", "maze512-8-0", "random512-10-0"],
]


@pytest.mark.parametrize("name", MAPS)
def test_every_moving_ai_query_has_its_optimal_length(shared, name):
    maze = clew.read(shared / "movingai" / f"{name}.map")
    starts, goals, lengths, *_ = read_queries(shared / "movingai" / f"{name}.map.scen", maze)
    index = clew.Index(maze)
    assert np.allclose(index.costs(starts, goals), lengths, rtol=1e-5, atol=0)
    floor = ~maze.walls
    for routes in clew.solve_many(maze, starts, goals), index.solve_many(starts, goals):
        assert np.allclose([route.cost for route in routes], lengths, rtol=1e-5, atol=0)
        for start, goal in zip(starts[::-1].tolist(), goals[::-1].tolist(), strict=True):
            route = routes.pop()
            rows, columns = route.cells.T
            assert route.cells[[0, -1]].tolist() == [start, goal]
            assert floor[rows, columns].all()
            assert (floor[rows[1:], columns[:-1]] & floor[rows[:-1], columns[1:]]).all()

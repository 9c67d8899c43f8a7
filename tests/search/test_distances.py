import numpy as np
import pytest
from reference import Case, close, drawn, random_case, ruled_case

import clew


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("make", [random_case, ruled_case])
def test_fields_agree_with_the_reference(seed, make):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        case = make(rng)
        sources = case.pick(rng, rng.choice([1, 1, 3]))
        avoid = case.pick(rng, rng.choice([0, 0, 2, 6]))
        inward = bool(rng.integers(2))
        expected = case.field(sources, inward=inward, avoid=avoid)
        limit = np.inf if rng.random() < 0.6 else rng.choice(expected.ravel()) * (1 + 1e-10)
        expected[expected > limit * (1 + 1e-6)] = np.inf
        ends = {"goal" if inward else "start": sources}
        field = clew.distances(case.maze, limit=limit, avoid=avoid, **ends)
        assert close(field.values, expected)
        assert case.links or not field.directions[np.isinf(expected)].any()
        for cell in case.pick(rng, 8) + avoid:
            route = field.route(cell)
            assert (route is None) == np.isinf(expected[cell])
            if route is not None:
                cells = list(route) if inward else list(route)[::-1]
                assert (cells[0], cells[-1] in sources) == (cell, True)
                assert not set(cells[1:-1]) & case.shut(avoid, sources)
                assert route.cost == field.values[cell]
                assert close(route.cost, case.price(route))
                onward = cells[min(1, route.steps)]
                assert case.links or case.beyond(cell, field.directions[cell].tolist()) == onward
                assert field.step(cell).tolist() == [list(onward)]
                assert sources[field.nearest[cell]] == cells[-1]
        assert np.array_equal(field.nearest < 0, np.isinf(expected))


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("spread", [0, 1, 9])
def test_large_fields_agree_with_the_reference(moves, spread):
    rng = np.random.default_rng([moves, spread])
    cost = 10 ** rng.uniform(-spread, spread, (120, 130))
    case = Case(rng.random(cost.shape) < 0.1, cost, moves=moves)
    sources = case.pick(rng, 2)
    assert close(clew.distances(case.maze, start=sources).values, case.field(sources))


def test_a_cheap_region_in_a_dear_maze_is_exact():
    cost = np.full((200, 200), 1e9)
    cost[:90] = 10 ** np.random.default_rng(1).uniform(-9, 0, (90, 200))
    case = Case(np.zeros(cost.shape, bool), cost)
    expected = case.field([(0, 0)])
    assert close(clew.distances(case.maze, start=(0, 0)).values, expected)
    assert close(clew.solve(case.maze, (0, 0), (89, 199)).cost, expected[89, 199])


def test_a_limit_holds_and_a_field_is_never_overwritten():
    maze = drawn("S....")
    near = clew.distances(maze, start=maze.start, limit=2)
    clew.distances(maze, start=(0, 4))
    assert near.values.tolist() == [[0, 1, 2, np.inf, np.inf]]


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("dear", [0.1, 5])
def test_a_limit_allows_for_rounding(dtype, dear):
    maze = clew.Maze(cost=np.array([[0.1] * 5 + [dear]], dtype))
    for limit, cells in (0.3, 4), (0.2999, 3), (10**400, 6):
        assert np.isfinite(clew.distances(maze, start=(0, 0), limit=limit).values).sum() == cells


def test_a_barrier_of_the_greatest_cost_is_crossed_exactly():
    cost = np.random.default_rng(0).uniform(1e-30, 1e-27, (40, 40))
    cost[20] = 1e290
    case = Case(np.zeros(cost.shape, bool), cost)
    field = clew.distances(case.maze, start=(0, 0))
    assert close(field.values, case.field([(0, 0)]))
    assert close(case.price(field.route((39, 39))), 1e290)
    assert close(clew.solve(case.maze, (0, 0), (39, 39)).cost, 1e290)


def test_a_field_runs_to_the_goals_of_the_maze_by_default():
    field = clew.distances(drawn("G3.G"))
    assert field.values.tolist() == [[0, 1, 1, 0]]
    assert field.directions.dtype == np.int8
    assert field.directions.tolist() == [[[0, 0], [0, -1], [0, 1], [0, 0]]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": (0, 0), "goal": (0, 2)}, "only one"),
        ({"start": (0, 1)}, r"start \(0, 1\) is a wall"),
        ({"goal": (0, 1)}, r"goal \(0, 1\) is a wall"),
        ({"start": []}, "start is empty"),
        ({}, "no goal"),
        ({"start": (0, 0), "limit": -1}, "limit must be"),
        ({"start": (0, 0), "avoid": [(3, 3)]}, r"avoid \(3, 3\) is outside"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.distances(drawn(".#."), **options)


@pytest.mark.parametrize(("moves", "spread"), [(4, 0.5), (4, 9), (8, 0.1)])
def test_mazes_large_enough_to_be_swept_in_strips_agree_with_the_reference(moves, spread):
    rng = np.random.default_rng(moves)
    cost = 10 ** rng.uniform(-spread, spread, (560, 250))
    case = Case(rng.random(cost.shape) < 0.25, cost, moves=moves)
    start, *goals = case.pick(rng, 30)
    expected = case.field([start])
    assert np.isfinite(expected).mean() > 0.5
    assert close(clew.distances(case.maze, start=start).values, expected)
    for some in [goals[:3], goals[:12], *([goal] for goal in goals)]:
        route = clew.solve(case.maze, start, some)
        assert close(case.price(route) if route else np.inf, min(expected[goal] for goal in some))


def test_a_field_too_wide_for_a_flood_is_exact():
    walls = np.zeros((1800, 1800), bool)
    walls[900, 1:] = True
    rows, columns = np.indices(walls.shape)
    expected = np.where(rows < 900, rows + 1799 - columns, 1799 + rows + columns).astype(float)
    expected[walls] = np.inf
    assert np.array_equal(clew.distances(clew.Maze(walls=walls), start=(0, 1799)).values, expected)


@pytest.mark.parametrize("seed", range(6))
def test_corridors_with_costs_agree_with_the_reference(seed):
    rng = np.random.default_rng(seed)
    walls = clew.generate(25, 30, braid=seed % 3 / 2, seed=seed).blocks().walls
    case = Case(walls, 10 ** rng.uniform(-seed, seed + 1, walls.shape))
    if seed % 2:
        case.moves, case.cut_corners = 8, "one"
    source, *others = case.pick(rng, 20)
    for inward, avoid in (False, []), (True, others[:3]):
        field = clew.distances(case.maze, avoid=avoid, **{"goal" if inward else "start": source})
        assert close(field.values, case.field([source], inward=inward, avoid=avoid))
        routes = filter(None, map(field.route, others))
        assert all(close(case.price(route), route.cost) for route in routes)
    expected = case.field([source])
    assert all(close(case.price(clew.solve(case.maze, source, c)), expected[c]) for c in others)


@pytest.mark.parametrize(("moves", "spread"), [(4, 0.5), (4, 9), (8, 2)])
def test_a_maze_that_is_swept_in_strips_is_exact(moves, spread):
    rng = np.random.default_rng(moves)
    cost = 10 ** rng.uniform(-spread, spread, (1500, 50))
    case = Case(np.zeros(cost.shape, bool), cost, moves=moves)
    expected = case.field([(1310, 0)])
    assert close(clew.distances(case.maze, start=(1310, 0)).values, expected)
    for goal in case.pick(rng, 10):
        assert close(case.price(clew.solve(case.maze, (1310, 0), goal)), expected[goal])

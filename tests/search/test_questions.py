"""Initial values, stand-ins, regions, matrices, chokepoints and sight, each against a slow way."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from reference import Case, close, crossed, drawn, random_case, ruled_case, terrain_case

import clew

MAKERS = pytest.mark.parametrize("make", [random_case, ruled_case])


@MAKERS
def test_initial_values_are_added_to_the_cost_of_going_there(make):
    rng = np.random.default_rng(0)
    for _ in range(120):
        case = make(rng, 9)
        own = sorted(set(case.pick(rng, rng.choice([1, 3, 30]))))
        initial = np.full(case.walls.shape, np.inf)
        initial[*zip(*own, strict=True)] = rng.integers(-20, 20, len(own))
        expected = np.min([initial[cell] + case.field([cell], inward=True) for cell in own], axis=0)
        limit = rng.choice([np.inf, np.inf, -2.5, 6.5])
        expected[expected > limit + abs(limit) * 1e-6] = np.inf
        field = clew.distances(case.maze, initial=initial, limit=limit)
        assert np.allclose(field.values, expected, rtol=1e-12, atol=1e-12)
        for cell in case.pick(rng, 5):
            if route := field.route(cell):
                assert own[field.nearest[cell]] == route[-1]
                assert close(route.cost, case.price(route))
                assert np.isclose(route.cost + initial[route[-1]], expected[cell], 1e-12, 1e-12)
            assert (route is None) == np.isinf(expected[cell])


def test_initial_values_on_open_ground_and_in_walls():
    case = terrain_case(np.random.default_rng(3), 70, 80)
    hero = case.floor[0]
    away = -1.2 * clew.distances(case.maze, goal=hero).values
    with pytest.raises(clew.ClewError, match="initial takes numbers"):
        clew.distances(drawn(".#."), initial=[[0, -np.inf, -np.inf]])
    assert clew.distances(drawn(".#."), initial=[[0, np.nan, 2]]).values.tolist() == [
        [0, np.inf, 2]
    ]
    field = clew.distances(case.maze, initial=np.where(np.isfinite(away), away, np.inf))
    onward = {cell: away[cell] for cell in case.floor if np.isfinite(away[cell])}
    for (a, b), price in case.steps.items():
        onward[a] = min(onward.get(a, np.inf), field.values[b] + price)
    assert close(field.at(list(onward)), list(onward.values()))


@MAKERS
def test_own_cells_in_walls_stand_for_the_nearest_floor(make):
    rng = np.random.default_rng(1)
    for _ in range(150):
        case = make(rng, 10)
        own = [tuple(cell) for cell in rng.integers(case.walls.shape, size=(3, 2)).tolist()]
        stand_ins = [case.nearest(case.floor, [cell]) for cell in own]
        field = clew.distances(case.maze, goal=own, closest=True)
        assert close(field.values, case.field([c for some in stand_ins for c in some], inward=True))
        for cell in case.pick(rng, 3):
            assert not (route := field.route(cell)) or route[-1] in stand_ins[field.nearest[cell]]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"lengths": (3, 1)},
        {"moves": 6, "layout": "axial"},
        {"moves": 6, "layout": "even-q", "wrap": (True, True)},
    ],
)
def test_the_nearest_floor_may_be_far_away(rules):
    rng = np.random.default_rng(2)
    for _ in range(10):
        case = Case(rng.random((70, 60)) > 0.001, **rules)
        start = tuple(rng.integers(60, size=2).tolist())
        if case.floor:
            found = clew.distances(case.maze, start=start, closest=True, limit=0).cells.tolist()
            assert list(map(tuple, found)) == case.nearest(case.floor, [start])


@pytest.mark.parametrize("seed", range(8))
def test_the_cells_within_a_limit_are_listed_with_their_values(seed):
    rng = np.random.default_rng(seed)
    case = ruled_case(rng, case=terrain_case(rng, 100, 120))
    everywhere = np.argwhere(np.ones(case.walls.shape))
    for limit in 0, 3, 9, 40:
        own, inward = case.pick(rng, 2), bool(rng.integers(2))
        avoid = [case.beyond(own[0], (0, 0)), *case.pick(rng, 50)]
        options = {"goal" if inward else "start": own, "avoid": avoid}
        whole = clew.distances(case.maze, **options).values
        expected = np.where(whole <= limit * (1 + 1e-6), whole, np.inf)
        field = clew.distances(case.maze, limit=limit, **options)
        assert np.array_equal(field.cells, np.argwhere(expected < np.inf))
        assert np.array_equal(field.at(everywhere), expected.ravel())
        assert np.array_equal(field.values, expected)


@pytest.mark.parametrize("scale", [10, 0.5, -1])
@pytest.mark.parametrize("unreached", [-1, np.inf])
def test_a_field_still_leads_the_way_after_its_values_are_written_to(scale, unreached):
    maze = drawn("S.3#./..2../G.#.#")
    field, untouched = clew.distances(maze), clew.distances(maze)
    field.values[...] = np.where(np.isinf(field.values), unreached, scale * field.values)
    assert np.array_equal(field.directions, untouched.directions)
    assert field.route((0, 4)) == untouched.route((0, 4))
    assert field.route((0, 3)) is None


@MAKERS
def test_regions_are_the_cells_joined_whichever_way_steps_run(make):
    rng = np.random.default_rng(3)
    for _ in range(150):
        case = make(rng, 12)
        expected = {cell: {cell} for cell in case.floor}
        for a, b in case.steps:
            expected |= dict.fromkeys(both := expected[a] | expected[b], both)
        regions = case.maze.regions
        assert set(map(tuple, np.argwhere(regions).tolist())) == set(expected)
        for cell in case.pick(rng, 4):
            assert set(map(tuple, np.argwhere(regions == regions[cell]).tolist())) == expected[cell]
        assert set(regions.ravel()) - {0} == set(range(1, regions.max() + 1))


@MAKERS
def test_a_cost_matrix_has_the_cost_from_every_start_to_every_goal(make):
    rng = np.random.default_rng(4)
    for _ in range(60):
        case = make(rng, 10)
        starts, goals = (case.pick(rng, rng.choice([0, 1, 2, 6])) for _ in range(2))
        expected = [[case.field([start])[goal] for goal in goals] for start in starts]
        matrix = clew.cost_matrix(case.maze, starts, goals, workers=int(rng.integers(1, 3)))
        assert matrix.shape == (len(starts), len(goals))
        assert close(matrix.ravel(), np.ravel(expected))


def test_a_cost_matrix_of_near_cells_allows_for_a_long_way_round():
    walls = np.zeros((400, 400), bool)
    walls[200, 190:212] = walls[202:205, 202:205] = True
    walls[203, 203] = False
    maze = clew.Maze(walls=walls, cost=np.random.default_rng(0).uniform(1, 2, walls.shape))
    for cells in [(199, 200), (201, 200), (198, 198)], [(199, 200), (201, 200), (203, 203)]:
        expected = [clew.distances(maze, start=cell).at(cells) for cell in cells]
        assert close(clew.cost_matrix(maze, cells, cells), expected)


@pytest.mark.parametrize("seed", range(4))
def test_queries_that_share_an_end_are_exact_on_any_number_of_threads(seed):
    rng = np.random.default_rng(seed)
    case = ruled_case(rng, case=terrain_case(rng, 130, 140))
    hub, port, *others = case.pick(rng, 62)
    starts, goals = [hub] * 30 + others[30:], others[:30] + [port] * 25 + others[:5]
    routes = clew.solve_many(case.maze, starts, goals, workers=1)
    assert routes == clew.solve_many(case.maze, starts, goals, workers=3)
    for route, start, goal in zip(routes, starts, goals, strict=True):
        single = clew.solve(case.maze, start, goal)
        assert (route is None) == (single is None)
        if route:
            assert (route[0], route[-1]) == (start, goal)
            assert close([route.cost, case.price(route)], single.cost)


@MAKERS
def test_chokepoints_are_where_one_wall_would_leave_no_route(make):
    rng = np.random.default_rng(5)
    for _ in range(150):
        case = make(rng, 6)
        start, goal = case.pick(rng, 2)

        def joined(wall, case=case, start=start, goal=goal):
            walls = case.walls.copy()
            walls[wall] = True
            walled = replace(case, walls=walls)
            return {start, goal} <= set(walled.floor) and walled.field([start])[goal] < np.inf

        found = clew.chokepoints(case.maze, start, goal)
        assert (found is None) == np.isinf(case.field([start])[goal])
        if found is not None:
            expected = [
                cell for cell in case.open if cell not in {start, goal} and not joined(cell)
            ]
            assert sorted(map(tuple, found.tolist())) == expected


@pytest.mark.parametrize("seed", range(40))
def test_chokepoints_where_a_wall_closes_more_than_its_cell(seed):
    rng = np.random.default_rng(seed)
    size = 1 + seed % 3
    maze = clew.Maze(
        walls=rng.random((12, 14)) < 0.2 / size**2,
        moves=8,
        cut_corners=["never", "one"][seed % 2],
        direction_cost={(0, 1): rng.choice([1, np.inf], (12, 14))},
        wrap=rng.random(2) < 0.2,
        size=size,
    )
    field = clew.distances(maze, start=(start := tuple(np.argwhere(maze.regions)[0].tolist())))
    goal = tuple(field.cells[-1].tolist())

    def joined(wall):
        level = maze.editable()
        level.edit(wall, walls=True)
        return level.regions[start] and level.regions[goal] and clew.solve(level, start, goal)

    expected = [c for c in np.ndindex(maze.shape) if c not in {start, goal} and not joined(c)]
    assert sorted(map(tuple, clew.chokepoints(maze, start, goal).tolist())) == expected


def test_all_of_a_long_corridor_that_a_wide_agent_fills_is_chokepoints():
    maze = clew.Maze(walls=np.zeros((3, 20_000)), size=3)
    found = clew.chokepoints(maze, (0, 0), (0, 19_997))
    assert len(np.unique(found, axis=0)) == len(found) == 3 * 20_000 - 2
    assert (np.diff(found[8:, 1]) >= 0).all()


@pytest.mark.parametrize("wrap", [(False, False), (True, False), (False, True)])
def test_a_wide_agent_covers_none_of_many_avoided_cells(wrap):
    maze = clew.Maze(walls=np.zeros((20, 24)), size=5, wrap=wrap)
    avoid = [(r, c) for r in (0, 1, 2) for c in (0, 1, 2, 3, 4, 11, 12)] + [(17, 23), (18, 7)]
    field = clew.distances(maze, goal=(8, 8), avoid=avoid)
    covering = {
        ((r - down) % 20, (c - across) % 24) for r, c in avoid for down, across in np.ndindex(5, 5)
    }
    narrow = clew.Maze(walls=maze.regions == 0, wrap=wrap)
    expected = clew.distances(narrow, goal=(8, 8), avoid=covering)
    assert np.array_equal(field.values, expected.values)


@pytest.mark.parametrize("lengths", [(1, 1), (0.3, 0.7)])
def test_every_cell_of_a_lake_stands_for_its_nearest_shore(lengths):
    lake = np.hypot(*np.ogrid[-20:21, -25:26]) < 18
    worth = np.where(lake, np.random.default_rng(0).random(lake.shape) / 10, np.inf)
    shore, water = np.argwhere(~lake), np.argwhere(lake)
    gaps = np.linalg.norm((water[:, None] - shore) * lengths, axis=2)
    nearest = gaps < gaps.min(axis=1, keepdims=True) + 1e-9
    maze = clew.Maze(walls=lake, lengths=lengths)
    field = clew.distances(maze, initial=worth, closest=True, limit=0.2)
    assert np.array_equal(field.at(shore), np.where(nearest, worth[lake, None], np.inf).min(axis=0))


def test_every_cell_of_the_way_through_a_perfect_maze_is_a_chokepoint():
    maze = clew.generate(150, 150, seed=1)
    assert np.array_equal(clew.chokepoints(maze), clew.solve(maze).cells[1:-1])


def test_a_cell_is_visible_if_each_step_along_the_line_is_open():
    rng = np.random.default_rng(6)
    for _ in range(60):
        case = random_case(rng, 10)
        rules = Case(case.walls, case.cost, case.passages, 8, case.cut_corners)
        (eye,), cells = case.pick(rng, 1), list(np.ndindex(case.walls.shape))
        lines = ([cell for cell, _ in crossed(eye, other)] for other in cells)
        expected = [all(step in rules.steps for step in pairwise(line)) for line in lines]
        assert clew.visible(case.maze, eye, cells).tolist() == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: clew.solve(m, limit=-1), "limit must be"),
        (lambda m: clew.solve(m, limit=np.timedelta64(2, "s")), "limit must be"),
        (lambda m: clew.solve(m, method=10**5000), "unknown method"),
        (lambda m: m.replace(links=np.array(2)), "links takes"),
        (lambda m: clew.EditableMaze(m.walls), "expected a Maze"),
        (lambda m: clew.from_costmap([[0]], 1, np.array(2)), "origin must be"),
        (lambda m: clew.from_costmap([[0]], 1, (0, (1, 2))), "origin must be"),
        (lambda m: clew.solve(m, limit=3, method="bfs"), "bfs.*limit"),
        (lambda m: clew.solve(m, heading=(0, 1)), "heading= matters only.*turn_cost"),
        *[
            (lambda m, bad=bad: clew.solve(m, turn_cost=1, heading=bad), "heading= must be a step")
            for bad in [(1, 1), (0, 0), "up", 3, (0, 1, 0), [(0, 1), 2]]
        ],
        (lambda m: clew.distances(m, goal=(0, 0), initial=[[0, 0, 0]]), "only one"),
        (lambda m: clew.distances(m, initial=[[0, 0]]), r"initial takes.*shape \(1, 3\)"),
        (lambda m: clew.distances(m, initial=[[0, np.nan, 0]]), r"initial takes.*cell \(0, 1\)"),
        (lambda m: clew.distances(m, workers=0), "workers must be"),
        (lambda m: clew.distances(m).at((0, 3)), "outside"),
        (lambda m: clew.cost_matrix(m, (0, 0), (0, 3)), "outside"),
        (lambda m: clew.chokepoints(m, goal=[(0, 1), (0, 2)]), "goal must be one"),
    ],
)
def test_a_bad_question_is_named(call, message):
    with pytest.raises(clew.ClewError, match=message):
        call(drawn("S.G"))

import numpy as np
import pytest
from reference import Case, close, drawn, random_case, ruled_case

import clew

EXACT = ["auto", "dijkstra", "astar"]
METHODS = [*EXACT, "bfs", "dfs", "greedy"]


def methods_for(case):
    plain = case.cost is None and case.passages is None and case.cut_corners == "never"
    plain &= not (case.lengths or case.direction_cost or case.links or any(case.wrap))
    return METHODS + ["jps"] * (plain and case.moves == 8)


def judge(case, start, goals, methods):
    cheapest = min(case.field([start])[*zip(*goals, strict=True)])
    fewest = min(case.field([start], unweighted=True)[*zip(*goals, strict=True)])
    for method in methods:
        routes = [clew.solve(case.maze, start, goals if goals[1:] else goals[0], method=method)]
        if method != "auto":
            routes.append(clew.explore(case.maze, start, goals, method=method).route)
        for route in routes:
            assert (route is None) == (cheapest == np.inf), method
            if route is not None:
                assert route[0] == start
                assert route[-1] in goals
                assert close(route.cost, case.price(route))
                assert method in {"bfs", "dfs", "greedy"} or close(route.cost, cheapest), method
                assert method != "bfs" or route.steps == fewest


@pytest.mark.parametrize("seed", range(20))
def test_every_method_agrees_with_the_reference(seed):
    rng = np.random.default_rng(seed)
    for _ in range(25):
        case = random_case(rng)
        start, *goals = case.pick(rng, 1 + rng.choice([1, 1, 1, 2, 5, 12]))
        judge(case, start, goals, methods_for(case))


@pytest.mark.parametrize("seed", range(20))
def test_every_method_agrees_with_the_reference_under_any_rules(seed):
    rng = np.random.default_rng([seed, 2])
    for _ in range(30):
        case = ruled_case(rng)
        start, *goals = case.pick(rng, 1 + rng.choice([1, 1, 1, 2, 5, 12]))
        judge(case, start, goals, methods_for(case))


@pytest.mark.parametrize("seed", range(12))
def test_long_searches_agree_with_the_reference(seed):
    rng = np.random.default_rng([seed, 1])
    case = random_case(rng, 190)
    while case.walls.size < 2**14:
        case = random_case(rng, 190)
    for count in 1, 1, 3:
        start, *goals = case.pick(rng, 1 + count)
        judge(case, start, goals, methods_for(case))


@pytest.mark.parametrize("shape", [(3, 300), (300, 3), (63, 64), (65, 57), (8, 128)])
def test_jumps_are_exact_across_the_ends_of_words(shape):
    rng = np.random.default_rng(shape)
    for share in 0, 0.004, 0.03, 0.2:
        case = Case(rng.random(shape) < share, moves=8)
        for start in case.pick(rng, 3):
            values = case.field([start])
            for goal in case.pick(rng, 30):
                route = clew.solve(case.maze, start, goal, method="jps")
                assert close(np.inf if route is None else case.price(route), values[goal])


@pytest.mark.parametrize("method", EXACT)
@pytest.mark.parametrize(
    ("maze", "cost"),
    [
        (drawn("S2...G/......"), 6),
        (drawn("S....G/......", cost=[[1] * 6, [0.1] * 6]), 1.6),
        (drawn("......./S.....G/.......", moves=8), 6),
        *[
            (drawn("S.G/...", cost=np.array([[1, 9, 1], [1, 1, 1]], dtype)), 4)
            for dtype in ["f4", "f8", "i8", "u1"]
        ],
    ],
)
def test_the_estimate_never_hides_the_cheapest_route(maze, cost, method):
    assert clew.solve(maze, method=method).cost == pytest.approx(cost)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("maze", [drawn("S#/#G", moves=8), drawn(".#S/G#."), drawn("S#G")])
def test_no_route_is_none(maze, method):
    assert clew.solve(maze, method=method) is None


def test_corner_rules_open_one_diagonal_after_another():
    def steps(text, rule):
        route = clew.solve(drawn(text, moves=8, cut_corners=rule))
        return route and route.steps

    assert [steps("S#/.G", rule) for rule in ("never", "one", "both")] == [2, 1, 1]
    assert [steps("S#/#G", rule) for rule in ("never", "one", "both")] == [None, None, 1]


@pytest.mark.parametrize("method", [*METHODS, "jps"])
def test_a_start_that_is_the_goal_is_one_cell(method):
    route = clew.solve(drawn("../..", moves=8), (1, 0), (1, 0), method=method)
    assert (list(route), route.cost, route.steps) == ([(1, 0)], 0, 0)


@pytest.mark.parametrize("door", [False, True])
def test_a_room_round_the_goal_is_searched_only_if_it_has_a_door(door):
    walls = np.zeros((140, 140), bool)
    walls[120, 120:] = walls[120:, 120] = True
    walls[120, 130] = not door
    case = Case(walls, np.random.default_rng(0).integers(1, 9, walls.shape))
    judge(case, (0, 0), [(139, 139)], ["auto"])
    assert (clew.solve(case.maze, (0, 0), (139, 139)) is not None) == door


def test_a_sealed_goal_and_a_one_way_pocket_are_told_apart():
    passages = np.full((150, 150), 15)
    passages[-1, -1] = 0
    assert clew.solve(clew.Maze(passages=passages), (0, 0), (149, 149)).steps == 298
    passages[-1, -2] = passages[-2, -1] = clew.UP | clew.LEFT
    assert clew.solve(clew.Maze(passages=passages), (0, 0), (149, 149)) is None


@pytest.mark.parametrize(
    "start", [[0, 1], np.array([0, 1], np.uint8), (np.int64(0), np.int32(1)), (0.0, 1.0)]
)
def test_cells_may_be_any_pair_of_whole_numbers(start):
    assert list(clew.solve(drawn("..G"), start)) == [(0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        (((0, 0), (4, 1)), r"goal \(4, 1\) is outside the 2×5 maze.*did you mean \(1, 4\)"),
        (((-1, 0), (1, 1)), r"start \(-1, 0\) is outside"),
        (((0, 0), (2**70, 0)), "goal must be given as"),
        (((0.5, 0), (1, 1)), "whole numbers"),
        (((0, 0), (np.nan, 1)), "whole numbers"),
        (((0, 1), (1, 1)), r"start \(0, 1\) is a wall"),
        (((0, 0), [(1, 1), (0, 1)]), r"goal \(0, 1\) is a wall"),
        (((np.True_, np.False_), (1, 1)), r"\(row, column\)"),
        ((np.array([0.5, 0]), (1, 1)), "whole numbers"),
        (((True, False), (1, 1)), r"\(row, column\)"),
        (("ab", (1, 1)), r"\(row, column\)"),
        (((0, 0, 0), (1, 1)), r"\(row, column\)"),
        (([(0, 0), (1, 0)], (1, 1)), "one .row, column."),
        ((None, (1, 1)), "no start"),
        (((0, 0), None), "no goal"),
        (((0, 0), []), "goal is empty"),
        (((0, 0), np.ones((2, 5), bool)), "np.argwhere"),
        (((0, 0), {(0, 0): 0, (0, 4): 5}), r"not a mapping.*list\(mapping\)"),
        (((0, 0), np.nonzero([[1, 0, 0], [0, 1, 0]])), r"tuple of two arrays.*np.argwhere"),
        ((np.nonzero([[1, 0, 0]]), (1, 1)), r"tuple of two arrays.*np.argwhere"),
        (((0, 0), np.ma.array([[1, 1], [1, 2]], mask=[[0, 0], [1, 1]])), "masked"),
    ],
)
def test_a_bad_end_is_named(ends, message):
    for search in clew.solve, clew.explore:
        with pytest.raises(clew.CellError, match=message):
            search(drawn(".#.../....."), *ends)


@pytest.mark.parametrize(
    ("maze", "options", "message"),
    [
        (drawn("SG"), {"method": "best"}, "unknown method 'best'"),
        (drawn("SG"), {"method": "jps"}, "four moves"),
        (drawn("S2G", moves=8), {"method": "jps"}, "costs"),
        (drawn("SG", moves=8, passages=[[15, 15]]), {"method": "jps"}, "thin walls"),
        (drawn("SG", moves=8, cut_corners="one"), {"method": "jps"}, "cut corners"),
        (drawn("S.G", moves=8), {"method": "jps", "avoid": [(0, 1)]}, "jps cannot avoid"),
        (drawn("SG"), {"method": "bfs", "turn_cost": 1}, "bfs cannot weigh a turn_cost"),
        (drawn("SG"), {"turn_cost": -1}, "turn_cost must be"),
        (drawn("SG"), {"turn_cost": np.nan}, "turn_cost must be"),
        (drawn("SG"), {"turn_cost": np.inf}, "turn_cost must be"),
        (drawn("SG"), {"turn_cost": 10**400}, "turn_cost must be"),
        (drawn("SG"), {"via": {(0, 1): 2}}, "via takes cells, not a mapping"),
        (drawn("SG"), {"avoid": np.nonzero([[1, 1]])}, "avoid is a tuple of two arrays"),
        (drawn("S#G"), {"via": (0, 1)}, r"via \(0, 1\) is a wall"),
    ],
)
def test_an_option_that_cannot_be_served_is_refused_by_name(maze, options, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.solve(maze, **options)


def test_an_array_is_not_a_maze():
    with pytest.raises(TypeError, match=r"clew.Maze\(walls="):
        clew.solve(np.zeros((2, 2)), (0, 0), (1, 1))


def test_a_table_of_cells_is_taken_by_its_rows_though_it_iterates_over_its_headings():
    class Table:
        def __iter__(self):
            return iter([0, 1])

        def __array__(self, dtype=None, copy=None):
            return np.array([[0, 3], [0, 2]])

    assert clew.solve(drawn("S..."), goal=Table())[-1] == (0, 2)

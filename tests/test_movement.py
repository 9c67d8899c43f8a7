"""The rules of movement: their checks, what honours them, and other libraries' answers."""

import pickle

import numpy as np
import pytest
from reference import Case, close, drawn, ruled_case

import clew

OPEN = np.zeros((3, 4), bool)
RULES = "moves", "layout", "lengths", "pay", "links", "wrap", "size"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"moves": 6}, "hexagons need a layout"),
        ({"layout": "odd-r"}, "layout= is for hexagons"),
        ({"moves": 6, "layout": "odd"}, "layout= must be 'odd-r'"),
        ({"moves": 6, "layout": "axial", "lengths": (1, 1)}, "lengths= is for squares"),
        ({"moves": 6, "layout": "axial", "cut_corners": "one"}, "cut_corners.*hexagons"),
        ({"moves": 6, "layout": "axial", "passages": OPEN * 0}, "passages.*layout"),
        ({"moves": 6, "layout": "odd-r", "size": 2}, "size= has no meaning"),
        ({"moves": 6, "layout": "even-r", "wrap": (True, False)}, "wrap=.*odd number of.*rows"),
        *[({"lengths": bad}, "lengths= takes") for bad in [(0, 1), (1,), 2, "11", (1, np.inf)]],
        ({"lengths": (1e-200, 1), "cost": OPEN + 1e-200}, "lengths"),
        ({"lengths": (1e200, 1), "cost": OPEN + 1e200}, "lengths"),
        ({"pay": "left"}, "pay= must be 'entered' or 'mean'"),
        *[
            ({"direction_cost": {key: 2}}, "direction_cost.*no step")
            for key in [(0, 0), (0, 2), "up"]
        ],
        *[
            ({"direction_cost": {(0, 1): bad}}, r"direction_cost\[\(0, 1\)\]")
            for bad in [0, -1, np.nan, "2", None, True, [1, 2], OPEN, OPEN * 0.0, np.ones((2, 2))]
        ],
        ({"direction_cost": [2]}, "direction_cost takes a dict"),
        (
            {"links": [((0, 0), (0, 1), 1)], "cost": np.where(np.eye(3, 4), np.inf, 1)},
            "links.*wall",
        ),
        ({"links": [((0, 0), (5, 1), 1)]}, "links.*outside"),
        *[({"links": [((0, 0), (0, 1), bad)]}, "links, a price") for bad in [0, np.inf, "1"]],
        *[({"links": bad}, "links takes") for bad in [[((0, 0), (0, 1))], ((0, 0), (0, 1), 1), 3]],
        *[({"wrap": bad}, "wrap= takes") for bad in [True, (True,), "no", (2, 0), None]],
        *[({"size": bad}, "size= must") for bad in [0, 1.5, "2", True, None, 10**400]],
        ({"size": 4}, "size= is 4, but the maze is 3×4"),
    ],
)
def test_a_bad_rule_is_named(rules, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.Maze(walls=OPEN, **rules)


def test_the_rules_are_properties_that_survive_replace_and_pickling():
    rng = np.random.default_rng(0)
    for _ in range(60):
        case = ruled_case(rng)
        maze = pickle.loads(pickle.dumps(case.maze.replace(start=case.floor[0])))
        for name in RULES:
            given = getattr(case, name)
            assert getattr(maze, name) == (tuple(given) if name == "links" else given)
        for step, factor in (case.direction_cost or {}).items():
            assert np.array_equal(maze.direction_cost[step], factor)
        assert sorted(map(tuple, np.argwhere(~maze.walls).tolist())) == case.open
        field = pickle.loads(pickle.dumps(clew.distances(maze, start=maze.start)))
        assert close(field.values, case.field([maze.start]))
        route = field.route(case.floor[-1])
        assert route is None or list(pickle.loads(pickle.dumps(route))) == list(route)


def test_direction_costs_are_copied_and_cannot_be_changed():
    wind = np.ones((1, 3))
    maze = clew.Maze(walls=[[0, 0, 0]], direction_cost={(0, 1): wind})
    wind[:] = 5
    assert clew.solve(maze, (0, 0), (0, 2)).cost == 2
    with pytest.raises(ValueError, match="read-only"):
        maze.direction_cost[0, 1][0, 0] = 2
    with pytest.raises(TypeError):
        maze.direction_cost[0, 1] = 2


def test_passages_are_the_sides_whatever_the_agent():
    sides = np.full((3, 3), 15)
    plain = clew.Maze(passages=sides).passages
    assert np.array_equal(clew.Maze(passages=sides, size=2).passages, plain)
    assert np.array_equal(
        clew.Maze(passages=sides, direction_cost={(0, 1): np.inf}).passages, plain
    )


def test_a_link_is_one_step_and_has_no_direction():
    maze = drawn("S.#.G", links=[((0, 1), (0, 3), 0.5)])
    route = clew.solve(maze)
    assert (list(route), route.cost) == ([(0, 0), (0, 1), (0, 3), (0, 4)], 2.5)
    assert (route.links.tolist(), len(route.waypoints)) == ([1], 4)
    assert clew.solve(maze, (0, 4), (0, 0)) is None
    field = clew.distances(maze)
    assert field.step([(0, 0), (0, 1), (0, 2), (0, 4)])[:, 1].tolist() == [1, 3, 2, 4]
    with pytest.raises(clew.ClewError, match=r"links, use step"):
        _ = field.directions


def test_a_straight_run_of_hexagons_has_no_turns():
    maze = clew.Maze(walls=np.zeros((7, 7)), moves=6, layout="odd-r")
    route = clew.solve(maze, (0, 0), (6, 3), turn_cost=5)
    assert (route.cost, route.waypoints.tolist()) == (6, [[0, 0], [6, 3]])


def test_a_wide_agent_is_told_where_it_has_no_room():
    with pytest.raises(clew.CellError, match=r"goal \(0, 1\) has no room for an agent of size 2"):
        clew.solve(drawn("SG#/...", size=2))


@pytest.mark.parametrize("seed", range(4))
def test_a_seam_is_exact_on_a_maze_of_one_or_two_rows(seed):
    rng = np.random.default_rng(seed)
    for _ in range(60):
        case = ruled_case(rng, 3, least=1)
        start, goal = case.pick(rng, 2)
        expected = case.field([start])
        assert close(clew.distances(case.maze, start=start).values, expected)
        route = clew.solve(case.maze, start, goal, turn_cost=0.5)
        assert close(route.cost if route else np.inf, case.journeys(start, turn_cost=0.5)[goal])


@pytest.mark.parametrize(
    ("rules", "refusing"),
    [
        ({"moves": 6, "layout": "odd-r"}, {"smooth", "visible", "inflate", "jps"}),
        ({"lengths": (1, 2)}, {"inflate", "jps"}),
        ({"lengths": (2, 2, 3)}, {"jps"}),
        ({"direction_cost": {(0, 1): 2}}, {"smooth", "visible", "jps", "blocks"}),
        ({"links": [((0, 0), (1, 1), 1)]}, {"jps", "blocks"}),
        ({"wrap": (True, False)}, {"visible", "jps", "blocks"}),
        ({"size": 2}, {"inflate", "blocks"}),
        ({"pay": "mean"}, set()),
    ],
)
def test_what_cannot_honour_a_rule_refuses_it_by_name(rules, refusing):
    maze = clew.Maze(**{"walls": OPEN, "moves": 8, "start": (0, 0), "goal": (1, 2)} | rules)
    calls = {
        "smooth": lambda: clew.smooth(maze, clew.solve(maze)),
        "visible": lambda: clew.visible(maze, (0, 0), (1, 1)),
        "inflate": lambda: clew.inflate(maze, 1),
        "jps": lambda: clew.solve(maze, method="jps"),
        "blocks": lambda: maze.layout or maze.replace(passages=OPEN + 15).blocks(),
    }
    for name, call in calls.items():
        if name in refusing:
            with pytest.raises(clew.ClewError, match=f"{name}.*{[*rules][-1]}"):
                call()
        else:
            assert call() is not None


def test_lines_stop_at_links_and_seams():
    maze = drawn("S..#.../...#..G", links=[((1, 2), (0, 4), 1)])
    assert clew.smooth(maze, clew.solve(maze)).tolist() == [[0, 0], [1, 2], [0, 4], [1, 6]]
    maze = drawn("..S#G..", wrap=(False, True))
    assert clew.smooth(maze, clew.solve(maze))[:, 1].tolist() == [2, 0, 6, 4]


def test_inflating_measures_across_a_seam_and_drops_links_that_have_no_room():
    links = [((0, 2), (0, 3), 1.0), ((0, 2), (0, 5), 1.0)]
    wide = clew.inflate(drawn("#.....", wrap=(False, True), links=links), 1)
    assert (wide.walls.astype(int).tolist(), wide.links) == ([[1, 1, 0, 0, 0, 1]], (links[0],))


def test_blocks_keep_lengths_and_what_a_step_pays():
    maze = clew.Maze(passages=[[15, 15]], cost=[[2, 6]], lengths=(1, 3), pay="mean")
    assert (
        clew.solve(maze.blocks(), (1, 1), (1, 3)).cost == 2 * clew.solve(maze, (0, 0), (0, 1)).cost
    )


@pytest.fixture(params=range(3))
def ground(request):
    rng = np.random.default_rng(request.param)
    walls = rng.random((40, 50)) < 0.2 * request.param / 2
    walls[7, 9] = False
    return Case(walls, np.where(walls, np.inf, rng.integers(1, 10, walls.shape))), rng


@pytest.mark.parametrize("lengths", [(1, 1), (93, 74)])
def test_paying_the_mean_equals_scikit_image(ground, lengths):
    graph, cost = pytest.importorskip("skimage.graph"), ground[0].cost
    theirs, _ = graph.MCP_Geometric(cost, sampling=lengths).find_costs([(7, 9)])
    maze = clew.Maze(cost=cost, moves=8, cut_corners="both", pay="mean", lengths=lengths)
    assert close(clew.distances(maze, start=(7, 9)).values, theirs)


def test_lengths_of_two_and_three_equal_tcod(ground):
    path, (case, _) = pytest.importorskip("tcod.path"), ground
    theirs = path.maxarray(case.walls.shape, dtype=np.int32)
    theirs[7, 9] = 0
    path.dijkstra2d(theirs, np.where(case.walls, 0, case.cost).astype(np.int32), 2, 3, out=theirs)
    maze = clew.Maze(cost=case.cost, moves=8, cut_corners="both", lengths=(2, 2, 3))
    expected = np.where(theirs == np.iinfo(np.int32).max, np.inf, theirs)
    assert np.array_equal(clew.distances(maze, start=(7, 9)).values, expected)


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_offset_hexagons_equal_w9_pathfinding(ground, layout):
    envs, (case, rng) = pytest.importorskip("w9_pathfinding.envs"), ground
    weights = np.where(case.walls, -1, case.cost).tolist()
    grid = envs.HexGrid(weights, layout=getattr(envs.HexLayout, layout.replace("-", "_")))
    finder = pytest.importorskip("w9_pathfinding.pf").Dijkstra(grid)
    maze = clew.Maze(cost=case.cost, moves=6, layout=layout)
    for goal in case.pick(rng, 20):
        theirs, ours = finder.find_path((9, 7), goal[::-1]), clew.solve(maze, (7, 9), goal)
        assert (ours and ours.cost) == (grid.calculate_cost(theirs) if theirs else None)

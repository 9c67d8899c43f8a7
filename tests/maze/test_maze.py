import copy
import math
import pickle
import threading
from contextlib import suppress

import numpy as np
import pytest
from reference import close, drawn, random_case

import clew

COST = np.arange(1.0, 13).reshape(3, 4)


@pytest.mark.parametrize(
    "cost",
    [
        COST.tolist(),
        np.asfortranarray(COST),
        np.repeat(COST, 2, axis=1)[:, ::2],
        np.broadcast_to(COST, COST.shape),
        COST.astype(">f4"),
        COST.astype(np.longdouble),
        COST.astype(np.uint64),
    ],
)
def test_any_array_of_numbers_will_do(cost):
    maze = clew.Maze(walls=np.asarray(cost) == 2, cost=cost)
    assert maze.cost.tolist() == COST.tolist()
    assert clew.solve(maze, (0, 0), (0, 2)).cost == 5 + 6 + 7 + 3


def test_a_maze_shares_nothing_and_cannot_be_changed():
    walls, cost, passages = np.zeros((1, 3), bool), np.ones((1, 3)), np.full((1, 3), 12, np.uint8)
    maze = clew.Maze(walls=walls, cost=cost, passages=passages)
    walls[0, 1], cost[0, 1], passages[0, 1] = True, 9, 0
    assert (
        clew.solve(maze, (0, 0), (0, 2)).cost
        == clew.solve(maze.replace(), (0, 0), (0, 2)).cost
        == 2
    )
    for layer in maze.walls, maze.cost, maze.passages, clew.solve(maze, (0, 0), (0, 2)).cells:
        with pytest.raises(ValueError, match="read-only"):
            layer[0, 0] = 1
    with pytest.raises(AttributeError):
        maze.moves = 8


def test_infinite_costs_are_walls_and_costs_under_walls_may_be_anything():
    cost = np.array([[1, 0, -1, np.nan, np.inf]])
    maze = clew.Maze(walls=[[0, 1, 1, 1, 0]], cost=cost)
    assert maze.walls.tolist() == [[False, True, True, True, True]]


def test_replace_forgets_only_the_walls_of_what_it_replaces():
    maze = clew.Maze(walls=[[1, 0, 0]], cost=[[2, np.inf, 2]], start=(0, 2))
    assert maze.replace(cost=[[1, 1, 1]]).walls.tolist() == [[True, False, False]]
    assert copy.replace(maze, walls=None).walls.tolist() == [[False, True, False]]
    assert maze.replace(moves=8).start == (0, 2)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({}, "needs walls="),
        ({"cost": [[1, 0, 1], [1, 1, 1]]}, r"cell \(0, 1\) is 0.*walls=cost == 0"),
        ({"cost": [[1, 0]]}, r"cheapest ground, pass cost \+ 1"),
        ({"passages": [[-256]]}, "0 to 15"),
        ({"cost": [[1, -1]]}, "walls=cost < 0"),
        ({"cost": [[1, -np.inf]]}, "walls=cost < 0"),
        ({"cost": [[1, np.nan]]}, r"walls=np.isnan\(cost\)"),
        ({"cost": [[np.inf, -np.nan]]}, r"walls=np.isnan\(cost\)"),
        ({"cost": [[np.inf, -0.0]]}, "walls=cost == 0"),
        ({"cost": [[1, 1e308]]}, "use inf"),
        ({"cost": [[True, False]]}, "walls="),
        ({"cost": [[1j]]}, "array of numbers"),
        ({"walls": [[0, 2]]}, r"cell \(0, 1\) is 2"),
        ({"walls": [[0, np.nan]]}, "0 and 1"),
        ({"walls": ["01", "10"]}, "clew.parse"),
        ({"walls": [[0, 1], [0]]}, "differ in length"),
        ({"walls": [0, 1]}, "rows and columns"),
        ({"walls": [[]]}, "at least one row"),
        ({"walls": np.broadcast_to(False, (16385, 16384))}, "limit of 268,435,456 cells"),
        ({"walls": [[0]], "cost": [[1, 1]]}, "one shape"),
        ({"passages": [[16]]}, "0 to 15"),
        ({"passages": [[True]]}, "whole numbers"),
        ({"walls": [[0]], "moves": 5}, "4 or 8"),
        ({"walls": [[0]], "cut_corners": "one"}, "moves=8"),
        ({"walls": [[0]], "moves": 8, "cut_corners": True}, "'never', 'one' or 'both'"),
        ({"passages": [[0]], "moves": 8, "cut_corners": "both"}, "thin walls"),
        ({"walls": np.ma.array([[0, 0]], mask=[[0, 1]])}, "masked cells"),
        ({"walls": [[0]], "frame": 0.05}, r"clew.Frame\(\(1, 1\), "),
        ({"walls": [[0]], "start": (0, 1)}, "outside"),
        ({"walls": [[0]], "frame": clew.Frame((2, 2), 1)}, "frame"),
    ],
)
def test_bad_arguments_are_named(parts, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.Maze(**parts)


def test_blocks_keep_what_can_be_reached_and_double_the_steps():
    rng = np.random.default_rng(0)
    cases = [random_case(rng, 8, costs=False) for _ in range(200)]
    for case in (case for case in cases if case.passages is not None and case.moves == 4):
        (start,) = case.pick(rng, 1)
        blocks = case.maze.replace(start=start).blocks()
        values = clew.distances(blocks, start=blocks.start).values
        assert close(values[1::2, 1::2], 2 * case.field([start]))


def test_mazes_and_results_survive_pickling():
    rng = np.random.default_rng(1)
    for _ in range(30):
        case = random_case(rng)
        start, goal = case.pick(rng, 2)
        maze = case.maze.replace(start=start, goal=goal, frame=clew.Frame(case.walls.shape, 0.1))
        things = maze, clew.solve(maze), clew.explore(maze), clew.distances(maze)
        twin, route, trace, field = twins = pickle.loads(pickle.dumps(things))
        assert repr(twins) == repr(things)
        assert (clew.solve(twin), route, twin.frame) == (things[1], things[1], maze.frame)
        assert list(trace) == list(things[2])
        assert field.route(start) == things[3].route(start)


def test_results_say_what_they_are():
    maze = drawn("S.2/#.G")
    assert repr(maze) == "<Maze 2×3, 4 moves, costs, start (0, 0), goal (1, 2)>"
    route = clew.solve(maze)
    assert repr(route) == "<Route (0, 0) to (1, 2), 3 steps, cost 3>"
    assert np.array(route).tolist() == route.waypoints.tolist() == [[0, 0], [0, 1], [1, 1], [1, 2]]
    assert repr(clew.distances(maze)) == "<Field 2×3 to a goal, 5 cells reached>"
    assert repr(clew.explore(maze)) == "<Trace dfs, 4 cells taken, route of 3 steps>"


@pytest.mark.parametrize("yaw", [0, 1, -math.pi / 2])
def test_every_cell_survives_the_trip_to_metres_and_back(yaw):
    frame = clew.Frame((4, 5), 0.05, (-1, -1, yaw))
    cells = list(np.ndindex(4, 5))
    assert [frame.cell_at(*point) for point in frame.to_world(cells)] == cells


def test_a_frame_turns_with_its_origin_and_has_an_edge():
    frame = clew.Frame((1, 2), 1, (0, 0, math.pi / 2))
    assert frame.to_world((0, 1)) == pytest.approx([-0.5, 1.5])
    with pytest.raises(clew.CellError, match="off the map"):
        frame.cell_at(0.5, 0.5)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (((2, 2), (1, 2)), "resolution"),
        (((2, 2), 10**400), "resolution"),
        (((2, 2), "1"), "resolution"),
        ((2, 1), "shape"),
        (((2, 0), 1), "shape"),
        (((2.5, 2), 1), "shape"),
        (((2, 2), 1, 0), "origin"),
        (((2, 2), 1, "abc"), "origin"),
        (((2, 2), 1, (0, 10**400, 0)), "origin"),
    ],
)
def test_a_bad_frame_is_named(arguments, name):
    with pytest.raises(clew.ClewError, match=f"{name} must be"):
        clew.Frame(*arguments)


@pytest.mark.parametrize("x", ["1", None, math.nan, 10**400])
def test_a_bad_point_is_refused(x):
    with pytest.raises(clew.CellError, match="point"):
        clew.Frame((2, 2), 1).cell_at(x, 0)


def test_replace_gives_what_maze_would_give_from_the_first_arguments():
    rng = np.random.default_rng(2)
    makers = {
        "walls": lambda: rng.random((4, 5)) < 0.3,
        "cost": lambda: rng.choice([1, 2, np.inf], (4, 5)),
        "passages": lambda: rng.integers(16, size=(4, 5)),
    }
    for _ in range(200):
        first = {name: make() for name, make in makers.items() if rng.random() < 0.7}
        changes = {name: make() for name, make in makers.items() if rng.random() < 0.4}
        if first:
            maze = pickle.loads(pickle.dumps(clew.Maze(**first))).replace(**changes)
            expected = clew.Maze(**first | changes)
            assert all(np.array_equal(getattr(maze, n), getattr(expected, n)) for n in makers)
    assert clew.Maze(passages=[[15]]).replace(passages=[[15, 15]]).shape == (1, 2)


def test_a_picture_with_other_walls_is_not_drawn_as_the_picture(tmp_path):
    clew.draw(clew.generate(4, 4, seed=1).blocks()).save(tmp_path / "old.png")
    old = clew.read(tmp_path / "old.png")
    walls = np.zeros(old.shape, bool)
    for name, maze in {"a": old.replace(walls=walls), "b": clew.Maze(walls=walls)}.items():
        clew.draw(maze.replace(start=None, goal=None)).save(tmp_path / f"{name}.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert old.replace(moves=8).source is old.source


def test_four_moves_on_a_maze_that_cuts_corners_is_told_to_stop_cutting_them():
    maze = drawn("SG", moves=8, cut_corners="one")
    with pytest.raises(clew.ClewError, match=r"cut_corners=.never."):
        maze.replace(moves=4)
    assert maze.replace(moves=4, cut_corners="never").moves == 4


def test_what_is_checked_is_what_is_kept_while_another_thread_writes():
    cost, goals = np.ones((300, 300)), np.zeros((50_000, 2), np.int64)
    done = threading.Event()

    def scribble():
        while not done.is_set():
            for price, row in (5, 0), (-1, 2**30), (1, 0):
                cost[150:], goals[25_000:] = price, row

    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        for _ in range(100):
            with suppress(clew.ClewError):
                maze = clew.Maze(cost=cost)
                route = clew.solve(maze, (299, 0), (299, 9))
                assert maze.cost.min() > 0
                assert route.cost == maze.cost[*route.cells[1:].T].sum()
            with suppress(clew.CellError):
                assert clew.solve(drawn(".S"), goal=goals).steps == 1
    finally:
        done.set()
        writer.join()


def test_a_number_may_be_an_array_of_no_dimensions():
    frame = clew.Frame((4, 4), np.array(0.5))
    assert frame == clew.Frame((4, 4), 0.5)
    assert frame.cell_at(np.array(1), np.array(1.0)) == (1, 2)

"""Sharing a maze between threads, and stopping a search."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from reference import drawn, random_case

import clew


def test_a_search_leaves_nothing_behind_for_the_next():
    maze = drawn("S../.#./..G")
    methods = ["auto", "dfs", "bfs", "dijkstra", "astar", "greedy"] * 170
    fresh = {method: clew.solve(drawn("S../.#./..G"), method=method) for method in methods}
    with ThreadPoolExecutor(2) as pool:
        routes = pool.map(lambda method: clew.solve(maze, method=method), methods)
    assert list(routes) == [fresh[method] for method in methods]


@pytest.mark.parametrize("seed", range(6))
def test_solve_many_gives_the_routes_of_solve_with_any_number_of_workers(seed):
    rng = np.random.default_rng(seed)
    case = random_case(rng, 120)
    starts, goals = case.pick(rng, 400), case.pick(rng, 400)
    expected = [clew.solve(case.maze, *ends) for ends in zip(starts, goals, strict=True)]
    for workers in None, 1, 2, 5:
        assert clew.solve_many(case.maze, starts, goals, workers=workers) == expected


def test_threads_can_share_an_index():
    maze = clew.generate(60, 60, method="caves", seed=2)
    starts, goals = np.random.default_rng(0).choice(np.argwhere(~maze.walls), (2, 3000))
    index = clew.Index(maze)
    assert index.solve_many(starts, goals, workers=4) == index.solve_many(starts, goals, workers=1)


def test_solve_many_checks_its_arguments():
    assert clew.solve_many(drawn("S.G"), [], []) == []
    with pytest.raises(clew.ClewError, match="workers must be"):
        clew.solve_many(drawn("S.G"), (0, 0), (0, 1), workers=0)
    with pytest.raises(clew.CellError, match=r"start \(0, 1\) is a wall"):
        clew.solve_many(drawn("S#G"), [(0, 0), (0, 1)], (0, 0))


@pytest.fixture(scope="module")
def cluttered():
    walls = np.random.default_rng(0).random((1500, 1500)) < 0.1
    walls[:3, :3] = walls[-3:, -3:] = False
    return clew.Maze(walls=walls, moves=8, start=(0, 0), goal=(1499, 1499))


# Each of these would take many seconds.
ENDLESS = {
    "turns": lambda maze: clew.solve(
        maze, method="dijkstra", turn_cost=2, via=[(1499, 1498), (0, 1)] * 50
    ),
    "one worker": lambda maze: clew.solve_many(maze, [(0, 0)] * 4000, maze.goals, workers=1),
    "two workers": lambda maze: clew.solve_many(maze, [(0, 0)] * 10**5, maze.goals, workers=2),
    "index": clew.Index,
}


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("job", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_a_search_and_the_next_is_right(cluttered, job):
    before = clew.solve(cluttered)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            job(cluttered)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert clew.solve(cluttered) == before


def test_the_searches_of_a_cost_matrix_heed_the_flag_that_stops_its_threads(monkeypatch):
    def cancelled(tasks, _):
        tasks[0](bytearray([True]))

    monkeypatch.setattr("clew.search.matrix.perform", cancelled)
    maze = clew.Maze(cost=np.random.default_rng(0).uniform(1, 9, (1500, 1500)), moves=8)
    with pytest.raises(InterruptedError):
        clew.cost_matrix(maze, (0, 0), (1499, 1499))


def test_threads_can_repair_and_follow_one_field():
    level = clew.Maze(cost=np.ones((120, 120))).editable()
    field = clew.distances(level, goal=(0, 119))

    def turn(i):
        level.edit(np.s_[:, 60], cost=1 + i % 2 * 10)
        field.update()
        return field.route((0, 0)).cost

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(turn, range(300))) <= {119, 129}
    field.update()
    assert np.array_equal(field.values, clew.distances(level, goal=(0, 119)).values)

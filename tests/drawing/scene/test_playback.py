import re

import numpy as np
import pytest

import clew
from clew.drawing.scene import Scene
from clew.drawing.scene.narration import listing, sentence
from clew.drawing.scene.palette import CUT, WAITING
from clew.drawing.scene.playback import Playback
from clew.drawing.scene.tiles import Tiles
from clew.search.explore import METHODS


def played(maze, **options):
    return Playback(clew.explore(maze, **options), maze.shape)


@pytest.mark.parametrize("method", METHODS)
def test_the_stack_or_queue_at_each_moment_is_the_real_one(method, waiting_lists):
    for seed in range(25):
        rng = np.random.default_rng(seed)
        walls = rng.random((7, 8)) < 0.2
        walls[0, 0] = walls[-1, -1] = False
        cost = None if method == "jps" or seed % 3 == 0 else rng.integers(1, 6, walls.shape)
        moves = 8 if method == "jps" or seed % 2 else 4
        maze = clew.Maze(walls=walls, cost=cost, moves=moves, start=(0, 0), goal=(6, 7))
        playback = played(maze, method=method)
        assert not len(playback.frontier(0))
        for moment, waiting in enumerate(waiting_lists(playback.trace), 1):
            shown = playback.trace.added[playback.frontier(moment)].tolist()
            assert shown == [list(cell) for cell, _ in waiting]


def test_the_classic_search_is_told_step_by_step(classic):
    playback = played(classic)
    told = [sentence(playback, moment) for moment in range(playback.end + 1)]
    assert told[:2] == ["ready to search from 3,2", "started at 3,2: pushed 2,2; 3,1 and 3,3"]
    assert told[10:12] == [
        "popped 3,1: nothing new to push, so it backtracks",
        "popped 3,1 again: it has been visited already",
    ]
    assert told[17:] == [
        "popped 0,0: it is the goal",
        "back from 0,0 to 0,1",
        "back from 0,1 to 0,2: cut a detour of 2 cells",
        "back from 0,2 to 1,2",
        "back from 1,2 to 2,2: cut a detour of 4 cells",
        "back from 2,2 to 3,2: cut a detour of 4 cells. The route has 5 steps and costs 5",
    ]


def test_a_search_without_a_route_says_why_it_ends():
    playback = played(clew.parse("6019"), method="bfs")
    assert sentence(playback, playback.end) == "took 0,1: the queue is empty, so there is no route"


def test_a_long_list_says_how_much_is_left_out(classic):
    heading, lines = listing(played(classic), 9, 3)
    assert (heading, [line.text for line in lines]) == ("stack: 6", ["3,1", "3,1", "+ 4 more"])


@pytest.mark.parametrize("moves", [4, 8])
def test_what_is_said_is_what_is_seen(moves):
    stale = cut = 0
    for seed in range(25):
        walls = np.random.default_rng(seed).random((6, 7)) < 0.2
        walls[3, 3] = walls[0, 0] = False
        maze = clew.Maze(walls=walls, moves=moves, start=(3, 3), goal=(0, 0))
        scene = Scene(maze, clew.explore(maze))
        tiles, playback = Tiles(scene), scene.playback
        for moment in range(1, playback.end + 1):
            before, now = tiles.cells(moment - 1), tiles.cells(moment)
            said = re.search(r"detour of (\d+)", sentence(playback, moment))
            assert int(said[1] if said else 0) == ((now == CUT) & (before != CUT)).sum()
            cut += bool(said)
            for line in listing(playback, moment, 1000)[1]:
                cell = tuple(map(int, line.text.split()[0].split(",")))
                assert line.stale == line.text.endswith("visited") == (now[cell] != WAITING)
                stale += line.stale
    assert min(stale, cut) > 5


@pytest.mark.parametrize("size", [1, 3, 12, 400])
def test_any_search_is_paced_to_fifteen_seconds(size):
    playback = played(clew.generate(size, size, seed=1))
    moments, seconds = playback.schedule(25)
    assert moments == sorted(set(moments))
    assert {0, playback.steps, playback.end} <= set(moments)
    assert sum(seconds) <= 15.001
    assert min(seconds) >= 1 / 25
    assert size < 400 or sum(seconds) > 14.9

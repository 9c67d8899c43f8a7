"""The scripts in examples/ run, and do what they say."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

import clew

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names_left_by(script):
    return runpy.run_path(str(EXAMPLES / script), run_name="__main__")


def printed_by(script):
    """Run a script as a process, as Dask's workers are started from it."""
    done = subprocess.run(
        [sys.executable, EXAMPLES / script], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_monsters_close_in_without_stacking(capsys):
    names = names_left_by("roguelike.py")
    cells = {*names["monsters"], names["player"]}
    assert len(cells) == 51
    assert not any(names["walls"][cell] for cell in cells)
    near = [int(count) for count in re.findall(r"(\d+) monsters", capsys.readouterr().out)]
    assert near[-1] > near[0] + 10


def test_the_robot_keeps_its_radius_from_every_wall():
    names = names_left_by("robot.py")
    frame = names["frame"]
    waypoints = frame.to_world(names["waypoints"])
    assert waypoints[[0, -1]] == pytest.approx(np.array([[-1, 0], [7, 0]]), abs=0.05)
    walls = frame.to_world(np.argwhere(names["warehouse"].walls))
    track = np.linspace(waypoints[:-1], waypoints[1:], 100).reshape(-1, 2)
    assert KDTree(walls).query(track)[0].min() > 0.2
    with Image.open("plan.png") as picture:
        assert picture.format == "PNG"


def test_towers_lengthen_the_way_and_never_seal_it():
    names = names_left_by("tower_defence.py")
    level, flow = names["level"], names["flow"]
    assert names["refused"] == [(10, 3), (0, 7), (10, 11), (0, 15)]
    assert level.walls.sum() == 40
    assert (flow.values == clew.distances(level.frozen()).values).all()
    assert flow.at(names["creeps"]).max() < np.inf
    assert clew.solve(level).steps == 57
    assert Path("towers.png").exists()


def test_the_learner_sees_only_legal_moves_and_favours_the_goal():
    votes = names_left_by("learning.py")["votes"]
    legal = np.arange(16)[:, None] & [clew.UP, clew.DOWN, clew.LEFT, clew.RIGHT]
    assert not votes[legal == 0].any()
    up, down, left, right = votes.sum(axis=0)
    assert down - up == right - left == 500 * 8


def test_dask_solves_the_same_mazes_as_one_process():
    lines = printed_by("dask_mazes.py")
    steps = mean(
        clew.solve(clew.generate(50, 50, method="prim", seed=i)).steps for i in range(1000)
    )
    assert len(lines) == 3
    assert lines[1] == f"prim: 1000 mazes, {steps:.1f} steps on average"


def test_dask_workers_answer_from_an_index_as_solve_does():
    maze = clew.generate(200, 200, method="caves", seed=1).replace(moves=8)
    ends = np.random.default_rng(1).choice(np.argwhere(~maze.walls), (2, 10_000))
    cost = mean(route.cost for route in clew.solve_many(maze, *ends) if route)
    assert printed_by("dask_queries.py") == [f"10000 queries, mean cost {cost:.2f}"]

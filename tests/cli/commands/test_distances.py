from math import inf
from pathlib import Path

import numpy as np


def test_the_field_runs_to_the_goal_by_default(run):
    assert run("distances classic.txt")[:2] == (0, "0 1 2 3 4\n# # 3 # #\n6 5 4 5 6\n7 6 5 6 7\n")


def test_from_a_start_differs_from_to_a_goal_when_cells_cost(run):
    run("distances --format costs --start 0,0 -o out.npy", stdin="1,2,4\n9,9,9")
    run("distances --format costs --goal 0,0 -o back.npy", stdin="1,2,4\n9,9,9")
    assert np.load("out.npy")[0].tolist() == [0, 2, 6]
    assert np.load("back.npy")[0].tolist() == [0, 1, 3]


def test_a_limit_leaves_far_cells_unreached(run):
    assert run("distances --start S --limit 2 -o field.csv", stdin="S...#G").out == ""
    assert np.loadtxt(Path("field.csv"), delimiter=",").tolist() == [0, 1, 2, inf, inf, inf]


def test_several_goals_need_no_start(run):
    assert run("distances --goal 0,0 --goal 0,4", stdin="00000\n11111").out.startswith("0 1 2 1 0")

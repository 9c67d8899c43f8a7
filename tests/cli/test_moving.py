"""Each rule of movement, as an option."""

from pathlib import Path

import numpy as np
import pytest

import clew

COST = np.random.default_rng(0).integers(1, 9, (6, 8))
ENDS = "--format costs --start 0,0 --goal 4,6"


@pytest.fixture(autouse=True)
def table(folder):
    np.savetxt("costs.csv", COST, "%d", ",")


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("--moves 6 --layout even-r", {"moves": 6, "layout": "even-r"}),
        ("--lengths 93,74", {"lengths": (93, 74)}),
        ("--moves 8 --lengths 2,2,3", {"moves": 8, "lengths": (2, 2, 3)}),
        ("--pay mean", {"pay": "mean"}),
        ("--wrap vertical", {"wrap": (True, False)}),
        ("--wrap horizontal", {"wrap": (False, True)}),
        ("--wrap both", {"wrap": (True, True)}),
        (
            "--link 0,1:3,3:0.5 --link 3,3:4,6:1",
            {"links": [((0, 1), (3, 3), 0.5), ((3, 3), (4, 6), 1)]},
        ),
    ],
)
def test_an_option_is_the_rule_of_its_name_in_every_command(run, options, rules):
    cost = clew.solve(clew.Maze(cost=COST, **rules), (0, 0), (4, 6)).cost
    assert cost != clew.solve(clew.Maze(cost=COST), (0, 0), (4, 6)).cost
    assert run(f"solve costs.csv {ENDS} --json {options}").record["cost"] == cost
    Path("one.csv").write_text("0,0,4,6")
    assert run(f"batch costs.csv one.csv --format costs --json {options}").record["cost"] == cost
    assert run(f"distances costs.csv --format costs --start 0,0 -o f.npy {options}").status == 0
    assert np.load("f.npy")[4, 6] == pytest.approx(cost)
    assert run(f"explore costs.csv {ENDS} --every 0 {options}").status == 0


def test_a_wide_agent_needs_a_wide_door(run):
    maze = "S.#..\n...G.\n..#..\n.....\n....."
    assert run("solve --json", stdin=maze).record["steps"] == 4
    assert run("solve --json --size 2", stdin=maze).record["steps"] == 8
    Path("one.csv").write_text("0,0,1,4")
    assert "line 1: goal (1, 4) has no room" in run("batch - one.csv --size 2", stdin=maze).refusal


def test_staggered_text_is_read_as_hexagons(run):
    outcome = run("solve --moves 6 --layout odd-r --json", stdin="S # .\n . # .\n. . G")
    assert outcome.record["route"] == [[0, 0], [1, 0], [2, 1], [2, 2]]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--moves 6", "Add --layout odd-r"),
        ("--layout axial", "--moves 6"),
        ("--lengths 0,1", "--lengths takes positive numbers"),
        ("--lengths wide", "such as 2,2,3"),
        ("--wrap sideways", "vertical, horizontal"),
        ("--link 0,0:1,1", "FROM:TO:PRICE"),
        ("--link 0,0:1,0:1", "wall"),
        ("--link 0,0:9,9:1", "outside"),
        ("--link 0,0:0,1:0", "positive"),
        ("--size 0", "--size must"),
        ("--moves 6 --layout axial --smooth", "--layout"),
        ("--moves 6 --layout axial --radius 1", "--layout"),
        ("--heading up", "--turn-cost"),
        ("--heading north --turn-cost 1", "up-left"),
        ("--heading 1,1 --turn-cost 1", "--heading must"),
        ("--limit 9 --method dfs", "--limit"),
    ],
)
def test_a_bad_rule_is_refused_by_its_option(run, options, words):
    assert words in run(f"solve classic.txt {options}").refusal


def test_solve_gives_up_beyond_its_limit(run):
    assert run("solve classic.txt --limit 5 --json").record["cost"] == 5
    outcome = run("solve classic.txt --limit 4.9 --json")
    assert (outcome.status, outcome.record["route"]) == (1, None)
    assert "No route that costs 4.9 or less" in outcome.err


@pytest.mark.parametrize(("heading", "cost"), [("right", 2), ("0,1", 2), ("up", 12), ("-1,0", 12)])
def test_turning_from_the_heading_at_the_start_is_paid_for(run, heading, cost):
    outcome = run(f"solve --turn-cost 10 --heading {heading} --json", stdin="S.G")
    assert outcome.record["cost"] == cost

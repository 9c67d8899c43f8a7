"""A round agent that is parked beside a wall gets clear of it first."""

from pathlib import Path

import numpy as np
import pytest

import clew

HALL = "\n".join(["#" * 12, *["#" + "." * 10 + "#"] * 7, "#" * 12])
PARKED = "--start 1,3 --goal 4,8 --radius 2.5"


def test_the_route_begins_with_the_shortest_way_to_where_there_is_room(run):
    outcome = run(f"solve {PARKED} --json", stdin=HALL)
    assert outcome.record["route"][:3] == [[1, 3], [2, 3], [3, 3]]
    assert (outcome.record["start"], outcome.record["cost"]) == ([1, 3], 8)
    assert "too near a wall, and gets clear at (3, 3) in 2 steps" in outcome.err
    smoothed = run(f"solve {PARKED} --json --smooth", stdin=HALL).record["waypoints"]
    assert smoothed == [[1, 3], [3, 3], [4, 8]]
    for kind in "png", "html":
        assert run(f"solve {PARKED} -o route.{kind}", stdin=HALL).status == 0


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("--limit 8", 8),
        ("--limit 7.5", None),
        ("--limit 1", None),
        ("--turn-cost 10", 18),
        ("--turn-cost 10 --heading right", 28),
        ("--via 5,3", 10),
    ],
)
def test_the_way_out_counts_towards_the_cost(run, options, cost):
    assert run(f"solve {PARKED} --json {options}", stdin=HALL).record["cost"] == cost


def test_the_way_out_pays_for_its_ground(run):
    outcome = run(f"solve {PARKED} --json --format costs", stdin=HALL.replace(".", "3"))
    assert outcome.record["cost"] == 24


def test_the_other_commands_get_clear_too(run):
    Path("two.csv").write_text("1,3,4,8\n3,3,4,8")
    outcome = run("batch - two.csv --radius 2.5", stdin=HALL)
    assert outcome.out.split()[1:] == ["1,3,4,8,8,8.0", "3,3,4,8,6,6.0"]
    assert "1 first getting clear" in outcome.err
    assert "clear at (3, 3)" in run(f"explore {PARKED} --every 0", stdin=HALL).err
    assert "Costs from (3, 3)" in run("distances --start 1,3 --radius 2.5", stdin=HALL).err


def room_in(walls):
    """The distance from each cell's centre to the nearest wall's edge, the slow way."""
    apart = abs(np.indices(walls.shape).transpose(1, 2, 0)[:, :, None] - np.argwhere(walls))
    return np.linalg.norm((apart - 0.5).clip(0), axis=3).min(axis=2)


def test_the_way_out_never_has_less_room_than_the_start(run):
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(60):
        walls = rng.random((14, 14)) < 0.09
        room = room_in(walls)
        if not (room >= 2).any():
            continue
        start = tuple(rng.choice(np.argwhere((room > 0) & (room < 2))).tolist())
        goal = tuple(rng.choice(np.argwhere(room >= 2)).tolist())
        clew.write("map.npy", clew.Maze(walls=walls, start=start, goal=goal))
        outcome = run("solve map.npy --radius 2 --closest --json")
        allowed = clew.Maze(walls=room < room[start] - 1e-9)
        shortest = clew.solve(allowed, start, np.argwhere(room >= 2))
        outcomes.add(shortest is None)
        if shortest is None:
            assert f"start {start} is too near a wall" in outcome.refusal
            continue
        along = room[*np.transpose(outcome.record["route"])]
        assert along.min() >= room[start] - 1e-9
        assert (along >= 2).tolist() == [at >= shortest.steps for at in range(len(along))]
    assert outcomes == {True, False}

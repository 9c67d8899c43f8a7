import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import clew

OPEN = "S....\n.....\n....G\n#####"
DOOR = "S....#.....\n.....#.....\n...........\n.....#.....\n.....#....G"
TRIP = "solve warehouse.yaml --json --start-xy -1,0 --goal-xy 7,-.5"


def test_the_route_is_drawn_and_the_summary_goes_to_standard_error(run):
    status, out, err = run("solve classic.txt")
    assert (status, out) == (0, "G**..\n##*##\n..*..\n..S..\n")
    assert err.startswith(f"classic.txt: {clew.read('classic.txt').source.summary}")
    assert err.endswith("5 steps.\n")


def test_json_has_the_promised_fields(run):
    assert run("solve classic.txt --json").record == {
        "file": "classic.txt",
        "shape": [4, 5],
        "found": True,
        "method": "auto",
        "start": [3, 2],
        "goal": [0, 0],
        "steps": 5,
        "cost": 5,
        "route": [[3, 2], [2, 2], [1, 2], [0, 2], [0, 1], [0, 0]],
    }


def test_no_route_is_status_1_and_null_fields(run):
    outcome = run("solve sealed.txt --json --method A*")
    assert outcome.status == 1
    fields = [outcome.record[name] for name in ("found", "method", "steps", "cost", "route")]
    assert fields == [False, "astar", None, None, None]


def test_ends_are_cells_or_symbols_and_goals_repeat(run):
    record = run("solve classic.txt --json --goal 0,0 --goal 3,4 --start", "(2, 0)").record
    assert (record["start"], record["goal"], record["steps"]) == ([2, 0], [3, 4], 5)
    marked = "a,-1,b\n0,0,0\nc,0,0"
    assert run("solve --json --wall -1 --start a --goal b", stdin=marked).record["steps"] == 4
    for goals in "--goal b --goal c", "--goal b --goal 2,0":
        assert run(f"solve --json --wall -1 --start a {goals}", stdin=marked).record["steps"] == 2


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("", 6),
        ("--moves 8", 2 + 2 * 2**0.5),
        ("--turn-cost 10", 16),
        ("--via 0,4 --via 2,0", 14),
    ],
)
def test_options_shape_the_route(run, options, cost):
    assert run(f"solve --json {options}", stdin=OPEN).record["cost"] == pytest.approx(cost)


def test_corners_are_cut_only_on_request(run):
    assert run("solve --moves 8", stdin="S#\n#G").status == 1
    assert run("solve --moves 8 --cut-corners both", stdin="S#\n#G").status == 0


def test_costs_are_read_on_request(run):
    assert "--format costs" in run("solve terrain.csv").refusal
    assert run("solve terrain.csv --format costs --json").record["cost"] == 15


def test_closest_shows_the_route_but_is_status_1(run):
    assert run("solve --closest", stdin="S..#G")[:2] == (1, "S**#G\n")
    record = run("solve --closest --goal 0,3 --json", stdin="S..#G").record
    assert (record["found"], record["goal"], record["route"][-1]) == (False, [0, 3], [0, 2])
    assert run("solve classic.txt --closest").status == 0


def test_smooth_gives_and_draws_waypoints(run):
    assert run("solve --smooth --json", stdin=OPEN).record["waypoints"] == [[0, 0], [2, 4]]
    line = clew.draw(clew.parse(OPEN), np.array([[0, 0], [2, 4]]))
    assert run("solve --smooth", stdin=OPEN).out == f"{line}\n" != run("solve", stdin=OPEN).out


def test_a_ros_map_is_planned_in_metres(run):
    plain, taut = (run(f"{TRIP} {more}").record["waypoints"] for more in ("", "--smooth"))
    assert plain[0] == taut[0] == [-0.975, 0.025]
    assert plain[-1] == taut[-1] == [7.025, -0.475]
    length, taut_length = (np.hypot(*np.diff(way, axis=0).T).sum() for way in (plain, taut))
    assert taut_length < length


def test_a_wider_robot_takes_the_wider_door(run):
    def door(options):
        return next(row for row, column in run(f"{TRIP} {options}").record["route"] if column == 60)

    assert door("") in range(92, 98)
    assert door("--radius 0.2") in range(28, 40)


def test_a_radius_can_fail_in_three_different_ways(run):
    assert "is a wall" in run("solve --radius 1 --goal 0,5", stdin=DOOR).refusal
    assert "too near a wall" in run("solve --radius 1 --goal 0,4", stdin=DOOR).refusal
    narrow = run("solve --radius 1", stdin=DOOR)
    assert narrow.status == 1
    assert "too narrow for a radius of 1." in narrow.err
    assert "narrow" not in run("solve --radius 1", stdin="S..#..G").err


def test_closest_accepts_a_goal_too_near_a_wall(run):
    outcome = run("solve --radius 1 --goal 0,4 --closest --json", stdin=DOOR)
    assert (outcome.status, outcome.record["route"][-1]) == (1, [0, 3])


def test_a_margin_keeps_the_route_clear_of_walls(run):
    hall = "#########\nS.......G\n.........\n........."
    assert run("solve --json", stdin=hall).record["steps"] == 8
    assert [1, 4] not in run("solve --json --margin 2", stdin=hall).record["route"]


def test_many_files_go_on_past_a_bad_one_and_end_with_the_worst_status(run):
    outcome = run("solve classic.txt missing.txt --json sealed.txt rooms.txt --goal 0,0")
    assert outcome.status == 2
    assert [record["file"] for record in outcome.records] == [
        "classic.txt",
        "sealed.txt",
        "rooms.txt",
    ]
    assert "clew: missing.txt: no such file" in outcome.err
    drawn = run("solve sealed.txt classic.txt")
    assert drawn.status == 1
    assert "==> classic.txt <==\nG**..\n" in drawn.out


def test_json_can_be_saved_or_printed_beside_a_picture(run):
    printed = run("solve classic.txt --json -o route.png").record
    with Image.open("route.png") as picture:
        assert picture.format == "PNG"
    assert run("solve classic.txt -o route.json").out == ""
    assert json.loads(Path("route.json").read_text()) == printed


def test_a_smoothed_route_that_stops_short_does_not_move_the_goal(run):
    assert run("solve --closest --smooth", stdin="60019")[:2] == (1, "S**#G\n")


def test_json_holds_a_long_route_and_any_file_name(run):
    name = '"route": null.txt' if os.name == "posix" else "route.txt"
    Path(name).write_text("6" + "0" * 100_000 + "9")
    record = run("solve --json", name).record
    assert (record["file"], record["route"]) == (name, [[0, column] for column in range(100_002)])


def test_a_point_in_a_wall_is_named_in_metres_unless_it_may_be_approached(run):
    line = "solve warehouse.yaml --start-xy -1,0 --goal-xy -1.9,-0.9"
    assert "--goal-xy -1.9,-0.9 is a wall or unknown space" in run(line).refusal
    assert run(line, "--closest").status == 1


def test_each_maze_of_a_file_is_answered_in_turn(run):
    Path("four.txt").write_text("S.#\n#.G\n\nS#.\n#.G\n\nS?.\n..G\n\nS...\n.#.G\n")
    outcome = run("solve four.txt --json")
    assert [(each["which"], each["steps"]) for each in outcome.records] == [
        (1, 3),
        (2, None),
        (4, 4),
    ]
    assert "four.txt, line 7, column 2" in outcome.err
    assert outcome.status == 2
    assert "==> four.txt, maze 4 <==" in run("solve four.txt").out
    assert run("solve four.txt --which 4 --json").record["steps"] == 4
    for line in "solve four.txt -o route.png", "explore four.txt", "distances four.txt":
        assert "--which 1" in run(line).refusal

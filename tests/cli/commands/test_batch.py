import csv
import random
import re
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.search.prepare import worth_indexing

MAP = "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n"


def scenario(*queries):
    Path("tiny.map").write_text(MAP)
    lines = ["\t".join(["0", "tiny.map", "5", "2", *query.split()]) for query in queries]
    Path("tiny.scen").write_text("\n".join(["version 1", *lines, ""]))
    return "batch tiny.map tiny.scen"


def test_each_query_gets_a_row(run):
    status, out, err = run("batch dungeon.txt queries.csv")
    assert status == 0
    assert out.splitlines() == [
        "start_row,start_column,goal_row,goal_column,steps,cost",
        "1,1,8,19,25,25.0",
        "8,1,1,19,25,25.0",
        "3,10,3,17,11,11.0",
    ]
    assert "3 queries" in err


def test_json_holds_the_routes(run):
    maze = clew.read("dungeon.txt", moves=8)
    records = run("batch dungeon.txt queries.csv --json --moves 8").records
    assert len(records) == 3
    for record in records:
        assert record["cost"] == pytest.approx(
            clew.solve(maze, record["start"], record["goal"]).cost
        )
        assert (record["route"][0], record["route"][-1]) == (record["start"], record["goal"])


def test_a_scenario_that_agrees_is_status_0(run):
    outcome = run(scenario("0 0 2 1 2.41421", "1 1 1 1 0"))
    assert outcome.status == 0
    assert "none differing" in outcome.err


def test_lengths_that_differ_from_the_scenario_are_named(run):
    outcome = run(scenario("0 0 2 0 2", "0 0 2 1 3", "0 0 4 0 4"), "--json")
    assert outcome.status == 1
    assert [record["expected"] for record in outcome.records] == [2, 3, 4]
    assert re.search(r"query 2 costs 2\.41421356\d*, but the scenario has 3", outcome.err)
    assert "query 1 " not in outcome.err
    assert "1 with no route, 2 differing" in outcome.err


def test_a_query_with_no_route_has_empty_fields(run):
    Path("two.csv").write_text("3,3,0,0\n0,0,0,1\n")
    outcome = run("batch sealed.txt two.csv")
    assert (outcome.status, outcome.out.splitlines()[1:]) == (1, ["3,3,0,0,,", "0,0,0,1,1,1.0"])


def test_a_bad_query_is_refused_before_any_is_answered(run):
    Path("bad.csv").write_text("1,1,2,2\n" * 500 + "1,1,0,0\n")
    refusal = run("batch dungeon.txt bad.csv").refusal
    assert refusal.startswith("bad.csv, line 501")
    assert "wall" in refusal
    assert "too near a wall" in run("batch dungeon.txt queries.csv --radius 1").refusal


def test_answers_do_not_depend_on_an_index_or_on_workers(run):
    maze = clew.generate(100, 100, braid=0.2, seed=3).blocks()
    queries = np.random.default_rng(1).choice(np.argwhere(~maze.walls), (6000, 2))
    assert worth_indexing(maze, len(queries))
    clew.write("caves.txt", maze)
    np.savetxt("many.csv", queries.reshape(-1, 4), "%d", ",")
    one, three = (run(f"batch caves.txt many.csv --workers {n}").out for n in (1, 3))
    assert one == three
    routes = [clew.solve(maze, *query) for query in queries]
    costs = [row["cost"] for row in csv.DictReader(one.splitlines())]
    assert costs == [str(route.cost) if route else "" for route in routes]


def test_a_public_scenario_agrees(run, shared):
    path = min((shared / "movingai").rglob("*.scen"), key=lambda path: path.stat().st_size)
    outcome = run("batch", path.with_suffix(""), path)
    assert outcome.status == 0
    assert len(outcome.out.splitlines()) == len(path.read_text().strip().splitlines())


def test_the_progress_bar_stays_out_of_the_results(run, on_terminal):
    with Path("answers.csv").open("wb") as answers:
        status, shown = on_terminal("batch dungeon.txt queries.csv", stdout=answers)
    assert status == 0
    assert "solving" in shown
    assert Path("answers.csv").read_text() == run("batch dungeon.txt queries.csv").out


def test_results_reach_a_terminal_that_also_has_the_bar(on_terminal):
    assert "3,10,3,17,11,11.0" in on_terminal("batch dungeon.txt queries.csv")[1]
    assert '"steps": 11' in on_terminal("batch dungeon.txt queries.csv --json")[1]


@pytest.mark.parametrize(
    ("length", "status"),
    [("2.41", 0), ("2.4", 0), ("2.41423", 0), ("2.42", 1), ("2.410", 1), ("2.41424", 1), ("0", 1)],
)
def test_a_length_is_right_to_its_last_digit_or_a_part_in_100_000(run, length, status):
    assert run(scenario(f"0 0 2 1 {length}")).status == status


def test_a_scenario_may_expect_no_route(run):
    outcome = run(scenario("0 0 4 0 0", "0 0 4 0 -1", "1 1 1 1 0", "3 0 0 0 0"))
    assert outcome.status == 0
    assert "3 with no route, none differing" in outcome.err


def test_water_is_sailed_and_an_end_in_a_wall_spoils_only_its_own_row(run):
    line = scenario("2 0 4 0 4", "3 0 0 0 3", "0 0 2 0 0", "0 0 1 0 1")
    Path("tiny.map").write_text(MAP.replace("...@.\n...@.", "..W@W\n..WWW"))
    outcome = run(line, "--json")
    assert [record["cost"] for record in outcome.records] == [4, None, None, 1]
    assert "query 2 has no route, but the scenario has 3" in outcome.err
    assert (outcome.status, "1 differing" in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "differing"), [("AR0011SR", "none"), ("rmtst", "none"), ("tranquilpaths", "36")]
)
def test_the_labs_own_scenarios_run(run, shared, name, differing):
    """Of tranquilpaths, 27 queries have an end in a wall, and 9 lengths do not fit the map."""
    file = shared / f"movingai/quirks/{name}.map"
    outcome = run("batch", file, scen := Path(f"{file}.scen"))
    assert f" {differing} differing" in outcome.err
    assert len(outcome.out.splitlines()) == len(scen.read_text().strip().splitlines())


CHANGING = """version 2
height 2
width 5
cost 2 steps octile
patch tiny.patch
commands
Q 0 0 0 4 0 4 4
P 1 0 2 0
Q 1 0 0 4 0 -1 -1
Q 1 2 0 4 0 -1 -1
P 2 1 2 1
Q 2 0 0 4 0 4 4.82842712475
P 3 0 0 0
"""
PATCHES = "type patch/patches 2/patch 0/height 2/width 1/map/@/T/patch 1/height 1/width 2/map/.."


def changing(old="", new=""):
    Path("maps").mkdir(exist_ok=True)
    Path("maps/tiny.scen").write_text(CHANGING.replace(old, new))
    Path("maps/tiny.patch").write_text(PATCHES.replace(old, new).replace("/", "\n"))
    return "batch maps/tiny.scen"


def test_a_dynamic_scenario_lays_its_patches_between_its_queries(run):
    outcome = run(changing(), "--json")
    assert [record["steps"] for record in outcome.records] == [4, None, None, 4]
    assert (outcome.status, "none differing" in outcome.err) == (0, True)
    Path("tiny.map").write_text(MAP)
    assert run("batch tiny.map maps/tiny.scen --json").records[0]["steps"] is None


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("P 2 1 2 1", "P 2 1 4 1", "line 11: this patch reaches beyond"),
        ("P 2 1 2 1", "P 2 7 2 1", "line 11: there is no patch '7'"),
        ("P 2 1 2 1", "P 2 1 -2 1", "line 11: expected"),
        ("Q 1 2 0", "Q 1 9 0", "line 10: start (0, 9) is outside"),
        ("patch tiny", "patch gone", "gone.patch' are not there"),
        ("commands", "", "'commands'"),
        ("octile", "manhattan", "'octile'"),
        ("height 2\n", "height 999999999\n", "limit"),
        ("@/T", "@/?", "tiny.patch, line 8, column 1: unknown symbol"),
        ("@/T", "@", "tiny.patch, line 7: there are 1 rows"),
    ],
)
def test_a_damaged_dynamic_scenario_is_refused_before_any_answer(run, old, new, words):
    assert words in run(changing(old, new)).refusal


def test_what_cannot_go_with_a_dynamic_scenario_is_refused(run):
    assert "does not change" in run(changing(), "--radius", 1).refusal
    assert "by itself" in run("batch maps/tiny.patch maps/tiny.scen").refusal
    assert "by itself" in run("batch classic.txt maps/tiny.scen").refusal


def test_every_length_of_the_competitions_dynamic_scenario_is_optimal(run, shared):
    outcome = run("batch", shared / "movingai/dynamic/dao_arena2.scen")
    assert (outcome.status, len(outcome.out.splitlines())) == (0, 2001)
    assert "none differing" in outcome.err


def test_any_damage_to_a_dynamic_scenario_ends_in_answers_or_one_line(run):
    dice, statuses = random.Random(0), set()
    for turn in range(300):
        line, file = changing(), Path("maps", ["tiny.scen", "tiny.patch"][turn % 2])
        text = list(file.read_text())
        text[dice.randrange(len(text))] = dice.choice([*"019-.@PQ \n", "", "1e999", "²"])
        file.write_text("".join(text), encoding="utf-8")
        outcome = run(line)
        assert outcome.status < 2 or outcome.refusal
        statuses.add(outcome.status)
    assert statuses == {0, 1, 2}

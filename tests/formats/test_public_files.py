"""Other people's files, through the real command."""

import json
import subprocess
import sys

import numpy as np
import pytest

import clew
from clew.formats.queries import read_queries


def run(folder, *arguments):
    command = [sys.executable, "-m", "clew", "solve", "--json", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(scope="module")
def answers(shared):
    lines = (shared / "mazes/answers.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def is_right(result, answer):
    return result["found"] and abs(result["steps"] - answer["steps"]) <= answer["tolerance"]


def test_each_file_gives_its_answer_with_its_options(shared, answers):
    needing = [answer for answer in answers if answer["options"]]
    assert needing
    for answer in needing:
        done = run(shared / "mazes", answer["file"], *answer["options"])
        assert done.returncode == 0, done.stderr
        assert is_right(json.loads(done.stdout), answer), answer["file"]


def test_without_options_a_file_is_right_or_refused_with_the_option_to_add(shared, answers):
    done = run(shared / "mazes", *(answer["file"] for answer in answers))
    results = {result["file"]: result for result in map(json.loads, done.stdout.splitlines())}
    for answer in answers:
        file = answer["file"]
        if answer["without_options"] == "right" or "found" in results.get(file, ()):
            assert answer["without_options"] == "free" or is_right(results[file], answer), file
        else:
            [message] = [line for line in done.stderr.splitlines() if file in line]
            assert " --" in message or "(--" in message
    assert done.returncode == 2


def test_the_table_of_costs_has_its_known_total(shared):
    maze = clew.read(shared / "mazes/tables/cost_grid_80x80.txt", format="costs")
    assert clew.solve(maze).cost == 420_740


def test_moving_ai_maps_and_scenarios_agree_with_their_lengths(shared):
    maps = sorted((shared / "movingai").glob("*.map"))
    assert len(maps) == 10
    for file in maps:
        maze = clew.read(file)
        starts, goals, lengths, *_ = read_queries(f"{file}.scen", maze)
        some = np.linspace(0, len(lengths) - 1, 5).astype(int)
        costs = [clew.solve(maze, starts[at], goals[at]).cost for at in some]
        assert np.allclose(costs, lengths[some], rtol=1e-5), file.name

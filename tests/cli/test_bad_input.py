import re
from importlib.metadata import version
from pathlib import Path

import pytest

from clew.cli import COMMANDS, main


@pytest.mark.parametrize("command", ["explore", "solve"])
@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", ["no maze"]),
        (b"6000\n110\n0009\n", ["line 2"]),
        (b"6000\n11x0\n0009\n", ["line 2, column 3", "'x'", "--wall"]),
        (b"0000\n1110\n0009\n", ["--start"]),
        (b"6000\n1110\n0000\n", ["--goal"]),
        (b"6000\n1110\n6009\n", ["line 3", "--start"]),
        (bytes(range(256)) * 4, ["binary"]),
    ],
    ids=["empty", "ragged", "unknown symbol", "no entry", "no exit", "two entries", "binary"],
)
def test_a_bad_maze_gets_one_line_with_the_place_and_the_cause(run, command, data, words):
    Path("bad.txt").write_bytes(data)
    for name, outcome in [
        ("bad.txt", run(f"{command} bad.txt")),
        ("standard input", run(command, stdin=data)),
    ]:
        assert outcome.refusal.startswith(name)
        assert outcome.refusal.count(name) == 1
        assert all(word in outcome.refusal for word in words), outcome.refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "no command"),
        ("classic.txt", "unknown command 'classic.txt'"),
        ("solve missing.txt", "missing.txt: no such file"),
        ("explore .", "not a folder"),
        ("batch classic.txt missing.csv", "missing.csv: no such file"),
        ("batch classic.txt", "QUERIES"),
        ("explore classic.txt sealed.txt", "sealed.txt"),
        ("solve classic.txt --fast", "--fast"),
        ("solve classic.txt --method best", "dijkstra"),
        ("solve classic.txt --method jps", "jps cannot"),
        ("solve classic.txt --start 1.5,2", "whole numbers"),
        ("solve classic.txt --start -1,2", "outside the 4×5 maze"),
        ("solve classic.txt --start 99999999999999999999,2", "start"),
        ("solve classic.txt --goal 4,1", "did you mean (1, 4)"),
        ("solve classic.txt --goal 1,0", "classic.txt: goal (1, 0) is a wall"),
        ("solve classic.txt --goal Z", "'Z'"),
        ("solve classic.txt --via 9,9 --radius 0", "via (9, 9) is outside"),
        ("solve classic.txt --turn-cost nan", "0 or more"),
        ("solve classic.txt --radius -1", "0 or more"),
        ("solve classic.txt --goal-xy 1,1", "ROS map"),
        ("solve warehouse.yaml", "Add --start-xy X,Y --goal-xy X,Y in metres"),
        ("distances warehouse.yaml", "no goal was found"),
        ("solve warehouse.yaml --start-xy 0,0 --goal-xy 99,0", "off the map"),
        ("solve warehouse.yaml --start-xy nan,0", "X,Y in metres"),
        ("solve classic.txt -o route.pdf", ".png"),
        ("explore classic.txt --order UUDD", "each of U, D, L and R"),
        ("explore classic.txt --every -1", "0 or more"),
        ("explore classic.txt --delay 1e30", "seconds"),
        ("generate 10", "10x20"),
        ("generate 0x5", "at least one row"),
        ("generate 5x5 --braid 2", "0 to 1"),
        ("batch dungeon.txt queries.csv --workers 0", "1 or more"),
    ],
)
def test_bad_usage_gets_one_line(run, line, words):
    assert words in run(line).refusal


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("explore classic.txt --method astar --order UDLR", "--order"),
        ("explore classic.txt --moves 8 --order UDLR", "--order"),
        ("explore classic.txt --every 2 -o search.gif", "--every"),
        ("explore classic.txt --delay 1 -o search.html", "--delay"),
        ("explore classic.txt --delay 1 --every 0", "--delay"),
        ("solve classic.txt --cut-corners one", "--moves 8"),
        ("solve classic.txt --start 0,1 --start 0,2", "--start"),
        ("solve classic.txt -o a.png -o b.svg", "-o"),
        ("solve classic.txt sealed.txt -o both.png", "-o"),
        ("solve warehouse.yaml --start 9,9 --start-xy 0,0", "--start"),
        ("distances classic.txt --start 0,1 --goal 0,2", "--start"),
        ("generate 5x5 --style lines -o maze.png", "--style"),
        ("generate 5x5 --method caves --style lines", "--style"),
        ("generate 5x5 --method caves --braid 0.5", "braid"),
        ("batch dungeon.txt queries.csv --start 1,1", "--start"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(run, line, option):
    assert option in run(line).refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve classic.txt --method bfs --turn-cost 1", "cannot weigh a --turn-cost"),
        ("solve classic.txt --turn-cost 1e300", "--turn-cost must"),
        ("solve classic.txt --cut-corners one", "--cut-corners is a rule for diagonals"),
        ("explore classic.txt --method jps", "Add --moves 8,"),
        ("solve rooms.txt --moves 8 --cut-corners one", "--cut-corners does not"),
        ("distances rooms.txt --margin 1", "--margin"),
    ],
)
def test_a_refusal_speaks_of_options_and_not_of_python(run, line, words):
    refusal = run(line).refusal
    assert words in refusal
    assert not re.search(r"_|=|\(\)", refusal)


def test_a_file_name_cannot_steer_the_terminal(run):
    assert run("solve", "two\nlines\x1b[2J").refusal.startswith(r"two\nlines\x1b[2J: ")


def test_the_version_is_the_installed_one(run):
    assert run("--version") == (0, f"clew {version('clew')}\n", "")


def test_help_lists_the_commands(run):
    status, out, _ = run("--help")
    assert status == 0
    assert all(f"\n  {command} " in out for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_plain_help_with_examples(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main(["help", command] if command == "batch" else [command, "--help"])
    out = capsys.readouterr().out
    assert out.isascii()
    assert f"examples:\n  clew {command} " in out

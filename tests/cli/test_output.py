import errno
import json
import os
import sys
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.drawing.replay.packing import unpack

COMMANDS = ["explore classic.txt", "solve classic.txt", "distances classic.txt", "generate 3x4"]
BEGINNINGS = {".png": b"\x89PNG", ".gif": b"GIF8", ".svg": b"<svg", ".html": b"<!doctype html"}


def page(file):
    text = Path(file).read_text(encoding="utf-8")
    return json.JSONDecoder().raw_decode(text, text.index('{"maze"'))[0]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("kind", BEGINNINGS)
def test_the_extension_picks_the_kind(run, command, kind):
    assert run(f"{command} -o out{kind.upper()}")[:2] == (0, "")
    assert BEGINNINGS[kind].lower() in Path(f"out{kind.upper()}").read_bytes()[:200].lower()


@pytest.mark.parametrize("command", COMMANDS[:3])
def test_a_text_file_holds_what_would_be_piped(run, command):
    run(f"{command} -o out.txt")
    assert Path("out.txt").read_text() == run(command).out


@pytest.mark.parametrize(
    ("command", "searches", "first"),
    [
        ("explore", 5, 0),
        ("explore --method bfs --order RLDU", 5, 1),
        ("explore --method jps --moves 8", 6, 5),
        ("solve", 5, 3),
    ],
)
def test_the_page_compares_five_methods_and_opens_on_the_chosen_one(run, command, searches, first):
    assert run(f"{command} dungeon.txt -o search.html").status == 0
    data = page("search.html")
    assert (len(data["results"]), data["first"]) == (searches, first)
    assert len({result["search"]["trail"]["planes"] for result in data["results"]}) >= 4


def test_a_page_never_drops_the_options_of_a_route(run):
    run("solve dungeon.txt --via 8,1 -o route.html")
    maze = clew.read("dungeon.txt")
    cells = np.ravel_multi_index(clew.solve(maze, via=[(8, 1)]).cells.T, maze.shape)
    [shown] = page("route.html")["results"]
    assert "search" not in shown
    assert (unpack(shown["route"], (1, len(cells))).cumsum() == cells).all()


@pytest.mark.parametrize("command", ["explore", "solve", "distances"])
def test_the_input_is_never_overwritten_under_any_name(run, folder, command):
    before = Path("classic.txt").read_bytes()
    Path("soft.txt").symlink_to("classic.txt")
    Path("hard.txt").hardlink_to("classic.txt")
    for name in "classic.txt", folder / "classic.txt", "soft.txt", "hard.txt":
        assert "also the input" in run(f"{command} classic.txt -o", name).refusal
    assert Path("classic.txt").read_bytes() == before


def test_the_picture_of_a_ros_map_is_an_input_too(run):
    before = Path("warehouse.png").read_bytes()
    for command in "solve --start-xy 0,0", "explore --start-xy 0,0", "distances":
        outcome = run(f"{command} warehouse.yaml --goal-xy 0,1 -o warehouse.png")
        assert "also the input" in outcome.refusal
    assert Path("warehouse.png").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="it needs a shell")
def test_a_file_behind_standard_input_is_an_input_too(spawn):
    redirected = ["sh", "-c", f'"{sys.executable}" -m clew "$@" < classic.txt', "-"]
    assert "also the input" in spawn("solve -o classic.txt", command=redirected).refusal


@pytest.mark.parametrize("command", [*COMMANDS[1:], "explore classic.txt --delay 0"])
def test_colour_appears_on_a_terminal_unless_it_is_unwanted(on_terminal, command):
    assert "48;5;" in on_terminal(command)[1]
    assert "48;" not in on_terminal(command, NO_COLOR="1")[1]


def test_a_page_of_a_piped_maze_has_a_plain_title(run):
    run("explore -o search.html", stdin="609")
    assert "<title>A maze" in Path("search.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "out"),
    [
        ("maps/warehouse.yaml", "maps/warehouse.png"),
        ("maps/../maps/warehouse.yaml", "./maps//warehouse.png"),
        ("linked/warehouse.yaml", "maps/warehouse.png"),
        ("maps/warehouse.yaml", "roundabout.png"),
        ("maps/warehouse.png/", "maps/warehouse.png"),
        ("maps/warehouse.png/.", "linked/warehouse.png"),
    ],
)
def test_no_spelling_of_an_input_lets_it_be_overwritten(run, file, out):
    Path("maps").mkdir()
    image, _ = (Path(f"warehouse.{kind}").move_into("maps") for kind in ("png", "yaml"))
    Path("linked").symlink_to("maps")
    Path("roundabout.png").symlink_to("nowhere/../maps/warehouse.png")
    before = image.read_bytes()
    assert "also the input" in run(f"solve {file} --start 40,40 --goal 41,41 -o {out}").refusal
    assert image.read_bytes() == before


def test_a_closed_pipe_on_windows_ends_the_command_quietly(run, monkeypatch):
    def write(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("clew.cli.output.write", write)
    assert "invalid argument" in run("solve classic.txt --json").refusal
    monkeypatch.setattr("sys.platform", "win32")
    assert run("solve classic.txt --json") == (141, "", "")

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

import clew
from clew.drawing.scene import palette as inks
from clew.drawing.scene.palette import palette
from clew.drawing.text.terminal import animate, show

termios = pytest.importorskip("termios", reason="there are no pseudo-terminals here")

CODES = re.compile(r"\x1b\[[?\d;]*[a-zA-Z]")
ENTER, LEAVE, HOME = "\x1b[?1049h", "\x1b[?1049l", "\x1b[H"
HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
SETTINGS = "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES", "COLORTERM"


def on_terminal(*arguments, interrupt_at=None, **settings):
    """Run the command on a pseudo-terminal of 80×24, and return its status and what it wrote."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before = termios.tcgetattr(ours)
    inherited = {key: value for key, value in os.environ.items() if key not in SETTINGS}
    environment = inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | settings
    command = [sys.executable, "-m", "clew", *map(str, arguments)]
    written = b""
    with subprocess.Popen(
        command,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 1 << 16):
                written += chunk
                if interrupt_at and interrupt_at.encode() in written:
                    process.send_signal(signal.SIGINT)
                    interrupt_at = None
    assert termios.tcgetattr(ours) == before
    os.close(ours)
    return process.returncode, written.decode().replace("\r\n", "\n")


def screens(written):
    played = written[written.index(ENTER) : written.index(LEAVE)]
    shown = [CODES.sub("", screen).split("\n") for screen in played.split(HOME)]
    return [screen for screen in shown if screen != [""]]


def behind(ink):
    return "48;2;{};{};{}m".format(*palette()[ink])


@pytest.fixture
def classic_file(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("90000\n11011\n00000\n00600\n")
    return file


@pytest.fixture
def terminal(monkeypatch, capsys):
    """Make standard output count as a terminal of 80×24. The result returns what was written."""
    for setting in SETTINGS:
        monkeypatch.delenv(setting, raising=False)
    settings = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    for setting, value in settings.items():
        monkeypatch.setenv(setting, value)
    return lambda: capsys.readouterr().out


def test_the_animation_shows_the_real_stack_at_every_step(classic, classic_file, waiting_lists):
    status, written = on_terminal("explore", classic_file, "--delay", 0, COLORTERM="truecolor")
    trace, shown = clew.explore(classic), screens(written)
    assert status == 0
    assert len(shown) == 1 + len(trace) + trace.route.steps
    visited = set()
    for screen, step, waiting in zip(shown[1:], trace, waiting_lists(trace), strict=False):
        visited.add(step.cell)
        beside = re.findall(r"(\d),(\d)(  visited)?$", "\n".join(screen[:-3]), re.MULTILINE)
        listed = [((int(row), int(column)), bool(mark)) for row, column, mark in beside]
        assert listed == [(cell, cell in visited) for cell, _ in waiting]
    assert "nothing new to push, so it backtracks" in shown[10][-2]
    assert "cut a detour of 4 cells" in shown[-2][-2]
    mazes = [screen.split("Depth-first")[0] for screen in written.split(HOME)]
    for ink in inks.WAITING, inks.VISITED, inks.CURRENT:
        assert behind(ink) in mazes[6]
    for ink in inks.CUT, inks.ROUTE:
        assert behind(ink) not in mazes[6]
        assert behind(ink) in mazes[-1]
    assert "5 steps" in written.split(LEAVE)[1]


def test_ctrl_c_leaves_the_terminal_as_it_was(classic_file):
    status, written = on_terminal("explore", classic_file, interrupt_at="step 0")
    assert status == 130
    assert "Traceback" not in written
    assert written.rindex(LEAVE) > written.rindex(ENTER)
    assert written.rindex(SHOW_CURSOR) > written.rindex(HIDE_CURSOR)
    assert re.findall(r"\x1b\[[\d;]*m", written)[-1] == "\x1b[0m"


def test_no_color_uses_letters(classic_file):
    _, written = on_terminal("explore", classic_file, "--delay", 0, NO_COLOR="1")
    assert not re.search(r"\x1b\[[\d;]*m", written)
    assert {"@", "?", "o", "█"} <= set("".join(line[:34] for line in screens(written)[5][:14]))


def test_a_dumb_terminal_gets_plain_text(classic_file):
    _, written = on_terminal("explore", classic_file, TERM="dumb")
    assert "\x1b" not in written
    assert "G**oo\n##*##" in written


LARGE = {
    "rooms": clew.generate(60, 90, seed=1),
    "a few too many rooms": clew.generate(12, 20, seed=1),
    "blocks": clew.generate(15, 20, seed=1).blocks(),
    "one row": clew.generate(1, 500, seed=1),
    "one column": clew.generate(500, 1, seed=1).blocks(),
    "costs": clew.Maze(
        cost=np.arange(1, 9001).reshape(90, 100), moves=8, start=(0, 0), goal=(89, 99)
    ),
    "one-way": clew.Maze(passages=np.full((30, 30), 10), start=(0, 0), goal=(29, 29)),
}


@pytest.mark.parametrize("kind", LARGE)
@pytest.mark.parametrize("no_color", ["", "1"])
@pytest.mark.parametrize("delay", [None, 0])
def test_a_large_maze_stays_inside_the_window(terminal, monkeypatch, kind, no_color, delay):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    trace = clew.explore(LARGE[kind], method="astar" if kind == "costs" else "dfs")
    animate(LARGE[kind], trace, delay=delay, every=len(trace) // 5)
    shown = screens(terminal())
    assert len(shown) >= 5
    for screen in shown:
        assert len(screen) <= 24
        assert max(map(len, screen)) < 80
        assert re.search(r"(stack|queue): \d", screen[0])


def test_with_a_delay_the_window_follows_the_search(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    maze = LARGE["rooms"]
    animate(maze, clew.explore(maze), delay=0, every=97)
    shown = screens(terminal())
    assert all("@" in "".join(screen[:-3]) for screen in shown[1:])
    assert "overview" not in str(shown)


def test_every_zero_shows_only_the_end(terminal, classic):
    animate(classic, clew.explore(classic), every=0)
    assert ENTER not in terminal()


def test_thin_walls_are_box_drawing_characters(terminal):
    maze = clew.Maze(passages=[[8, 12, 6], [8, 12, 5]], start=(0, 0), goal=(1, 0))
    show(maze, clew.solve(maze))
    assert CODES.sub("", terminal()).splitlines() == [
        "┌───────────┐",
        "│ S ━━━━━━┓ │",
        "├───────╴ ┃ │",
        "│ G ━━━━━━┛ │",
        "└───────────┘",
    ]


@pytest.mark.parametrize("kind", LARGE)
def test_a_drawing_is_never_wider_than_the_window(terminal, kind):
    maze = LARGE[kind]
    for result in None, clew.solve(maze), clew.distances(maze), clew.solve(maze).waypoints:
        show(maze, result)
        assert 0 < max(map(len, CODES.sub("", terminal()).splitlines())) <= 80


def test_a_shrunken_drawing_says_so(terminal):
    show(LARGE["rooms"])
    assert "overview: a square is 2×2 cells" in terminal()

"""Whatever goes wrong, the command ends in one line and the right status, and loses no file."""

import os
import shutil
import signal
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import clew

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mishaps are staged for Linux")

PRINTING = [
    "explore classic.txt",
    "solve classic.txt sealed.txt",
    "solve classic.txt --json",
    "distances classic.txt",
    "generate 300x300",
    "batch dungeon.txt queries.csv",
    "--help",
]


def staged(mishap, function):
    return [sys.executable, Path(__file__).with_name("mishap.py"), mishap, function]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A folder of inputs that keep each operation busy for much longer than a signal takes."""
    folder = tmp_path_factory.mktemp("large")
    maze = clew.generate(1000, 1000, braid=0.1, seed=1).blocks()
    clew.write(folder / "maze.txt", maze)
    clew.write(folder / "small.txt", clew.generate(150, 150, seed=1))
    Image.fromarray(~maze.walls).save(folder / "maze.png")
    for name, count in ("few.csv", 8), ("many.csv", 20_000):
        np.savetxt(folder / name, [[1, 1, 1999, 1999]] * count, "%d", ",")
    return folder


@pytest.fixture
def nothing_is_lost(folder):
    """Put an earlier result under each name that the tests save to, and see that it survives."""
    for kind in "txt", "png", "svg", "gif", "html", "csv", "npy", "json":
        Path(f"out.{kind}").write_text("earlier")

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    yield
    assert contents() == before


@pytest.mark.parametrize("line", PRINTING)
def test_a_closed_pipe_ends_the_command_quietly(spawn, line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert spawn(line, stdout=pipe) == (141, "", "")


@pytest.mark.parametrize("line", PRINTING)
def test_a_full_disk_behind_standard_output_is_reported(spawn, line):
    with Path("/dev/full").open("wb") as full:
        assert spawn(line, stdout=full).refusal.startswith("standard output: no space left")


def test_output_that_is_cut_short_is_reported_even_when_unbuffered(spawn):
    with Path("maze.txt").open("wb") as file:
        command = staged("disk", "generate")
        outcome = spawn("generate 9x9", command=command, stdout=file, PYTHONUNBUFFERED="1")
    assert outcome.refusal.startswith("standard output: file too large")


@pytest.mark.parametrize(("closing", "status"), [("<&-", 2), (">&-", 2), ("classic.txt 2>&-", 0)])
def test_a_closed_stream_is_no_crash(spawn, closing, status):
    outcome = spawn("", command=["sh", "-c", f'"{sys.executable}" -m clew solve {closing}'])
    assert outcome.status == status
    assert status == 0 or "closed" in outcome.refusal


@pytest.mark.usefixtures("nothing_is_lost")
@pytest.mark.parametrize(
    "line",
    [
        "explore classic.txt -o out.txt",
        "explore classic.txt -o out.gif",
        "explore classic.txt -o out.html",
        "solve classic.txt -o out.png",
        "solve classic.txt -o out.json",
        "distances classic.txt -o out.npy",
        "generate 9x9 -o out.csv",
    ],
)
def test_a_disk_that_fills_while_saving_leaves_the_earlier_file(spawn, line):
    refusal = spawn(line, command=staged("disk", "replacing")).refusal
    assert refusal.startswith(f"{line.split()[-1]}: file too large")


def test_a_missing_output_folder_is_refused_before_the_work(run):
    assert "no folder nowhere" in run("solve missing.txt -o nowhere/route.png").refusal


def test_a_folder_as_the_output_is_refused_before_the_work(run):
    Path("out.png").mkdir()
    assert "not a folder" in run("solve missing.txt -o out.png").refusal


@pytest.mark.usefixtures("nothing_is_lost")
@pytest.mark.parametrize("locked", [".", "out.png"])
def test_a_read_only_output_is_refused_before_the_work(spawn, locked):
    command = [sys.executable, "-m", "clew"]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root may write anywhere, and setpriv is not here to give that up")
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    Path(locked).chmod(0o555)
    refusal = spawn("solve missing.txt -o out.png", command=command).refusal
    assert refusal.startswith("out.png: permission denied")


@pytest.mark.usefixtures("nothing_is_lost")
@pytest.mark.parametrize(
    ("function", "line"),
    [
        ("generate", "generate 4000x4000 --method wilson -o out.txt"),
        ("read_picture", "solve {}/maze.png --start 1,1 --goal 1999,1999 -o out.png"),
        ("inflate", "solve {}/maze.txt --margin 2 -o out.png"),
        ("solve", "solve {}/maze.txt --turn-cost 1 -o out.png"),
        ("explore", "explore {}/maze.txt --method dijkstra -o out.png"),
        ("distances", "distances {}/maze.txt -o out.csv"),
        ("write_field", "distances {}/maze.txt -o out.csv"),
        ("frames", "explore {}/maze.txt --every 1 -o out.txt"),
        ("Drawing.save", "solve {}/maze.txt -o out.svg"),
        ("Drawing.save", "explore {}/small.txt -o out.gif"),
        ("save_page", "explore {}/small.txt -o out.html"),
        ("solve_many", "batch {0}/maze.txt {0}/few.csv --workers 2"),
        ("Index.__init__", "batch {0}/maze.txt {0}/many.csv"),
    ],
)
def test_ctrl_c_stops_each_long_operation(spawn, large, function, line):
    outcome = spawn(line.format(large), command=staged("SIGINT", function))
    assert (outcome.status, outcome.err) == (130, "clew: interrupted.\n")


@pytest.mark.usefixtures("nothing_is_lost")
def test_being_terminated_leaves_no_unfinished_file(spawn, large):
    line = f"explore {large}/maze.txt --every 1 -o out.txt"
    assert spawn(line, command=staged("SIGTERM", "frames")) == (143, "", "")


def test_ctrl_c_in_an_animation_restores_the_terminal(on_terminal):
    status, shown = on_terminal("explore classic.txt --delay 60", stop_at="\x1b[J")
    assert status == 130
    assert "Traceback" not in shown
    assert shown.rindex("\x1b[?1049l") > shown.rindex("\x1b[?1049h")
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")


def test_ctrl_c_while_numpy_loads_prints_no_traceback(spawn, folder):
    Path("numpy.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    command = ["env", "--default-signal=INT", Path(sysconfig.get_path("scripts"), "clew")]
    outcome = spawn("solve classic.txt", command=command, PYTHONPATH=str(folder))
    assert outcome == (-signal.SIGINT, "", "")  # Shells report it as 130.


def test_ctrl_c_while_typing_a_maze(on_terminal):
    status, shown = on_terminal("solve", stop_at="Ctrl-D")
    assert (status, shown.splitlines()[-1]) == (130, "clew: interrupted.")


@pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""),
    reason="AddressSanitizer cannot work within a limit on address space",
)
@pytest.mark.usefixtures("nothing_is_lost")
@pytest.mark.parametrize(
    ("function", "line"),
    [
        ("generate", "generate 4000x4000 --method kruskal -o out.txt"),
        ("solve", "solve {}/maze.txt --method dijkstra -o out.png"),
        ("solve", "solve {}/maze.txt --turn-cost 1 -o out.png"),
        ("explore", "explore {}/maze.txt -o out.png"),
        ("distances", "distances {}/maze.txt -o out.npy"),
    ],
)
def test_memory_that_runs_out_in_a_kernel_is_reported(spawn, large, function, line):
    assert "out of memory" in spawn(line.format(large), command=staged("memory", function)).refusal


@pytest.mark.parametrize(
    "size",
    ["16385x16384 --method caves", "8192x8192", "1000000x1000000", f"1{'0' * 30}x2"],
)
def test_a_size_past_the_limit_is_refused_before_generating(spawn, size):
    refusal = spawn(f"generate {size}", command=staged("SIGINT", "generate")).refusal
    assert "limit of 268,435,456 cells" in refusal


def test_a_size_with_thousands_of_zeros_gets_a_short_line(run):
    assert len(run(f"generate 1{'0' * 5000}x2").refusal) < 200


@pytest.mark.parametrize(
    "header",
    [b"type octile\nheight 16385\nwidth 16384\nmap\n..\n", b"P4\n16385 16384\n\0\0"],
    ids=["map", "picture"],
)
def test_a_file_just_over_the_limit_is_refused(spawn, header):
    assert "limit of 268,435,456 cells" in spawn("solve", stdin=header.decode()).refusal


def test_a_picture_within_the_limit_gets_past_pillows_own(spawn):
    refusal = spawn("solve", stdin="P4\n16384 16384\n\0\0").refusal
    assert "truncated" in refusal


@pytest.mark.parametrize("size", [(1, 1), (3, 9)])
@pytest.mark.parametrize("line", ["explore dungeon.txt --delay 0", "distances rooms.txt"])
def test_a_tiny_terminal_is_no_crash(on_terminal, size, line):
    status, shown = on_terminal(line, size=size)
    assert status == 0
    assert "Traceback" not in shown


@pytest.mark.parametrize(
    "line",
    ["explore rooms.txt --delay 0", "solve rooms.txt é.txt", "batch dungeon.txt queries.csv"],
)
def test_a_terminal_that_is_not_utf_8_gets_ascii(on_terminal, line):
    Path("é.txt").write_text("S█G\n...", encoding="utf-8")
    status, shown = on_terminal(line, PYTHONIOENCODING="ascii")
    assert status == 0
    assert shown.isascii()
    assert r"\xd7" not in shown

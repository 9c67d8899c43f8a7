import hashlib
import json
from pathlib import Path

import pytest

import clew
from clew.drawing.text.frames import frames, frames_size


def output(maze, every=1, **options):
    return b"".join(frames(maze, clew.explore(maze, **options), every)).decode()


def test_every_classic_vector_matches_byte_for_byte():
    lines = (Path(__file__).parents[2] / "classic.jsonl").read_text().splitlines()
    assert len(lines) == 120
    for vector in map(json.loads, lines):
        maze = clew.parse("\n".join(vector["rows"]))
        printed = output(maze).encode()
        assert hashlib.sha256(printed).hexdigest() == vector["stdout_sha256"]
        assert frames_size(maze, clew.explore(maze)) == len(printed)


def test_a_frame_shows_the_cells_before_the_current_one():
    grid = "111111\n{}\n111111\n".format
    shown = "".join(grid(row) + "\n" for row in ("160091", "160091", "163091"))
    assert output(clew.parse("6009")) == shown + "Success\nPath:\n" + grid("163391")


def test_a_failed_search_has_a_frame_for_every_step():
    assert output(clew.parse("619")) == "11111\n16191\n11111\n\nFailure\n"


@pytest.mark.parametrize("every", [0, 2, 5, 100])
def test_every_keeps_some_of_the_same_frames(classic, every):
    *all_frames, outcome = output(classic).split("\n\n")
    kept = all_frames[::every] if every else []
    assert output(classic, every).split("\n\n") == [*kept, outcome]


def test_a_negative_every_is_refused(classic):
    with pytest.raises(clew.ClewError, match="0 or more"):
        output(classic, -1)


def test_frames_come_one_at_a_time():
    maze = clew.generate(300, 300, seed=1).blocks()
    trace = clew.explore(maze)
    assert frames_size(maze, trace) > 2**30
    assert len(next(frames(maze, trace))) == 603 * 604 + 1


@pytest.mark.parametrize("method", ["dfs", "bfs", "astar"])
def test_thin_walls_are_blocks_with_the_doorways_marked(method):
    maze = clew.generate(5, 6, seed=2)
    printed, as_blocks = output(maze, method=method), output(maze.blocks())
    assert printed.split("\n\n")[0] == as_blocks.split("\n\n")[0]
    assert printed.split("Path:")[1] == as_blocks.split("Path:")[1]
    assert frames_size(maze, clew.explore(maze, method=method)) == len(printed)
    # Each room taken after the start adds itself and its doorway.
    marks = [frame.count("3") for frame in printed.split("\n\n")[1:-1]]
    assert marks == list(range(0, 2 * len(marks), 2))


def test_the_ends_given_to_explore_are_the_ones_shown():
    maze = clew.parse("60009")
    assert output(maze, 0, start=(0, 3), goal=(0, 1)).splitlines()[3] == "1093601"

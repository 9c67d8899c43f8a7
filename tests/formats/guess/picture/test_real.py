"""Pictures from public repositories, judged as the README beside them says."""

import json
from math import dist, hypot
from pathlib import Path

import pytest

import clew

FOLDER = Path(__file__).parents[5] / "shared" / "pictures"
ANSWERS = FOLDER / "answers.jsonl"
ROWS = [*map(json.loads, ANSWERS.read_text("utf-8").splitlines())] if ANSWERS.exists() else []
# These may be refused, which leaves 97% right either way. None may be wrong.
HARD_WITHOUT_OPTIONS = {"screenshot/062.png", "worksheet/116.jpg"}
HARD_WITH_ENDS = {"screenshot/062.png", "worksheet/088.jpg"}


def verdict(file, row, given):
    try:
        maze = clew.read(file, **{end: row[end] for end in ("start", "goal") if given})
        route = clew.solve(maze)
    except clew.ClewError:
        return "refused"
    if route is None or row["steps"] is None:
        return "right" if route is row["steps"] else "wrong"
    near = 0.06 * hypot(*maze.shape) + 1
    orders = (route[0], route[-1]), (route[-1], route[0])
    ends = any(max(dist(a, row["start"]), dist(b, row["goal"])) <= near for a, b in orders)
    steps = abs(route.steps - row["steps"]) <= 0.12 * row["steps"] + near
    return "right" if ends and steps else "wrong"


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize("row", ROWS or [None], ids=lambda row: row and row["file"])
def test_a_real_picture_is_never_answered_wrongly(row, given, shared):
    file = shared / "pictures" / row["file"]
    if row["file"].startswith("vector/"):
        shape = clew.read(file).shape
        cells = {
            e: [int(a * b) for a, b in zip(row[e], shape, strict=True)] for e in ("start", "goal")
        }
        row = row | cells | {"steps": row["steps"] * sum(shape)}
    hard = row["file"] in (HARD_WITH_ENDS if given else HARD_WITHOUT_OPTIONS)
    optional = hard or (not given and row["without_options"] != "right")
    assert verdict(file, row, given) in ({"right", "refused"} if optional else {"right"})

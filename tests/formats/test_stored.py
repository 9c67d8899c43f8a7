"""What a release stored opens, whole, in every later one, and a seed keeps its maze.

The files in stored/N were written by the first release with version N of the format. Never write
them again. clew 0.1.0 also gave the digests.
"""

import hashlib
from math import inf
from pathlib import Path

import numpy as np
import pytest

import clew

STORED = Path(__file__).with_name("stored")
WALLS = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0]]
COST = [[1, 2.5, 3, 1e-9], [0.1, 6, inf, 9], [1e20, 1 / 3, 7, 1]]
ROOMS = [[8, 14, 12, 6], [10, 5, 10, 5], [9, 4, 9, 4]]
ONE_WAY = [[8, 10, 4, 6], [2, 13, 8, 3], [8, 9, 0, 5]]
FRAME = clew.Frame((3, 4), 0.05, (-1.5, 2, 0.3))
ENDS = {"start": (0, 0), "goal": [(2, 3)]}
TRIMMINGS = {"start": (0, 1), "goal": [(0, 3), (2, 0)], "moves": 8, "frame": FRAME}
RULES = {
    "lengths": (2, 0.1, 3),
    "pay": "mean",
    "links": [((0, 0), (2, 3), 1 / 3), ((2, 1), (0, 1), 1e20)],
    "wrap": (False, True),
    **TRIMMINGS,
}

# The arguments of each maze, under the names of the files that hold it.
MAZES = {
    "1/walls .txt .csv .npy .ascii.txt": {"walls": WALLS, **ENDS},
    "1/no_ends .txt .csv .npy": {"walls": WALLS},
    "1/ends_in_walls .txt .csv .npy": {"walls": WALLS, "start": (1, 0), "goal": [(1, 0), (0, 2)]},
    "1/diagonals .txt .csv .npy .ascii.txt": {"walls": WALLS, "cut_corners": "one", **TRIMMINGS},
    "1/costs .csv .npy": {"cost": COST, **ENDS},
    "1/walls_and_costs .csv .npy": {
        "walls": WALLS,
        "cost": COST,
        "cut_corners": "both",
        **TRIMMINGS,
    },
    "1/rooms .txt .npy": {"passages": ROOMS, **ENDS},
    "1/rooms_in_a_frame .txt .npy": {"passages": ROOMS, **TRIMMINGS},
    "1/walls_and_rooms .npy": {"walls": WALLS, "passages": ROOMS, **ENDS},
    "1/everything .npy": {"walls": WALLS, "cost": COST, "passages": ONE_WAY, **TRIMMINGS},
    "2/inflated .txt .npy": {"walls": WALLS, "inflated": True, **TRIMMINGS},
    "2/hexagons .txt .csv .npy": {"walls": WALLS, "moves": 6, "layout": "even-q", **ENDS},
    "2/wide .txt .npy": {"walls": WALLS, "size": 2},
    "2/rules .csv .npy": {"cost": COST, "direction_cost": {(0, 1): inf, (1, 1): 0.1}, **RULES},
    "2/rooms .txt .npy": {"passages": ROOMS, **RULES},
    "2/slopes .npy": {
        "walls": WALLS,
        "cost": COST,
        "direction_cost": {(1, 0): np.add(WALLS, 0.5), (0, 1): 3, (0, -1): np.add(ROOMS, 1)},
        **RULES,
    },
}
FILES = {
    names.split()[0] + kind: parts for names, parts in MAZES.items() for kind in names.split()[1:]
}

DIGESTS = {
    ("backtracker", 0): ("c9805d850b45f099", "9a9875db8f5398a0"),
    ("backtracker", 0.4): ("166dc758deb3e38d", "249516b78b547044"),
    ("prim", 0): ("369ea994942e0752", "399d6c8d090fd26f"),
    ("prim", 0.4): ("1b5db90662aeac2a", "d5b4a1418aaf8ca2"),
    ("kruskal", 0): ("63d66f6fd84b3e1a", "a67ef9c3930be862"),
    ("kruskal", 0.4): ("7404e5df353e10cd", "4dc815ca2081b249"),
    ("wilson", 0): ("ffc6687d566f48c5", "ecf0ad8b0264821e"),
    ("wilson", 0.4): ("10ab3808e2f18c38", "c68445e50ed82391"),
    ("division", 0): ("b405558044ccf691", "f9efa0f2e3a9da00"),
    ("division", 0.4): ("63af3a7c972cf21c", "0a249c5ee897695d"),
    ("caves", 0): ("8e2ab3f1aa92c098", "6a9dbf0ff531413f"),
}


def digest(maze):
    cells = maze.walls if maze.passages is None else maze.passages
    return hashlib.sha256(cells.astype(np.uint8).tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("name", FILES)
def test_a_stored_maze_opens_whole(name):
    maze, expected = clew.read(STORED / name), clew.Maze(**FILES[name])
    for part in "shape", "start", "goals", "moves", "cut_corners", "frame":
        assert getattr(maze, part) == getattr(expected, part), part
    for rule in "layout", "lengths", "pay", "links", "wrap", "size", "inflated":
        assert getattr(maze, rule) == getattr(expected, rule), rule
    np.testing.assert_equal(dict(maze.direction_cost or {}), dict(expected.direction_cost or {}))
    assert np.array_equal(maze.walls, expected.walls)
    assert np.array_equal(maze.passages, expected.passages)
    assert (maze.cost is None) == (expected.cost is None)
    if expected.cost is not None:
        # Text has only `inf` in a wall. An array keeps the cost under it.
        kept = ~maze.walls | name.endswith(".npy")
        assert np.array_equal(maze.cost[kept], expected.cost[kept])


def test_every_stored_file_is_opened():
    assert {file.relative_to(STORED).as_posix() for file in STORED.glob("*/*")} == set(FILES)


@pytest.mark.parametrize(("method", "braid"), DIGESTS)
def test_a_seed_gives_the_same_maze_in_every_release(method, braid):
    small = clew.generate(9, 14, method=method, braid=braid, seed=1)
    large = clew.generate(130, 67, method=method, braid=braid, seed=2**64 - 1)
    assert (digest(small), digest(large)) == DIGESTS[method, braid]

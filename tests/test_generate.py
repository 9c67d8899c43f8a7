import zlib
from collections import Counter

import numpy as np
import pytest
from scipy import ndimage, stats
from scipy.cluster.hierarchy import DisjointSet

import clew
from clew.generate import METHODS

OF_ROOMS = [method for method in METHODS if method != "caves"]
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 40), (40, 1), (2, 2), (3, 70), (70, 3), (17, 23), (64, 64)]


def pieces(maze):
    return ndimage.label(~maze.blocks().walls)[1]


def ways_out(maze):
    return np.bitwise_count(maze.passages)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", OF_ROOMS)
def test_rooms_form_a_spanning_tree(method, shape):
    for seed in range(10):
        maze = clew.generate(*shape, method=method, seed=seed)
        assert maze.shape == shape
        assert pieces(maze) == 1
        assert ways_out(maze).sum() == 2 * (shape[0] * shape[1] - 1)
        assert maze.blocks().passages is None, "a passage is one-way"


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", METHODS)
def test_the_ends_are_opposite_corners_and_connected(method, shape):
    for seed in range(10):
        maze = clew.generate(*shape, method=method, seed=seed)
        assert (maze.start, maze.goals) == ((0, 0), ((shape[0] - 1, shape[1] - 1),))
        assert not maze.walls[0, 0]
        assert not maze.walls[-1, -1]
        assert pieces(maze) == 1


def test_caves_are_roomy_and_about_a_third_rock():
    walls = clew.generate(200, 200, method="caves", seed=1).walls
    assert 0.25 < walls.mean() < 0.45
    assert ndimage.binary_opening(~walls, np.ones((3, 3))).sum() > 0.9 * (~walls).sum()


@pytest.mark.parametrize(("shape", "trees"), [((2, 3), 15), ((3, 3), 192), ((4, 2), 56)])
def test_wilson_is_uniform_where_the_others_are_not(shape, trees):
    def fit(method):
        mazes = (clew.generate(*shape, method=method, seed=seed) for seed in range(6000))
        counts = list(Counter(maze.passages.tobytes() for maze in mazes).values())
        assert len(counts) <= trees
        return stats.chisquare(counts + [0] * (trees - len(counts))).pvalue

    assert fit("wilson") > 0.001
    assert fit("prim") < 1e-9


@pytest.mark.parametrize(
    ("method", "share"),
    [("backtracker", 0.10), ("wilson", 0.294), ("kruskal", 0.306), ("prim", 0.356)],
)
def test_each_method_has_its_known_share_of_dead_ends(method, share):
    maze = clew.generate(300, 300, method=method, seed=3)
    assert (ways_out(maze) == 1).mean() == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("shape", SHAPES)
def test_kruskal_removes_the_walls_that_taking_them_in_turn_would(shape):
    def scramble(bits):
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            bits = (bits ^ bits >> shift) * factor % 2**64
        return bits ^ bits >> 31

    def turn(wall):
        (row, column), (_, beside) = wall
        number = 2 * (row * (shape[1] + 1) + column) + beside - column
        return scramble((scramble(7) + 0x9E3779B97F4A7C15 * number) % 2**64) % 2**32

    trees, passages = DisjointSet(np.ndindex(shape)), np.zeros(shape, np.uint8)
    walls = [((r, c), to) for r, c in trees for to in ((r + 1, c), (r, c + 1)) if to in trees]
    for one, other in sorted(walls, key=turn):
        if trees.merge(one, other):
            passages[one] |= clew.RIGHT if one[0] == other[0] else clew.DOWN
            passages[other] |= clew.LEFT if one[0] == other[0] else clew.UP
    assert np.array_equal(clew.generate(*shape, method="kruskal", seed=7).passages, passages)


@pytest.mark.parametrize("method", OF_ROOMS)
def test_braiding_only_opens_walls_and_removes_its_share_of_dead_ends(method):
    plain, half, whole = (
        clew.generate(60, 60, method=method, braid=braid, seed=5) for braid in (0, 0.5, 1)
    )
    for maze in half, whole:
        assert np.array_equal(maze.passages & plain.passages, plain.passages)
        assert maze.blocks().passages is None
    assert 0.35 < (ways_out(half) == 1).sum() / (ways_out(plain) == 1).sum() < 0.55
    assert ways_out(whole).min() == 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1)])
def test_a_corridor_cannot_be_braided(shape):
    braided = clew.generate(*shape, braid=1, seed=0)
    assert np.array_equal(braided.passages, clew.generate(*shape, seed=0).passages)


@pytest.mark.parametrize(
    ("method", "braid", "checksum"),
    [
        ("backtracker", 0, 0x1827238E),
        ("backtracker", 0.5, 0xB5BC4DD3),
        ("prim", 0, 0x2E31C846),
        ("kruskal", 0, 0x50F7D4EC),
        ("wilson", 0, 0xFF0D1B56),
        ("division", 0, 0x5056A5F3),
        ("caves", 0, 0x57626877),
    ],
)
def test_a_seed_gives_the_same_maze_on_every_machine(method, braid, checksum):
    maze = clew.generate(40, 50, method=method, braid=braid, seed=2027)
    cells = maze.walls if method == "caves" else maze.passages
    assert zlib.crc32(cells.tobytes()) == checksum


@pytest.mark.parametrize("method", METHODS)
def test_other_seeds_and_no_seed_give_other_mazes(method):
    seeds = [0, 1, np.int64(2), 2**32, 2**64 - 1, None, None]
    mazes = [clew.generate(30, 30, method=method, seed=seed) for seed in seeds]
    assert len({maze.blocks().walls.tobytes() for maze in mazes}) == len(seeds)


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((0, 5), {}, "at least one row"),
        ((20000, 20000), {}, "more than the limit"),
        ((2.5, 5), {}, "rows must be a whole number"),
        ((5, 5), {"method": "eller"}, "unknown method 'eller'. Choose from backtracker"),
        ((5, 5), {"braid": 50}, "0 to 1"),
        ((5, 5), {"braid": "0.5"}, "0 to 1, not '0.5'"),
        ((5, 5), {"braid": float("nan")}, "0 to 1"),
        ((5, 5), {"method": "caves", "braid": 0.5}, "braid does not apply to caves"),
        ((5, 5), {"seed": -1}, "seed must be from 0"),
        ((5, 5), {"seed": 2**64}, "seed must be from 0"),
        ((5, 5), {"seed": "abc"}, "seed must be a whole number"),
    ],
)
def test_bad_arguments_are_refused_by_name(shape, options, message):
    with pytest.raises(clew.ClewError, match=message):
        clew.generate(*shape, **options)

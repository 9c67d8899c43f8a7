"""Searches that are long enough to ask whether their ends are joined at all."""

import numpy as np
import pytest

import clew

SHAPE = 203, 197
RULES = {
    "four moves": {},
    "eight moves": {"moves": 8},
    "one corner": {"moves": 8, "cut_corners": "one"},
    "both corners": {"moves": 8, "cut_corners": "both"},
    "hexagons": {"moves": 6, "layout": "odd-r"},
    "no step down": {"moves": 8, "direction_cost": {(1, 0): np.inf}},
    "wide": {"moves": 8, "size": 2},
    "seam": {"wrap": (True, False)},
}


def agrees_with_bfs(maze, start, goal, **options):
    """Return whether there is a route. Other tests judge breadth-first search."""
    joined = clew.solve(maze, start, goal, method="bfs", **options) is not None
    assert (clew.solve(maze, start, goal, **options) is not None) == joined
    assert (clew.solve(maze, start, goal, turn_cost=1, **options) is not None) == joined
    return joined


def cluttered(rng, share):
    walls = rng.random(SHAPE) < share
    walls[:6, :6] = walls[-6:, -6:] = False
    return walls


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("costly", [False, True])
def test_a_barrier_is_passed_wherever_it_has_a_gap(rules, costly):
    rng = np.random.default_rng(costly)
    cost = rng.integers(1, 10, SHAPE) if costly else None
    answers = set()
    for row in range(96, 105):
        walls = cluttered(rng, 0.08)
        walls[row - 3 : row + 5] = False
        column = rng.choice([7, 8, 9, 192, 195])
        # The two halves of the barrier touch at a corner, or leave a gap.
        walls[row, : column - row % 3] = walls[row + 1, column:] = True
        maze = clew.Maze(walls=walls, cost=cost, **rules)
        answers.add(agrees_with_bfs(maze, (0, 0), (200, 194)))
        agrees_with_bfs(maze, (200, 194), [(0, 0), (2, 3)])
    assert True in answers


@pytest.mark.parametrize("moves", [4, 8])
def test_avoided_cells_bar_the_way_unless_a_diagonal_passes_between_them(moves):
    walls = cluttered(np.random.default_rng(0), 0.1)
    walls[98:104] = False
    fence = [(100 + (column > 190), column) for column in range(SHAPE[1])]
    maze = clew.Maze(walls=walls, moves=moves)
    assert agrees_with_bfs(maze, (0, 0), (200, 194), avoid=fence) == (moves == 8)


def test_a_one_way_barrier_is_passed_one_way():
    passages = np.full(SHAPE, 15)
    passages[100] &= ~clew.UP
    cost = np.random.default_rng(0).integers(1, 10, SHAPE)
    maze = clew.Maze(passages=passages, cost=cost)
    assert agrees_with_bfs(maze, (0, 0), (202, 196))
    assert not agrees_with_bfs(maze, (202, 196), (0, 0))

import pickle

import numpy as np
import pytest
from reference import Case

import clew


def clearance(walls):
    return gaps(np.indices(walls.shape).reshape(2, -1).T, walls).reshape(walls.shape)


def gaps(points, walls):
    """The distance from each point to the edge of each wall, at its least."""
    offsets = np.maximum(abs(points.T[..., None] - np.argwhere(walls).T[:, None]) - 0.5, 0)
    return np.hypot(*offsets).min(axis=1, initial=np.inf)


def expected(walls, radius, margin):
    distance = clearance(walls)
    factor = np.interp(distance, [radius, radius + margin], [10, 1]) if margin else 1
    return walls | (distance < radius), factor


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (2, 31), (23, 17), (30, 45)])
def test_walls_and_costs_are_those_of_brute_force(shape):
    random = np.random.default_rng(shape)
    for _ in range(150):
        walls = random.random(shape) < random.choice([0, 0.003, 0.02, 0.2, 1])
        radius = random.choice([0, 0.5, 1, 1.5, 2, 2**0.5, 5, 7.3, 1e3, 1e200])
        margin = random.choice([0, 0, 0.3, 2, 6.5, 100]) * (radius < 1e200)
        wide = clew.inflate(clew.Maze(walls=walls), radius, margin=margin)
        blocked, factor = expected(walls, radius, margin)
        assert np.array_equal(wide.walls, blocked)
        if margin:
            assert np.allclose(wide.cost[~blocked], factor[~blocked])
        else:
            assert wide.cost is None


@pytest.mark.parametrize("resolution", [None, 0.25])
@pytest.mark.parametrize("costly", [False, True])
@pytest.mark.parametrize(
    ("moves", "cut_corners"), [(4, "never"), (8, "never"), (8, "one"), (8, "both")]
)
def test_routes_are_the_cheapest_in_every_combination(moves, cut_corners, costly, resolution):
    random = np.random.default_rng(moves)
    for margin in 0, 1.5, 3:
        walls = random.random((14, 18)) < 0.02
        cost = random.choice([0.5, 1, 4, np.inf], walls.shape, p=[0.3, 0.4, 0.29, 0.01])
        cost = cost if costly else None
        frame = resolution and clew.Frame(walls.shape, resolution)
        maze = Case(walls, cost, None, moves, cut_corners).maze.replace(frame=frame)
        unit = resolution or 1
        wide = clew.inflate(maze, 1.5 * unit, margin=margin * unit)
        blocked, factor = expected(walls | np.isinf(cost) if costly else walls, 1.5, margin)
        priced = factor * (cost if costly else np.ones(walls.shape))
        case = Case(blocked, priced, None, moves, cut_corners)
        start = case.floor[len(case.floor) // 2]
        assert np.allclose(clew.distances(wide, start=start).values, case.field([start]))


@pytest.mark.parametrize("cells", range(1, 13))
def test_a_radius_in_metres_may_touch_a_wall_but_not_overlap_it(cells):
    maze = clew.Maze(walls=[[1] + [0] * 20], frame=clew.Frame((1, 21), 0.05))
    assert clew.inflate(maze, round(cells * 0.05, 2)).walls.sum() == 1 + cells
    assert clew.inflate(maze, round(cells * 0.05 - 0.025, 3)).walls.sum() == cells


@pytest.mark.parametrize(
    ("width", "fits", "sticks"), [(1, 0.5, 0.9), (5, 2.5, 2.6), (3, 1.5, 1.51)]
)
def test_a_door_passes_an_agent_of_just_its_width(width, fits, sticks):
    walls = np.zeros((15, 15), bool)
    walls[7] = True
    walls[7, 4 : 4 + width] = False
    maze = clew.Maze(walls=walls, start=(0, 0), goal=(14, 14), moves=8)
    assert clew.solve(clew.inflate(maze, fits)) is not None
    assert clew.solve(clew.inflate(maze, sticks)) is None


KEEPERS = {
    "as made": lambda maze: maze,
    "replaced": lambda maze: maze.replace(start=(0, 0)),
    "pickled": lambda maze: pickle.loads(pickle.dumps(maze)),
}


@pytest.mark.parametrize("keep", KEEPERS.values(), ids=KEEPERS)
@pytest.mark.parametrize("moves", [4, 8])
def test_no_point_of_a_route_or_its_lines_is_nearer_to_a_wall_than_the_radius(moves, keep):
    random = np.random.default_rng(moves)
    for radius in [0.3, 0.5, 0.7, 1, 1.5, 2.2] * 6:
        walls = random.random((30, 40)) < 0.02 / radius
        wide = keep(clew.inflate(clew.Maze(walls=walls, moves=moves), radius))
        if route := clew.solve(wide, *random.choice(np.argwhere(~wide.walls), 2)):
            for corners in route.waypoints, clew.smooth(wide, route):
                points = np.linspace(corners[:-1], corners[1:], 200).reshape(-1, 2)
                assert gaps(points, walls).min(initial=np.inf) >= radius - 1e-9


def test_only_an_inflated_maze_keeps_its_lines_further_off():
    maze = clew.parse("S.#\n...\n...\n..G", moves=8)
    route = clew.solve(maze, (0, 1), (3, 2))
    assert len(clew.smooth(maze, route)) == 2
    assert len(clew.smooth(clew.inflate(maze, 0, margin=0.1), route)) == 2
    assert len(clew.smooth(clew.inflate(maze, 0.5), route)) == 3


def test_a_margin_keeps_the_route_clear_but_lets_it_through_a_narrow_door():
    walls = np.zeros((15, 21), bool)
    walls[0] = walls[:, 10] = True
    walls[7, 10] = False
    maze = clew.Maze(walls=walls, start=(1, 0), goal=(1, 20))
    route = clew.solve(clew.inflate(maze, 0, margin=3))
    assert (7, 10) in list(route)
    assert all(row >= 3 for row, column in route if 0 < column < 20)
    assert clew.solve(clew.inflate(maze, 1), (7, 0), (7, 20)) is None


def test_the_ends_frame_and_source_are_kept_and_the_original_is_unchanged():
    maze = clew.parse("S....\n..#..\n....G", moves=8, frame=clew.Frame((3, 5), 1))
    wide = clew.inflate(maze, 1, margin=1)
    for part in "start", "goals", "frame", "source", "moves":
        assert getattr(wide, part) == getattr(maze, part)
    assert (maze.walls.sum(), maze.cost) == (1, None)


def test_costs_that_are_nonsense_under_a_wall_stay_harmless():
    cost = np.array([[0, np.nan, -1, np.inf, 2, 2, 2, 2]])
    maze = clew.Maze(walls=~(cost > 0), cost=cost)
    assert clew.inflate(maze, 1, margin=2).cost[0, 5:] == pytest.approx([15.5, 6.5, 2])


def test_thin_walls_are_refused_by_name_and_work_as_blocks():
    maze = clew.generate(3, 3, seed=0)
    with pytest.raises(clew.ClewError, match=r"thin walls.*maze\.blocks\(\)"):
        clew.inflate(maze, 0.5)
    assert clew.solve(clew.inflate(maze.blocks(), 0.5)).steps == 2 * clew.solve(maze).steps


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf, 10**400])
def test_bad_lengths_are_refused_by_name(bad):
    maze = clew.Maze(walls=[[0]])
    with pytest.raises(clew.ClewError, match="radius must be a length"):
        clew.inflate(maze, bad)
    with pytest.raises(clew.ClewError, match="margin must be a length"):
        clew.inflate(maze, 1, margin=bad)


def test_arguments_of_the_wrong_kind_are_refused_by_name():
    with pytest.raises(TypeError, match="expected a Maze, not ndarray"):
        clew.inflate(np.zeros((2, 2), bool), 1)
    with pytest.raises(clew.ClewError, match="radius must be a length of 0 or more, not '1'"):
        clew.inflate(clew.parse("69"), "1")

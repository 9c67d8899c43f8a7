import numpy as np
import pytest
from reference import Case, close

import clew


def corridors(rng, rooms, *, thin, opened, shut=0):
    """A perfect maze with some walls knocked out, which makes loops, and some cells filled in."""
    maze = clew.generate(*rooms, seed=int(rng.integers(2**32)))
    if thin:
        case = Case(np.zeros(rooms, bool), passages=maze.passages.copy())
        for row, column in rng.integers(np.subtract(rooms, 1), size=(opened, 2)):
            case.passages[row, column : column + 2] |= np.uint8([clew.RIGHT, clew.LEFT])
    else:
        # Without its outer wall on some sides, the rooms fall on either colour of the chequerboard.
        case = Case(maze.blocks().walls[rng.integers(2) :, rng.integers(2) :].copy())
        case.walls[*rng.choice(np.argwhere(case.walls), opened).T] = False
    case.walls[*rng.choice(np.argwhere(~case.walls), shut).T] = True
    return case


def judge(case, starts, goals):
    for start in starts:
        values = case.field([start])
        for goal, route in zip(goals, clew.solve_many(case.maze, start, goals), strict=True):
            assert close(np.inf if route is None else case.price(route), values[goal])
            assert route is None or (route[0], route[-1]) == (start, goal)


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("prices", [None, "cost", "lengths"])
@pytest.mark.parametrize("opened", [0, 1, 3])
def test_every_route_in_a_small_maze_is_the_cheapest(thin, prices, opened):
    rng = np.random.default_rng([thin, len(prices or ""), opened])
    for shut in 0, 0, 0, 1, 2:
        case = corridors(rng, rng.integers(3, 7, 2), thin=thin, opened=opened, shut=shut)
        if prices == "cost":
            case.cost = 10 ** rng.uniform(0, 3, case.walls.shape)
        case.lengths = (1, 9) if prices == "lengths" else None
        judge(case, case.pick(rng, 8), case.floor)


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize(("costly", "opened", "shut"), [(0, 9, 0), (0, 0, 3), (1, 0, 1), (1, 2, 0)])
def test_routes_in_a_large_maze_are_the_cheapest(thin, costly, opened, shut):
    rng = np.random.default_rng([thin, costly, opened, shut])
    case = corridors(rng, (67, 70), thin=thin, opened=opened, shut=shut)
    if costly:
        case.cost = rng.integers(1, 11, case.walls.shape)
    judge(case, case.pick(rng, 2), case.pick(rng, 20))


def test_a_loop_that_closes_where_the_two_sides_meet_is_noticed():
    walls = np.ones((5, 12), bool)
    walls[0, :5] = walls[4, :5] = walls[:, 0] = walls[:, 4] = walls[2, 4:] = False
    for dear in (0, 2), (4, 2):
        cost = np.ones(walls.shape)
        cost[dear] = 50
        for shift in 0, 1:
            case = Case(
                *(np.pad(layer, [(0, 0), (shift, 0)], constant_values=1) for layer in (walls, cost))
            )
            judge(case, case.floor, case.floor)

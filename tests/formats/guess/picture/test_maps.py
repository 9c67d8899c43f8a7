"""Pictures of obstacles, which are no maze and have no outside."""

import numpy as np
import pytest
from painting import read
from PIL import Image, ImageDraw

import clew


def steps(maze):
    route = clew.solve(maze)
    return route and route.steps


@pytest.mark.parametrize("inverted", [False, True])
def test_three_blocks_are_walked_round(inverted):
    walls = np.zeros((60, 60), bool)
    walls[10:45, 45:] = walls[20:50, 30:35] = walls[30:, :15] = True
    assert steps(read(Image.fromarray(walls == inverted), start=(42, 27), goal=(42, 37))) == 26


def scattered(seed):
    dice = np.random.default_rng(seed)
    side = int(dice.choice([40, 60, 120, 300]))
    image = Image.new("1", (side, side))
    pen, size = ImageDraw.Draw(image), dice.choice([0.1, 0.25, 0.6])
    for _ in range(dice.choice([2, 3, 6, 12, 30])):
        corner = dice.uniform(-0.1, 0.9, 2) * side
        box = [*corner, *(corner + 2 + dice.uniform(0, size, 2) * side)]
        (pen.ellipse if dice.random() < 0.3 else pen.rectangle)(box, 1)
    if dice.random() < 0.3:
        pen.rectangle((0, 0, side - 1, side - 1), outline=1, width=int(dice.choice([1, 3])))
    walls = np.asarray(image)
    start, goal = map(tuple, dice.choice(np.argwhere(~walls), 2).tolist())
    return walls, start, goal


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("hundred", range(2))
def test_given_ends_tell_the_floor_and_every_way_round_is_open(hundred, inverted):
    wrong = []
    for seed in range(100 * hundred, 100 * hundred + 100):
        walls, start, goal = scattered(seed)
        try:
            found = steps(read(Image.fromarray(walls == inverted), start=start, goal=goal))
        except clew.ClewError as error:
            found = str(error)
        if found != (expected := steps(clew.Maze(walls=walls, start=start, goal=goal))):
            wrong.append((seed, found, expected))
    assert not wrong


@pytest.mark.parametrize("seed", range(18))
def test_a_smoothed_map_gives_the_same_way_or_none(seed):
    walls, start, goal = scattered(seed)
    side = 2 * len(walls)
    image = Image.fromarray(~walls).convert("L").resize((side, side), Image.Resampling.BILINEAR)
    expected = steps(clew.Maze(walls=walls, start=start, goal=goal))
    try:
        found = steps(read(image, "JPEG", start=np.multiply(start, 2), goal=np.multiply(goal, 2)))
    except clew.ClewError:
        assert seed not in range(0, 18, 3)
    else:
        assert found == (expected and pytest.approx(2 * expected, rel=0.1, abs=6))


@pytest.mark.parametrize("door", [3, 8])
def test_a_narrow_door_between_wide_rooms_is_no_hole(door):
    walls = np.zeros((241, 241), bool)
    for view in walls, walls.T:
        view[::60] = view[1::60] = True
    for view in walls, walls.T:
        for at in range(20, 240, 60):
            view[2:-2, at : at + door] = False
    ends = {"start": (30, 30), "goal": (210, 150)}
    assert steps(read(Image.fromarray(~walls), **ends)) == steps(clew.Maze(walls=walls, **ends))


def test_an_end_deep_in_an_obstacle_is_not_moved():
    walls = np.zeros((100, 100), bool)
    walls[30:70, 30:70] = True
    with pytest.raises(clew.CellError, match="wall"):
        clew.solve(read(Image.fromarray(~walls), start=(5, 5), goal=(50, 50)))

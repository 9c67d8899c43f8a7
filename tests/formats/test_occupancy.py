import math

import numpy as np
import pytest

import clew


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32])
def test_row_0_of_an_occupancy_grid_is_at_the_bottom(dtype):
    data = np.array([[0, 100, -1], [0, 0, 0]], dtype)
    maze = clew.from_occupancy(data, 0.5, (10, 20), moves=8)
    assert maze.walls.tolist() == [[0, 0, 0], [0, 1, 1]]
    assert maze.walls[maze.frame.cell_at(10.75, 20.25)]
    assert (maze.cost, maze.moves) == (None, 8)
    assert clew.from_occupancy(data, 0.5, (10, 20), unknown="floor").walls.sum() == 1


def test_the_cost_rises_with_occupancy_up_to_the_threshold():
    data = [[0, 25, 49, 50, 64, 65, 99]]
    assert clew.from_occupancy(data, 1, (0, 0)).walls.tolist() == [[0, 0, 0, 0, 0, 1, 1]]
    maze = clew.from_occupancy(data, 1, (0, 0), occupied_thresh=0.5)
    assert maze.walls.tolist() == [[0, 0, 0, 1, 1, 1, 1]]
    assert maze.cost[0, :3] == pytest.approx([1, 5.5, 9.82])


@pytest.mark.parametrize("percent", range(1, 101))
def test_the_threshold_itself_is_a_wall(percent):
    maze = clew.from_occupancy([[percent - 1, percent]], 1, (0, 0), occupied_thresh=percent / 100)
    assert maze.walls.tolist() == [[0, 1]]


def test_a_costmap_has_walls_from_253_and_costs_that_rise_below_it():
    data = np.arange(256, dtype=np.uint8).reshape(1, -1)
    maze = clew.from_costmap(data, 0.05, (0, 0, math.pi))
    assert np.flatnonzero(maze.walls).tolist() == [253, 254, 255]
    assert maze.cost[0, 0] == 1
    assert (np.diff(maze.cost[0, :253]) > 0).all()
    assert maze.frame == clew.Frame((1, 256), 0.05, (0, 0, math.pi))
    bold = clew.from_costmap(data, 0.05, (0, 0), unknown="floor")
    assert (np.flatnonzero(bold.walls).tolist(), bold.cost[0, 255]) == ([253, 254], 1)


@pytest.mark.parametrize(
    ("make", "data", "options", "message"),
    [
        (clew.from_occupancy, [0, 0, 0, 0], {}, "reshape"),
        (clew.from_occupancy, [[0, 254]], {}, r"data.0, 1. is 254.*from_costmap"),
        (clew.from_costmap, [[0, -1]], {}, r"is -1.*from_occupancy"),
        (clew.from_occupancy, [[0.5]], {}, "whole numbers"),
        (clew.from_occupancy, [[math.nan]], {}, "whole numbers"),
        (clew.from_occupancy, [[True]], {}, "not bool"),
        (clew.from_occupancy, [[0], [0, 0]], {}, "differ in length"),
        (clew.from_occupancy, np.ma.masked_equal([[0, -1]], -1), {}, "masked"),
        (clew.from_occupancy, [[0]], {"unknown": "free"}, "'wall' or 'floor'"),
        (clew.from_occupancy, [[0]], {"occupied_thresh": 65}, "at most 1"),
        (clew.from_costmap, [[0]], {"cost": [[2]]}, "comes from the map"),
    ],
)
def test_what_is_not_such_a_map_is_refused(make, data, options, message):
    with pytest.raises(clew.ClewError, match=message):
        make(data, 1, (0, 0), **options)

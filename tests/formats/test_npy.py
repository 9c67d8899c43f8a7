import io

import numpy as np
import pytest

import clew
from clew.formats import load


def saved(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.mark.parametrize("dtype", [bool, "u1", ">i4", "i8", "f4", "U1", ">U3", "S1"])
@pytest.mark.parametrize("order", "CF")
def test_an_array_of_any_dtype_reads_as_text_would(dtype, order):
    walls = np.array([[0, 0, 1], [1, 0, 0]])
    maze = load(saved(walls.astype(dtype, order=order)), "maze")
    assert (maze.walls == walls).all()
    assert (maze.start, maze.goals) == ((0, 0), ((1, 2),))


def test_an_array_takes_the_options_for_symbols_and_for_costs():
    data = saved(np.array([[300, 2.5, -1], [-1, 2.5, 7]]))
    maze = load(data, "maze", wall=-1, start=7, goal=300)
    assert (maze.start, maze.goals, maze.walls.sum()) == ((1, 2), ((0, 0),), 2)
    assert clew.solve(load(data, "maze", format="costs", wall=-1)).cost == 12


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.array([[None, 1]])), "neither numbers nor text"),
        (saved(np.zeros((2, 2, 3))), r"shape is \(2, 2, 3\)"),
        (saved(np.zeros((9, 9)))[:-1], "cut short"),
        (saved(np.zeros((9, 9)))[:30], "not a whole .npy file"),
        (saved(np.zeros((2, 2))) * 2, "more than one array"),
        (saved(np.array([[0, 1], [0, 7]])), r"cell \(1, 1\): unknown symbol '7'"),
        (saved(np.arange(400.0).reshape(20, 20)), "format='costs'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_array_that_is_not_a_maze_is_refused(data, message):
    with pytest.raises(clew.FormatError, match=message):
        load(data, "maze")


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f4", "f8", "i2", "i8", "u8"])
@pytest.mark.parametrize("end", ["min", "max"])
def test_a_wall_is_compared_at_the_precision_of_the_array(dtype, end):
    mark = getattr((np.finfo if "f" in dtype else np.iinfo)(np.dtype(dtype)), end)
    table = np.array([[1, mark, 1]], dtype)
    for wall in str(table[0, 1]), table[0, 1], table[0, 1].item():
        for format in "costs", None:
            maze = load(saved(table), "maze", format=format, wall=wall)
            assert maze.walls.tolist() == [[0, 1, 0]]


@pytest.mark.parametrize(
    ("mark", "wall"),
    [
        (np.finfo("f4").min, None),
        (np.finfo("f8").max, None),
        (np.float32(-0.1), None),
        (np.finfo("f4").max, "3.40282e+38"),
        (float(np.finfo("f4").max), "3.4028235e+38"),
    ],
)
def test_the_value_in_a_message_reads_back(mark, wall):
    data = saved(np.array([[1, mark, 1]], type(mark)))
    with pytest.raises(clew.FormatError) as caught:
        load(data, "maze", format="costs", wall=wall)
    typed = caught.value.worded(command=True).removesuffix(".").split("--wall")[1:]
    maze = load(data, "maze", format="costs", wall=typed)
    assert maze.walls.tolist() == [[0, 1, 0]]


def test_large_arrays_are_read_whole_one_after_another(tmp_path):
    rng = np.random.default_rng(0)
    maze = clew.Maze(cost=rng.random((600, 500)) + 1, walls=rng.random((600, 500)) < 0.1)
    clew.write(file := tmp_path / "maze.npy", maze)
    again = clew.read(file)
    assert np.array_equal(again.cost, maze.cost)
    assert np.array_equal(again.walls, maze.walls)
    with pytest.raises(clew.FormatError, match="cut short"):
        load(file.read_bytes()[:-1], "maze")

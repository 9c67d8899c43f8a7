"""Costs, NumPy arrays, Moving AI maps and lists of queries."""

import io
from math import inf

import numpy as np
import pytest

import clew
from clew.formats import load, write_field
from clew.formats.queries import read_queries


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


def saved(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("text", "options", "cost"),
    [
        ("1,20,3/4,5.5,inf", {}, [[1, 20, 3], [4, 5.5, inf]]),
        ("Costs/2 3/ 1 20  3/14  5 6e2", {}, [[1, 20, 3], [14, 5, 600]]),
        ("1,5;2;/3;0,25;", {}, [[1.5, 2], [3, 0.25]]),
        ("169/231", {}, [[1, 6, 9], [2, 3, 1]]),
        ("[[1, 20, 3], [4, 5, 6]]", {}, [[1, 20, 3], [4, 5, 6]]),
        (",0,1/0,7,8/1,9,10", {}, [[7, 8], [9, 10]]),
        ("1,0,3/-1,5,6", {"wall": [0, -1]}, [[1, inf, 3], [inf, 5, 6]]),
        ("1,nan/2,3", {"wall": "nan"}, [[1, inf], [2, 3]]),
        ("S # 3/12 . G", {}, [[1, inf, 3], [12, 1, 1]]),
    ],
)
def test_a_table_of_costs(text, options, cost):
    assert parse(text, format="costs", **options).cost.tolist() == cost


def test_costs_have_ends_like_any_other_text():
    marked, plain = parse("2G/S3", format="costs"), parse("26/93", format="costs")
    assert (marked.start, marked.goals) == ((1, 0), ((0, 1),))
    assert (plain.start, plain.goals) == ((0, 0), ((1, 1),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2/0,4", "not 0.*wall=0"),
        ("1,2/-3,4", "not -3.*wall=-3"),
        ("1,2/nan,4", "not 'nan'"),
        ("1,about 20,3.5,12/4,5,6,7/8,1,9,2", "line 1, column 2"),
        ("4,5,6/8,1,9/null,null,1", "line 3, column 1"),
        ("1,2/3,z", "line 2, column 2.*'z'"),
        ("1,2,3/4,5/6,7,8", "line 2: this row has 2 cells"),
        ("1,2,3/4,,5/6,7,8", "line 2, column 2: a cell is missing"),
        ("1,2,3/4,5,6//6,7,8/1,2,3", "line 3: a blank line"),
        ("1,234;5/6;7", "thousands or a fraction"),
    ],
)
def test_what_is_not_a_cost_is_refused(text, message):
    with pytest.raises(clew.FormatError, match=message):
        parse(text, format="costs")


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


@pytest.mark.parametrize("name", ["field.npy", "field.CSV"])
def test_a_saved_field_has_every_digit(tmp_path, name):
    field = clew.distances(parse("G..#./.#.#./...#.", moves=8).replace(cut_corners="both"))
    write_field(file := tmp_path / name, field)
    values = np.load(file) if name.endswith("npy") else np.loadtxt(file, delimiter=",")
    assert (values == field.values).all()


MAP = "type octile/height 2/width 4/map/.G@T/S..W"


def test_a_moving_ai_map_has_eight_moves_and_no_ends():
    maze = parse(MAP)
    assert maze.walls.astype(int).tolist() == [[0, 0, 1, 1], [0, 0, 0, 1]]
    assert (maze.moves, maze.cut_corners, maze.start, maze.goals) == (8, "never", None, ())
    assert parse(MAP, moves=4).moves == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("height 2", "height 3", "2 rows, but the height is 3"),
        (".G@T", ".G@", "line 5: this row has 3 cells"),
        ("@", "?", "line 5, column 3: unknown symbol"),
        ("width 4/", "", "begins with the lines"),
    ],
)
def test_a_damaged_map_is_refused(old, new, message):
    with pytest.raises(clew.FormatError, match=message):
        parse(MAP.replace(old, new))


def queries(folder, text):
    (folder / "queries").write_text(text.replace("/", "\n"), encoding="utf-8")
    return read_queries(folder / "queries", parse(MAP))


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("0,1,1,2/1,0,0,0", None),
        ("0 1 1 2//1.0 0 0 0/", None),
        ("\ufeffstart_row,start_column,goal_row,goal_column/0,1,1,2/1,0,0,0/,,,", None),
        ('Trips/name;Goal Row;Goal Column;Start Row;Start Column/"a;b";1;2;0;1/c;0;0;1;0', None),
        ("version 1/0\tmy map.map\t4\t2\t1\t0\t2\t1\t2/0 m 4 2 0 1 0 0 1.0", [2, 1]),
    ],
)
def test_queries_come_as_a_csv_or_a_scenario(tmp_path, text, lengths):
    found = queries(tmp_path, text)
    assert (found.starts.tolist(), found.goals.tolist()) == ([[0, 1], [1, 0]], [[1, 2], [0, 0]])
    assert np.array_equal(found.lengths, lengths)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no queries"),
        ("x1,y1,x2,y2/0,0,1,1", "line 1: expected four numbers: start_row"),
        ("0,0,1,1/0,0,1", "line 2: expected four numbers"),
        ("0,0,1,1/0,0,2,1", r"line 2: goal \(2, 1\) is outside.*\(1, 2\)"),
        ("0,0.5,1,1", "line 1: start .* whole numbers"),
        ("0,0,1,1/0,2,1,1", r"line 2: start \(0, 2\) is in a wall"),
        ("version 1/0 m 8 4 0 0 1 1 2", "line 2: this query is for a map 8 wide and 4 high"),
        ("version 1/0 m 4 2 0 0 1", "line 2: expected bucket"),
    ],
)
def test_a_bad_query_is_refused_by_its_line(tmp_path, text, message):
    with pytest.raises(clew.FormatError, match=message):
        queries(tmp_path, text)

"""Costs, NumPy arrays, Moving AI maps and lists of queries."""

import io
from math import inf

import numpy as np
import pytest
import tifffile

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
        ("# trips, 2 of them, for 1 robot/#/#more/####/0,1,1,2/# 0,0,0,0/1,0,0,0", None),
        ("# goal_row goal_column start_row start_column/1 2 0 1/0 0 1 0", None),
        ("id,start_row,start_column,goal_row,goal_column/#1,0,1,1,2/#2,1,0,0,0", None),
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
        ("0,0,1,1/#REF!,0,1,1", "line 2: expected four numbers"),
        ("#NAME?;#NAME?;#NAME?;#NAME?/0;0;1;1", "line 1: expected four numbers"),
        ("0,0,1,1/####,####,####,####", "line 2: expected four numbers"),
        ("0,0,1,1/#0 0 1 1", "line 2: expected four numbers"),
        ("0,0,1,1/0,,0,1,1", "line 2: expected four numbers"),
        ("0,0,1,1/0,0,1,1_0", "line 2: expected four numbers"),
        ("0,0,1,1/start_row,start_column,goal_row,goal_column/0,0,1,0", "line 2: expected"),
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


def test_an_esri_grid_has_walls_where_it_has_no_data():
    text = "ncols 9/nrows 2/xllcorner 0/yllcorner 0/cellsize 30/NODATA_value 9999/"
    maze = parse(text + "1 9999 3 " * 3 + "/" + "4 5 6 " * 3, format="costs")
    assert maze.cost.tolist() == [[1, inf, 3] * 3, [4, 5, 6] * 3]


@pytest.mark.parametrize("fault", ["#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "null", "None", "NA"])
@pytest.mark.parametrize("line", [1, 3])
def test_a_row_of_a_spreadsheets_errors_is_no_title(fault, line):
    rows = ["4,5,6", "8,1,9"]
    rows.insert(line - 1, ",".join([fault] * 3))
    with pytest.raises(clew.FormatError, match=f"line {line}, column 1"):
        clew.parse("\n".join(rows), format="costs")


def tiff(table, nodata=None, **options):
    tags = [] if nodata is None else [(42113, "s", 0, nodata, True)]
    tifffile.imwrite(stream := io.BytesIO(), table, extratags=tags, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("dtype", "nodata", "options"),
    [
        ("u1", "255", {}),
        ("i1", "-1", {"compression": "zlib"}),
        ("i2", "-9999", {"compression": "lzw", "predictor": True}),
        ("u4", "4294967295", {"bigtiff": True}),
        ("f4", "-3.4028234663852886e+38", {"tile": (16, 16)}),
        ("f4", "3.4028235e+38", {"byteorder": ">"}),
        ("f8", "nan", {"compression": "zstd"}),
    ],
)
def test_a_tiff_has_its_values_as_costs_and_no_data_as_walls(dtype, nodata, options):
    data = tiff(np.array([[1, float(nodata), 3], [4, 5, 120]], dtype), nodata, **options)
    assert load(data, "map", format="costs").cost.tolist() == [[1, inf, 3], [4, 5, 120]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (tiff(np.ones((4, 4, 3), "u1")), "one band"),
        (tiff(np.zeros((2, 2), "f4")), "not 0.*wall=0"),
        (tiff(np.ones((40, 40)))[:-99], "damaged"),
        (b"P5 1 1 255 a", "must be a TIFF"),
    ],
    ids=["colour", "zero", "cut short", "pgm"],
)
def test_a_picture_that_is_not_costs_is_refused(data, message):
    with pytest.raises(clew.FormatError, match=message):
        load(data, "map", format="costs")


@pytest.mark.parametrize("row", ["#N/A,0,2,2", "#N/A,#N/A,#N/A,#N/A", "#DIV/0!\t0\t1\t1", "#N/A"])
@pytest.mark.parametrize("header", ["", "start_row,start_column,goal_row,goal_column"])
def test_a_spreadsheets_error_is_no_comment(tmp_path, row, header):
    (tmp_path / "queries").write_text(f"{header}\n0,0,1,1\n{row}\n0,0,1,1\n")
    with pytest.raises(clew.FormatError, match="line 3: expected four numbers"):
        read_queries(tmp_path / "queries", parse(MAP))

from math import inf

import numpy as np
import pytest

import clew
from clew.formats import write_field


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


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


@pytest.mark.parametrize("name", ["field.npy", "field.CSV"])
def test_a_saved_field_has_every_digit(tmp_path, name):
    field = clew.distances(parse("G..#./.#.#./...#.", moves=8).replace(cut_corners="both"))
    write_field(file := tmp_path / name, field)
    values = np.load(file) if name.endswith("npy") else np.loadtxt(file, delimiter=",")
    assert (values == field.values).all()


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


def test_a_damaged_row_of_a_file_that_clew_wrote_is_no_title():
    with pytest.raises(clew.FormatError, match="line 1, column 2"):
        clew.parse("1,about 2,3,4\n5,6,7,8\n9,1,2,3\n# clew: costs moves=4")

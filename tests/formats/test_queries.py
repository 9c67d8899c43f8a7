import numpy as np
import pytest

import clew
from clew.formats.queries import read_queries


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


MAP = "type octile/height 2/width 4/map/.G@T/S..W"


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


@pytest.mark.parametrize("row", ["#N/A,0,2,2", "#N/A,#N/A,#N/A,#N/A", "#DIV/0!\t0\t1\t1", "#N/A"])
@pytest.mark.parametrize("header", ["", "start_row,start_column,goal_row,goal_column"])
def test_a_spreadsheets_error_is_no_comment(tmp_path, row, header):
    (tmp_path / "queries").write_text(f"{header}\n0,0,1,1\n{row}\n0,0,1,1\n")
    with pytest.raises(clew.FormatError, match="line 3: expected four numbers"):
        read_queries(tmp_path / "queries", parse(MAP))

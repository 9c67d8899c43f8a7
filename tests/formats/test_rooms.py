"""Mazes with thin walls: line drawings, pyamaze's CSV and hex digits."""

import csv
import io

import pytest

import clew
from clew import DOWN, LEFT, RIGHT, UP
from clew.formats import render

# Two rows of three rooms, with one way from the top-left to the bottom-right.
ROOMS = [[DOWN, RIGHT | DOWN, LEFT | DOWN], [UP | RIGHT, UP | LEFT, UP]]
CORNERS = (0, 0), ((1, 2),)


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


def inner(maze):
    """The passages, without those that lead out of the maze."""
    passages = maze.passages.copy()
    passages[0] &= 15 ^ UP
    passages[-1] &= 15 ^ DOWN
    passages[:, 0] &= 15 ^ LEFT
    passages[:, -1] &= 15 ^ RIGHT
    return passages.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+--+/|S |     |/+  +  +  +/|     | G|/+--+--+--+",
        "+ +-+-+/| |   |/+ + + +/|   | |/+-+-+ +",
        "+-+-+-+/  |   |/+ + + +/|   |/+-+-+-+",
        "+-S-+---+---+/|   |       |/+   +   +   +/|       |   E/+---+---+---+",
        "+- -+---+---+/|   |       |/+   +   +   +/|       |   |/+---+---+- -+",
        "+ - + - + - +/| S |       |/+   +   +   +/|       | G |/+ - + - + - +",
        "+---+-------+/| S |       |/|   +   +   |/|       | G |/+-------+---+",
        "+--+--+--+/|SS|     |/|SS|     |/+  +  +  +/|     |EE|/|     |EE|/+--+--+--+",
        "o---o---o---o/| S |       |/o   o   o   o/|       | G |/o---o---o---o",
        ".--.--.--./|S |     |/:  :  :  :/|     |G |/:--:--:--:",
        "Title//\t+--+--+--+/\t|S |     |/\t+  +  +  +/\t|     | G|/\t+--+--+--+//the end",
        " S/+ +-+-+/| |   |/+ + + +/|   | | G/+-+-+-+",
        "      +-+-+-+/Start   |   |/      + + + +/      |   |   End/      +-+-+-+",
        "+--+--+--+/-> |     |/+  +  +  +/|     |  --> EXIT/+--+--+--+",
        "  _____/  |   |/|___|_",
        "   _ _/| |   |/|_ _| |",
        " _____/|S|   |/|___| |",
        " __ __ __/|S |     |/|__ __|G_|",
        "┌─┬───┐/⇨ │   │/│ ╵ ╷ │/│   │ ⇨/└───┴─┘",
        "╷ ┌───┐/│ ╵ ╷ │/└───┘ ╵",
        "╔═══╦═══════╗/║ S ║       ║/║   ╨   ╥   ║/║       ║ G ║/╚═══════╩═══╝",
    ],
)
def test_one_drawing_in_every_style(text):
    maze = parse(text)
    assert inner(maze) == ROOMS
    assert (maze.start, maze.goals) == CORNERS


def test_a_wall_symbol_in_a_room_can_be_named_as_a_mark():
    text = "+--+--+--+/|* |     |/+  +  +  +/|     | X|/+--+--+--+"
    with pytest.raises(clew.FormatError, match=r"unknown symbol '\*'.*start='.' or goal='.'"):
        parse(text)
    maze = parse(text, start="*", goal="X")
    assert (inner(maze), maze.start, maze.goals) == (ROOMS, *CORNERS)


def test_a_closed_drawing_has_no_ends_until_they_are_given():
    text = "┌┬─┐/│╵╷│/└─┴┘"
    assert (parse(text).start, parse(text).goals) == (None, ())
    assert clew.solve(parse(text, start=(0, 0), goal=(1, 2))).steps == 5


def test_wall_makes_each_character_of_a_drawing_a_cell():
    maze = parse("+--+/|SG|/+  +", wall=["+", "-", "|"])
    assert maze.passages is None
    assert maze.walls.sum(axis=1).tolist() == [4, 2, 2]


PYAMAZE = [
    "  cell  ,E,W,N,S",
    *['"(1, 1)",0,0,0,1', '"(2, 1)",1,0,1,0', '"(1, 2)",1,0,0,1'],
    *['"(2, 2)",0,1,1,0', '"(1, 3)",0,1,0,1', '"(2, 3)",0,0,1,0'],
]


@pytest.mark.parametrize("ending", ["\n", "\r\r\n"])
def test_pyamaze_runs_from_the_bottom_right_to_the_top_left(ending):
    maze = clew.parse(ending.join(PYAMAZE))
    assert maze.passages.tolist() == ROOMS
    assert (maze.start, maze.goals) == ((1, 2), ((0, 0),))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("order", ["43210", "501234", "012346", "2506134"])
def test_pyamaze_with_columns_moved_or_added(order, quoting, separator):
    table = [[*row, at, "seen: 1, 2"] for at, row in enumerate(csv.reader(PYAMAZE))]
    table[0][5:] = "", "notes"
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([row[int(place)] for place in order] for row in table)
    assert clew.parse(text.getvalue()).passages.tolist() == ROOMS


@pytest.mark.parametrize(
    "text",
    ["B93/C6E//0,0/2,1/SENES", "B93//C6E////0,0//2,1//", "Maze/b93/c6e/Entry: (0, 0)/Exit: (2, 1)"],
)
def test_hex_digits_are_walls_and_the_ends_follow_as_x_y(text):
    maze = parse(text)
    assert maze.passages.tolist() == ROOMS
    assert (maze.start, maze.goals) == CORNERS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+--+--+/|S |  |/+  +  +/|    G|/+--+--+/|  |  |", "line 6.*not evenly spaced"),
        ("+--+--+/|S  |  |/+  +  +/|    G|/+--+--+", "line 2, column 5.*wall=.'.', '-'"),
        ("+--+--+/|S |  |/+  +  +/+--+--+/|    G|/+--+--+", "not evenly spaced"),
        ("┌─┬───┐/│ │   │/│ │ │ │/│  │ │/└───┴─┘", "not evenly spaced"),
        ("+--+--+/|S |  |/+- +  +/|    G|/+--+--+", "line 3, column 1.*partly drawn"),
        ("+--+--+/|  S  |/+  +  +/|    G|/+--+--+", "line 2, column 4.*between two rooms"),
        ("+--+--+/|S |S |/+  +  +/|    G|/+--+--+", "a second start"),
        ("+--+--+/|S | ?|/+  +  +/|    G|/+--+--+", "line 2, column 6: unknown symbol"),
        ("+----+/|S   |/|   G|/+----+", "in one room.*wall="),
        ("+----------+/|          |/|          |/+----------+", "not evenly spaced"),
        ("+--+--+/|S | o|/+  +  +/|    G|/+--+--+", r"unknown symbol 'o'.*wall=.'\+'"),
        ("/".join(PYAMAZE[:-1]), "5 lines do not list each room of a 2×3 maze"),
        ("/".join([*PYAMAZE[:-1], PYAMAZE[1]]), "do not list each room"),
        ("/".join([*PYAMAZE[:-1], '"(2, 3)",0,0,2,0']), "line 7: expected"),
        ("/".join([*PYAMAZE[:-1], '"(2, 3)",0,0']), "line 7: expected"),
        ('cell,E,W,N/"(1, 1)",0,0,0', "line 1: .* one column S"),
        ('cell,E,W,N,S,E/"(1, 1)",0,0,0,0,1', "line 1: .* one column E"),
        ("B93/C4E//0,0/2,1", "line 2, column 2.*disagree"),
        ("B93/C6//0,0/2,1", "line 2, column 3: expected a hex digit"),
        ("B93//0,0/2,0", "open below"),
        ("B93/C6E//0,0/1,2", "line 5.*outside the maze"),
    ],
)
def test_damaged_rooms_are_refused(text, message):
    with pytest.raises(clew.FormatError, match=message):
        parse(text)


@pytest.mark.parametrize("size", [16, 32])
def test_a_micromouse_runs_from_the_bottom_left_to_the_middle(size):
    closed = render(clew.generate(size, size, seed=1), "lines").decode()
    closed = closed.replace("S", " ").replace("G", " ")
    maze, middle = clew.parse(closed.replace("+", "o")), (size // 2 - 1, size // 2)
    assert maze.start == (size - 1, 0)
    assert set(maze.goals) == {(row, column) for row in middle for column in middle}
    # With other posts, only a middle without walls shows that it is one.
    assert clew.parse(closed).start is None
    rows = [list(row) for row in closed.splitlines()]
    for row in rows[size - 1 : size + 2]:
        row[2 * size - 3 : 2 * size + 4] = "   +   " if row is rows[size] else " " * 7
    assert clew.parse("\n".join(map("".join, rows))).goals == maze.goals

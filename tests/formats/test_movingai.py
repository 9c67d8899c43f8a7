import pytest

import clew


def parse(text, **options):
    return clew.parse(text.replace("/", "\n"), **options)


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

"""An error carries its fix as data, which the library and the command each put in their words."""

import pickle

import pytest

import clew


def refusal(text):
    with pytest.raises(clew.FormatError) as caught:
        clew.parse(text)
    return caught.value


def test_the_library_speaks_python_and_the_command_options():
    error = refusal("S.#\n#?G")
    assert str(error).endswith("add wall=['#', '?']; if floor, wall='#'.")
    assert error.worded(command=True).endswith("add --wall '#' --wall '?'; if floor, --wall '#'.")


def test_the_fixes_are_arguments():
    wall, floor = (clew.parse("601\n0z9", **fix) for fix in refusal("601\n0z9").fixes)
    assert (wall.walls[1, 1], floor.walls[1, 1]) == (True, False)


def test_an_error_passes_between_processes_whole():
    error = refusal("601\n0z9")
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.fixes, copy.line) == (str(error), error.fixes, 2)


@pytest.mark.parametrize(
    "call",
    [
        clew.solve,
        clew.explore,
        clew.distances,
        clew.draw,
        clew.Index,
        clew.parse,
        lambda maze: clew.inflate(maze, 1),
        lambda maze: clew.smooth(maze, None),
        lambda maze: clew.solve_many(maze, (0, 0), (0, 1)),
        lambda maze: clew.write("maze.txt", maze),
    ],
)
def test_a_list_for_a_maze_is_one_kind_of_error_everywhere(call):
    with pytest.raises(clew.WrongTypeError, match="not list") as caught:
        call([[0, 0]])
    assert isinstance(caught.value, TypeError)
    assert isinstance(caught.value, clew.ClewError)

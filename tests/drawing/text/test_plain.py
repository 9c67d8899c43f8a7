import re
from textwrap import dedent

import numpy as np
import pytest

import clew
from clew import DOWN, LEFT, RIGHT, UP


def check(maze, result, expected):
    assert str(clew.draw(maze, result)) == dedent(expected).strip("\n")


def test_a_route_is_stars_between_the_ends(classic):
    check(classic, clew.solve(classic), "G**..\n##*##\n..*..\n..S..")


def test_a_trace_shows_what_was_visited_and_what_still_waits(classic):
    check(classic, clew.explore(classic, method="greedy"), "G**?.\n##*##\n.?*?.\n.?S?.")
    check(classic, clew.explore(classic), "G**oo\n##*##\noo*oo\nooSoo")


def test_thin_walls_are_lines_and_one_way_doors_are_arrows():
    passages = [[RIGHT | DOWN, LEFT | RIGHT, LEFT | DOWN], [UP | RIGHT, RIGHT, UP]]
    maze = clew.Maze(passages=passages, start=(0, 1), goal=(1, 2))
    expected = """
        +---+---+---+
        |     S * * |
        +   +---+ * +
        |   >   > G |
        +---+---+---+
    """
    check(maze, clew.solve(maze), expected)


def test_small_whole_costs_are_digits_and_others_are_shades():
    check(clew.Maze(cost=[[1, 2, 9, np.inf]]), None, ".29#")
    check(clew.Maze(cost=[[0.5, 1, 3, 5]]), None, ".:=%")


def test_a_field_is_a_table_of_costs():
    maze = clew.Maze(cost=[[1, 9, 1, np.inf, 1], [1, 1, 1, np.inf, 1]])
    assert str(clew.draw(maze, clew.distances(maze, start=(0, 0)))) == "0 9 4 # .\n1 2 3 # ."
    maze = clew.Maze(walls=np.zeros((2, 2)), moves=8)
    assert str(clew.draw(maze, clew.distances(maze, start=(0, 0)))) == "   0    1\n   1 1.41"


def test_the_ends_of_the_result_replace_the_mazes_own():
    maze = clew.parse("60009")
    check(maze, clew.solve(maze, (0, 3), (0, 1)), ".G*S.")
    check(maze, clew.smooth(maze, clew.solve(maze, (0, 3), (0, 1))), ".G*S.")


def test_a_search_that_fails_shows_the_goal_that_it_was_given():
    maze = clew.parse("609010")
    check(maze, clew.explore(maze, goal=(0, 5)), "Sooo#G")
    check(maze, clew.solve(maze, goal=(0, 5), closest=True), "S***#G")


def test_a_route_that_stops_short_does_not_move_the_goal():
    maze = clew.parse("60019")
    check(maze, clew.solve(maze, closest=True), "S**#G")


def test_waypoints_are_joined_by_straight_lines():
    check(
        clew.Maze(walls=np.zeros((3, 5))), np.array([[0, 0], [2, 2], [2, 4]]), "S....\n.*...\n..**G"
    )


def test_a_result_from_another_maze_is_refused(classic):
    small = clew.parse("69")
    for result in clew.solve(classic), clew.explore(classic), clew.distances(classic):
        with pytest.raises(clew.ClewError, match="the maze it came from"):
            clew.draw(small, result)


def test_other_things_are_refused_by_name(classic):
    with pytest.raises(clew.ClewError, match="not a str"):
        clew.draw(classic, "route")
    with pytest.raises(clew.ClewError, match="expected a Maze, not Route"):
        clew.draw(clew.solve(classic), classic)


@pytest.mark.parametrize("shape", [(301, 300), (3, 70_000), (70_000, 1)])
@pytest.mark.parametrize("thin", [False, True])
def test_a_large_field_is_printed_whole_and_in_columns(shape, thin):
    maze = clew.generate(*shape, seed=1)
    maze = maze if thin else maze.replace(passages=None)
    field = clew.distances(maze)
    drawing = str(clew.draw(maze, field))
    assert len(set(map(len, drawing.splitlines()))) == 1
    assert list(map(int, re.findall(r"\d+", drawing))) == field.values.ravel().tolist()


def test_the_costs_of_a_large_maze_are_each_in_their_place():
    cost = np.random.default_rng(1).integers(2, 10, (500, 300))
    lines = str(clew.draw(clew.Maze(cost=cost))).splitlines()
    assert [list(map(int, line)) for line in lines] == cost.tolist()


def test_shades_spread_over_even_costs_and_over_skewed_ones():
    check(clew.Maze(cost=[[1, 3000, 6000, 9999]]), None, ".:=%")
    check(clew.Maze(cost=[[1, 1, 10, 1000, 9999]]), None, "..:=%")


def test_the_numbers_of_a_field_keep_clear_of_thin_walls():
    maze = clew.Maze(passages=[[RIGHT, LEFT]], cost=[[1, 12]])
    check(maze, clew.distances(maze, start=(0, 0)), "+----+----+\n| 0    12 |\n+----+----+")


def test_an_editable_maze_and_its_field_are_drawn_as_they_were_at_the_call():
    level = clew.Maze(walls=np.zeros((2, 4))).editable()
    field = clew.distances(level, goal=(0, 3))
    bare, first = clew.draw(level), clew.draw(level, field)
    level.edit((0, 2), walls=True)
    stale = clew.draw(level, field)
    field.update()
    assert str(bare) == "....\n...."
    assert str(first) == "3 2 1 0\n4 3 2 1"
    assert str(stale) == "3 2 # 0\n4 3 2 1"
    assert str(clew.draw(level, field)) == "5 4 # 0\n4 3 2 1"
    assert stale._repr_png_() != first._repr_png_()

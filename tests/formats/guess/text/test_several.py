"""Several mazes in one text. Rows are split by /."""

import numpy as np
import pytest

import clew
from clew.formats import load_each, render


def each(text, **options):
    return [read() for read in load_each(text.replace("/", "\n"), "mazes", **options)]


@pytest.mark.parametrize(
    "text",
    [
        "S.#/#.G//S.../.##./...G",
        "S.#/#.G///S.../.##./...G//",
        "S.#/#.G/ /S.../.##./...G",
        "2//S.#/#.G//S.../.##./...G",
        "2/001/100//0000/0110/1000",
        "Maze 1/001/100//Maze 2/0000/0110/1000",
        "Level one//601/109//Level two//6000/0110/0009//The end",
        "6,0,1,/1,0,9,/,,,/6,0,0,0/0,1,1,0/0,0,0,9",
        "[[6,0,1],/ [1,0,9]]//[[6,0,0,0],/ [0,1,1,0],/ [0,0,0,9]]",
        "2 3/S.#/#.G/3 4/S.../.##./...G",
        "3 2/S.#/#.G/4 3/S.../.##./...G",
        "2/2 3/001/100/3 4/0000/0110/1000",
        "2/2 3/0 0 1/1 0 0/3 4/0 0 0 0/0 1 1 0/1 0 0 0",
        "2x3/S #/# G//3x4/S   / ## /   G/0 0",
        "Maze 1/S.#/#.G/Maze 2/S.../.##./...G",
        "2/Case #1:/001/100/Case #2:/0000/0110/1000",
        "# Easy/601/109/# Hard/by the old well/6000/0110/0009/The end",
        "Level one/=========/6 0 1/1 0 9/Level two/=========/6 0 0 0/0 1 1 0/0 0 0 9",
        "Maze 1,,,/6,0,1,/1,0,9,/Maze 2,,,/6,0,0,0/0,1,1,0/0,0,0,9",
        "Case 1/2,3/6,0,1/1,0,9/Case 2/3,4/6,0,0,0/0,1,1,0/0,0,0,9",
    ],
)
def test_two_mazes_however_they_are_divided(text):
    assert [(maze.shape, clew.solve(maze).steps) for maze in each(text)] == [
        ((2, 3), 3),
        ((3, 4), 5),
    ]


def test_a_count_is_no_size():
    assert [maze.shape for maze in each("3/3/001/100/110/2/01/00/3/011/000/110")] == [
        (3, 3),
        (2, 2),
        (3, 3),
    ]


@pytest.mark.parametrize("style", ["digits", "ascii", "lines"])
@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("divider", ["size", "blank", "title"])
def test_generated_mazes_come_back_each_in_turn(style, marked, divider):
    for seed in range(25):
        sizes = np.random.default_rng(seed).integers(2, 6, (3, 2))
        mazes = [clew.generate(*sizes[at * (seed % 2)], seed=seed + at) for at in range(3)]
        texts = [render(maze, style).decode() for maze in mazes]
        if not marked:
            texts = [text.translate(str.maketrans("69SG", "00  ")) for text in texts]
        if divider == "size":
            texts = [f"{len(text.splitlines())} {text.index('\n')}\n{text}" for text in texts]
        if divider == "title":
            texts = [f"Maze {at}\n{text}" for at, text in enumerate(texts, 1)]
        found = each(("\n" if divider == "blank" else "").join(texts))
        assert [maze.blocks().walls.tolist() for maze in found] == [
            maze.blocks().walls.tolist() for maze in mazes
        ], seed


@pytest.mark.parametrize("marked", [True, False])
def test_a_blank_line_in_one_maze_does_not_make_two(marked):
    for seed in range(20):
        text = render(clew.generate(5, 6, seed=seed), "digits").decode()
        rows = (text if marked else text.replace("6", "0").replace("9", "0")).split()
        for at in range(2, len(rows) - 1):
            with pytest.raises(clew.FormatError, match="blank line"):
                each("/".join([*rows[:at], "", *rows[at:]]))


@pytest.mark.parametrize(
    "text",
    [
        "S.#/.../#.G//0 0/2 2",
        "S.#/.../#.G//Legend/S start/G goal",
        "[[6,0,1],/ [0,0,0],// [1,0,9]/]",
        "3 3/S.#/.../#.G",
        "Hall/S.#/.../#.G/Route/0 0/2 2",
        "Hall/[[6,0,1],/ [0,0,0],/# the last row/ [1,0,9]]",
    ],
)
def test_notes_are_not_a_second_maze(text):
    assert [maze.shape for maze in each(text)] == [(3, 3)]


def test_a_title_is_named_where_it_divides_mazes_or_one_maze():
    with pytest.raises(clew.FormatError, match=r"line 4: a title comes .* 2 mazes. Add which=1"):
        clew.parse("Easy\nS.#\n#.G\nHard\nS..\n.#G")
    with pytest.raises(clew.FormatError, match="line 4: a title divides the rows"):
        each("Floor 1/S.#/#../Floor 2/#../.#G")


def test_rows_of_letters_are_no_titles():
    assert [maze.shape for maze in each("Hall/sox/oox/Oox/oxo/oof")] == [(5, 3)]
    assert [maze.shape for maze in each("The old farm/S..w/.w../rut./..w./w..G", wall="w")] == [
        (5, 4)
    ]
    assert len(each("Maze 1/S.w/w.G/Maze 2/S../.wG", wall="w")) == 2


def test_tables_of_costs():
    found = each("1,2,3/4,5,6//7,8,9/7,8,9", format="costs")
    assert [clew.solve(maze).cost for maze in found] == [11, 24]


def test_read_takes_which_one_and_asks_if_it_is_not_told():
    text = "S.#\n#.G\n\nS..\n.?G"
    with pytest.raises(clew.FormatError, match=r"line 3: .* 2 mazes. Add which=1"):
        clew.parse(text)
    assert clew.parse(text, which=1).source.summary.startswith("maze 1 of 2, 2×3")
    with pytest.raises(clew.FormatError, match="line 5, column 2: unknown symbol"):
        clew.parse(text, which=2)
    with pytest.raises(clew.FormatError, match="no maze 3, as the file has 2 mazes"):
        clew.parse(text, which=3)
    with pytest.raises(clew.ClewError, match="counts from 1"):
        clew.parse(text, which=0)


def test_a_size_line_may_be_as_wide_as_its_maze():
    assert [maze.shape for maze in each("2 2/0 0/1 0/3 2/0 1/0 0/1 0")] == [(2, 2), (3, 2)]

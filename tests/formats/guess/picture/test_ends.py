from dataclasses import replace
from math import dist

import numpy as np
import pytest
from painting import SHAPES, drawn, hexagonal, paint, read, round_, solved, square
from PIL import Image, ImageDraw

import clew


def with_hall(shape, radius):
    """Return a shape whose middle rooms are one."""

    def rooms(count, pitch):
        rooms = shape(count, pitch)
        cells = np.argwhere(rooms)
        near = np.hypot(*(cells - cells.mean(0)).T) < radius * pitch
        middle = np.unique(rooms[*cells[near].T])
        return np.where(np.isin(rooms, middle), middle[0], rooms)

    return rooms


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    "shape", [round_, with_hall(round_, 1.5), with_hall(square, 0.9), with_hall(hexagonal, 0.7)]
)
def test_one_gap_leads_to_the_room_in_the_middle(shape, kind):
    painting = paint(shape, 12, 20, gaps=1).framed(10)
    maze = read(painting.image, kind)
    assert dist(maze.start, painting.centre(painting.way[0])) < 20
    assert dist(maze.goals[0], np.argwhere(np.asarray(painting.rooms)).mean(0)) < 14
    assert "in the middle" in maze.source.summary
    assert clew.solve(maze)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("shape", [square, hexagonal])
def test_one_gap_and_no_room_leave_the_goal_to_be_given(shape, seed):
    maze = read(paint(shape, 9 + seed % 2, gaps=1, seed=seed).framed(10).image)
    assert maze.start
    assert not maze.goals


@pytest.mark.parametrize("tilt", [0, 5])
@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("turns", range(4))
def test_a_gap_that_touches_a_corner_counts(turns, sides, tilt):
    painting = paint(gaps=0, pitch=20)
    pixels = np.array(painting.image)
    for view in np.rot90(pixels, turns), np.rot90(pixels, turns + 2):
        view[:2, 2 * (sides == 1) : 20] = 255
        if sides == 2:
            view[:20, :2] = 255
    maze = read(replace(painting, image=Image.fromarray(pixels)).framed(9).tilted(tilt).image)
    assert dist(maze.start, maze.goals[0]) > 240
    assert clew.solve(maze)


def at_gaps(painting):
    """Yield the middle of each gap of a square maze with a margin of 40, and the way out."""
    yield painting.centre(painting.way[0])[1], 41, -1
    yield painting.centre(painting.way[-1])[1], painting.image.height - 42, 1


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("out", [0, 8, 12])
@pytest.mark.parametrize("words", [("S", "E"), ("IN", "OUT"), ("Start", "Finish")])
def test_a_letter_or_a_word_beside_a_gap_does_not_close_it(words, out, kind):
    painting = paint(pitch=24, wall=3).framed(40)
    pen = ImageDraw.Draw(painting.image)
    for word, (x, y, way) in zip(words, at_gaps(painting), strict=True):
        out = max(out, 8 * (len(word) > 1))
        pen.text((x, y + way * out), word, "black", font_size=20, anchor="mm", stroke_width=0.5)
    solved(painting, kind)


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize("half", [7, 14])
@pytest.mark.parametrize("out", [0, 6])
def test_an_arrow_that_fills_a_gap_does_not_close_it(out, half, given):
    painting = paint(pitch=24, wall=3).framed(40)
    pen = ImageDraw.Draw(painting.image)
    for x, y, way in at_gaps(painting):
        y += way * out
        pen.polygon([(x - half, y - 3), (x + half, y - 3), (x, y + 11)], "black")
        pen.line([(x, y - 16), (x, y)], "black", 4)
    (x, y, _), (x2, y2, _) = at_gaps(painting)
    solved(painting, **{"start": (y, x), "goal": (y2, x2)} if given else {})


def test_a_given_end_on_a_line_moves_to_the_floor_beside_it():
    painting = paint(pitch=20, wall=3, gaps=0).framed(10)
    maze = read(painting.image, start=(11, 20), goal=painting.centre(painting.way[-1]))
    assert maze.start == (13, 20)
    assert "start (13, 20) moved off a line" in maze.source.summary
    assert clew.solve(maze)


@pytest.mark.parametrize("sign", ["ring", "dot", "O", "B"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_given_end_on_a_letter_or_in_a_ring_is_on_the_floor(shape, sign):
    painting = paint(shape, pitch=30, gaps=0).framed(10)
    pen = ImageDraw.Draw(painting.image)
    start, goal = (painting.centre(room) for room in (painting.way[0], painting.way[-1]))
    for end in start, goal:
        if len(sign) > 1:
            pen.circle(end[::-1], 7, "black" if sign == "dot" else None, "black", 2)
        else:
            pen.text(end[::-1], sign, "black", font_size=18, anchor="mm")
    solved(painting, start=start, goal=goal)


def test_a_given_end_on_a_marks_rim_is_on_the_floor():
    painting = paint(pitch=26, gaps=0).marked(9, "black", "black").marked(6)
    row, column = painting.centre(painting.way[0])
    solved(painting, start=(row + 8, column))


@pytest.mark.parametrize("scale", [1, 20])
def test_two_coloured_cells_side_by_side_are_a_player_and_its_trail(scale):
    rows = "#########/SG..#...#/###.#.#.#/#...#.#.#/#.###.#.#/#.....#../#########"
    maze = read(drawn(rows, scale))
    assert [np.floor_divide(end, scale).tolist() for end in (maze.start, *maze.goals)] == [
        [1, 0],
        [5, 8],
    ]


@pytest.mark.parametrize("colours", [("green", "blue"), ("orange", "purple"), ("yellow", "red")])
def test_the_only_two_marks_of_a_closed_maze_are_its_ends(colours):
    painting = paint(pitch=20, gaps=0).marked(5, *colours)
    solved(painting)


def test_a_given_start_on_the_red_mark_goes_to_the_other():
    painting = paint(pitch=20, gaps=0).marked(5)
    solved(painting, start=painting.centre(painting.way[-1]))


def test_of_two_mazes_on_a_page_the_ends_choose_one():
    painting = paint().framed(40)
    page = Image.new("RGB", (2 * painting.image.width, painting.image.height))
    page.paste(painting.image)
    page.paste(paint(seed=5).framed(40).image, (painting.image.width, 0))
    with pytest.raises(clew.FormatError, match="more than one maze"):
        read(page)
    start, goal = (painting.centre(room) for room in (painting.way[0], painting.way[-1]))
    assert painting.follows(clew.solve(read(page, start=start, goal=goal)))


def test_things_to_collect_are_not_taken_for_the_ends_of_a_maze_with_two_gaps():
    painting = paint(pitch=24, seed=3).framed(10)
    for room, colour in (12, "red"), (37, "gold"), (55, "green"):
        ImageDraw.Draw(painting.image).circle(painting.centre(room)[::-1], 6, colour)
    with pytest.raises(clew.FormatError, match=r"too many marks.*start=.*goal="):
        read(painting.image)


def test_ends_on_paths_narrower_than_the_walls_tell_the_floor():
    painting = paint(pitch=24, wall=16, seed=3).framed(30)
    solved(painting, start=painting.centre(painting.way[0]), goal=painting.centre(painting.way[-1]))


@pytest.mark.parametrize("quality", [60, 90])
def test_a_cyan_mark_is_one_mark(quality):
    solved(paint(pitch=30, gaps=0).marked(11, "cyan").noisy(2), "JPEG", quality)

"""What would be a wrong answer is put right, or refused with its cause."""

from dataclasses import replace

import numpy as np
import pytest
from painting import SHAPES, paint, read, right_or_refused, solved
from PIL import Image, ImageDraw

import clew


def pricked(painting, width, count=40):
    """Return the painting with white dots on its walls."""
    walls = np.argwhere(np.asarray(painting.image)[..., 0] == 0)
    image = painting.image.copy()
    for row, column in np.random.default_rng(0).choice(walls, count).tolist():
        box = column - width // 2, row - width // 2, column + width // 2, row + width // 2
        ImageDraw.Draw(image).rectangle(box, "white")
    return replace(painting, image=image)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_route_does_not_squeeze_through_holes_in_the_walls(shape, kind):
    painting = paint(shape, pitch=28).framed(10)
    holed = clew.solve(read(pricked(painting, 3).image, kind))
    assert holed.steps == pytest.approx(solved(painting).steps, abs=12)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_maze_whose_only_way_is_a_hole_is_refused(shape):
    with pytest.raises(clew.FormatError, match="much narrower than the corridors"):
        read(pricked(paint(shape, pitch=28, blocked=True).framed(10), 3).image)


@pytest.mark.parametrize("blocked", [False, True])
@pytest.mark.parametrize("radius", [13, 16, 20])
@pytest.mark.parametrize("seed", range(0, 8, 3))
def test_a_mark_that_is_wider_than_its_room_opens_no_wall(seed, radius, blocked):
    painting = paint(pitch=24, gaps=0, seed=seed, blocked=blocked).framed(20).marked(radius)
    assert right_or_refused(painting, blocked=blocked)


@pytest.mark.parametrize("way", [(0, 1), (0, -1), (1, 0), (-1, 0)])
@pytest.mark.parametrize("seed", range(3))
def test_a_mark_that_overlaps_a_wall_does_not_open_it(seed, way):
    painting = paint(pitch=30, gaps=0, seed=seed).framed(20)
    for room, colour in (painting.way[0], "green"), (painting.way[-1], "red"):
        centre = painting.centre(room)[::-1] + 9 * np.array(way)
        ImageDraw.Draw(painting.image).circle(centre.tolist(), 9, colour)
    solved(painting)


@pytest.mark.parametrize("colour", ["red", "blue", "orange", "#999", "#555", "black"])
@pytest.mark.parametrize("width", [1, 3, 8])
@pytest.mark.parametrize("shake", [0, 9])
def test_a_route_drawn_by_hand_never_blocks_the_way(shake, width, colour):
    painting = paint(pitch=24, seed=width).framed(20)
    points = np.array([painting.centre(room)[::-1] for room in painting.way])
    points = np.vstack([points[0] - (0, 24), points, points[-1] + (0, 24)])
    shake = min(shake, 12 - width)
    points += np.random.default_rng(0).integers(-shake, shake + 1, points.shape)
    ImageDraw.Draw(painting.image).line(points.ravel().tolist(), colour, width)
    if colour.isalpha() and colour != "black":
        solved(painting)
    assert right_or_refused(painting)


@pytest.mark.parametrize("sign", ["arrow", "A", "B"])
@pytest.mark.parametrize("seed", range(4))
def test_a_sign_that_fills_a_corridor_is_not_called_a_block(seed, sign):
    painting = paint(pitch=20, seed=seed).framed(10)
    pen = ImageDraw.Draw(painting.image)
    for room in painting.way[len(painting.way) // 2 :][:1]:
        y, x = painting.centre(room)
        if sign == "arrow":
            pen.polygon([(x - 10, y - 10), (x + 10, y - 10), (x, y + 10)], "black")
        else:
            pen.text((x, y), sign, "black", font_size=28, anchor="mm")
    assert right_or_refused(painting)


def test_a_faint_line_across_one_of_two_ways_is_a_doubt():
    image = Image.new("L", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    for box in (40, 20, 60, 180), (120, 0, 140, 150):
        pen.rectangle(box, "black")
    for at, grey in (50, 225), (130, 150):
        pen.line([(at, 150), (at, 200)], grey, 2)
    with pytest.raises(clew.FormatError, match="faint lines may be walls"):
        read(image, start=(190, 10), goal=(190, 190))

"""Photographs, made by putting painted mazes through what a camera does."""

from dataclasses import replace

import numpy as np
import pytest
from painting import SHAPES, paint, read, right_or_refused, solved, square
from PIL import Image, ImageDraw, ImageFilter

import clew


def sheet(shape=square, **options):
    return paint(shape, **{"count": 10, "pitch": 24, "wall": 3} | options).framed(40)


def lit(painting, light=1.0, glare=0.0):
    pixels = np.asarray(painting.image) * light
    pixels += (255 - pixels) * glare
    return replace(painting, image=Image.fromarray(pixels.astype(np.uint8)))


def on_desk(painting, seed=0, tone=(150, 110, 70)):
    """Lay the sheet on wood, with a pen beside it, and photograph it from one side."""
    dice = np.random.default_rng(seed)
    sheet_size, painting = painting.image.size, lit(painting, 0.8).framed(90)
    grain = Image.fromarray(dice.uniform(0.6, 1, (70, 6)).astype(np.float32))
    desk = np.asarray(grain.resize(painting.image.size, Image.Resampling.BICUBIC))[..., None] * tone
    image = Image.fromarray(desk.clip(0, 255).astype(np.uint8))
    image.paste(painting.image.crop((90, 90, 90 + sheet_size[0], 90 + sheet_size[1])), (90, 90))
    ImageDraw.Draw(image).line([(50, 60), (70, 330)], "navy", 9)
    side = image.width
    corners = np.array([0, 0, 0, side, side, side, side, 0]) + dice.uniform(-35, 35, 8)
    image, rooms = (
        each.transform(image.size, Image.Transform.QUAD, corners.tolist(), resample)
        for each, resample in [(image, Image.Resampling.BILINEAR), (painting.rooms, 0)]
    )
    painting = replace(painting, image=image.filter(ImageFilter.GaussianBlur(0.7)), rooms=rooms)
    return lit(painting, np.linspace(1, 0.7, side)[:, None]).noisy(2)


@pytest.mark.parametrize("tone", [(150, 110, 70), (30, 30, 35)])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_maze_is_found_on_its_sheet_on_a_desk(shape, tone):
    painting = on_desk(sheet(shape), SHAPES.index(shape), tone)
    solved(painting, "JPEG", 80)
    assert read(painting.image).shape == painting.image.size[::-1]


@pytest.mark.parametrize("wall", [1, 3, 10])
@pytest.mark.parametrize("shape", SHAPES)
def test_glare_over_half_the_maze_opens_no_wall(shape, wall):
    painting = sheet(shape, wall=wall, seed=wall)
    half = np.arange(painting.image.width) > painting.image.width / 2
    solved(lit(painting, glare=0.6 * half[:, None]))


@pytest.mark.parametrize("shape", SHAPES)
def test_glare_opens_no_way_through_a_blocked_maze(shape):
    painting = sheet(shape, blocked=True)
    half = np.arange(painting.image.width) > painting.image.width / 2
    assert right_or_refused(lit(painting, glare=0.6 * half[:, None]), blocked=True)


@pytest.mark.parametrize("light", [0.45, 0.7])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_sharp_shadow_is_no_wall(shape, light):
    painting = sheet(shape)
    rows, columns = np.indices(painting.image.size[::-1])
    shadow = np.where(abs(rows - 0.7 * columns - 40) < 45, light, 0.95)
    solved(lit(painting, shadow[..., None]).noisy(2), "JPEG", 80)


@pytest.mark.parametrize("grey", [110, 170])
@pytest.mark.parametrize("tilt", [0, 8])
def test_graph_paper_as_dark_as_a_pencil_is_no_wall(tilt, grey):
    painting = sheet(count=6, pitch=40, wall=6)
    pixels = np.array(painting.image)
    for lines in pixels[5::17], pixels[:, 5::17]:
        lines[:] = np.minimum(lines, grey)
    solved(on_desk(replace(painting, image=Image.fromarray(pixels)).tilted(tilt)), "JPEG", 85)


def test_light_lines_on_a_screen_are_walls():
    solved(on_desk(sheet().recoloured("white", "#223"), tone=(90, 90, 90)), "JPEG", 85)


def test_marks_are_found_in_a_photograph():
    solved(on_desk(sheet(gaps=0).marked(7)), "JPEG", 85)


def test_a_large_photograph_is_answered_in_its_own_pixels():
    painting = on_desk(sheet()).scaled(6, Image.Resampling.BILINEAR)
    start, goal = (painting.centre(room) for room in (painting.way[0], painting.way[-1]))
    route = solved(painting, "JPEG", 80, start=start, goal=goal)
    assert (route[0], route[-1]) == (start, goal)


@pytest.mark.parametrize("seed", range(3))
def test_a_desk_with_no_maze_has_no_ends(seed):
    painting = sheet()
    blank = replace(painting, image=Image.new("RGB", painting.image.size, "white"))
    ImageDraw.Draw(blank.image).text((40, 60), "C U\nS G", "black", font_size=70)
    with pytest.raises(clew.ClewError):
        clew.solve(read(on_desk(blank, seed).image, "JPEG"))

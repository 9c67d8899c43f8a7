"""Cases on each side of the thresholds that whole pictures seldom come near."""

from dataclasses import replace

import numpy as np
import pytest
from painting import paint, read, round_, solved, square
from PIL import Image, ImageDraw

import clew
from clew.formats.guess.picture.attempt import Attempt, Question, attempt
from clew.formats.guess.picture.colours import separate
from clew.formats.guess.picture.ends import End
from clew.formats.guess.picture.finding import find_outline
from clew.formats.guess.picture.morphology import Widths, pieces, widths
from clew.formats.guess.picture.network import networks, strands
from clew.formats.guess.picture.tones import find_tones
from clew.formats.guess.picture.views import as_drawn
from clew.formats.guess.picture.walls import LEVELS, Ink


def walls_of(painting):
    return np.asarray(painting.image)[..., 0] == 0


def greys():
    return np.array(paint(pitch=30, wall=4).framed(50).image.convert("L"))


@pytest.mark.parametrize(("rows", "even"), [(4, True), (45, False)])
def test_a_broad_third_tone_is_uneven_light(rows, even):
    pixels = greys()
    pixels[:rows] = 190
    assert find_tones(pixels).even is even


@pytest.mark.parametrize(
    ("fall", "even", "flat"), [(6, True, True), (36, False, True), (120, False, False)]
)
def test_light_that_falls_off_is_a_cameras(fall, even, flat):
    pixels = greys()
    tones = find_tones((pixels * np.linspace(1, 1 - fall / 255, len(pixels))).astype(np.uint8))
    assert (tones.even, tones.flat) == (even, flat)


def test_the_tones_are_those_of_the_walls_however_faint_and_not_of_the_noise():
    pixels = 200 + greys() // 8 + np.random.default_rng(0).integers(0, 12, greys().shape)
    tones = find_tones(pixels.astype(np.uint8))
    assert (tones.dark, tones.light) == pytest.approx((205, 237), abs=5)


@pytest.mark.parametrize(("grey", "crisp"), [(240, True), (180, False)])
def test_a_pixel_is_in_a_tone_only_if_it_is_near_it(grey, crisp):
    pixels = greys()
    pixels[:40] = grey
    assert find_tones(pixels).crisp is crisp


def test_a_small_maze_on_a_large_page_is_measured():
    page = np.zeros((2000, 2000), bool)
    page[900:1062, 900:1062] = walls_of(paint())
    assert widths(page) == (2, 14)


@pytest.mark.parametrize(("count", "marks"), [(6, 6), (20, 0)])
def test_many_dots_are_a_pattern(count, marks):
    image = paint(pitch=30).image
    for at in range(count):
        ImageDraw.Draw(image).circle((16 + at % 10 * 30, 16 + at // 10 * 30), 5, "red")
    pixels = np.asarray(image)
    assert sum(patch.mark for patch in separate(pixels, find_tones(pixels)).patches) == marks


@pytest.mark.parametrize(("apart", "joined"), [(20, True), (150, False)])
def test_only_a_near_piece_may_be_the_rest_of_a_maze(apart, joined):
    walls = np.pad(walls_of(paint(gaps=0)), ((0, 0), (0, 200)))
    walls[:, 162 + apart] = True
    long = strands(parts := pieces(walls, corners=True))
    assert len(list(networks(parts, long[0], long))) == 1 + joined


@pytest.mark.parametrize(("reach", "among"), [(8, False), (70, True)])
def test_a_piece_with_much_of_itself_among_the_walls_is_one_of_them(reach, among):
    walls = np.zeros((100, 200), bool)
    walls[[0, -1], :100] = walls[:, 0] = walls[50, 100 - reach : 200 - reach] = True
    long = strands(parts := pieces(walls, corners=True))
    assert len(next(networks(parts, long[0], long)).labels) == 1 + among


@pytest.mark.parametrize("shape", [square, round_])
def test_a_maze_whose_walls_are_in_scraps_is_read_whole(shape):
    painting = paint(shape, 12, 24).framed(5)
    pixels = np.array(painting.image)
    pixels[25::50] = pixels[:, 25::50] = 255
    solved(replace(painting, image=Image.fromarray(pixels)))


@pytest.mark.parametrize(("squares", "mesh"), [(3, False), (8, True)])
def test_graph_paper_has_many_squares(squares, mesh):
    lines = np.arange(squares * 20 + 1) % 20 == 0
    assert strands(pieces(lines | lines[:, None]))[0].mesh == mesh


@pytest.mark.parametrize(("width", "plain"), [(0, True), (30, False)])
def test_an_outline_with_deep_dents_is_not_plain(width, plain):
    walls = walls_of(paint(round_, 12, 24, gaps=0).framed(5)).copy()
    middle = len(walls) // 2
    for view in walls, walls.T, walls[::-1], walls.T[::-1]:
        view[:12, middle - width : middle + width] = False
    assert find_outline(walls).plain == plain


@pytest.mark.parametrize(("radius", "doubt"), [(2, False), (7, True)])
def test_a_speck_beside_a_mark_is_no_second_mark(radius, doubt):
    painting = paint(pitch=30, gaps=0).marked(10)
    ImageDraw.Draw(painting.image).circle(painting.centre(45)[::-1], radius, "green")
    if doubt:
        with pytest.raises(clew.FormatError, match="the start could be"):
            read(painting.image)
    else:
        solved(painting)


@pytest.mark.parametrize(("radius", "found"), [(2, False), (8, True)])
def test_in_a_soft_picture_a_fleck_in_a_wide_corridor_is_no_mark(radius, found):
    painting = paint(count=4, pitch=120, wall=4, gaps=0).scaled(1.1).marked(radius, "lime")
    assert bool(read(painting.image).goals) == found


@pytest.mark.parametrize(("first", "found"), [(5, True), (2, False)])
def test_a_room_off_to_one_side_is_not_the_middle(first, found):
    painting = paint(count=12, pitch=20, gaps=1)
    pixels = np.array(painting.image)
    pixels[102:140, 20 * first + 2 : 20 * first + 40] = 255
    assert bool(read(replace(painting, image=Image.fromarray(pixels)).image).goals) == found


@pytest.mark.parametrize(("seed", "cause"), [(0, "go round the maze"), (1, "most of the maze")])
def test_a_route_does_not_go_round_a_maze_that_has_lost_its_outer_wall(seed, cause):
    painting = paint(count=12, pitch=20, seed=seed)
    pixels = np.array(painting.image)
    pixels[:, :2] = pixels[:, -2:] = pixels[:2] = 255
    painting = replace(painting, image=Image.fromarray(pixels)).framed(20)
    with pytest.raises(clew.FormatError, match=cause):
        read(painting.image, start=(10, 140), goal=(270, 140))


@pytest.mark.parametrize(("steps", "same"), [(1050, True), (1200, False)])
def test_routes_of_nearly_one_length_are_the_same_answer(steps, same):
    def reading(steps):
        walls = np.zeros((1, steps + 1), bool)
        route = clew.solve(clew.Maze(walls=walls), (0, 0), (0, steps))
        return Attempt(walls, None, Widths(1, 30), ends=[End("start", (0, 0))], route=route)

    assert reading(1000).agrees(reading(steps)) == same


@pytest.mark.parametrize(
    ("count", "side", "noisy"), [(20, 2, False), (100, 2, True), (100, 4, False)]
)
def test_many_faint_specks_are_noise(count, side, noisy):
    bold = walls_of(paint(pitch=24))
    walls = bold.copy()
    for at in range(count):
        walls[at // 10 * 24 + 10 :, at % 10 * 24 + 10 :][:side, :side] = True
    question = Question([], [], None, True, None, False, lambda cell: cell)
    assert attempt(walls, bold, question).noisy == noisy


def test_a_faint_line_is_a_wall_and_a_faint_patch_or_a_halo_is_not():
    grey = np.full((60, 90), 255, np.uint8)
    grey[:, 9:13], grey[:, [8, 13]] = 0, 200
    grey[:, 25], grey[:, 40:60], grey[:, 65:85] = 220, 200, 100
    walls = Ink(grey, 0, 255).walls(LEVELS[0])[30]
    assert walls[[8, 10, 25, 50, 75]].tolist() == [False, True, True, False, True]


@pytest.mark.parametrize(("count", "factor"), [(10, 3), (150, 1)])
def test_a_large_soft_picture_is_shrunk_only_if_its_corridors_are_wide(count, factor):
    places = np.arange(2400) % (2400 // count) < 600 // count
    pixels = np.where(places | places[:, None], 0, 255).astype(np.uint8)
    pixels[:, ::50] = 128
    assert as_drawn(pixels, find_tones(pixels)).factor == factor


@pytest.mark.parametrize(("thickness", "moved"), [(2, True), (10, False)])
def test_an_end_moves_off_a_line_but_not_off_an_obstacle(thickness, moved):
    walls = np.zeros((200, 200), bool)
    walls[40 : 40 + thickness, 20:180] = walls[140 : 140 + thickness, 20:180] = True
    maze = read(Image.fromarray(~walls), wall="dark", start=(40, 99), goal=(190, 99))
    assert (maze.start != (40, 99)) == moved


@pytest.mark.parametrize(("size", "photo"), [(50, False), (300, True)])
def test_a_tiny_picture_is_no_photograph(size, photo):
    pixels = np.asarray(paint(count=3, pitch=size // 4).framed(size // 8).image)
    shaded = pixels * np.linspace(0.7, 1, pixels.shape[1])[:, None]
    assert ("evened" in read(Image.fromarray(shaded.astype(np.uint8))).source.summary) == photo

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from painting import SHAPES, drawn, encoded, hexagonal, paint, read, solved, square
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage

import clew
from clew.generate import METHODS


def test_the_public_pictures_and_maps_give_their_answers(shared):
    rows = map(json.loads, (shared / "mazes/answers.jsonl").read_text("utf-8").splitlines())
    rows = [row for row in rows if row["file"].startswith(("images/", "ros/"))]
    assert len(rows) >= 10
    for row in rows:
        file, ends = shared / "mazes" / row["file"], {}
        bare = clew.read(file)
        for option, value in zip(row["options"][::2], row["options"][1::2], strict=True):
            pair = json.loads(f"[{value}]")
            role = option[2:].removesuffix("-xy")
            ends[role] = bare.frame.cell_at(*pair) if option.endswith("-xy") else pair
        steps = clew.solve(clew.read(file, **ends)).steps
        assert abs(steps - row["steps"]) <= row["tolerance"], row["file"]
        if "goal_in_centre" in row["file"]:
            assert abs(clew.solve(bare).steps - row["steps"]) <= row["tolerance"]
        elif ends:
            with pytest.raises(clew.CellError, match=f"{next(iter(ends))}="):
                clew.solve(bare)


@pytest.mark.parametrize("seed", range(120))
def test_the_way_survives_scale_margin_tilt_tone_and_noise(seed):
    pick = random.Random(seed).choice
    marked, wall = pick([False, False, True]), pick([2, 3, 4])
    gaps = pick([0, 2]) if marked else 2
    painting = paint(pick(SHAPES), pick([6, 10]), 18, wall, seed=seed, gaps=gaps)
    painting = painting.framed(pick([0, 1, 9, 40])).tilted(pick([0, 0, 0.4, -2, 6]))
    painting = painting.recoloured(*pick([("black", "white")] * 2 + [("white", "#111")]))
    painting = painting.marked(4, pick(["green", "blue"])) if marked else painting
    painting = painting.scaled(pick([1, 0.65, 0.83, 1.7])).noisy(pick([0, 0, 5]))
    solved(painting, *pick([("PNG",), ("PNG",), ("JPEG", 90), ("JPEG", 60)]))


@pytest.mark.parametrize("margin", [0, 1, 30])
@pytest.mark.parametrize("tilt", [0, 3])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_blocked_maze_is_not_solved_round_the_outside(shape, tilt, margin):
    painting = paint(shape, blocked=True, seed=margin).framed(margin).tilted(tilt)
    assert clew.solve(read(painting.image)) is None


@pytest.mark.parametrize("tones", [("black", "white"), ("white", "black")])
@pytest.mark.parametrize(("scale", "margin"), [(1, 0), (1, 1), (1, 6), (3, 0), (7, 4), (7, 30)])
@pytest.mark.parametrize("method", METHODS[:5])
def test_walls_as_thick_as_corridors_are_read_pixel_for_pixel(method, scale, margin, tones):
    walls = clew.generate(9, 12, method=method, seed=scale + margin).blocks().walls.copy()
    walls[0, 3] = walls[-1, 17] = False
    walls = walls.repeat(scale, 0).repeat(scale, 1)
    image = Image.fromarray(np.pad(~walls, margin, constant_values=True)).convert("L")
    maze = read(ImageOps.colorize(image, *tones))
    assert np.array_equal(maze.walls, np.pad(walls, margin, constant_values=True))
    assert maze.start == (margin, margin + 3 * scale + (scale - 1) // 2)


@pytest.mark.parametrize("shape", [(1, 2), (1, 9), (7, 1), (2, 2), (5, 5), (20, 30), (90, 90)])
@pytest.mark.parametrize("method", METHODS)
def test_what_clew_draws_reads_back_with_no_options(method, shape, tmp_path):
    maze = clew.generate(*shape, method=method, seed=1)
    clew.draw(maze).save(tmp_path / "maze.png")
    picture = clew.read(tmp_path / "maze.png")
    route = clew.solve(picture)
    cells = np.unique(route.cells * shape // picture.shape, axis=0)
    assert {(0, 0), (shape[0] - 1, shape[1] - 1)} <= set(map(tuple, cells.tolist()))
    assert len(cells) >= len(clew.solve(maze))


@pytest.mark.parametrize("quality", [40, 75])
def test_a_jpeg_has_the_same_way_through_as_the_clean_picture(quality):
    image = drawn("#S###/#...#/###G#", 12)
    for maze in read(image), read(image, "JPEG", quality):
        cells = np.unique(clew.solve(maze).cells // 12, axis=0).tolist()
        assert cells == [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3]]


@pytest.mark.parametrize("factor", [0.5, 0.33, 0.25])
@pytest.mark.parametrize("shape", SHAPES)
def test_walls_that_shrinking_has_made_faint_do_not_leak(shape, factor):
    solved(paint(shape, 10, 32, 1).scaled(factor))


@pytest.mark.parametrize("factor", [0.5, 0.33, 0.25])
def test_faint_walls_hold_beside_a_bold_outer_wall(factor):
    painting = paint(square, 10, 32, 1).framed(8)
    bold = np.array(painting.image.filter(ImageFilter.MinFilter(7)))
    bold[12:-12, 12:-12] = np.asarray(painting.image)[12:-12, 12:-12]
    solved(replace(painting, image=Image.fromarray(bold)).scaled(factor))


@pytest.mark.parametrize(
    "tones",
    [("navy", "ivory"), ("red", "white"), ("#bbb", "white"), ("#fe8", "#234"), ("#262", "#dc9")],
)
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_walls_and_floor_may_be_any_colours(tones, kind):
    solved(paint().framed(10).recoloured(*tones), kind)


def test_walls_of_several_colours_are_all_walls():
    painting = paint().framed(10)
    pixels = np.array(painting.image)
    for start, colour in (40, (200, 0, 0)), (80, (0, 0, 220)), (120, (0, 130, 0)):
        part = pixels[:, start : start + 40]
        part[part[..., 0] == 0] = colour
    solved(replace(painting, image=Image.fromarray(pixels)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("width", [2, 6, 14])
def test_a_route_already_drawn_in_is_floor(width, kind):
    painting = paint().framed(10)
    points = [painting.centre(room)[::-1] for room in painting.way]
    ImageDraw.Draw(painting.image).line(points, "red", width)
    solved(painting, kind)


@pytest.mark.parametrize("ink", ["black", "red", "blue"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_title_and_a_caption_open_no_way_round(shape, ink):
    painting = paint(shape).framed(45)
    pen = ImageDraw.Draw(painting.image)
    pen.text((5, 2), "A maze for a rainy day", ink, font_size=20)
    pen.text((20, painting.image.height - 36), "10 by 10, drawn for the tests", "black")
    solved(painting)


@pytest.mark.parametrize("colour", ["black", "grey"])
@pytest.mark.parametrize("wall", [2, 8])
def test_a_frame_round_the_page_is_not_the_outer_wall(wall, colour):
    solved(paint(wall=wall).framed(15).framed(3, colour))


@pytest.mark.parametrize("side", range(4))
def test_an_uneven_outer_wall_makes_no_gap_at_the_corners(side):
    painting = paint().framed(5)
    pixels = np.array(painting.image)
    for turns in side, side + 1:
        np.rot90(pixels, turns)[4, 8:-60] &= np.rot90(pixels, turns)[5, 8:-60]
    solved(replace(painting, image=Image.fromarray(pixels)))


@pytest.mark.parametrize("inset", [-18, -8, 0, 3])
def test_black_arrows_at_the_gaps_do_not_hide_them(inset):
    painting = paint(pitch=24).framed(25)
    pen = ImageDraw.Draw(painting.image)
    ends = (painting.way[0], 25 + inset), (painting.way[-1], painting.image.height - 40 - inset)
    for room, top in ends:
        x = painting.centre(room)[1]
        pen.line([(x, top), (x, top + 14)], "black", 2)
        pen.polygon([(x - 4, top + 8), (x + 4, top + 8), (x, top + 14)], "black")
    solved(painting)


@pytest.mark.parametrize("shape", SHAPES)
def test_ragged_walls_have_no_more_gaps(shape):
    painting = paint(shape, pitch=30, wall=6).framed(5)
    pixels = np.array(painting.image)
    beside = np.asarray(painting.image.filter(ImageFilter.MinFilter(3)))[..., 0] == 0
    pixels[beside & (np.random.default_rng(0).random(beside.shape) < 0.5)] = 0
    solved(replace(painting, image=Image.fromarray(pixels)))


def test_graph_paper_is_not_walls():
    painting = paint().framed(16)
    pixels = np.array(painting.image)
    for lines in pixels[1::8], pixels[:, 1::8]:
        lines[:] = np.minimum(lines, 205)
    solved(replace(painting, image=Image.fromarray(pixels)))


def test_a_photograph_may_be_unevenly_lit():
    painting = paint(count=12, pitch=30, wall=4).framed(30).tilted(2)
    pixels = np.asarray(painting.image.filter(ImageFilter.GaussianBlur(1))) * 0.75 + 40
    pixels *= np.linspace(0.55, 1, pixels.shape[1])[:, None] * (1, 0.96, 0.85)
    solved(replace(painting, image=Image.fromarray(pixels.astype(np.uint8))).noisy(3), "JPEG")


def test_specks_of_dirt_change_nothing():
    painting = paint().framed(20)
    pixels = np.array(painting.image)
    pixels[np.random.default_rng(0).random(pixels.shape[:2]) < 0.004] = 0
    solved(replace(painting, image=Image.fromarray(pixels)))


@pytest.mark.parametrize("ink", [0, 255])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_transparent_ground_is_floor_whatever_colour_it_hides(mode, ink):
    painting = paint().framed(5)
    image = Image.new("RGBA", painting.image.size, (ink,) * 3)
    image.putalpha(ImageOps.invert(painting.image.convert("L")))
    solved(replace(painting, image=image.convert(mode)))


@pytest.mark.parametrize("orientation", range(2, 9))
def test_exif_orientation_is_applied(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = paint().image.crop((-3, 0, 170, 200))
    stored.getexif().update(exif)
    upright = np.asarray(ImageOps.exif_transpose(stored))
    assert np.array_equal(read(encoded(stored, exif=exif)).source.picture, upright)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *(("PNG", mode) for mode in ("1", "L", "P", "RGBA", "I;16")),
        *(("TIFF", mode) for mode in ("1", "CMYK", "I;16", "F")),
        *(("PPM", mode) for mode in ("1", "L", "RGB", "I;16")),
        *[("GIF", "P"), ("BMP", "1"), ("BMP", "RGB"), ("WEBP", "RGB"), ("JPEG", "CMYK")],
    ],
)
def test_every_kind_of_file_is_read_whatever_its_extension(kind, mode, tmp_path):
    painting = paint().framed(4)
    white = np.asarray(painting.image.convert("1"))
    deep = {"I;16": (white * 50000 + 3000).astype(np.uint16), "F": white.astype(np.float32)}
    image = Image.fromarray(deep[mode]) if mode in deep else painting.image.convert(mode)
    image.save(tmp_path / "maze.txt", kind)
    assert painting.follows(clew.solve(clew.read(tmp_path / "maze.txt")))


def test_green_or_blue_is_the_start_and_red_the_goal():
    for start in "SB":
        maze = read(drawn(f"#######/#G#...#/#.#.#.#/#...#{start}#/#######"))
        assert (maze.start, maze.goals) == ((3, 5), ((1, 1),))
        assert clew.solve(maze).steps == 10
    assert "start (3, 5) at the blue mark" in maze.source.summary


@pytest.mark.parametrize("gaps", [1, 2])
def test_one_mark_leaves_the_other_end_to_a_gap(gaps):
    painting = paint(gaps=gaps).framed(8).marked(4, start=None)
    assert solved(painting)[0][0] == 8


def test_a_mark_at_the_only_gap_does_not_make_that_gap_the_other_end():
    maze = read(paint(gaps=1).marked(4, goal=None).image)
    with pytest.raises(clew.CellError, match="goal="):
        clew.solve(maze)


@pytest.mark.parametrize(("top", "bottom"), [("green", "red"), ("red", "green"), ("red", "red")])
def test_marks_outside_stand_for_the_gaps_beside_them(top, bottom):
    painting = paint().framed(30)
    pen = ImageDraw.Draw(painting.image)
    pen.circle((painting.centre(painting.way[0])[1], 15), 7, top)
    pen.circle((painting.centre(painting.way[-1])[1], painting.image.height - 15), 7, bottom)
    route = solved(painting)
    assert (route[0][0] == 30) == (bottom == "red")


def test_ends_given_in_the_margin_are_led_to_their_gaps():
    painting = paint().framed(20)
    corner = painting.image.height - 1, 0
    route = solved(painting, start=(0, 0), goal=corner)
    assert (route[0], route[-1]) == ((0, 0), corner)
    with pytest.raises(clew.FormatError, match=r"goal \(0, 1\) is outside the maze.*goal="):
        read(painting.image, start=(0, 0), goal=(0, 1))


def test_two_marks_for_one_end_are_a_doubt_that_the_option_settles():
    image = drawn("#######/#S#..B#/#.#.#.#/#...#G#/#######", 5)
    with pytest.raises(clew.FormatError, match=r"maze.png: the start could be .* or .*start="):
        read(image)
    assert read(image, start=(7, 7)).start == (7, 7)


@pytest.mark.parametrize(("top", "gaps"), [("#######", 0), ("#.#####", 1), ("#.#.#.#", 3)])
def test_other_than_two_gaps_leave_ends_to_be_given(top, gaps):
    maze = read(drawn(f"{top}/#.#...#/#.#.#.#/#...#.#/#######", 4), wall="dark")
    assert (maze.start, maze.goals) == ((0, 5) if gaps == 1 else None, ())
    assert maze.source.summary.endswith(f"gaps in the outer wall: {gaps}")


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    "blocks",
    [
        [(40, 40, 80, 80)],
        [(30, 30, 90, 50), (30, 60, 90, 80)],
        [(30, 30, 90, 34), (30, 30, 34, 90), (30, 86, 90, 90)],
        [(20, 10, 30, 70), (55, 50, 65, 110), (90, 10, 100, 70)],
    ],
)
def test_all_the_ground_round_obstacles_is_floor(blocks, closed):
    image = Image.new("L", (120, 120), "white")
    for block in blocks:
        ImageDraw.Draw(image).rectangle(block, "black")
    image = ImageOps.expand(image, 2 * closed)
    maze = read(image, start=(4, 4), goal=(115, 115))
    assert np.array_equal(maze.walls, np.asarray(image) == 0)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (30, 30)])
@pytest.mark.parametrize("grey", [0, 255])
def test_a_blank_picture_is_all_floor_or_all_wall(grey, shape):
    assert (read(Image.new("L", shape, grey)).walls == (grey == 0)).all()


def test_the_wall_option_says_which_tone_is_wall():
    image = drawn("#####/#...#/#.#.#/#...#/#####")
    assert read(image, wall="white").walls[1, 1]
    assert not read(image, wall="DARK").walls[1, 1]
    with pytest.raises(clew.FormatError, match="wall='dark' or wall='light', not '#'"):
        read(image, wall="#")


def test_a_mark_deep_in_what_look_like_walls_is_a_doubt():
    walls = clew.generate(9, 9, method="prim", seed=0).blocks().walls
    image = ImageOps.scale(Image.fromarray(~walls).convert("RGB"), 20, Image.Resampling.NEAREST)
    ImageDraw.Draw(image).circle((50, 50), 5, "red")
    with pytest.raises(clew.FormatError, match="Add wall='dark' or wall='light'"):
        read(image)
    assert read(image, wall="light").goals == ((50, 50),)


def test_walls_lost_in_noise_are_refused():
    painting = paint(hexagonal, wall=1).recoloured("#bbb", "#eee").noisy(7)
    solved(painting)
    with pytest.raises(clew.FormatError, match="too faint to tell from the noise"):
        read(painting.noisy(14).image)


def test_the_original_is_kept_for_drawing_and_options_reach_the_maze():
    painting = paint().marked(4)
    maze = read(painting.image, moves=8)
    assert np.array_equal(maze.source.picture, painting.image)
    assert painting.follows(clew.solve(maze))
    assert maze.moves == 8


def tiled(walls, side, width, colour):
    """Return a tile for each cell, with a green first room, a red last one and lines between."""
    cells = np.where(walls[..., None], 40, 240).astype(np.uint8).repeat(3, axis=2)
    cells[1, 1], cells[-2, -2] = (0, 170, 30), (255, 0, 0)
    pixels = cells.repeat(side, 0).repeat(side, 1)
    for view in pixels, pixels.swapaxes(0, 1):
        view[np.arange(len(view)) % side < width] = colour
    return Image.fromarray(pixels)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("margin", [0, 25])
@pytest.mark.parametrize("lines", [(20, 1, 200), (12, 1, 128), (30, 3, 0), (24, 2, 255)])
def test_lines_between_tiles_are_neither_walls_nor_ways_through_them(lines, margin, kind):
    maze = clew.generate(8, 11, seed=lines[0]).blocks()
    picture = read(ImageOps.expand(tiled(maze.walls, *lines), margin, "white"), kind)
    assert "grid lines ignored" in picture.source.summary
    cells = (clew.solve(picture).cells - margin - lines[1] // 2) // lines[0]
    assert {*map(tuple, clew.solve(maze).cells.tolist())} <= {*map(tuple, cells.tolist())}


def test_streets_between_blocks_are_not_grid_lines():
    walls = np.minimum.outer(*[np.arange(121) % 12 > 0] * 2)
    maze = read(Image.fromarray(~walls), wall="dark", start=(12, 12), goal=(108, 108))
    assert clew.solve(maze).steps == 192


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_line_drawn_round_a_mark_is_not_a_wall(kind):
    painting = paint(pitch=26, gaps=0).marked(8, "black", "black").marked(6)
    solved(painting, kind)


def test_a_rim_that_joins_the_walls_is_a_doubt():
    painting = paint(pitch=26, gaps=0).marked(13, "black", None).marked(9)
    with pytest.raises(clew.FormatError, match=r"green mark has a rim.*start="):
        read(painting.image)


def test_a_marked_cell_that_is_walled_in_has_no_route():
    assert (
        clew.solve(read(drawn("#######/#S..#G#/#.#.###/#.....#/#######", 9), wall="dark")) is None
    )


def test_corridors_that_blur_may_have_closed_are_not_called_blocked():
    solved(paint(hexagonal, 16, 16, 5, seed=1293).scaled(0.4))
    with pytest.raises(clew.FormatError, match="too blurred"):
        read(paint(square, 16, 16, 5, blocked=True).scaled(0.27).image)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_two_halves_of_the_walls_may_differ_in_colour(kind):
    painting = paint(pitch=24, wall=3, seed=3).framed(20)
    halves = ndimage.label(np.asarray(painting.image)[..., 0] == 0)[0]
    inks = np.array([(255, 255, 255), (220, 0, 0), (0, 0, 220)], np.uint8)
    solved(replace(painting, image=Image.fromarray(inks[halves])), kind)

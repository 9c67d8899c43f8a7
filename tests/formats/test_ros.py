import math
import random

import numpy as np
import pytest
from PIL import Image

import clew
from clew.formats import load

KEYS = {
    "image": "map.png",
    "resolution": 0.5,
    "origin": "[-1, -1, 0]",
    "negate": 0,
    "occupied_thresh": 0.6,
    "free_thresh": 0.2,
}


@pytest.fixture
def saved(tmp_path):
    def save(pixels=((255, 255),), **changes):
        Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / "map.png")
        lines = [
            f"{key}: {value}\n" for key, value in (KEYS | changes).items() if value is not None
        ]
        (tmp_path / "map.yaml").write_text("".join(lines))
        return tmp_path / "map.yaml"

    return save


def test_trinary_is_free_up_to_its_threshold_and_otherwise_wall(saved):
    maze = clew.read(saved([[255, 204, 203, 103, 102, 0]]))
    assert maze.walls.tolist() == [[0, 0, 1, 1, 1, 1]]
    assert (maze.cost, maze.start, maze.goals) == (None, None, ())


@pytest.mark.parametrize("negate", [1, "true", "True", "on"])
def test_negate_makes_black_free(saved, negate):
    assert clew.read(saved([[0, 51, 52, 255]], negate=negate)).walls.tolist() == [[0, 0, 1, 1]]


def test_scale_costs_rise_between_the_thresholds(saved):
    maze = clew.read(saved([[255, 204, 153, 103, 102]], mode="scale"))
    assert maze.walls.tolist() == [[0, 0, 0, 0, 1]]
    assert maze.cost[0, :4] == pytest.approx([1, 1, 5.5, 9.91], abs=0.01)


def test_raw_greys_are_occupancy_whatever_negate_says(saved):
    maze = clew.read(saved([[0, 50, 99, 100, 101, 255]], mode="raw", negate=1))
    assert maze.walls.tolist() == [[0, 0, 0, 1, 1, 1]]
    assert maze.cost[0, :3] == pytest.approx([1, 5.5, 9.91])


@pytest.mark.parametrize(
    ("mode", "grey", "wall"), [("trinary", 255, 1), ("scale", 255, 1), ("raw", 0, 0)]
)
def test_a_pixel_that_is_not_opaque_is_unknown_except_in_raw(saved, mode, grey, wall):
    maze = clew.read(saved([[[grey, 255], [grey, 254]]], mode=mode))
    assert maze.walls.tolist() == [[0, wall]]


def test_a_colour_is_floor_only_if_its_mean_and_its_luma_both_are(saved):
    by_both, by_mean, by_luma = [102, 255, 255], [255, 102, 255], [255, 255, 101]
    assert clew.read(saved([[by_both, by_mean, by_luma]])).walls.tolist() == [[0, 1, 1]]
    assert clew.read(saved([[[255, 90, 255]]], free_thresh=0.25)).walls.all()


def test_every_cell_survives_the_trip_to_metres_and_back(saved):
    frame = clew.read(saved(np.full((4, 4), 255))).frame
    assert frame.to_world((3, 0)).tolist() == [-0.75, -0.75]
    assert all(frame.cell_at(*frame.to_world(cell)) == cell for cell in np.ndindex(4, 4))


def test_the_origins_yaw_turns_the_map(saved):
    frame = clew.read(saved(resolution=1, origin=f"[0, 0, {math.pi / 2}]")).frame
    assert frame.to_world((0, 1)) == pytest.approx([-0.5, 1.5])
    assert frame.cell_at(-0.5, 1.5) == (0, 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"resolution": "5e-1"},
        {"resolution": '"0.5"  # metres'},
        {"origin": "\n  - -1\n  - -1.0\n  - -0"},
        {"image": "'./map.png'", "mode": "Trinary", "negate": "false"},
        {"negate": "off", "origin": "[-1, -1, nan]"},
        {"negate": "No", "origin": "[-1, -1, -nan]"},
        {"origin": "[-1, -1, .NaN]"},
        {"negate": None, "another_key": "[1, {a: b}]"},
    ],
)
def test_other_spellings_give_the_same_map(saved, changes):
    maze = clew.read(saved([[255, 0]], **changes))
    assert maze.frame == clew.Frame((1, 2), 0.5, (-1, -1, 0))
    assert maze.walls.tolist() == [[0, 1]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_map(saved, encoding):
    file = saved([[255, 0]])
    file.write_text("%YAML 1.1\n---\n" + file.read_text(), encoding, newline="\r\n")
    assert clew.read(file).walls.tolist() == [[0, 1]]


def test_the_image_may_be_absolute_and_from_a_string_is_found_here(saved, tmp_path, monkeypatch):
    assert clew.parse(saved(image=tmp_path / "map.png").read_text()).shape == (1, 2)
    monkeypatch.chdir(tmp_path)
    assert clew.parse(saved().read_text()).shape == (1, 2)


def test_ends_and_options_reach_the_maze_and_the_picture_is_kept(saved):
    maze = clew.read(saved([[255, 250], [254, 240]]), start=(0, 0), goal=(1, 1), moves=8)
    assert clew.solve(maze).steps == 1
    assert maze.source.picture.tolist() == [[255, 250], [254, 240]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image": None}, "one value for 'image'"),
        ({"image": "gone.pgm"}, "gone.pgm' is not there"),
        ({"image": "."}, "is not there"),
        ({"image": "map.yaml"}, "not a whole PNG"),
        ({"resolution": 0}, "resolution must be a positive length"),
        ({"resolution": "0,05"}, "resolution must be a number, not '0,05'"),
        ({"origin": "[0, 0]"}, "three numbers"),
        ({"origin": "[0, nan, 0]"}, "origin must be a number"),
        ({"free_thresh": None}, "one value for 'free_thresh'"),
        ({"occupied_thresh": 65}, "from 0 to 1"),
        ({"mode": "binary"}, "trinary, scale or raw, not 'binary'"),
        ({"negate": 2}, "negate must be 0 or 1"),
        ({"origin": "[0, 0, 0"}, r"line 4, column \d+: this is not YAML"),
        ({"origin": "[" * 30_000}, "nested too deeply"),
        ({"origin": "&loop [*loop, 0, 0]"}, "not YAML"),
        ({"note": "x" * 70_000}, "at most 65,536 characters"),
        ({"resolution": "!!python/object/apply:float ['1']"}, "one value for 'resolution'"),
    ],
)
def test_a_bad_map_is_refused_by_name(saved, changes, message):
    with pytest.raises(clew.FormatError, match=rf"map\.yaml.*{message}"):
        clew.read(saved(**changes))


def test_damaged_yaml_gives_a_map_or_a_format_error(saved):
    file, dice = saved(), random.Random(0)
    whole, outcomes = file.read_text(), set()
    for _ in range(600):
        text = list(whole)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            text[at : at + dice.randint(0, 2)] = dice.choice(
                [*"[]{}:,-&*!|>?%#~'\"\\\n\t e9\x01", '"\\0"']
            )
        file.write_text("".join(text))
        try:
            outcomes.add(type(clew.read(file, format="ros")))
        except clew.FormatError as error:
            outcomes.add(type(error))
    assert outcomes == {clew.Maze, clew.FormatError}


@pytest.mark.parametrize("free_thresh", [0.196, 0.25, 0.6])
@pytest.mark.parametrize("channels", [[], [3]])
def test_the_grey_of_unexplored_space_is_unknown_whatever_the_threshold(
    saved, free_thresh, channels
):
    greys = np.multiply.outer([[0, 205, 254, 254]], np.ones(channels))
    file = saved(greys, free_thresh=free_thresh)
    maze, bold = clew.read(file), clew.read(file, unknown="floor")
    assert (maze.walls.tolist(), bold.walls.tolist()) == ([[1, 1, 0, 0]], [[1, 0, 0, 0]])
    assert "25% unknown and taken as wall" in maze.source.summary
    assert "25% unknown and taken as floor" in bold.source.summary


def test_among_other_greys_the_threshold_decides(saved):
    assert clew.read(saved([[0, 205, 230]], free_thresh=0.25)).walls.tolist() == [[1, 0, 0]]


@pytest.mark.parametrize(
    ("mode", "pixels"),
    [
        ("trinary", [[0, 150, 255]]),
        ("trinary", [[[255, 0, 255], [255, 102, 255], [255, 255, 255]]]),
        ("scale", [[[0, 200], [128, 0], [255, 255]]]),
        ("raw", [[100, 255, 0]]),
    ],
)
def test_unknown_may_be_floor_but_occupied_never_is(saved, mode, pixels):
    file = saved(pixels, mode=mode, occupied_thresh=0.55)
    assert clew.read(file).walls.tolist() == [[1, 1, 0]]
    assert clew.read(file, unknown="floor").walls.tolist() == [[1, 0, 0]]


def test_unknown_is_refused_where_it_means_nothing(saved):
    with pytest.raises(clew.ClewError, match="'wall' or 'floor', not 'free'"):
        clew.read(saved(), unknown="free")
    with pytest.raises(clew.FormatError, match="Leave out unknown="):
        clew.parse("69", unknown="floor")


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["turned.png", "turned.tif"])
def test_the_image_is_never_turned(saved, tmp_path, name, orientation):
    walls = np.array([[1, 0, 0], [1, 1, 0]], bool)
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(np.uint8(254) * ~walls).save(tmp_path / name, exif=exif)
    assert clew.read(saved(image=name)).walls.tolist() == walls.tolist()


def test_tabs_are_spaces(saved):
    file = saved([[255, 0]])
    file.write_text(file.read_text().replace(" ", "\t").replace("\n", "\t\n"))
    assert clew.read(file).frame == clew.Frame((1, 2), 0.5, (-1, -1, 0))


def test_an_image_that_is_handed_over_is_not_looked_for_on_disk(saved, tmp_path):
    text = saved([[255, 0]], image=tmp_path / "map.png").read_text()
    image = (tmp_path / "map.png").read_bytes()
    assert load(text, "map", companions={"map.png": image}).walls.tolist() == [[0, 1]]
    with pytest.raises(clew.FormatError, match="is not there"):
        load(text, "map", companions={})

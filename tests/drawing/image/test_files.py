import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import clew
from clew.drawing import KINDS
from clew.drawing.scene import palette as inks
from clew.drawing.scene.palette import hex_of, palette
from clew.search.explore import METHODS

SVG = "{http://www.w3.org/2000/svg}"
ENDS = {"start": (0, 0), "goal": (1, 2)}
MAZES = {
    "walls": clew.Maze(walls=[[0, 1, 0], [0, 0, 0]], **ENDS),
    "costs": clew.Maze(cost=[[1, 1e-3, np.inf], [1e200, 2.5, 1]], **ENDS),
    "thin walls": clew.generate(2, 3, seed=1),
    "one-way": clew.Maze(passages=np.full((2, 3), clew.RIGHT | clew.DOWN), **ENDS),
    "eight moves": clew.Maze(walls=np.zeros((2, 3)), moves=8, **ENDS),
    "everything": clew.Maze(
        cost=[[1, 2, np.inf], [3, 4, 5]], passages=np.full((2, 3), 15), moves=8, **ENDS
    ),
    "many goals": clew.Maze(
        walls=np.zeros((2, 70)), start=(0, 0), goal=np.argwhere(np.ones((2, 70)))[3:]
    ),
    "no route": clew.parse("619"),
    "one row": clew.generate(1, 3, seed=1),
    "one column": clew.parse("6\n0\n9"),
    "one cell": clew.Maze(walls=[[0]], start=(0, 0), goal=(0, 0)),
}


def saved(tmp_path, kind, maze, result=None):
    file = tmp_path / f"maze{kind}"
    clew.draw(maze, result).save(file)
    return file


def pixels(file):
    with Image.open(file) as image:
        return np.asarray(image.convert("RGB"))


def has(picture, ink):
    return (picture == palette()[ink]).all(axis=-1)


def check_every_kind(tmp_path, maze, result, kinds=KINDS):
    for kind in kinds:
        file = saved(tmp_path, kind, maze, result)
        if kind == ".txt":
            assert len({len(line) for line in file.read_text().splitlines()}) == 1
        elif kind == ".svg":
            assert ElementTree.parse(file).getroot().tag == f"{SVG}svg"
        elif kind == ".html":
            assert file.read_text(encoding="utf-8").startswith("<!doctype html>")
        else:
            with Image.open(file) as image:
                assert image.format == kind[1:].upper()


@pytest.mark.parametrize("name", MAZES)
def test_every_maze_and_result_is_saved_as_every_kind(tmp_path, name):
    maze = MAZES[name]
    methods = METHODS if name == "eight moves" else ["dfs", "astar"]
    route = clew.solve(maze)
    results = [None, route, route and route.waypoints, clew.distances(maze)]
    for result in results + [clew.explore(maze, method=method) for method in methods]:
        check_every_kind(tmp_path, maze, result)


@pytest.mark.parametrize("walls", [[[0, 1]], [[1]]])
def test_a_maze_without_ends_is_drawn(tmp_path, walls):
    check_every_kind(tmp_path, clew.Maze(walls=walls), None)


@pytest.mark.parametrize("shape", [(1, 70_000), (70_000, 1)])
def test_a_very_long_maze_is_drawn_but_not_as_a_still_gif(tmp_path, shape):
    maze = clew.Maze(walls=np.zeros(shape), start=(0, 0), goal=np.subtract(shape, 1))
    check_every_kind(tmp_path, maze, clew.solve(maze), [".txt", ".png", ".svg"])
    with pytest.raises(clew.ClewError, match="65,535"):
        saved(tmp_path, ".gif", maze)
    assert not list(tmp_path.glob("*.gif"))


def test_an_unknown_extension_is_refused_with_the_known_ones(tmp_path, classic):
    with pytest.raises(clew.ClewError, match=r"maze\.bmp.*\.png, \.svg"):
        saved(tmp_path, ".bmp", classic)
    assert saved(tmp_path, ".PNG", classic).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("size", [9, 70, 150, 700])
def test_a_png_has_each_wall_and_each_cell_of_the_route_in_its_place(tmp_path, size):
    maze = clew.generate(size, size - 2, seed=size).blocks()
    route = clew.solve(maze)
    picture = pixels(saved(tmp_path, ".png", maze, route))
    pitch = len(picture) // maze.shape[0]
    first = (len(picture) - pitch * maze.shape[0]) // 2 + pitch // 2
    middles = picture[first::pitch, first::pitch][: maze.shape[0], : maze.shape[1]]
    expected = np.where(maze.walls, inks.WALL, inks.FLOOR)
    expected[*route.cells.T] = inks.ROUTE
    nearest = np.abs(middles - palette()[expected].astype(int)).max(axis=-1) < 40
    # The marks on the ends cover a little.
    covered = max(size // 20, 2)
    nearest[:covered, :covered] = nearest[-covered:, -covered:] = True
    assert nearest.all()
    assert has(picture[:80, :80], inks.START).any()
    assert has(picture[-100:, -100:], inks.GOAL).any()


def test_thin_walls_are_lines(tmp_path):
    picture = pixels(saved(tmp_path, ".png", clew.generate(10, 10, seed=1)))
    assert 0.05 < has(picture, inks.WALL).mean() < 0.2


def test_dearer_cells_are_darker(tmp_path):
    picture = pixels(saved(tmp_path, ".png", clew.Maze(cost=[[1, 2, 5, 6, 7, 9]])))
    lightness = picture[30, 32::56].sum(axis=1, dtype=int)
    assert len(lightness) == 6
    assert (np.diff(lightness) < 0).all()


def test_a_heat_map_runs_from_near_to_far_and_has_a_scale(tmp_path):
    maze = clew.Maze(walls=np.zeros((1, 9)))
    field = clew.distances(maze, start=(0, 0), limit=7)
    picture = pixels(saved(tmp_path, ".png", maze, field))
    shown = picture[6, 32::56]
    assert shown[[0, 7, 8]].tolist() == palette()[[inks.HEAT, -1, inks.FLOOR]].tolist()
    assert all(has(picture[70:], inks.HEAT + level).any() for level in range(inks.HEATS))
    labels = ElementTree.parse(saved(tmp_path, ".svg", maze, field)).iter(f"{SVG}text")
    assert [label.text for label in labels][-2:] == ["cost from start  0", "7"]


def svg_path(file, **attributes):
    paths = ElementTree.parse(file).iter(f"{SVG}path")
    [path] = (path for path in paths if attributes.items() <= path.attrib.items())
    return path.get("d")


def test_an_svg_covers_exactly_the_walls_with_few_boxes(tmp_path):
    maze = clew.generate(40, 50, method="caves", seed=1)
    path = svg_path(saved(tmp_path, ".svg", maze), fill=hex_of(inks.WALL))
    covered = np.zeros(maze.shape, int)
    boxes = np.array(re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path), int)
    for x, y, width, height in boxes:
        covered[y : y + height, x : x + width] += 1
    assert (covered == maze.walls).all()
    assert len(boxes) < maze.walls.sum() / 3


def test_an_svg_merges_thin_walls_into_long_lines(tmp_path):
    maze = clew.Maze(passages=np.full((2, 3), clew.LEFT | clew.RIGHT))
    path = svg_path(saved(tmp_path, ".svg", maze), stroke=hex_of(inks.WALL))
    assert path == "M0 0h3M0 1h3M0 2h3M0 0v2M3 0v2"


def test_an_svg_route_passes_through_its_waypoints(tmp_path, classic):
    file = saved(tmp_path, ".svg", classic, clew.solve(classic))
    assert (
        ElementTree.parse(file).find(f".//{SVG}polyline").get("points") == "2.5,3.5 2.5,0.5 0.5,0.5"
    )


def test_a_huge_svg_embeds_its_cells(tmp_path):
    file = saved(tmp_path, ".svg", clew.generate(900, 900, seed=1))
    assert ElementTree.parse(file).find(f".//{SVG}image") is not None
    assert file.stat().st_size < 2e6


def test_a_short_gif_has_a_frame_for_every_moment(tmp_path, classic):
    trace = clew.explore(classic)
    with Image.open(saved(tmp_path, ".gif", classic, trace)) as image:
        # The maze is at the top left, with cells of 56 pixels.
        shown = [
            np.asarray(frame.convert("RGB"))[28:252, 28:308]
            for frame in ImageSequence.Iterator(image)
        ]
    assert len(shown) == 1 + len(trace) + trace.route.steps
    visited = set()
    for frame, step in zip(shown[1:], trace, strict=False):
        visited.add(step.cell)
        assert set(map(tuple, np.argwhere(has(frame[2::56, 2::56], inks.VISITED)))) == visited
        assert not has(frame, inks.ROUTE).any()
    assert has(shown[-1], inks.ROUTE).any()
    assert has(shown[-1], inks.CUT).any()


def test_a_gif_of_a_long_search_is_thinned_and_small(tmp_path):
    maze = clew.generate(600, 600, seed=1)
    file = saved(tmp_path, ".gif", maze, clew.explore(maze, method="bfs"))
    with Image.open(file) as image:
        assert 100 < image.n_frames <= 151
    assert file.stat().st_size < 3e6


def test_a_notebook_shows_a_picture_or_a_player(classic):
    drawing = clew.draw(classic, clew.solve(classic))
    assert has(pixels(BytesIO(drawing._repr_png_())), inks.ROUTE).any()
    assert drawing._repr_html_() is None
    assert clew.draw(classic, clew.explore(classic))._repr_html_().startswith("<iframe")


def test_a_file_that_cannot_be_saved_is_named_as_it_was_given(tmp_path, classic):
    with pytest.raises(FileNotFoundError, match=r"maze\.png'$"):
        clew.draw(classic).save(tmp_path / "nowhere" / "maze.png")

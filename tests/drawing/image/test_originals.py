from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import clew
from clew.drawing import KINDS
from clew.drawing.scene.palette import ROUTE, palette
from clew.maze import Source, sourced

PARCHMENT = 240, 232, 215


def drawn(maze, result):
    return np.asarray(Image.open(BytesIO(clew.draw(maze, result)._repr_png_())).convert("RGB"))


def line_of(tmp_path, maze, result):
    """Return the rows and columns of the points of the line in an SVG."""
    clew.draw(maze, result).save(tmp_path / "line.svg")
    points = ElementTree.parse(tmp_path / "line.svg").find(".//{*}polyline").get("points")
    return np.array([point.split(",") for point in points.split()], float)[:, ::-1] - 0.5


@pytest.fixture
def hairpin(tmp_path):
    """A wide corridor that turns back on itself."""
    image = Image.new("RGB", (300, 200), PARCHMENT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 299, 199), outline="black", width=4)
    pen.rectangle((0, 98, 201, 101), "black")
    image.save(tmp_path / "hairpin.png")
    return clew.read(tmp_path / "hairpin.png", start=(50, 50), goal=(149, 50))


def test_the_route_is_drawn_on_the_original(hairpin):
    picture = drawn(hairpin, clew.solve(hairpin))
    assert picture.shape == (200, 300, 3)
    assert (picture == hairpin.source.picture).all(axis=-1).mean() > 0.95
    assert (picture == PARCHMENT).all(axis=-1).mean() > 0.85
    assert (picture == palette()[ROUTE]).all(axis=-1).any()


def test_the_line_keeps_to_the_middle_while_the_route_hugs_the_wall(tmp_path, hairpin):
    route = clew.solve(hairpin)
    clearance = ndimage.distance_transform_edt(~hairpin.walls)
    line = line_of(tmp_path, hairpin, route).round().astype(int)
    assert clearance[*route.cells.T].min() < 2
    assert clearance[*line.T].min() > 36
    assert line[[0, -1]].tolist() == [[50, 50], [149, 50]]


def test_the_line_visits_the_routes_stops(tmp_path, hairpin):
    line = line_of(tmp_path, hairpin, clew.solve(hairpin, via=[(20, 280)]))
    assert [20, 280] in line.tolist()


def test_the_line_takes_the_narrow_way_if_the_route_does(tmp_path):
    image = Image.new("L", (300, 200), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 299, 199), outline=0, width=4)
    pen.rectangle((80, 10, 220, 60), 0)
    picture = np.asarray(image)
    maze = clew.Maze(walls=picture == 0, start=(25, 40), goal=(25, 260))
    maze = sourced(maze, Source("island.png", "", picture))
    line = line_of(tmp_path, maze, clew.solve(maze))
    assert (line[(line[:, 1] > 90) & (line[:, 1] < 210), 0] < 10).all()


@pytest.mark.parametrize("method", ["backtracker", "prim", "division"])
def test_the_line_never_touches_a_wall(tmp_path, method):
    clew.draw(clew.generate(40, 50, method=method, braid=0.5, seed=1)).save(tmp_path / "maze.png")
    maze = clew.read(tmp_path / "maze.png")
    on_line = (drawn(maze, clew.solve(maze)) == palette()[ROUTE]).all(axis=-1)
    assert on_line.sum() > 5000
    assert not (on_line & maze.walls).any()


def test_on_a_robots_map_the_line_is_the_route_itself(tmp_path, hairpin):
    Image.fromarray(~hairpin.walls).convert("L").save(tmp_path / "map.pgm")
    keys = "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n"
    (tmp_path / "map.yaml").write_text(keys + "occupied_thresh: 0.65\nfree_thresh: 0.2\n")
    maze = clew.read(tmp_path / "map.yaml", moves=8, start=(50, 50), goal=(149, 50))
    route = clew.solve(maze)
    assert line_of(tmp_path, maze, route).tolist() == route.waypoints.tolist()
    assert drawn(maze, route)[[0, 10], [0, 10]].tolist() == [[0, 0, 0], [255, 255, 255]]


def test_a_map_and_a_heat_map_are_enlarged_enough_to_read(hairpin):
    floor = hairpin.replace(frame=clew.Frame(hairpin.shape, 0.05))
    assert drawn(floor, clew.solve(floor)).shape == (400, 600, 3)
    assert drawn(hairpin, clew.distances(hairpin)).shape[1] == 600


def test_every_result_is_drawn_on_an_original(tmp_path, hairpin):
    near = hairpin.replace(goal=(50, 55))
    for result in (
        None,
        clew.solve(near),
        clew.distances(near, limit=9),
        clew.explore(near, method="astar"),
    ):
        picture = drawn(near, result)
        zoom = picture.shape[1] // 300
        assert tuple(picture[150 * zoom, 250 * zoom]) == PARCHMENT
        for kind in KINDS:
            clew.draw(near, result).save(tmp_path / f"out{kind}")
        with Image.open(tmp_path / "out.gif") as image:
            assert (
                np.abs(np.subtract(image.convert("RGB").getpixel((250, 160)), PARCHMENT)).max() < 9
            )


@pytest.mark.parametrize("size", [2, 12, 120, 520])
@pytest.mark.parametrize("thin", [True, False])
def test_a_png_of_a_generated_maze_is_read_again(tmp_path, size, thin):
    rooms = clew.generate(size, size + 1, seed=size)
    maze = rooms if thin else rooms.blocks()
    clew.draw(maze).save(tmp_path / "maze.png")
    again = clew.read(tmp_path / "maze.png")
    # Leave out the outline, or half a thin wall, on each side.
    pitch = again.shape[1] // maze.shape[1]
    margin = (again.shape[1] - pitch * maze.shape[1]) / 2
    crossed = (clew.solve(again).cells - margin + 0.5) // pitch
    assert set(map(tuple, crossed.astype(int).tolist())) == set(clew.solve(maze))


@pytest.mark.parametrize(("size", "seed"), [(10, 6), (10, 22), (15, 16)])
def test_a_png_of_mostly_solid_caves_is_read_again(tmp_path, size, seed):
    clew.draw(clew.generate(size, size + 1, method="caves", seed=seed)).save(tmp_path / "maze.png")
    again = clew.read(tmp_path / "maze.png")
    assert again.walls[0, 0]
    assert clew.solve(again) is not None


def test_a_large_original_keeps_its_colours_in_a_gif(tmp_path):
    walls = np.zeros((1500, 1500), bool)
    walls[700:800, :900] = True
    picture = np.where(walls[..., None], 0, PARCHMENT).astype(np.uint8)
    maze = sourced(clew.Maze(walls=walls), Source("large.png", "", picture))
    clew.draw(maze, [(9, 9), (750, 1200), (1490, 9)]).save(tmp_path / "large.gif")
    with Image.open(tmp_path / "large.gif") as image:
        shown = np.asarray(image.convert("RGB")).astype(int)
    assert (np.abs(shown - picture).max(axis=-1) < 8).mean() > 0.98
    assert np.abs(shown[750, 1200] - palette()[ROUTE]).max() < 8

"""Hexagons, seams, links and wide units, in every kind of drawing."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import clew
from clew.drawing.scene import Scene
from clew.drawing.scene import palette as inks
from clew.drawing.scene.palette import hex_of, palette
from clew.drawing.text.frames import frames, frames_size
from clew.drawing.text.glyphs import View

LAYOUTS = "odd-r", "even-r", "odd-q", "even-q", "axial"
PITCH, MARGIN = 56, 4


def centres(layout, cells):
    """Return the x and y of cells, from the definitions of the layouts."""
    rows, columns = np.transpose(cells)
    if layout is None:
        return np.column_stack([columns + 0.5, rows + 0.5])
    ranks, places = (columns, rows) if layout.endswith("q") else (rows, columns)
    shift = {"odd": ranks % 2, "even": 1 - ranks % 2, "axial": ranks}[layout.split("-")[0]] / 2
    points = np.column_stack([places + shift + 0.5, (ranks * 3 + 2) / 2 / 3**0.5])
    return points[:, ::-1] if layout.endswith("q") else points


def cluttered(seed, layout=None, shape=(6, 8), **rules):
    """Return a maze with a route between two far cells."""
    rng = np.random.default_rng(seed)
    while True:
        maze = clew.Maze(
            walls=rng.random(shape) < 0.3, moves=6 if layout else 8, layout=layout, **rules
        )
        start, goal = rng.choice(np.argwhere(~maze.walls), 2).tolist()
        route = clew.solve(maze, start, goal)
        if route and route.steps >= min(shape) // 2:
            return maze.replace(start=start, goal=goal), route


@pytest.fixture
def png(tmp_path):
    def pixels(maze, result=None):
        clew.draw(maze, result).save(tmp_path / "maze.png")
        with Image.open(tmp_path / "maze.png") as image:
            return np.asarray(image.convert("RGB"))

    return pixels


@pytest.fixture
def svg(tmp_path):
    def paths(maze, result, **attributes):
        """Return the points of each line or shape that has these attributes."""
        clew.draw(maze, result).save(tmp_path / "maze.svg")
        found = []
        for element in ElementTree.parse(tmp_path / "maze.svg").iter():
            if element.get("shape-rendering"):
                continue  # The boxes of square cells.
            if all(element.get(name) == hex_of(ink) for name, ink in attributes.items()):
                for path in (element.get("points") or element.get("d") or "").split("M"):
                    found.append(np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2))
        return [points for points in found if len(points)]

    return paths


def shown(picture, points, ink, pitch=PITCH, margin=MARGIN):
    x, y = (np.multiply(points, pitch) + margin).astype(int).T
    return (picture[y, x] == palette()[ink]).all(axis=-1)


def everywhere(maze):
    return np.argwhere(np.ones(maze.shape))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_png_has_true_hexagons_up_to_their_corners(png, layout):
    maze = cluttered(1, layout)[0].replace(start=None, goal=None)
    picture, middles = png(maze), centres(layout, everywhere(maze))
    for turn in np.arange(6) * np.pi / 3 + np.pi / 6 * (not layout.endswith("q")):
        # This far towards a corner is outside both a square and a disc of the same width.
        corners = middles + 0.505 * np.array([np.cos(turn), np.sin(turn)])
        assert (shown(picture, corners, inks.WALL) == maze.walls.ravel()).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_large_png_has_every_hexagon_in_its_place(png, layout):
    maze = clew.Maze(
        walls=np.random.default_rng(1).random((600, 700)) < 0.4, moves=6, layout=layout
    )
    walls = shown(png(maze), centres(layout, everywhere(maze)), inks.WALL, pitch=2, margin=0)
    assert (walls == maze.walls.ravel()).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_svg_has_a_regular_hexagon_on_each_wall(svg, layout):
    maze, _ = cluttered(2, layout)
    corners = np.cumsum(svg(maze, None, fill=inks.WALL), axis=1)
    middles = corners.mean(axis=1)
    assert middles == pytest.approx(centres(layout, np.argwhere(maze.walls)), abs=0.01)
    assert np.linalg.norm(corners - middles[:, None], axis=2) == pytest.approx(3**-0.5, abs=0.01)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_gif_colours_the_hexagons_that_were_visited(tmp_path, layout):
    maze, _ = cluttered(3, layout, shape=(4, 6))
    trace = clew.explore(maze, method="bfs")
    clew.draw(maze, trace).save(tmp_path / "maze.gif")
    with Image.open(tmp_path / "maze.gif") as image:
        pictures = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
    beside_the_mark = centres(layout, everywhere(maze)) + np.array([0.43, 0])
    for step, picture in enumerate(pictures[: len(trace)]):
        visited = everywhere(maze)[shown(picture, beside_the_mark, inks.VISITED, margin=28)]
        assert visited.tolist() == sorted(trace.trail[:step].tolist())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_text_and_the_terminal_stagger_the_cells(layout):
    maze, route = cluttered(4, layout)
    signs = np.where(maze.walls, "#", ".")
    signs[*route.cells.T], signs[maze.start], signs[route[-1]] = "*", "S", "G"
    units = (3**0.5 / 2, 0.5) if layout.endswith("q") else (0.5, 3**0.5 / 2)
    x, y = (centres(layout, everywhere(maze)) / units).T
    x, y = (x - x.min()).round().astype(int), (y - y.min()).round().astype(int)
    for result in route, route.waypoints:
        lines = str(clew.draw(maze, result)).splitlines()
        across = 3 if layout.endswith("q") else 1
        assert [lines[b][a * across] for a, b in zip(x, y, strict=True)] == signs.ravel().tolist()
    # With no room for a border or for larger cells.
    across = 2 if layout.endswith("q") else 1
    room = y.max() + across, x.max() * across + 2
    back = View(Scene(maze, route), room, colour=True).glyphs().back
    named = {inks.WALL: "#", inks.FLOOR: ".", inks.ROUTE: "*", inks.START: "S", inks.GOAL: "G"}
    assert [named[ink] for ink in back[y, x * across]] == signs.ravel().tolist()


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
@pytest.mark.parametrize("shape", [(6, 8), (2, 8), (6, 2)])
def test_a_route_leaves_by_one_edge_and_comes_in_at_the_other(svg, png, layout, shape):
    crossings = 0
    for seed in range(8):
        maze, route = cluttered(seed, layout, shape, wrap=(True, True))
        lines = svg(maze, route, stroke=inks.ROUTE)
        length = sum(np.linalg.norm(np.diff(line, axis=0), axis=1).sum() for line in lines)
        assert length == pytest.approx(route.cost, abs=0.01)
        periods = np.diff(centres(layout, [(0, 0), (shape[0], 0), shape]), axis=0)
        for leaving, entering in pairwise(lines):
            laps = np.linalg.solve(periods.T, leaving[-1] - entering[0])
            assert laps == pytest.approx(laps.round(), abs=0.01)
            assert laps.round().any()
            crossings += 1
    assert crossings


def test_a_png_has_no_line_between_the_two_halves_of_a_seam(png):
    maze = clew.Maze(walls=np.zeros((1, 9)), wrap=(False, True), start=(0, 1), goal=(0, 7))
    route = clew.solve(maze)
    for result in route, route.cells, clew.smooth(maze, route):
        points = [(x, 0.5) for x in (0.02, 0.5, 2.5, 4.5, 6.5, 8.5, 8.98)]
        assert shown(png(maze, result), points, inks.ROUTE).tolist() == [1, 1, 0, 0, 0, 1, 1]
    assert str(clew.draw(maze, route)) == "*S.....G*\nleft joins right"


def test_thin_walls_are_open_where_a_passage_crosses_a_seam():
    sides = clew.LEFT | clew.RIGHT
    maze = clew.Maze(passages=[[clew.LEFT, 0, clew.RIGHT], [sides, sides, sides]], wrap=(0, 1))
    assert str(clew.draw(maze, clew.solve(maze, (0, 0), (0, 2)))).splitlines()[1:4] == [
        "* S |   | G *",
        "+---+---+---+",
        "             ",
    ]
    trace = clew.explore(maze, (0, 0), (0, 2))
    printed = b"".join(frames(maze, trace))
    assert printed.splitlines()[-5] == b"136101931"
    assert len(printed) == frames_size(maze, trace)


def test_waypoints_along_a_row_do_not_cross_a_seam_that_is_shut():
    sides = [[clew.RIGHT, clew.LEFT | clew.RIGHT, clew.LEFT]]
    maze = clew.Maze(passages=sides, wrap=(False, True))
    assert str(clew.draw(maze, [(0, 0), (0, 2)])).splitlines()[1] == "| S * * * G |"


@pytest.fixture
def floors():
    links = [((2, 1), (2, 5), 1), ((4, 6), (4, 0), 2.5)]
    return clew.Maze(walls=[[0, 0, 0, 1, 0, 0, 0]] * 5, links=links, start=(0, 1), goal=(0, 5))


def test_a_link_is_an_arc_in_the_colour_of_the_route_that_takes_it(svg, png, floors):
    route = clew.solve(floors)
    for result in route, route.waypoints, clew.explore(floors, method="astar"):
        lines = svg(floors, result, stroke=inks.ROUTE)
        [arc] = (line for line in lines if len(line) > 9)
        assert arc[[0, -1]].tolist() == [[1.5, 2.5], [5.5, 2.5]]
        assert arc[len(arc) // 2].tolist() == [3.5, 2]
        picture = png(floors, result)
        assert shown(picture, arc, inks.ROUTE).all()
        assert shown(picture, [(3.5, 2.5)], inks.WALL).all()
    arcs = [line for line in svg(floors, None, stroke=inks.LINK) if len(line) > 9]
    assert [arc[0].tolist() for arc in arcs] == [[1.5, 2.5], [6.5, 4.5]]
    assert (np.array(arcs) < (7, 5)).all()


def test_text_letters_and_lists_the_links(floors):
    assert str(clew.draw(floors, clew.solve(floors))).splitlines() == [
        ".S.#.G.",
        ".*.#.*.",
        ".A.#.B.",
        "...#...",
        "D..#..C",
        "link A 2,1 -> B 2,5 costs 1, taken",
        "link C 4,6 -> D 4,0 costs 2.5",
    ]


def test_of_very_many_links_the_one_taken_is_listed_and_is_the_only_arc(svg):
    links = [((0, column), (2, column), 1) for column in range(600)]
    maze = clew.Maze(walls=np.tile([[0], [1], [0]], 600), links=links)
    route = clew.solve(maze, (0, 599), (2, 599))
    lines = str(clew.draw(maze, route)).splitlines()
    assert (lines[3], lines[-1]) == ("link S 0,599 -> G 2,599 costs 1, taken", "and 590 more links")
    assert lines[0].count("&") == 590
    assert not svg(maze, route, stroke=inks.LINK)
    assert svg(maze, route, stroke=inks.ROUTE)


@pytest.mark.parametrize("layout", [None, "axial"])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_a_wide_unit_has_an_outline_and_covers_its_way(svg, layout, size):
    rules = {"moves": 6 if layout else 4, "layout": layout, "size": size, "wrap": (False, True)}
    maze = clew.Maze(walls=np.zeros((12, 16)), start=(0, 1), goal=(6, 12), **rules)
    route = clew.solve(maze)
    covered = np.zeros(maze.shape, bool)
    for row, column in route:
        covered[row : row + size, np.arange(column, column + size) % 16] = True
    lines = str(clew.draw(maze, route)).replace(" ", "").splitlines()[:-1]
    assert ((np.array(list(map(list, lines))) != ".") == covered).all()
    assert "".join(lines).count("S") == "".join(lines).count("G") == size**2
    sides = np.array(svg(maze, route, stroke=inks.START))
    assert len(sides) == (8 * size - 2 if layout else 4 * size)
    unit = np.argwhere(np.ones((size, size))) + maze.start
    assert sides.mean(axis=(0, 1)) == pytest.approx(centres(layout, unit).mean(axis=0), abs=0.01)


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_a_fields_arrows_point_at_the_next_cell(svg, layout):
    maze, _ = cluttered(5, layout, wrap=(True, True))
    field = clew.distances(maze)
    cells = field.cells[field.at(field.cells) > 0]
    darts = np.array([dart for dart in svg(maze, field, fill=inks.WALL) if len(dart) == 4])
    ahead = darts[:, 0] - darts[:, 2]
    steps = (field.step(cells) - cells + 1) % maze.shape - 1
    expected = centres(layout, cells + steps) - centres(layout, cells)
    for vectors in ahead, expected:
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert ahead == pytest.approx(expected, abs=0.02)


def test_a_fields_arrow_follows_a_links_arc(svg, floors):
    darts = svg(floors, clew.distances(floors), fill=inks.WALL)
    [dart] = (dart for dart in darts if np.abs(dart[0] - (1.5, 2.5)).max() < 0.3)
    right, down = dart[0] - dart[2]
    assert right > -down > 0


def test_a_field_from_starting_values_may_be_negative():
    maze = clew.Maze(walls=np.zeros((1, 4)))
    for first, spelt in (-10, "-10  -9  -8  -7"), (-1.5, "-1.5 -0.5  0.5  1.5"):
        field = clew.distances(maze, initial=[[first, np.inf, 5, np.inf]])
        assert str(clew.draw(maze, field)) == spelt
        scene = Scene(maze, field)
        assert scene.goals.tolist() == [[0, 0]]
        assert scene.ground[0, [0, -1]].tolist() == [inks.HEAT, inks.HEAT + inks.HEATS - 1]


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_a_terminal_never_overflows_and_follows_the_search(layout):
    maze, _ = cluttered(6, layout, (30, 44), wrap=(True, True))
    scene = Scene(maze, clew.explore(maze, method="bfs"))
    for room in (4, 8), (20, 56), (31, 89), (61, 117):
        for colour, scroll in (True, True), (True, False), (False, False):
            view = View(scene, room, colour, scroll)
            for moment in range(9, scene.playback.steps, 60):
                glyphs = view.glyphs(moment)
                assert (np.array(glyphs.signs.shape) <= room).all()
                assert not scroll or (glyphs.back == inks.CURRENT).any()


def test_an_axial_maze_that_leans_too_far_is_refused():
    with pytest.raises(clew.ClewError, match="lean too far"):
        clew.draw(clew.Maze(walls=np.zeros((100_000, 1)), moves=6, layout="axial"))

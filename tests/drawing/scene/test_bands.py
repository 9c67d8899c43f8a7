"""Large drawings are made in bands, so that Ctrl-C is heard. No band may show."""

import io

import numpy as np
import pytest
from PIL import Image

import clew
from clew.drawing.image import pixels, raster, svg
from clew.drawing.scene import Scene, bands, overview, tiles
from clew.drawing.scene.tiles import Tiles
from clew.drawing.text import plain
from clew.drawing.text.frames import frames

RNG = np.random.default_rng(1)
ENDS = {"start": (0, 0), "goal": (5, 7)}
MAZES = {
    "rooms": clew.generate(6, 8, seed=1, braid=0.5),
    "doors": clew.Maze(passages=RNG.integers(0, 16, (6, 8)) | 10, wrap=(True, True), **ENDS),
    "costs": clew.Maze(cost=RNG.integers(1, 9, (9, 10)), moves=8, size=3, **ENDS),
    "hexagons": clew.Maze(
        cost=RNG.random((6, 10)) + 1, moves=6, layout="odd-q", wrap=(0, 1), **ENDS
    ),
}


def drawn(folder, maze):
    route, trace = clew.solve(maze), clew.explore(maze)
    scene = Scene(maze, trace)
    made = [b"".join(frames(maze, trace, 3)), Tiles(scene, 2).painted().tobytes()]
    made.append(scene.playback.detours.tobytes())
    for result in route, route.waypoints, clew.distances(maze), trace:
        drawing = clew.draw(maze, result)
        drawing.save(folder / "maze.png")
        with Image.open(folder / "maze.png") as image:
            made += [str(drawing), image.tobytes()]
    return made


@pytest.mark.parametrize("name", MAZES)
def test_the_size_of_a_band_changes_nothing(tmp_path, monkeypatch, name):
    whole = drawn(tmp_path, MAZES[name])
    for module, size in [
        (bands, "BAND"),
        (plain, "BAND"),
        (overview, "POOLED_BAND"),
        (tiles, "LEGS"),
        (raster, "POINTS"),
    ]:
        monkeypatch.setattr(module, size, 5)
    monkeypatch.setattr(pixels, "PIXEL_BAND", 20_000)
    assert drawn(tmp_path, MAZES[name]) == whole


def test_an_svg_is_the_same_however_many_numbers_are_spelt_at_once(monkeypatch):
    scene = Scene(MAZES["rooms"], clew.solve(MAZES["rooms"]))
    svg.write(whole := io.BytesIO(), scene)
    monkeypatch.setattr(svg, "NUMBERS", 7)
    svg.write(in_parts := io.BytesIO(), scene)
    assert in_parts.getvalue() == whole.getvalue()

"""Reading, writing and drawing."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

import clew
from benchmarks.scaling.commands import run
from benchmarks.scaling.task import Task, on
from benchmarks.shapes import RULES, blocks, costly, hilly, rooms
from benchmarks.timing import Call


def tasks() -> Iterator[tuple[str, Task]]:
    makers = {"digits": blocks, "ascii": blocks, "csv": blocks, "npy": blocks}
    for format, make in (makers | {"lines": rooms, "costs": costly}).items():
        write = partial(clew.write, "maze", format=format)
        yield f"write, {format}", on(make, write)
        yield f"read, {format}", partial(_reading, make, write, format=format)
    for format, save in FOREIGN.items():
        yield f"read, {format}", partial(_reading, rooms if format in ROOMS else blocks, save)
    for format in "costs", "npy":
        write = partial(clew.write, "maze", format=format)
        yield f"write, {format}, with rules", on(RULES["10 links"], write)
        yield f"read, {format}, with rules", partial(_reading, RULES["10 links"], write)
    yield "read, TIFF of costs", partial(_reading, hilly, _save_tiff, format="costs")
    for name, save in PICTURES.items():
        yield f"read, {name}, a room for 100 cells", partial(_reading, _puzzle, save)
    for convert in clew.from_occupancy, clew.from_costmap:
        yield convert.__name__, partial(_converting, convert)
    for name in "hexagons", "wrap", "10 links", "size 3":
        for kind in "png", "svg":
            yield f"draw a route, {name}, .{kind}", partial(_drawing, clew.solve, kind, RULES[name])
    results = {"route": clew.solve, "field": clew.distances, "trace": clew.explore}
    for name, kinds in {
        "route": "txt png svg",
        "field": "txt png svg",
        "trace": "gif html",
    }.items():
        for kind in kinds.split():
            yield f"draw a {name}, .{kind}", partial(_drawing, results[name], kind, blocks)


def _reading(make: Callable, save: Callable, cells: int, **options: object) -> Call:
    save(make(cells))
    return partial(clew.read, "maze", **options)


def _drawing(find: Callable, kind: str, make: Callable, cells: int) -> Call:
    maze = make(cells)
    result = find(maze)
    return lambda: clew.draw(maze, result).save(f"drawing.{kind}")


def _converting(convert: Callable, cells: int) -> Call:
    values = np.random.default_rng(cells).integers(0, 101, (isqrt(cells), isqrt(cells)), np.int8)
    return partial(convert, values, 0.05, (0, 0))


def _puzzle(cells: int) -> clew.Maze:
    return rooms(cells // 100)


def _save_tiff(maze: clew.Maze) -> None:
    Image.fromarray(maze.cost.astype(np.float32)).save("maze", "tiff")


def _save_photo(maze: clew.Maze) -> None:
    """Save it askew, blurred, grainy and unevenly lit. The largest has ten million pixels."""
    floor = ~maze.blocks().walls
    floor[0, 1] = floor[-1, -2] = True
    wall_and_room = np.resize([4, 26], len(floor))
    sheet = np.pad(floor.repeat(wall_and_room, 0).repeat(wall_and_room, 1), 90, constant_values=1)
    image = Image.fromarray(sheet).convert("L").rotate(2, fillcolor=255)
    light = np.linspace(0.5, 0.8, len(sheet))
    grain = np.random.default_rng(1).normal(30, 3, sheet.shape)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(1))) * light + grain
    Image.fromarray(pixels.astype(np.uint8)).convert("RGB").save("maze", "jpeg")


def _save_svg(maze: clew.Maze) -> None:
    clew.draw(maze).save("maze.svg")
    Path("maze.svg").replace("maze")


def _save_pdf(maze: clew.Maze) -> None:
    run("generate {}x{} --seed 1 -o maze.pdf".format(*maze.shape))
    Path("maze.pdf").replace("maze")


def _save_json(maze: clew.Maze) -> None:
    Path("maze").write_text(str(maze.walls.astype(int).tolist()))


def _save_map(maze: clew.Maze) -> None:
    header = "type octile\nheight {}\nwidth {}\nmap".format(*maze.shape)
    np.savetxt("maze", np.where(maze.walls, "@", "."), "%s", "", header=header, comments="")


def _save_picture(maze: clew.Maze) -> None:
    floor = ~maze.walls
    floor[0, 1] = floor[-1, -2] = True
    Image.fromarray(floor).save("maze", "png")


def _save_ros(maze: clew.Maze) -> None:
    Image.fromarray(~maze.walls).convert("L").save("map.pgm")
    limits = "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    Path("maze").write_text(f"image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n{limits}")


def _sides(maze: clew.Maze, *sides: int) -> np.ndarray:
    return np.stack([maze.passages & side > 0 for side in sides], axis=-1)


def _save_hex(maze: clew.Maze) -> None:
    shut = ~_sides(maze, clew.UP, clew.RIGHT, clew.DOWN, clew.LEFT) @ [1, 2, 4, 8]
    np.savetxt("maze", shut, "%X", "", footer="\n0,0\n1,1", comments="")


def _save_pyamaze(maze: clew.Maze) -> None:
    sides = _sides(maze, clew.RIGHT, clew.LEFT, clew.UP, clew.DOWN).reshape(-1, 4)
    table = np.column_stack([np.indices(maze.shape).reshape(2, -1).T + 1, sides])
    np.savetxt("maze", table, '"(%d, %d)",%d,%d,%d,%d', header="  cell  ,E,W,N,S", comments="")


FOREIGN = {
    "JSON": _save_json,
    "Moving AI": _save_map,
    "PNG": _save_picture,
    "ROS": _save_ros,
    "hex": _save_hex,
    "pyamaze": _save_pyamaze,
}
ROOMS = "hex", "pyamaze"

PICTURES = {"a photo": _save_photo, "SVG": _save_svg, "PDF": _save_pdf}

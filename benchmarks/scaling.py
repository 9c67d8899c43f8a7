"""The time and memory of everything that can be called, on mazes of three sizes."""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import clew
from benchmarks.memory import peak_of
from benchmarks.shapes import SHAPES, blocks, cluttered, costly, scattered
from benchmarks.timing import Call, brief
from clew.generate import METHODS as GENERATORS
from clew.search.explore import METHODS

SIZES = 10**3, 10**5, 10**6
HEADING = (
    "| call | 1,000 cells | 100,000 cells | 1,000,000 cells | peak bytes a cell |\n"
    "| --- | --- | --- | --- | --- |"
)

type Task = Callable[[int], Call]
"""Given a number of cells, make the input and return the call to measure."""


def on(make: Callable[[int], clew.Maze], act: Callable[..., object], **options: object) -> Task:
    return lambda cells: partial(act, make(cells), **options)


def searches() -> Iterator[tuple[str, Task]]:
    for name, make in {"walls": cluttered, "costs": costly}.items():
        yield f"Maze, {name}", on(make, clew.Maze.replace)
    yield "Maze.blocks", on(rooms, clew.Maze.blocks)
    yield "pickle a Maze", on(cluttered, lambda maze: pickle.loads(pickle.dumps(maze)))
    for name, make in SHAPES.items():
        yield f"solve, {name}", on(make, clew.solve)
        yield f"distances, {name}", on(make, lambda maze: clew.distances(maze).directions)
    for method in METHODS:
        yield f"solve, {method}", on(cluttered, clew.solve, method=method)
        yield f"explore, {method}", on(cluttered, clew.explore, method=method)
    yield "solve, turn_cost", on(cluttered, clew.solve, turn_cost=2)
    yield "solve, closest", on(SHAPES["sealed goal"], clew.solve, closest=True)
    yield "solve, avoid 50", partial(_with_cells, 50, lambda m, c: clew.solve(m, avoid=c))
    yield "solve, via 10", partial(_with_cells, 10, lambda m, c: clew.solve(m, via=c))
    yield "solve_many, 100", partial(_with_cells, 100, lambda m, c: clew.solve_many(m, c, c[::-1]))
    for name in "spiral", "open ground":
        yield f"smooth, {name}", partial(_smoothing, SHAPES[name])
    yield "inflate, radius 3, margin 5", on(SHAPES["comb"], clew.inflate, radius=3, margin=5)
    for name in "perfect maze", "25% walls, 8 moves", "checkerboard", "one row", "comb":
        yield f"Index, {name}", on(SHAPES[name], clew.Index)
    for method in GENERATORS:
        yield f"generate, {method}", partial(rooms_call, method=method)
    yield "generate, braided", partial(rooms_call, braid=0.5)


def rooms_call(cells: int, **options: object) -> Call:
    return partial(clew.generate, isqrt(cells), isqrt(cells), seed=cells, **options)


def rooms(cells: int) -> clew.Maze:
    return rooms_call(cells)()


def _with_cells(count: int, act: Callable[..., object], cells: int) -> Call:
    maze = cluttered(cells)
    return partial(act, maze, scattered(maze, count))


def _smoothing(make: Callable[[int], clew.Maze], cells: int) -> Call:
    maze = make(cells)
    return partial(clew.smooth, maze, clew.solve(maze))


def files() -> Iterator[tuple[str, Task]]:
    makers = {"digits": blocks, "ascii": blocks, "csv": blocks, "npy": blocks}
    for format, make in (makers | {"lines": rooms, "costs": costly}).items():
        write = partial(clew.write, "maze", format=format)
        yield f"write, {format}", on(make, write)
        yield f"read, {format}", partial(_reading, make, write, format=format)
    for format, save in FOREIGN.items():
        yield f"read, {format}", partial(_reading, rooms if format in ROOMS else blocks, save)
    results = {"route": clew.solve, "field": clew.distances, "trace": clew.explore}
    for name, kinds in {
        "route": "txt png svg",
        "field": "txt png svg",
        "trace": "gif html",
    }.items():
        for kind in kinds.split():
            yield f"draw a {name}, .{kind}", partial(_drawing, results[name], kind)


def _reading(make: Callable, save: Callable, cells: int, **options: object) -> Call:
    save(make(cells))
    return partial(clew.read, "maze", **options)


def _drawing(find: Callable, kind: str, cells: int) -> Call:
    maze = blocks(cells)
    result = find(maze)
    return lambda: clew.draw(maze, result).save(f"drawing.{kind}")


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

COMMANDS = [
    "solve maze.txt",
    "solve maze.txt --json",
    "solve maze.txt -o out.png",
    "explore maze.txt --every 0",
    "explore maze.txt -o out.html",
    "distances maze.txt",
    "distances maze.txt -o out.csv",
    "distances maze.txt -o out.npy",
    "generate {0}x{0}",
    "generate {0}x{0} --style lines",
    "batch maze.txt queries.csv",
]


def _command(line: str, cells: int) -> Call:
    maze = blocks(cells)
    clew.write("maze.txt", maze)
    np.savetxt("queries.csv", scattered(maze, 200).reshape(-1, 4), "%d", ",")
    words = [sys.executable, "-m", "clew", *line.format(isqrt(cells) // 2).split()]
    return partial(subprocess.run, words, capture_output=True, check=True)


def _seconds(call: Call) -> float:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.1 and len(times) < 50):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def rows(wanted: Callable[[str], object]) -> Iterator[str]:
    """Yield a line for each call. A command includes starting Python; its memory is unseen."""
    commands = [(f"`clew {line.format('N')}`", partial(_command, line)) for line in COMMANDS]
    with TemporaryDirectory() as folder, chdir(folder):
        for name, task in [*searches(), *files(), *commands]:
            if not wanted(name):
                continue
            times = [_seconds(task(cells)) for cells in SIZES[:-1]]
            call = task(SIZES[-1])
            peak = "" if name[0] == "`" else f"{peak_of(call) / SIZES[-1]:.1f}"
            times.append(_seconds(call))
            yield f"| {name} | {' | '.join(map(brief, times))} | {peak} |"

"""Races on what surrounds a search: a game's turn, generating, reading, drawing, starting up."""

import io
import random
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import clew
from benchmarks.race import Jobs, Row, Trial, race
from benchmarks.timing import Call, best_times, brief

STEPS = np.array([(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)])


def roguelike_turns(moves: int, seed: int, call: str) -> Iterator[Trial]:
    """From a changed map to the next step of 50 monsters, none of which may pass another."""
    rng = np.random.default_rng(seed)
    rule = {"moves": 8, "cut_corners": "both"} if moves == 8 else {}  # As tcod's diagonals go.
    for _ in range(5):
        walls = np.pad(rng.random((48, 78)) < 0.2, 1, constant_values=True)
        chosen = rng.choice(np.argwhere(~walls), 51, replace=False)
        hero, monsters = tuple(chosen[0].tolist()), chosen[1:]

        def ours(walls=walls, hero=hero, monsters=monsters) -> tuple:  # noqa: ANN001
            chase = clew.distances(clew.Maze(walls=walls, **rule), goal=hero, avoid=monsters)
            if call == "step":
                return chase.values, chase.step(monsters)
            return chase.values, monsters + chase.directions[*monsters.T]

        def agree(one: tuple, other: tuple) -> bool:
            reached = other[0] < np.iinfo(np.int32).max
            return np.allclose(one[0][reached], other[0][reached] / 985, rtol=1e-5)

        yield Trial(ours, partial(_tcod_turn, walls, hero, monsters, moves), agree)


def _tcod_turn(
    walls: np.ndarray, hero: clew.Cell, monsters: np.ndarray, moves: int, _: str
) -> Call:
    path = import_module("tcod.path")

    def turn() -> tuple:
        cost = (~walls).astype(np.int8)
        cost[*monsters.T] = 0
        values = path.maxarray(walls.shape, dtype=np.int32)
        values[hero] = 0
        path.dijkstra2d(values, cost, 985, 1393 if moves == 8 else None, out=values)
        around = monsters[:, None] + STEPS[:moves]
        return values, monsters + STEPS[values[around[..., 0], around[..., 1]].argmin(axis=1)]

    return turn


def plain_backtracker(side: int, seed: int) -> bytearray:
    """The tightest plain Python that we could write: flat, with a border in place of checks."""
    width, draw = side + 2, random.Random(seed).random
    seen = bytearray(b"\1" * width + (b"\1" + bytes(side) + b"\1") * side + b"\1" * width)
    passages = bytearray(len(seen))
    ways = (-width, 1, 2), (width, 2, 1), (-1, 4, 8), (1, 8, 4)
    stack = [width + 1]
    seen[width + 1] = 1
    while stack:
        cell = stack[-1]
        if options := [way for way in ways if not seen[cell + way[0]]]:
            offset, out, back = options[int(draw() * len(options))]
            passages[cell] |= out
            passages[cell + offset], seen[cell + offset] = back, 1
            stack.append(cell + offset)
        else:
            stack.pop()
    return passages


def against(
    job: str, aim: float, ours: Call, peer: str, theirs: Call, clock: Callable = time.process_time
) -> Row:
    mine, other = best_times([ours, theirs], clock, seconds=3)
    return Row(job, brief(mine), f"{peer} {brief(other)}", other / mine, aim)


def generating(seed: int) -> Iterator[Row]:
    ours, plain = partial(clew.generate, 500, 500, seed=seed), partial(plain_backtracker, 500, seed)
    yield against("generate 500×500 rooms", 50, ours, "plain Python", plain)


def _photograph(seed: int) -> Image.Image:
    """Return a maze with smoothed walls, a margin and a tilt, 4001 pixels across."""
    floor = ~clew.generate(230, 230, seed=seed).blocks().walls
    floor[0, 1] = floor[-1, -2] = True
    picture = Image.fromarray(np.pad(floor, 20, constant_values=True)).convert("L")
    picture = picture.resize((4001, 4001), Image.Resampling.NEAREST)
    return picture.rotate(2, Image.Resampling.BILINEAR, fillcolor=255)


def files(seed: int) -> Iterator[Row]:
    maze = clew.generate(2000, 2000, seed=seed).blocks()
    with TemporaryDirectory() as folder:
        text, table, picture = (Path(folder, f"maze.{kind}") for kind in ("txt", "csv", "png"))
        clew.write(text, maze)
        clew.write(table, maze)
        floor = ~maze.walls
        floor[0, 1] = floor[-1, -2] = True
        Image.fromarray(floor).convert("L").save(picture)
        full, tilted = Path(folder, "maze.█.txt"), Path(folder, "maze.tilted.png")
        full.write_text(text.read_text().translate(str.maketrans("1069", "█ SG")), "utf-8")
        _photograph(seed).save(tilted)
        yardsticks = {
            full: (1 / 3, "solving it", lambda: clew.solve(maze).cells),
            tilted: (1 / 5, "Pillow decoding", lambda: np.asarray(Image.open(tilted))),
            text: (1 / 3, "solving it", lambda: clew.solve(maze).cells),
            table: (1, "loadtxt", partial(np.loadtxt, table, np.uint8, delimiter=",")),
            picture: (1 / 5, "Pillow decoding", lambda: np.asarray(Image.open(picture))),
        }
        for file, (aim, *yardstick) in yardsticks.items():
            yield against(
                f"read 4001² {''.join(file.suffixes)}", aim, partial(clew.read, file), *yardstick
            )
        route = clew.solve(maze)
        clew.draw(maze, route).save(picture)
        finished = Image.open(picture).copy()
        yield against(
            "save 4001² with its route as .png",
            1 / 2,
            lambda: clew.draw(maze, route).save(picture),
            "Pillow encoding",
            lambda: finished.save(io.BytesIO(), "png"),
        )


def starting() -> Iterator[Row]:
    run = partial(subprocess.run, capture_output=True, check=True)
    example = Path(__file__).parents[1] / "examples" / "classic.txt"
    ours = partial(run, [Path(sysconfig.get_path("scripts"), "clew"), "solve", example])
    bare = partial(run, [sys.executable, "-c", "import numpy"])
    yield against("clew solve classic.txt", 1 / 1.3, ours, "import numpy", bare, time.perf_counter)


def jobs(seed: int) -> Jobs:
    """Return the races by name."""

    def turns() -> Iterator[Row]:
        for moves in 4, 8:
            for call in "step", "directions":
                job = f"roguelike turn, {moves} moves, by `{call}`"
                yield race(job, 3, ["tcod"], roguelike_turns(moves, seed, call))

    return {
        "roguelike": turns,
        "generate": partial(generating, seed),
        "read and save": partial(files, seed),
        "start-up": starting,
    }

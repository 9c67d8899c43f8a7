"""The command, from starting Python to its exit."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from math import isqrt

import numpy as np

import clew
from benchmarks.scaling.task import Task
from benchmarks.shapes import blocks, hilly, scattered
from benchmarks.timing import Call

COMMANDS = [
    "solve maze.txt",
    "solve maze.txt --json",
    "solve maze.txt -o out.png",
    "explore maze.txt --every 0",
    "explore maze.txt -o out.html",
    "distances maze.txt",
    "distances maze.txt -o out.csv",
    "distances maze.txt -o out.npy",
    "generate {side}x{side}",
    "generate {side}x{side} --style lines",
    "batch maze.txt queries.csv",
    "generate 20x30 --count {pages} --key -o out.pdf",
    "solve terrain.npy --json",
    "solve terrain.npy --json --limit 20",
    "solve terrain.npy --json --turn-cost 2 --heading right",
    "solve terrain.npy --json --lengths 93,74 --pay mean",
    "solve terrain.npy --json --wrap both --link 0,0:2,2:1 --size 2",
    "solve terrain.npy --moves 6 --layout odd-r -o out.png",
    "distances terrain.npy -o out.npy",
]


# The rooms on a page of the worksheet above.
PAGE = 20 * 30


def tasks() -> Iterator[tuple[str, Task]]:
    for line in COMMANDS:
        yield f"`clew {line.format(side='N', pages='N')}`", partial(_command, line)


def run(line: str) -> None:
    words = [sys.executable, "-m", "clew", *line.split()]
    done = subprocess.run(words, capture_output=True, check=False)
    if done.returncode and not ("--limit" in line and b"No route" in done.stderr):
        raise RuntimeError(done.stderr.decode())


def _command(line: str, cells: int) -> Call:
    maze = blocks(cells)
    clew.write("maze.txt", maze)
    clew.write("terrain.npy", hilly(cells))
    np.savetxt("queries.csv", scattered(maze, 200).reshape(-1, 4), "%d", ",")
    # A room is four cells, with its walls.
    return partial(run, line.format(side=isqrt(cells) // 2, pages=1 + cells // (4 * PAGE)))

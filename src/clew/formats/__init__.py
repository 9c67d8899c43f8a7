"""Mazes as files: choosing a format, reading it and writing it."""

from pathlib import Path
from typing import Any

import numpy as np
import webencodings

from clew.cells import Array
from clew.errors import FormatError
from clew.files import File, replacing
from clew.maze import Maze, Source, sourced
from clew.results import Field

FORMATS = ("digits", "ascii")


def read(file: File, **options: Any) -> Maze:  # noqa: ANN401
    """Return the maze in a file."""
    return load(Path(file).read_bytes(), str(file), **options)


def parse(text: str, **options: Any) -> Maze:  # noqa: ANN401
    """Return the maze in a string."""
    return load(text.encode(), "<text>", **options)


def load(data: bytes, name: str, **options: Any) -> Maze:  # noqa: ANN401
    """Return the maze in the bytes of a file."""
    options.pop("format", None), options.pop("wall", None)
    rows = webencodings.decode(data, "utf-8")[0].strip("\r\n").splitlines()
    if len({len(row) for row in rows}) != 1:
        raise FormatError("the rows differ in length. Make them all alike.", name)
    codes = np.frombuffer("".join(rows).encode("latin-1", "replace"), np.uint8)

    def find(symbols: bytes) -> Array[np.bool]:
        return np.isin(codes, list(symbols)).reshape(len(rows), -1)

    for role, symbols in ("start", b"6S"), ("goal", b"9G"):
        if options.get(role) is None and find(symbols).any():
            options[role] = np.argwhere(find(symbols))
    maze = Maze(walls=find(b"1#"), **options)
    return sourced(maze, Source(name, "{}×{} text".format(*maze.shape)))


def render(maze: Maze, format: str) -> bytes:
    """Return a maze as the bytes of a file."""
    blocks = maze.blocks()
    floor, wall, start, goal = b"0169" if format == "digits" else b" #SG"
    codes = np.where(blocks.walls, wall, floor).astype(np.uint8)
    for cell in blocks.goals:
        codes[cell] = goal
    if blocks.start is not None:
        codes[blocks.start] = start
    return np.pad(codes, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def write(file: File, maze: Maze, *, format: str | None = None) -> None:
    """Save a maze."""
    with replacing(file) as stream:
        stream.write(render(maze, format or "digits"))


def write_field(file: File, field: Field) -> None:
    """Save a field's values as .npy or .csv."""
    with replacing(file) as stream:
        if Path(file).suffix.lower() == ".npy":
            np.save(stream, field.values)
        else:
            np.savetxt(stream, field.values, "%.17g", ",")

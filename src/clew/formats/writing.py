"""Choosing how to write a maze, and refusing a format that would lose part of it."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from clew.errors import ClewError
from clew.files import File, replacing
from clew.formats.settings import factor_arrays, needs_settings, write_settings
from clew.formats.table import TABLE, WRITTEN
from clew.maze import Maze, still

if TYPE_CHECKING:
    from clew.search.field import Field


def write(file: File, maze: Maze, *, format: str | None = None) -> None:
    """Save a maze so that `read` gives it back: as .txt, .csv or .npy, or in the `format` named.

    Only .npy holds every maze. The formats "digits" and "ascii" show thin walls as `maze.blocks()`.
    """
    maze = still(maze)
    data = render(maze, format or _format_for(Path(file).suffix.lower(), maze))
    with replacing(file) as stream:
        stream.write(data)


def render(maze: Maze, format: str) -> bytes:
    r"""Return a maze as the bytes of a file.

    >>> render(Maze(walls=[[0, 0, 1], [1, 0, 0]], start=(0, 0), goal=(1, 2)), "digits")
    b'601\n109\n'
    """
    if format not in WRITTEN:
        raise ClewError(f"clew does not write {format!r}. Choose from {', '.join(WRITTEN)}.")
    if format == "npy":
        from clew.formats.npy import write_npy

        return write_npy(maze)
    if format in {"digits", "ascii"} and maze.frame is None:
        maze = maze.blocks()
    layer = str(TABLE[format].holds)
    _refuse_loss(maze, format, layer)
    ends = [*maze.goals, *([maze.start] if maze.start else [])]
    walls = maze.walls
    shown = layer != "costs" and len(set(ends)) == len(ends) and not any(walls[at] for at in ends)
    data = _cells(maze if shown or not ends else maze.replace(start=None, goal=None), format)
    if shown and maze.start and maze.goals and not needs_settings(maze):
        return data
    return data + write_settings(maze, [layer], ends=not shown).encode() + b"\n"


def write_field(file: File, field: Field) -> None:
    """Save a field's values as .npy or .csv, with `inf` where nothing is reached."""
    from clew.formats.costs import write_costs

    kind = Path(file).suffix.lower()
    if kind not in {".npy", ".csv"}:
        raise ClewError(f"a field is saved as .npy or .csv, not as {Path(file).name!r}.")
    with replacing(file) as stream:
        if kind == ".npy":
            np.save(stream, field.values)
        else:
            stream.write(write_costs(field.values))


def _format_for(extension: str, maze: Maze) -> str:
    match extension:
        case ".txt" | "":
            return "digits" if maze.passages is None else "lines"
        case ".csv":
            return "csv" if maze.cost is None else "costs"
        case ".npy":
            return "npy"
    raise ClewError(
        f"a maze is written as .txt, .csv or .npy, not {extension!r}. Name a format=, or make "
        "a picture with clew.draw(maze).save(file)."
    )


def _refuse_loss(maze: Maze, format: str, layer: str) -> None:
    thin, priced = maze.passages is not None, maze.cost is not None
    if factor_arrays(maze):
        lost, fix = "arrays of direction costs", ".npy"
    elif priced and layer != "costs":
        lost, fix = "costs", ".npy" if thin else ".csv or .npy"
    elif thin and layer != "passages":
        lost, fix = "thin walls", ".npy, or write maze.blocks()"
    elif layer == "passages" and not thin:
        lost, fix = "cells that are walls", "the format digits or ascii"
    elif layer == "passages" and (maze.walls.any() or _has_one_way(maze)):
        lost, fix = "one-way passages or cells that are walls", ".npy"
    elif layer == "costs" and not priced:
        lost, fix = "a maze without costs", "the format csv"
    else:
        return
    raise ClewError(f"the format {format} cannot hold {lost}. Use {fix}.")


def _has_one_way(maze: Maze) -> bool:
    """Return whether any passage is open from one side only, whatever the agent can use."""
    if not (maze.size > 1 or maze.direction_cost or maze.links):
        return bool(maze._grid.one_way)
    return bool(Maze(passages=maze.passages, wrap=maze.wrap)._grid.one_way)


def _cells(maze: Maze, format: str) -> bytes:
    if maze.passages is not None:
        from clew.formats.lines import write_lines

        return write_lines(maze, maze.passages)
    if maze.cost is not None:
        from clew.formats.costs import write_costs

        return write_costs(np.where(maze.walls, np.inf, maze.cost))
    from clew.formats.plain import write_cells

    if format != "ascii":
        return write_cells(maze, b"0169", b"," * (format == "csv"))
    # Spaces are easier on the eye, but only a whole outer wall keeps them from being trimmed.
    walls = maze.walls
    closed = walls[[0, -1]].all() and walls[:, [0, -1]].all()
    return write_cells(maze, b"%c#SG" % b". "[bool(closed)])

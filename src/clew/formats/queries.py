"""Lists of starts and goals: a Moving AI scenario, or a CSV of cells."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clew.cells import Array, as_cell
from clew.errors import CellError, FormatError
from clew.files import File
from clew.formats.document import Document
from clew.formats.guess.text.fields import fields
from clew.formats.movingai import read_scenario
from clew.formats.numbers import read_numbers, words
from clew.formats.reading import naming
from clew.maze import Maze

COLUMNS = "start_row", "start_column", "goal_row", "goal_column"


class Queries(NamedTuple):
    """Starts and goals as n×2 arrays, and each route's true length if the file has it."""

    starts: Array[np.int32]
    goals: Array[np.int32]
    lengths: Array[np.float64] | None


def read_queries(file: File, maze: Maze) -> Queries:
    """Return the queries in a file, all of whose cells are open cells of the maze."""
    with naming(os.fspath(file)), Path(file).open("rb") as stream:
        lines = enumerate(Document(stream, None).lines, 1)
        rows = {at: line for at, line in lines if words(line) and not line.startswith("#")}
        lengths = None
        if rows and rows[min(rows)].lower().split()[0] == "version":
            del rows[min(rows)]
            cells, lengths = read_scenario(rows, maze.shape)
        else:
            rows, cells = _read_csv(rows)
        if not rows:
            raise FormatError(f"there are no queries. Write {','.join(COLUMNS)} on each line.")
        ends = _checked(cells.reshape(-1, 2), list(rows), maze)
    return Queries(ends[::2].copy(), ends[1::2].copy(), lengths)


def _read_csv(rows: dict[int, str]) -> tuple[dict[int, str], Array[np.float64]]:
    expected = f"four numbers: {','.join(COLUMNS)}"
    for header in list(rows)[:10]:
        names = [re.sub("[^a-z]", "", name.lower()) for name in re.split("[,;\t]", rows[header])]
        wanted = [column.replace("_", "") for column in COLUMNS]
        if set(wanted) <= set(names):
            # With a header, the columns may come in any order and among others.
            rows = {at: line for at, line in rows.items() if at > header}
            separator = max(",;\t", key=next(iter(rows.values()), "").count)
            places = [names.index(name) for name in wanted]
            table = [fields(line, separator) for line in rows.values()]
            split = [" ".join(row[at] for at in places if at < len(row)) for row in table]
            return rows, read_numbers(split, list(rows), 4, expected)
    return rows, read_numbers(list(rows.values()), list(rows), 4, expected)


def _checked(ends: Array[np.float64], lines: list[int], maze: Maze) -> Array[np.int32]:
    """Return the start and the goal of each query in turn, or name the line of one that is bad."""
    fits = ((ends >= 0) & (ends < maze.shape) & (ends % 1 == 0)).all(axis=1)
    cells = np.where(fits[:, None], ends, 0).astype(np.int32)
    bad = ~fits | maze.walls[*cells.T]
    if not bad.any():
        return cells
    query, end = divmod(int(bad.argmax()), 2)
    role, given = ("start", "goal")[end], ends[bad.argmax()].tolist()
    try:
        cell = as_cell([int(at) if at % 1 == 0 else at for at in given], maze.shape, role)
    except CellError as error:
        raise FormatError(error.message, line=lines[query]) from None
    raise FormatError(f"{role} {cell} is in a wall. Choose an open cell.", line=lines[query])

"""Lists of starts and goals: a Moving AI scenario, or a CSV of cells."""

import os
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clew.cells import Array, as_cell
from clew.errors import CellError, FormatError
from clew.files import File
from clew.formats.document import Document
from clew.formats.dynamic import Change, read_dynamic
from clew.formats.guess.format import is_dynamic, refuse_foreign
from clew.formats.guess.text.fields import column_names, columns
from clew.formats.numbers import read_numbers, words
from clew.formats.reading import naming
from clew.formats.scenario import read_scenario, right_costs
from clew.maze import Maze

COLUMNS = "start_row", "start_column", "goal_row", "goal_column"

# How many lines of titles may come before the header.
_PREAMBLE = 10
# A spreadsheet's error, such as #N/A or #REF!, begins as a comment does.
_SHEET_ERROR = r"(?i)#(?:N/A|NV|[\w/¡¿]+[!?]|#*)(?:[,;\t]|(?<!#) *$)"
_EMPTY_FIELD = r"[^\s,;] *[,;] *[,;][ ,;]*[^\s,;]"


class Queries(NamedTuple):
    """Starts and goals as n×2 arrays, and what a scenario says of their routes."""

    starts: Array[np.int32]
    goals: Array[np.int32]
    lengths: Array[np.float64] | None = None
    """As the file has them."""
    right: Array[np.float64] | None = None
    """The least and the greatest cost that agree with each length, n×2. `inf` for no route."""
    changes: Sequence[Change] = ()


def read_queries(file: File, maze: Maze) -> Queries:
    """Return the queries in a file. Only a scenario may have ends in walls."""
    with naming(os.fspath(file)), Path(file).open("rb") as stream:
        refuse_foreign(document := Document(stream, None))
        lines = {at: line for at, line in enumerate(document.lines, 1) if words(line)}
        rows = {at: line for at, line in lines.items() if not _is_comment(line)}
        scenario = bool(rows) and words(rows[min(rows)])[0].lower() == "version"
        changes: list[Change] = []
        if is_dynamic(document):
            rows, table, changes = read_dynamic(rows, Path(file).parent, maze.shape)
        elif scenario:
            del rows[min(rows)]
            table = read_scenario(rows, maze.shape)
        else:
            rows, table = _read_csv(lines, rows)
        if not rows:
            raise FormatError(f"there are no queries. Write {','.join(COLUMNS)} on each line.")
        ends = _checked(table[:, :4].reshape(-1, 2), list(rows), maze, walls_too=scenario)
    starts, goals = ends[::2].copy(), ends[1::2].copy()
    if not scenario:
        return Queries(starts, goals)
    return Queries(starts, goals, table[:, 4], right_costs(table, list(rows.values())), changes)


def needs_no_map(file: File) -> bool:
    """Return whether a file is a scenario that brings its own, changing map."""
    with Path(file).open("rb") as stream:
        return is_dynamic(Document(stream, None))


def _is_comment(line: str) -> bool:
    """Return whether a line is a remark, rather than a query with a # in its first field."""
    if not line.startswith("#") or re.match(_SHEET_ERROR, line):
        return False
    return line.lstrip("#")[:1] == " " or sum(word.isdecimal() for word in words(line)) < 2


def _read_csv(
    lines: dict[int, str], rows: dict[int, str]
) -> tuple[dict[int, str], Array[np.float64]]:
    """Return the queries among the rows. A header may be any of the lines, a comment included."""
    expected = f"four numbers: {','.join(COLUMNS)}"
    wanted = [column.replace("_", "") for column in COLUMNS]
    for header in islice(lines, _PREAMBLE):
        separator, names = column_names(lines[header])
        if set(wanted) <= set(names):
            # With a header, the columns may come in any order and among others.
            rows = {at: line for at, line in rows.items() if at > header}
            split = columns([*rows.values()], separator, [*map(names.index, wanted)])
            return rows, read_numbers(split, list(rows), 4, expected)
        if header in rows and all(map(str.isdecimal, words(lines[header]))):
            break  # The queries have begun, so a header further on must not hide them.
    for at, line in rows.items():
        if re.search(_EMPTY_FIELD, line):
            raise FormatError(f"expected {expected}.", line=at)
    return rows, read_numbers(list(rows.values()), list(rows), 4, expected)


def _checked(
    ends: Array[np.float64], lines: list[int], maze: Maze, walls_too: bool
) -> Array[np.int32]:
    """Return the start and the goal of each query in turn, or name the line of one that is bad."""
    fits = ((ends >= 0) & (ends < maze.shape) & (ends % 1 == 0)).all(axis=1)
    cells = np.where(fits[:, None], ends, 0).astype(np.int32)
    bad = ~fits if walls_too else ~fits | maze._blocked()[*cells.T]
    if not bad.any():
        return cells
    query, end = divmod(int(bad.argmax()), 2)
    role, given = ("start", "goal")[end], ends[bad.argmax()].tolist()
    try:
        cell = as_cell([int(at) if at % 1 == 0 else at for at in given], maze.shape, role)
    except CellError as error:
        raise FormatError(error.message, line=lines[query]) from None
    fault = "is in a wall" if maze.walls[cell] else f"has no room for a size of {maze.size}"
    raise FormatError(f"{role} {cell} {fault}. Choose an open cell.", line=lines[query])

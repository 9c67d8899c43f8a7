"""Which cells can be joined by a straight line, and pulling a route taut along such lines."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.directions import diagonal_of
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map, is_floor
from cython.cimports.clew._kernels.grid.steps import cheaper, cost_at
from cython.cimports.clew._kernels.search.labels import AVOIDED
from cython.cimports.clew._kernels.search.query import cells_of
from cython.cimports.clew._kernels.search.state import Search, count_work
from cython.cimports.clew._kernels.search.workspace import begin, borrow, clean, give_back
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import INFINITY, hypot
from cython.cimports.libc.stdint import int64_t

# A cell is joined to one of this many before it. Each corner leaves about two, one from each end.
_FEW = cython.declare(cython.const[cython.int], 4)


def visible(grid: Grid, cell: cython.int, numbers: np.ndarray) -> np.ndarray:
    """Return whether the line from a cell to each of some others is open."""
    workspace = borrow(grid, grid.map.cells, 0)
    ends: cython.int[::1] = numbers
    result = np.empty(len(numbers), bool)
    seen = cython.cast(cython.p_uchar, address(result))
    with cython.nogil:
        for i in range(ends.shape[0]):
            seen[i] = _price(cython.address(workspace.search), cell, ends[i]) < INFINITY
    give_back(workspace, grid)
    return result


def tauten(grid: Grid, numbers: np.ndarray, avoid: np.ndarray) -> np.ndarray | None:
    """Return the cells that are still needed on a chain of lines, or None if a line is blocked.

    Looking as far as possible overshoots each corner, to one side going forwards and to the other
    going backwards. So both are done, and the cheapest way through the cells found is kept.
    """
    workspace = borrow(grid, grid.map.cells, 0)
    search: cython.pointer[Search] = cython.address(workspace.search)
    search.query.avoid = cells_of(avoid)
    begin(search)
    cells: cython.int[::1] = numbers
    total: cython.double[::1] = np.zeros(len(numbers))
    seen = np.zeros(len(numbers), np.uint8)
    marks: cython.uchar[::1] = seen
    last = cells.shape[0] - 1
    with cython.nogil:
        for i in range(last):
            total[i + 1] = total[i] + _price(search, cells[i], cells[i + 1])
    kept = None
    if total[last] < INFINITY:
        with cython.nogil:
            _look_along(search, cells, total, marks, False)
            _look_along(search, cells, total, marks, True)
        kept = _cheapest_through(search, numbers[seen > 0], seen[seen > 0])
    clean(search)
    give_back(workspace, grid)
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _look_along(
    search: cython.pointer[Search],
    cells: cython.int[::1],
    total: cython.double[::1],
    seen: cython.uchar[::1],
    backwards: cython.bint,
) -> cython.int:
    """From one end, go to a far cell in sight again and again. Mark those 1, or 2 `backwards`.

    The line reaches twice as far along the chain until it fails, and then closes in on the last
    cell that holds. That takes time nearly in proportion to the route.
    """
    last = cells.shape[0] - 1
    anchor: cython.Py_ssize_t = 0
    seen[last * backwards] |= 1 + backwards
    while anchor < last:
        good, bad = anchor + 1, last + 1
        while good + 1 < bad:
            tried = min(last, 2 * good - anchor) if bad > last else (good + bad) // 2
            early, late = (last - tried, last - anchor) if backwards else (anchor, tried)
            if not cheaper(total[late], total[early] + _price(search, cells[early], cells[late])):
                good = tried
            else:
                bad = tried
        anchor = good
        seen[last - anchor if backwards else anchor] |= 1 + backwards
    return 0


@cython.cfunc
def _cheapest_through(
    search: cython.pointer[Search], numbers: object, seen: cython.uchar[::1]
) -> object:
    """Join each cell to one of the few before it, or to the last that was seen going forwards."""
    cells: cython.int[::1] = numbers
    total: cython.double[::1] = np.zeros(len(numbers))
    before: cython.Py_ssize_t[::1] = np.zeros(len(numbers), np.intp)
    keep = np.zeros(len(numbers), np.uint8)
    kept: cython.uchar[::1] = keep
    forward: cython.Py_ssize_t = 0
    with cython.nogil:
        for i in range(1, cells.shape[0]):
            total[i], before[i] = total[forward] + _price(search, cells[forward], cells[i]), forward
            for j in range(max(0, i - _FEW), i):
                price = total[j] + _price(search, cells[j], cells[i])
                if cheaper(price, total[i]):
                    total[i], before[i] = price, j
            forward = i if seen[i] & 1 else forward
        i = cells.shape[0] - 1
        while not kept[i]:
            kept[i] = True
            i = before[i]
    return numbers[keep > 0]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _price(search: cython.pointer[Search], cell: cython.int, end: cython.int) -> cython.double:
    """Return the cost along the line between two centres, or infinity if it is not open."""
    map, exits = search.map, search.map.exits
    down: int64_t = end // map.columns - cell // map.columns
    across: int64_t = end % map.columns - cell % map.columns
    vertical: cython.int = down > 0
    horizontal: cython.int = 2 + (across > 0)
    # Time runs from 0 to `whole`, in units that make each crossing of a grid line an integer.
    row_time: int64_t = 2 * max(across, -across, 1)
    column_time: int64_t = 2 * max(down, -down, 1)
    whole = row_time * column_time // 2
    next_row = row_time // 2 if down else whole
    next_column = column_time // 2 if across else whole
    now: int64_t = 0
    paid: cython.double = 0
    count_work(search, row_time + column_time)
    slanting: cython.bint = down and across and row_time != column_time
    if map.inflated and slanting and not _in_open_squares(map, cell, down, across):
        return INFINITY
    while True:
        until = min(next_row, next_column, whole)
        paid += cost_at(map, cell) * (until - now) / whole
        now = until
        if cell == end:
            return paid * hypot(down * map.lengths[vertical], across * map.lengths[horizontal])
        direction = vertical if next_row < next_column else horizontal
        is_open: cython.bint = exits[cell] >> direction & 1
        if next_row == next_column:
            # Through a corner: by the rule for diagonals, or with both ways round it open.
            direction = diagonal_of(vertical, horizontal)
            is_open = exits[cell] >> direction & 1 or (
                _round(search, cell, vertical, horizontal)
                and _round(search, cell, horizontal, vertical)
            )
        cell += map.offsets[direction]
        if not is_open or (search.labels.marks[cell] & AVOIDED and cell != end):
            return INFINITY
        next_row += row_time if next_row == now else 0
        next_column += column_time if next_column == now else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _round(
    search: cython.pointer[Search], cell: cython.int, first: cython.int, second: cython.int
) -> cython.bint:
    exits = search.map.exits
    return exits[cell] >> first & 1 and exits[cell + search.map.offsets[first]] >> second & 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _in_open_squares(
    map: cython.pointer[cython.const[Map]], cell: cython.int, down: int64_t, across: int64_t
) -> cython.bint:
    """Say whether a slanting line stays in squares whose four corners are centres of floor cells.

    No point of such a square is nearer to a wall than one of its corners is.
    """
    row, column = cell // map.columns, cell % map.columns
    rows, columns = max(down, -down), max(across, -across)
    vertical: cython.int = 1 if down > 0 else -1
    horizontal: cython.int = 1 if across > 0 else -1
    for i in range(rows):
        for j in range(i * columns // rows, ((i + 1) * columns + rows - 1) // rows + 1):
            at, beside = row + i * vertical, column + j * horizontal
            if not (is_floor(map, at, beside) and is_floor(map, at + vertical, beside)):
                return False
    return True

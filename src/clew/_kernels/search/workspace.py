"""The memory that a search works in. Each running search has its own, and leaves it clean.

Cleaning undoes only what a short search touched, so it costs the same on any size of maze. A search
that is interrupted never gives its workspace back.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.search.heuristic import take_aim
from cython.cimports.clew._kernels.search.labels import AVOIDED, GOAL, SOURCE, Labels, touch
from cython.cimports.clew._kernels.search.query import Cells, Query
from cython.cimports.clew._kernels.search.state import Search
from cython.cimports.clew._kernels.support.buckets import RING
from cython.cimports.clew._kernels.support.lists import reserve
from cython.cimports.clew._kernels.support.radix import PILES
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset

# Workspaces for up to this many cells serve any maze. A larger one is freed with its maze.
_SMALL = cython.declare(cython.Py_ssize_t, 2**22)
_spare = cython.declare(list, [])
# Cleaning one listed cell takes as long as wiping this many distances, or this many marks.
_DISTANCES_A_CELL = cython.declare(cython.const[cython.int], 8)
_MARKS_A_CELL = cython.declare(cython.const[cython.int], 64)


@cython.cclass
class Workspace:
    """The owner of a `Search` and its arrays."""

    def __dealloc__(self) -> None:
        search = cython.address(self.search)
        scratch = cython.address(search.scratch)
        for slot in range(RING):
            free(scratch.buckets.slots[slot].items)
        for pile in range(PILES):
            free(scratch.buckets.far.piles[pile].items)
        for i in range(3):
            free(scratch.ints[i].items)
            free(scratch.heaps[i].items)
        free(scratch.doubles.items)
        free(scratch.bytes.items)
        free(search.labels.touched.items)
        free(search.labels.link_parents.items)
        free(search.path.moves.items)
        free(search.path.landings.items)


def borrow(grid: Grid, marks: cython.Py_ssize_t, distances: cython.Py_ssize_t) -> Workspace:
    """Return a workspace with an empty query, and at least so many marks and distances."""
    spare: list = grid.spare or _spare
    workspace: Workspace = spare.pop() if spare else Workspace()
    if marks > workspace.mark_room:
        workspace._marks, workspace.mark_room = np.zeros(marks, np.uint8), marks
        workspace.marks = cython.cast(cython.p_uchar, address(workspace._marks))
    if distances > workspace.dist_room:
        workspace._dist, workspace.dist_room = np.empty(distances), distances
        workspace.dist = cython.cast(cython.p_double, address(workspace._dist))
        with cython.nogil:
            fill(workspace.dist, distances)
    search = cython.address(workspace.search)
    nowhere = Cells(cython.NULL, 0)
    search.map = cython.address(grid.map)
    search.query = Query(nowhere, nowhere, nowhere, False, False, 0, INFINITY)
    search.labels.marks, search.labels.kept = workspace.marks, False
    search.labels.dist = workspace.dist if distances else cython.NULL
    search.labels.touched.count = search.labels.worth_listing = 0
    reserve(cython.address(search.labels.link_parents), grid.map.link_count)
    search.recording, search.cancelled, search.work = cython.NULL, cython.NULL, 0
    search.doubts_from = PY_SSIZE_T_MAX
    return workspace


def give_back(workspace: Workspace, grid: Grid) -> cython.int:
    """Keep a clean workspace for the next search."""
    size = max(workspace.mark_room, grid.map.cells, workspace.search.scratch.bytes.room // 8)
    if size <= _SMALL:
        _spare.append(workspace)
    elif grid.spare is None:
        grid.spare = [workspace]
    else:
        grid.spare.append(workspace)
    return 0


def begin(search: cython.pointer[Search]) -> cython.int:
    """Mark the goals, the avoided cells and the sources, and take aim."""
    labels, query = cython.address(search.labels), cython.address(search.query)
    labels.touched.count = 0
    wiping: cython.bint = labels.dist and not labels.kept
    labels.worth_listing = search.map.cells // (_DISTANCES_A_CELL if wiping else _MARKS_A_CELL)
    for i in range(query.goals.count):
        labels.marks[query.goals.items[i]] = GOAL
    touch(labels, query.goals.items, query.goals.count)
    _mark(labels, query.avoid, AVOIDED)
    _mark(labels, query.sources, SOURCE)
    if labels.dist:
        for i in range(query.avoid.count):
            if labels.marks[query.avoid.items[i]] & AVOIDED:
                labels.dist[query.avoid.items[i]] = -INFINITY  # So no step improves it.
        for i in range(0 if query.resumed else query.sources.count):
            labels.dist[query.sources.items[i]] = 0
    take_aim(cython.address(search.heuristic), search.map, query.goals)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _mark(labels: cython.pointer[Labels], cells: Cells, mark: cython.int) -> cython.int:
    for i in range(cells.count):
        labels.marks[cells.items[i]] = labels.marks[cells.items[i]] & GOAL | mark
    return touch(labels, cells.items, cells.count)


def clean(search: cython.pointer[Search]) -> cython.int:
    """Undo all that has been marked since `begin`. The list of it stays until the next."""
    labels = cython.address(search.labels)
    marks, touched = labels.marks, labels.touched.items
    dist: cython.p_double = cython.NULL if labels.kept else labels.dist
    if labels.worth_listing < 0:
        memset(marks, 0, search.map.cells)
        return fill(dist, search.map.cells) if dist else 0
    for i in range(labels.touched.count):
        marks[touched[i]] = 0
    for i in range(labels.touched.count if dist else 0):
        dist[touched[i]] = INFINITY
    return 0


def fill(dist: cython.p_double, count: cython.Py_ssize_t) -> cython.int:
    """Make distances infinite. There may be gigabytes of them, so Ctrl-C is heard meanwhile."""
    stint: cython.Py_ssize_t = 65536
    for first in range(0, count, 65536):
        for i in range(first, min(count, first + stint)):
            dist[i] = INFINITY
        poll(first // 4, stint // 4)
    return 0

"""The memory that a search works in. Each running search has its own, and leaves it clean.

Cleaning undoes only what a short search touched, so it costs the same on any size of maze. A search
that is interrupted never gives its workspace back.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.steps import BLOCKED, GOAL, REACHED, SOURCE
from cython.cimports.clew._kernels.search.state import AIMS, POLL, Box, Search, spend, touch
from cython.cimports.clew._kernels.support.buckets import RING
from cython.cimports.clew._kernels.support.radix import PILES
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset

# Small workspaces serve any maze. Larger ones belong to their maze, and are freed with it.
_SMALL = cython.declare(cython.Py_ssize_t, 2**22)
_spare = cython.declare(list, [])


@cython.cclass
class Workspace:
    """The owner of a `Search` and its arrays."""

    def __dealloc__(self) -> None:
        search = cython.address(self.search)
        for slot in range(RING):
            free(search.buckets.slots[slot].items)
        for pile in range(PILES):
            free(search.buckets.far.piles[pile].items)
        free(search.touched.items)
        free(search.first.items)
        free(search.second.items)
        free(search.sums.items)
        free(search.heap.items)
        free(search.other_heap.items)
        free(search.sighted.items)
        free(search.jumps.items)
        free(search.labels)
        free(search.back.items)
        free(search.trail.items)
        free(search.added.items)
        free(search.offsets.items)
        free(search.keys.items)


def borrow(grid: Grid, shift: cython.int, weighs: cython.bint) -> Workspace:
    """Return a workspace with 2**shift states a cell, or with none if the caller brings its own."""
    marks: cython.Py_ssize_t = 0 if shift < 0 else grid.map.cells << shift
    spare: list = grid.spare or _spare
    workspace: Workspace = spare.pop() if spare else Workspace()
    if marks > workspace.mark_room:
        workspace._marks = np.zeros(marks, np.uint8)
        workspace.marks = cython.cast(cython.p_uchar, address(workspace._marks))
        workspace.mark_room = marks
    search = cython.address(workspace.search)
    search.marks = workspace.marks
    search.map = cython.address(grid.map)
    search.exits = grid.map.exits
    search.backwards = search.recording = False
    search.source_count = search.goal_count = search.avoid_count = 0
    search.limit = INFINITY
    search.turn_cost, search.shift = 0, max(shift, 0)
    search.spent, search.next_poll = 0, POLL
    search.cancelled = cython.NULL
    search.dist = cython.NULL
    if shift > 0:
        if marks > workspace.headed_room:
            # NumPy would ask for huge pages, each of which takes long to touch for the first time.
            workspace._headed = PyBytes_FromStringAndSize(cython.NULL, 8 * marks)
            workspace.headed_room = marks
            workspace.headed = cython.cast(cython.p_double, address(workspace._headed))
        search.dist = workspace.headed
    elif weighs:
        if marks > workspace.dist_room:
            workspace._dist, workspace.dist_room = np.empty(marks), marks
            workspace.dist = cython.cast(cython.p_double, address(workspace._dist))
            with cython.nogil:
                fill(search, workspace.dist, marks)
        search.dist = workspace.dist
    return workspace


def give_back(workspace: Workspace, grid: Grid) -> cython.int:
    """Keep a clean workspace for the next search."""
    if workspace.mark_room <= _SMALL and grid.map.cells <= _SMALL:
        _spare.append(workspace)
    elif grid.spare is None:
        grid.spare = [workspace]
    else:
        grid.spare.append(workspace)
    return 0


def set_out(search: cython.pointer[Search]) -> cython.int:
    """Mark the goals, the avoided cells and the sources, and take aim."""
    states = search.map.cells << search.shift
    search.touched.count = 0
    search.worth_listing = states // (8 if search.dist else 64)
    search.aim_count = 0
    for i in range(search.goal_count):
        _mark(search, search.goals[i], 0, GOAL, INFINITY)
        row: cython.int = search.goals[i] // search.map.columns
        column: cython.int = search.goals[i] % search.map.columns
        box = search.aims
        if search.goal_count <= AIMS or not i:
            box[i] = Box(row, row, column, column)
            search.aim_count += 1
        else:
            box.top, box.bottom = min(box.top, row), max(box.bottom, row)
            box.left, box.right = min(box.left, column), max(box.right, column)
    for i in range(search.avoid_count):
        _mark(search, search.avoid[i], GOAL, BLOCKED, -INFINITY)
    for i in range(search.source_count):
        _mark(search, search.sources[i], GOAL, SOURCE | REACHED, 0)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _mark(
    search: cython.pointer[Search],
    cell: cython.int,
    keep: cython.int,
    mark: cython.int,
    dist: cython.double,
) -> cython.int:
    for heading in range(1 << search.shift):
        state: cython.int = cell << search.shift | heading
        search.marks[state] = search.marks[state] & keep | mark
        if search.dist:
            search.dist[state] = dist
        touch(search, cython.address(state), 1)
    return 0


def clean(search: cython.pointer[Search]) -> cython.int:
    """Undo all that has been marked since `set_out`."""
    marks, touched = search.marks, search.touched.items
    dist: cython.p_double = cython.NULL if search.shift else search.dist
    if search.worth_listing < 0:
        memset(marks, 0, search.map.cells << search.shift)
        return fill(search, dist, search.map.cells) if dist else 0
    for i in range(search.touched.count):
        marks[touched[i]] = 0
    for i in range(search.touched.count if dist else 0):
        dist[touched[i]] = INFINITY
    return 0


def fill(
    search: cython.pointer[Search], dist: cython.p_double, count: cython.Py_ssize_t
) -> cython.int:
    """Make distances infinite. There may be gigabytes of them, so Ctrl-C is heard meanwhile."""
    for begin in range(0, count, 65536):
        for i in range(begin, min(count, begin + 65536)):
            dist[i] = INFINITY
        search.next_poll -= min(count, 65536) // 4
        spend(search, 0)
    return 0

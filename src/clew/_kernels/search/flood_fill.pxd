from cpython.pyport cimport PY_SSIZE_T_MAX

from clew._kernels.search.state cimport Search

cdef enum:
    # Setting up a flood fill takes a small share of this much work.
    LEAST_WORK = 4096
    # Most kernels ask once they have done a step of work for this many cells: an eighth of the time
    # that breadth-first search takes for half the maze.
    CELLS_A_DOUBT = 16


cdef int are_joined(Search* search) except -1 nogil


cdef inline int is_cut_off(Search* search, int share) except -1 nogil:
    # Once a kernel has done a step of work for each `share` cells, see whether it is all in vain.
    if search.work - search.doubts_from < LEAST_WORK + search.map.cells // share:
        return False
    search.doubts_from = PY_SSIZE_T_MAX
    return search.map.flat and search.query.goals.count and not are_joined(search)

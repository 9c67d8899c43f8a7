# One running search, and what every kernel is given and returns.
#
# A kernel calls `begin`, and returns the goal that it reached, with the route in `search.path`, or
# one of the outcomes below. Whoever called it cleans up.

from clew._kernels.grid.map cimport Map
from clew._kernels.index.hierarchy cimport Hierarchy
from clew._kernels.index.landmarks cimport Landmarks, landmark_bound
from clew._kernels.search.heuristic cimport Heuristic, estimate
from clew._kernels.search.jps_planes cimport Planes
from clew._kernels.search.labels cimport Labels
from clew._kernels.search.path cimport Path
from clew._kernels.search.query cimport Query
from clew._kernels.search.recording cimport Recording
from clew._kernels.support.buckets cimport Buckets
from clew._kernels.support.heap cimport Heap
from clew._kernels.support.lists cimport Bytes, Doubles, Ints
from clew._kernels.support.runtime cimport poll

cdef enum:
    # -1 is an exception.
    NO_ROUTE = -2
    GAVE_UP = -3    # it is the turn of the plan's next kernel

cdef enum:
    # More than there are, so no plan can overflow.
    MOST_KERNELS = 16


cdef struct Scratch:
    # Memory that a kernel may use for anything. It names each part for the role that it gives it.
    Ints ints[3]
    Doubles doubles
    Bytes bytes
    Heap heaps[3]
    Buckets buckets

cdef struct Search:
    const Map* map
    Query query
    Heuristic heuristic
    Labels labels
    Path path
    Recording* recording            # or NULL
    Py_ssize_t work
    Py_ssize_t doubts_from          # the work since which `is_cut_off` counts, or the most there is
    const unsigned char* cancelled  # or NULL; another thread sets it to stop the search
    Scratch scratch

cdef struct Plan

ctypedef int (*Kernel)(Search* search, const Plan* plan) except -1 nogil

cdef struct Plan:
    Kernel kernels[MOST_KERNELS]    # to try in turn
    int count
    Py_ssize_t marks, distances     # how many of each they need
    bint paying, guided             # a key has the cost so far, and the estimate
    bint flexible                   # a kernel may give up for a quicker one
    Py_ssize_t budget               # the most work to do
    int workers                     # the threads that a kernel may use
    const unsigned char* order      # in which the textbook search adds neighbours
    const Planes* planes
    const Hierarchy* hierarchy
    const Landmarks* landmarks
    const int* components
    double* length                  # where an index puts the cost, if the moves are not wanted


cdef inline int _cancel() except -1 with gil:
    raise InterruptedError


cdef inline int count_work(Search* search, Py_ssize_t work) except -1 nogil:
    # Now and then, this lets Ctrl-C, or the thread that heard it, stop the search.
    search.work += work
    return _cancel() if poll(search.work, work) and search.cancelled and search.cancelled[0] else 0


cdef inline double remaining(const Search* search, int cell) noexcept nogil:
    return estimate(&search.heuristic, search.map, cell)


cdef inline double remaining_by(const Search* search, const Plan* plan, int cell) noexcept nogil:
    # The same, or better if the plan has landmarks, which serve one goal.
    cdef double rest = remaining(search, cell)
    if not plan.landmarks:
        return rest
    return max(rest, landmark_bound(plan.landmarks, cell, search.query.goals.items[0]))


cdef inline double steps_apart(const Search* search) noexcept nogil:
    # About how many steps the route takes if nothing is in its way, once the search has begun.
    cdef double unit = search.map.cheapest * search.map.shortest
    return min(remaining(search, search.query.sources.items[0]) / unit, <double>search.map.cells)

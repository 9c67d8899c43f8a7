from clew._kernels.grid.grid cimport Grid
from clew._kernels.index.hierarchy cimport Hierarchy, Prepared
from clew._kernels.search.state cimport Search
from clew._kernels.search.jps_planes cimport Stops

cdef enum:
    # In the order of `clew.search.solve.METHODS`.
    AUTO, DFS, BFS, DIJKSTRA, ASTAR, GREEDY, JPS

cdef enum Kernel:
    DEPTH_FIRST, BREADTH_FIRST, FLOOD, STACKS, LOOK_UP, SWEEP, BEST_FIRST, JUMPS


cdef struct Plan:
    Kernel kernel
    bint weighs             # it keeps a distance for each state
    bint paying, guided     # its key has the cost so far, and the estimate
    bint roomy
    bint free               # to change kernel on the way
    bint peek               # look first for a sealed goal
    double typical
    const Stops* stops
    const Hierarchy* hierarchy
    const int* parts
    double* length          # where a look-up puts the length, if the moves are not wanted
    const unsigned char* order


cdef Plan plan_for(Grid grid, int method, Py_ssize_t goals, bint plain) except *
cdef Plan usual_plan(Grid grid, Prepared prepared) except *
cdef int run(Search* search, const Plan* plan) except -1 nogil
cdef int spread(Search* search, const Plan* plan) except -1 nogil
cdef int climb(Search* search, int state) except -1 nogil

from clew._kernels.grid.grid cimport Grid
from clew._kernels.search.state cimport Plan

cdef enum:
    # In the order of `clew.search.arguments.METHODS`.
    AUTO, DFS, BFS, DIJKSTRA, ASTAR, GREEDY, JPS


cdef class Planned:
    cdef Plan plan


cdef Plan plan_route(Grid grid, int method, Py_ssize_t goals) except *
cdef Plan plan_trace(Grid grid, int method) except *
cdef Plan plan_field(Grid grid, bint resumed, int workers) except *
cdef Plan plan_near(Grid grid, Py_ssize_t budget) except *

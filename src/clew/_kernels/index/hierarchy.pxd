# A prepared maze: a contraction hierarchy over its subgoals, with a table for the highest of them.

from libc.stdint cimport uint16_t

from clew._kernels.grid.map cimport Map


cdef struct Arc:
    double length
    int to
    int middle              # the node that a shortcut skips, or -1

cdef struct Hierarchy:
    Map* map
    const int* node         # for each cell: its node, or -1 if it is no subgoal
    const uint16_t* clear   # for each cell and side: twice the steps to a halt, +1 if at a subgoal
    int nodes
    int low                 # nodes are in order of rank, and those from here on form the core
    bint tabled             # if not, the core is too large for the tables, and is searched
    const int* places       # for each node: its row and column
    const int* first        # for each node: where its arcs begin
    const Arc* arcs         # up the hierarchy or, in the core, all round
    int stored_from         # the arcs from this one on have their moves stored:
    const int* bounds       # where those of each begin and end,
    const unsigned char* stored  # last first, as they lead back from `to`
    const double* between   # for each two nodes of the core: their distance,
    const uint16_t* hop     # and which of the second's arcs leads towards the first


cdef inline Py_ssize_t pair(Py_ssize_t one, Py_ssize_t other) noexcept nogil:
    # Where `between` keeps two nodes of the core, counted from `low`. It is a triangle.
    cdef Py_ssize_t row = max(one, other)
    return (row * (row + 1) >> 1) + min(one, other)

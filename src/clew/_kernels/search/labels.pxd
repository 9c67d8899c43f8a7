# What a search knows about each cell: a mark, and perhaps a distance.

from libc.string cimport memcpy

from clew._kernels.grid.directions cimport LINK, STAY
from clew._kernels.grid.map cimport Map
from clew._kernels.grid.steps cimport Arcs, first_link
from clew._kernels.support.lists cimport Ints, reserve

cdef enum:
    # A mark's low bits say how the search entered the cell: a direction, STAY or LINK.
    ENTRY = 15
    REACHED = 16
    EXPANDED = 32
    AVOIDED = 64
    GOAL = 128
    SOURCE = REACHED | STAY


cdef struct Labels:
    # Between searches the marks are 0 and the distances infinite.
    unsigned char* marks
    double* dist
    bint kept                   # the distances are the result, and are not cleaned
    Ints touched                # the cells to clean afterwards, until there are
    Py_ssize_t worth_listing    # this many, and it is quicker to wipe them all; then -1
    Ints link_parents           # for the first link into a cell, the cell that it was entered from


cdef inline int touch(Labels* labels, const int* cells, Py_ssize_t count) except -1 nogil:
    if count > labels.worth_listing - labels.touched.count:
        labels.worth_listing = -1
    elif count:
        reserve(&labels.touched, count)
        memcpy(labels.touched.items + labels.touched.count, cells, count * sizeof(int))
        labels.touched.count += count
    return 0


cdef inline bint any_marked(const unsigned char* marks, int count, unsigned char bits) noexcept nogil:
    cdef unsigned char found = 0
    cdef int i
    for i in range(count):
        found |= marks[i]
    return found & bits != 0


cdef inline int entry_by(Labels* labels, const Arcs* arc) noexcept nogil:
    # The low bits of the mark for a cell that is entered by this arc.
    if arc.direction == LINK:
        labels.link_parents.items[first_link(arc.map, arc.cell, not arc.backwards)] = arc.origin
    return arc.direction


cdef inline Py_ssize_t reach(
    unsigned char* marks, int cell, int exits, int direction, int offset, int* out, Py_ssize_t count
) noexcept nogil:
    # If the neighbour is open and new, mark it and add it to `out`; return the new count. There is
    # no branch to mispredict: a closed exit leads to the cell itself, which is not new.
    cdef int neighbour = cell + (offset & -(exits >> direction & 1))
    cdef int mark = marks[neighbour]
    cdef int new = not mark & ~GOAL
    marks[neighbour] = mark | (REACHED | direction) & -new
    out[count] = neighbour
    return count + new

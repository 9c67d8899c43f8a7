# What one search is asked, the memory that it works in, and the steps that all kernels share.
#
# A kernel finds its sources, goals and avoided cells already marked. It returns the goal that it
# reached, or one of the outcomes below.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from clew._kernels.support.buckets cimport Buckets
from clew._kernels.grid.grid cimport Map
from clew._kernels.support.heap cimport Heap
from clew._kernels.support.lists cimport Bytes, Doubles, Ints, append, reserve, reserve_bytes, reserve_doubles
from clew._kernels.grid.steps cimport GOAL, REACHED, column_step, diagonal_of, row_step, span
from clew._kernels.support.runtime cimport address, check_signals

cdef enum:
    # -1 is an exception.
    NO_ROUTE = -2
    GAVE_UP = -3

cdef enum:
    # Up to this many goals are each aimed at. More are aimed at as one box.
    AIMS = 8
    # Steps between two looks for Ctrl-C: about 10 ms, as each may wait half that for the GIL.
    POLL = 1 << 21


cdef struct Box:
    int top, bottom, left, right

cdef struct Jump:
    double dist
    int row, column, heading, parent

cdef struct Jumps:
    Jump* items
    Py_ssize_t count, room

cdef struct Label:
    double dist
    int parent, middle

cdef struct Search:
    Map* map
    const unsigned char* exits  # the map's exits, or its entries if `backwards`
    bint backwards
    int* sources
    int* goals
    int* avoid
    Py_ssize_t source_count, goal_count, avoid_count
    Box aims[AIMS]
    int aim_count
    double limit
    double turn_cost
    int shift                   # a state is `cell << shift | heading`; 0 unless turns cost

    # For each state. Between searches the marks are 0 and the distances infinite.
    unsigned char* marks
    double* dist
    Ints touched                # the states to clean afterwards, until there are
    Py_ssize_t worth_listing    # this many, and it is quicker to wipe them all

    Ints first, second
    Doubles sums
    Heap heap, other_heap
    Heap sighted                # the nodes of an index that one end can see
    Jumps jumps
    Label* labels
    Py_ssize_t label_room
    Bytes back                  # the moves of the route, last first

    bint recording
    Ints trail, added, offsets
    Doubles keys

    Py_ssize_t spent, next_poll  # work done, in steps of about the time that a flood takes for a cell
    const unsigned char* cancelled
    Buckets buckets


cdef inline int touch(Search* search, const int* states, Py_ssize_t count) except -1 nogil:
    if count > search.worth_listing - search.touched.count:
        search.worth_listing = -1
    elif count:
        reserve(&search.touched, count)
        memcpy(search.touched.items + search.touched.count, states, count * sizeof(int))
        search.touched.count += count
    return 0


cdef inline int _cancel() except -1 with gil:
    raise InterruptedError


cdef inline int spend(Search* search, Py_ssize_t steps) except -1 nogil:
    # Count work done, and now and then let Ctrl-C, or the thread that heard it, stop the search.
    search.spent += steps
    if search.spent < search.next_poll:
        return 0
    search.next_poll = search.spent + POLL
    return _cancel() if search.cancelled and search.cancelled[0] else check_signals()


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


cdef inline double estimate(const Search* search, int cell, int heading) noexcept nogil:
    # A cost that the way on to a goal cannot beat, and that no step lowers by more than it pays.
    cdef int row = <unsigned int>cell // <unsigned int>search.map.columns
    cdef int column = cell - row * search.map.columns
    cdef int i, down, across, steps
    cdef double cost, least = INFINITY
    cdef const Box* box
    for i in range(search.aim_count):
        box = &search.aims[i]
        down = max(box.top - row, 0) + min(box.bottom - row, 0)
        across = max(box.left - column, 0) + min(box.right - column, 0)
        cost = span(down, across, search.map.moves) * search.map.cheapest
        if search.shift and search.goal_count <= AIMS:
            steps = max(down, -down, across, -across)
            if down != steps * row_step(heading) or across != steps * column_step(heading):
                cost += search.turn_cost
        least = min(least, cost)
    return least


cdef inline int retrace(Bytes* back, int down, int across, int moves) except -1 nogil:
    # Add, last first, the moves of a stretch: its diagonal (or vertical) steps, then the rest.
    cdef int vertical = down > 0, horizontal = 2 + (across > 0)
    cdef int rows = max(down, -down), columns = max(across, -across)
    cdef int lead = rows, rest = columns, first = vertical, second = horizontal
    if moves == 8:
        lead, rest = min(rows, columns), max(rows - columns, columns - rows)
        first = diagonal_of(vertical, horizontal)
        second = vertical if rows > columns else horizontal
    reserve_bytes(back, lead + rest)
    memset(back.items + back.count, second, rest)
    memset(back.items + back.count + rest, first, lead)
    back.count += lead + rest
    return 0


cdef inline int note_taken(Search* search, int cell) except -1 nogil:
    append(&search.trail, cell)
    return append(&search.offsets, search.added.count)


cdef inline int note_added(Search* search, int cell, double key) except -1 nogil:
    reserve_doubles(&search.keys, 1)
    search.keys.items[search.keys.count] = key
    search.keys.count += 1
    return append(&search.added, cell)


cdef inline int pose(Search* search, object sources, object goals, object avoid) except -1:
    # Each is a contiguous int32 array of cell numbers, which the caller keeps alive.
    search.sources, search.source_count = <int*>address(sources), len(sources)
    search.goals, search.goal_count = <int*>address(goals), len(goals)
    search.avoid, search.avoid_count = <int*>address(avoid), len(avoid)
    return 0

# A route as a kernel leaves it: its moves, last first. All zeros is an empty path.

from libc.string cimport memset

from clew._kernels.grid.directions cimport LINK, diagonal_of
from clew._kernels.support.lists cimport Bytes, Ints, append, reserve_bytes


cdef struct Path:
    Bytes moves     # a direction or LINK
    Ints landings   # for each link, the cell that it leads to


cdef inline void clear_path(Path* path) noexcept nogil:
    path.moves.count = path.landings.count = 0


cdef inline int prepend(Path* path, int direction, int landing) except -1 nogil:
    reserve_bytes(&path.moves, 1)
    path.moves.items[path.moves.count] = direction
    path.moves.count += 1
    return append(&path.landings, landing) if direction == LINK else 0


cdef inline int prepend_stretch(Path* path, int down, int across, int moves) except -1 nogil:
    # A stretch takes its diagonal (or vertical) steps first, then the rest.
    cdef int vertical = down > 0, horizontal = 2 + (across > 0)
    cdef int rows = max(down, -down), columns = max(across, -across)
    cdef int lead = rows, rest = columns, first = vertical, second = horizontal
    cdef Bytes* out = &path.moves
    if moves == 8:
        lead, rest = min(rows, columns), max(rows - columns, columns - rows)
        first = diagonal_of(vertical, horizontal)
        second = vertical if rows > columns else horizontal
    reserve_bytes(out, lead + rest + 1)
    memset(out.items + out.count, second, rest)
    memset(out.items + out.count + rest, first, lead)
    out.count += lead + rest
    return 0


cdef inline void turn_round(Path* path, int opposite) noexcept nogil:
    # Put the moves in the other order and, with `opposite` 1 and no links, in the other direction.
    cdef unsigned char* moves = path.moves.items
    cdef int* landings = path.landings.items
    cdef Py_ssize_t i, last = path.moves.count - 1
    for i in range((last + 2) // 2):
        moves[i], moves[last - i] = moves[last - i] ^ opposite, moves[i] ^ opposite
    last = path.landings.count - 1
    for i in range((last + 1) // 2):
        landings[i], landings[last - i] = landings[last - i], landings[i]

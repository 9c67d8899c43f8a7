# What a search notes down when it is to be shown. All zeros is an empty recording.

from clew._kernels.support.lists cimport Doubles, Ints, append, append_double


cdef struct Recording:
    Ints trail          # the cells expanded
    Ints offsets        # for each of those, how many had been added to the frontier before
    Ints added
    Doubles keys, costs # for each cell added to a priority queue: its key, and the cost so far


cdef inline int note_expanded(Recording* recording, int cell) except -1 nogil:
    if recording:
        append(&recording.trail, cell)
        append(&recording.offsets, recording.added.count)
    return 0


cdef inline int note_added(Recording* recording, int cell) except -1 nogil:
    return append(&recording.added, cell) if recording else 0


cdef inline int note_queued(Recording* recording, int cell, double key, double cost) except -1 nogil:
    # The start is queued before anything is expanded, and is not noted.
    if recording and recording.trail.count:
        append(&recording.added, cell)
        append_double(&recording.keys, key)
        append_double(&recording.costs, cost)
    return 0

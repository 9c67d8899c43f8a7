from clew._kernels.search.state cimport Search

cdef enum:
    # The buckets that one strip works through before the next has its turn.
    EPOCH = 32


cdef int sweep(Search* search, double width, bint bold, bint roomy, bint guided) except -1 nogil

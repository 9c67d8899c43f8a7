from clew._kernels.search cimport Search


cdef int sweep(Search* search, double width, bint guided) except -1 nogil

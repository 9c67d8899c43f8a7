from clew._kernels.search cimport Search


cdef int stacks(Search* search) except -1 nogil

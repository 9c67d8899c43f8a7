from clew._kernels.search.state cimport Search


cdef int textbook(Search* search, bint queue, const unsigned char* order) except -1 nogil

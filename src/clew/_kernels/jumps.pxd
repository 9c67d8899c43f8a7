from clew._kernels.search cimport Search
from clew._kernels.stops cimport Stops


cdef int jump(Search* search, const Stops* stops) except -1 nogil

from clew._kernels.search.state cimport Search
from clew._kernels.search.jps_planes cimport Stops


cdef int jump(Search* search, const Stops* stops) except -1 nogil

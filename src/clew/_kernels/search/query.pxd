# What one search is asked.

from clew._kernels.support.runtime cimport address


cdef struct Cells:
    const int* items
    Py_ssize_t count

cdef struct Query:
    Cells sources, goals, avoid
    bint backwards      # it follows steps against their direction
    bint resumed        # the sources already have their distances, the least of which is `base`
    double base
    double limit        # nothing dearer is reached


cdef inline Cells cells_of(object numbers) except *:
    # They are a contiguous int32 array, which the caller keeps alive.
    return Cells(<int*>address(numbers), len(numbers))


cdef inline Query reversed_query(Query query) noexcept nogil:
    query.sources, query.goals = query.goals, query.sources
    query.backwards = not query.backwards
    return query

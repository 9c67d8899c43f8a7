# Lists that grow without the GIL. All zeros is an empty list.

from libc.stdlib cimport realloc

from clew._kernels.support.runtime cimport out_of_memory


cdef struct Bytes:
    unsigned char* items
    Py_ssize_t count, room

cdef struct Ints:
    int* items
    Py_ssize_t count, room

cdef struct Doubles:
    double* items
    Py_ssize_t count, room


cdef inline int grow(void* items, Py_ssize_t* room, Py_ssize_t needed, size_t size) except -1 nogil:
    # `items` is the address of a list's pointer.
    cdef Py_ssize_t wanted = max(needed, 2 * room[0], 16)
    cdef void* moved = realloc((<void**>items)[0], wanted * size)
    if not moved:
        return out_of_memory()
    (<void**>items)[0] = moved
    room[0] = wanted
    return 0


cdef inline int reserve(Ints* ints, Py_ssize_t more) except -1 nogil:
    if ints.count + more > ints.room:
        grow(&ints.items, &ints.room, ints.count + more, sizeof(int))
    return 0


cdef inline int reserve_bytes(Bytes* data, Py_ssize_t more) except -1 nogil:
    if data.count + more > data.room:
        grow(&data.items, &data.room, data.count + more, 1)
    return 0


cdef inline int reserve_doubles(Doubles* doubles, Py_ssize_t more) except -1 nogil:
    if doubles.count + more > doubles.room:
        grow(&doubles.items, &doubles.room, doubles.count + more, sizeof(double))
    return 0


cdef inline int append(Ints* ints, int item) except -1 nogil:
    reserve(ints, 1)
    ints.items[ints.count] = item
    ints.count += 1
    return 0


cdef inline int append_double(Doubles* doubles, double item) except -1 nogil:
    reserve_doubles(doubles, 1)
    doubles.items[doubles.count] = item
    doubles.count += 1
    return 0


cdef inline int pop(Ints* ints) noexcept nogil:
    ints.count -= 1
    return ints.items[ints.count]

# What a loop that runs without the GIL still needs from Python.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals

cdef enum:
    # Work is counted in steps of about 5 ns, the time that breadth-first search takes for a cell.
    # This many lie between two looks for Ctrl-C: 10 ms, as each may wait half that for the GIL.
    POLL_INTERVAL = 1 << 21


cdef inline void* address(object array) except NULL:
    # Where a contiguous array's data begins. A memoryview costs four times as much to make.
    # The caller keeps the array alive.
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef inline int _check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline int poll(size_t work, size_t latest) except -1 nogil:
    # Given the work done, and how much of it is new, now and then let Ctrl-C in. Say if it did.
    if work % POLL_INTERVAL >= latest or work < POLL_INTERVAL:
        return False
    _check_signals()
    return True


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError

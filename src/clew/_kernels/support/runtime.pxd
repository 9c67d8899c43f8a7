# What a loop that runs without the GIL still needs from Python.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals

cdef enum:
    # Steps between two looks for Ctrl-C.
    PATIENCE = 1 << 18


cdef inline void* address(object array) except NULL:
    # Where a contiguous array's data begins. A memoryview costs four times as much to make.
    # The caller keeps the array alive.
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef inline int check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError

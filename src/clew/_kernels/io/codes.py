"""Passes over the characters of a file, which NumPy would first widen to eight bytes each."""

import cython
import numpy as np

Code = cython.fused_type(cython.uchar, cython.ushort, cython.uint)


def present(codes: cython.const[Code][:, :], limit: cython.Py_ssize_t) -> list[int]:
    """Return the codes that occur, all of which are below `limit`."""
    found = np.zeros(limit, np.uint8)
    seen: cython.uchar[::1] = found
    with cython.nogil:
        for row in range(codes.shape[0]):
            for column in range(codes.shape[1]):
                if not seen[codes[row, column]]:
                    seen[codes[row, column]] = 1
    return np.flatnonzero(found).tolist()


def translate(
    codes: cython.const[Code][:, :], table: cython.const[cython.uchar][::1]
) -> np.ndarray:
    """Return `table[codes]`."""
    result = np.empty((codes.shape[0], codes.shape[1]), np.uint8)
    out: cython.uchar[:, ::1] = result
    with cython.nogil:
        for row in range(codes.shape[0]):
            for column in range(codes.shape[1]):
                out[row, column] = table[codes[row, column]]
    return result


def recognise(
    fields: cython.const[cython.uchar][::1],
    separator: cython.uchar,
    trie: cython.const[cython.ushort][::1],
    codes: cython.const[cython.uchar][::1],
) -> bytearray:
    """Return a code for each of some fields, every one of which ends with the separator.

    States are multiples of 256, and each field begins in the first. `trie[state + byte]` is the
    next state, and `codes[state // 256]` is the code of a field that ends there.
    """
    found = bytearray(fields.shape[0])
    out: cython.uchar[::1] = found
    count: cython.Py_ssize_t = 0
    state: cython.size_t = 256
    with cython.nogil:
        for at in range(fields.shape[0]):
            byte = fields[at]
            out[count] = codes[state >> 8]
            count += byte == separator
            state = trie[state + byte]
    return found[:count]

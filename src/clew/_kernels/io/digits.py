"""Whole numbers as decimal text, which Python and NumPy spell ten times more slowly."""

import cython
import numpy as np


def wholes(numbers: np.ndarray, width: int) -> np.ndarray:
    """Return numbers of 0 or more, with at most `width` digits, as strings of that width."""
    given: cython.const[cython.int][::1] = numbers
    pitch: cython.Py_ssize_t = width
    spelt = np.zeros(len(numbers) * width, np.uint8)
    out: cython.uchar[::1] = spelt
    for i in range(given.shape[0]):
        _put(cython.address(out[i * pitch]), given[i])
    return spelt.view(f"S{width}")


def pairs(cells: np.ndarray) -> bytes:
    """Return one or more cells, n×2, as a list of lists in JSON."""
    given: cython.const[cython.int][:, ::1] = cells
    text = bytearray(len(cells) * len("[268435455, 268435455], "))
    begin: cython.p_uchar = text
    out = begin
    for i in range(given.shape[0]):
        out[0] = ord("[")
        out = _put(out + 1, given[i, 0])
        out[0], out[1] = ord(","), ord(" ")
        out = _put(out + 2, given[i, 1])
        out[0], out[1], out[2] = ord("]"), ord(","), ord(" ")
        out += 3
    return b"[" + begin[: out - begin - 2] + b"]"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _put(out: cython.p_uchar, number: cython.uint) -> cython.p_uchar:
    """Write the digits, and return the place after them."""
    count: cython.int = 1
    rest: cython.uint = number
    ten: cython.uint = 10
    while rest >= ten:
        rest //= ten
        count += 1
    for place in range(count - 1, -1, -1):
        out[place] = ord("0") + number % ten
        number //= ten
    return out + count

"""The bit planes that jump point search scans.

Going straight, a search must stop at a wall, and where a wall beside the way has just ended. Both
are one bit here, so a scan reads about sixty cells at once.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.map import Box, Map, is_floor
from cython.cimports.clew._kernels.search.jps_planes import Planes
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset


def lay_planes(map: cython.pointer[cython.const[Map]]) -> object:
    """Return an array that holds a `Planes` and then its planes."""
    strides = cython.declare(cython.Py_ssize_t[2], [map.rows // 8 + 1, map.stride])
    lines = cython.declare(cython.Py_ssize_t[2], [8 * map.stride, map.rows])
    # A plane has a line and a word of wall before it and after it.
    sizes = cython.declare(cython.Py_ssize_t[2])
    for axis in range(2):
        sizes[axis] = (lines[axis] + 2) * strides[axis] + 16
    memory = np.zeros(cython.sizeof(Planes) + 3 * (sizes[0] + sizes[1]), np.uint8)
    planes = cython.cast(cython.pointer[Planes], address(memory))
    free = cython.cast(cython.p_uchar, planes + 1)
    for axis in range(2):
        stride, size = strides[axis], sizes[axis]
        floor = free + stride + 8
        back = floor + size
        forth = back + size
        if axis:
            memcpy(floor, map.floor, map.rows * stride)
        else:
            _transpose(map, floor, stride)
        memset(free + size, 255, 2 * size)
        _halts(floor, back, forth, lines[axis] * stride, stride)
        planes.floor[axis], planes.line[axis] = floor, 8 * stride
        planes.halt[2 * axis], planes.halt[2 * axis + 1] = back, forth
        free += 3 * size
    return memory


def repair_planes(
    map: cython.pointer[cython.const[Map]], planes: cython.pointer[Planes], box: Box
) -> cython.void:
    """Bring the planes up to date with the floor in a box."""
    for axis in range(2):
        floor, stride = cython.cast(cython.p_uchar, planes.floor[axis]), planes.line[axis] // 8
        back = cython.cast(cython.p_uchar, planes.halt[2 * axis])
        forth = cython.cast(cython.p_uchar, planes.halt[2 * axis + 1])
        lines = box if axis else Box(box.left, box.right, box.top, box.bottom)
        for line in range(lines.top, lines.bottom + 1):
            for along in range(lines.left, lines.right + 1):
                bit: cython.int = is_floor(map, line, along) if axis else is_floor(map, along, line)
                byte = floor + line * stride + (along >> 3)
                byte[0] = byte[0] & ~(1 << (along & 7)) | bit << (along & 7)
        # A cell's halt depends on the eight round it.
        first, count = max(lines.left - 1, 0) >> 3, map.rows if axis else map.columns
        for line in range(max(lines.top - 1, 0), min(lines.bottom + 2, count)):
            at = line * stride + first
            _halts(floor + at, back + at, forth + at, (lines.right + 1 >> 3) - first + 1, stride)


@cython.cfunc
@cython.exceptval(check=False)
def _halts(
    floor: cython.p_uchar,
    back: cython.p_uchar,
    forth: cython.p_uchar,
    size: cython.Py_ssize_t,
    stride: cython.Py_ssize_t,
) -> cython.void:
    one, other = floor - stride, floor + stride
    for i in range(size):
        forth[i] = (
            ~floor[i]
            | one[i] & ~(one[i] << 1 | one[i - 1] >> 7)
            | other[i] & ~(other[i] << 1 | other[i - 1] >> 7)
        )
    for i in range(size):
        back[i] = (
            ~floor[i]
            | one[i] & ~(one[i] >> 1 | one[i + 1] << 7)
            | other[i] & ~(other[i] >> 1 | other[i + 1] << 7)
        )


@cython.cfunc
@cython.exceptval(check=False)
def _transpose(
    map: cython.pointer[cython.const[Map]], out: cython.p_uchar, stride: cython.Py_ssize_t
) -> cython.void:
    """Flip the floor bits over the diagonal, a block of 8×8 in a word at a time."""
    floor, across, rows = map.floor, map.stride, map.rows
    for band in range((rows + 7) // 8):
        height = min(8, rows - 8 * band)
        for byte in range(across):
            block: uint64_t = 0
            for i in range(height):
                block |= cython.cast(uint64_t, floor[(8 * band + i) * across + byte]) << 8 * i
            block = _swap(block, 0x00AA00AA00AA00AA, 7)
            block = _swap(block, 0x0000CCCC0000CCCC, 14)
            block = _swap(block, 0x00000000F0F0F0F0, 28)
            for i in range(8):
                out[(8 * byte + i) * stride + band] = block >> 8 * i


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _swap(bits: uint64_t, mask: uint64_t, distance: cython.int) -> uint64_t:
    differ: uint64_t = (bits ^ bits >> distance) & mask
    return bits ^ differ ^ differ << distance

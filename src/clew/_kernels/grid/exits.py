"""Movement, decided once: each cell is reduced to a byte, the directions it can be left in.

Walls, the edge, seams, corner rules, thin walls, one-way doors, hexagons and the agent's size all
end here. Rows slide through a small window, in which a cell is 0 if it is a wall or off the map,
and otherwise has its open sides in the low bits and all the high bits set. The loops are free of
branches, so that the compiler does sixteen cells at a time. Each function fills in one box.
"""

import cython
from cython.cimports.clew._kernels.grid.exits import Layers
from cython.cimports.clew._kernels.grid.map import Box, Map, parity
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset

_FLOOR = cython.declare(cython.const[cython.uchar], 0xF0)
# The low bit of each byte in a word, and the factor that gathers those in its top byte.
_LOW_BITS = cython.declare(cython.const[uint64_t], 0x0101010101010101)
_GATHER = cython.declare(cython.const[uint64_t], 0x0102040810204080)
# Room on either side of a row in the window, for its neighbours and for a last whole vector.
_MARGIN = cython.declare(cython.const[cython.Py_ssize_t], 16)


def lay_exits(map: cython.pointer[Map], layers: Layers, box: Box, moves: cython.int) -> cython.int:
    """Fill in the exits and the floor bits. Return every direction that any of the cells has."""
    # Floor bits are written a byte at a time.
    left: cython.int = box.left & ~7
    count: cython.Py_ssize_t = min((box.right | 7) + 1, map.columns) - left
    pitch = count + 2 * _MARGIN & ~15
    window = _window(3 * pitch + _MARGIN)
    above = window + _MARGIN
    here = above + pitch
    below = here + pitch
    used: cython.uchar = 0
    _read(map, layers, box.top - 1, left - 1, count + 2, above - 1)
    _read(map, layers, box.top, left - 1, count + 2, here - 1)
    for row in range(box.top, box.bottom + 1):
        _read(map, layers, row + 1, left - 1, count + 2, below - 1)
        out = cython.cast(cython.p_uchar, map.exits) + row * map.columns + left
        if moves == 4:
            _straight(out, above, here, below, count)
        elif map.thin:
            used |= _through_rooms(out, above, here, below, count)
        else:
            used |= _all_round(out, above, here, below, count, map.corners)
        if not map.plain:
            _forbid(map, out, row, left, count)
        bits = cython.cast(cython.p_uchar, map.floor) + row * map.stride
        _pack(bits + (left >> 3), here, (count >> 3) + (left + count == map.columns))
        bits[map.stride - 1] &= (1 << (map.columns & 7)) - 1
        above, here, below = here, below, above
    free(window)
    return used


def lay_entries(map: cython.pointer[Map], box: Box) -> cython.int:
    """Fill in the entries from the exits."""
    count: cython.Py_ssize_t = box.right - box.left + 1
    pitch = count + 2
    window = _window(3 * pitch)
    above, here, below = window + 1, window + 1 + pitch, window + 1 + 2 * pitch
    for row in range(box.top, box.bottom + 1):
        for i in range(3):
            _read(
                map,
                Layers(cython.NULL, map.exits),
                row + i - 1,
                box.left - 1,
                pitch,
                window + i * pitch,
            )
        out = cython.cast(cython.p_uchar, map.entries) + row * map.columns + box.left
        for i in range(count):
            back: cython.uchar = (
                above[i] & 2 | here[i - 1] & 8 | above[i - 1] & 32 | above[i + 1] & 128
            )
            forth: cython.uchar = (
                below[i] & 1 | here[i + 1] & 4 | below[i + 1] & 16 | below[i - 1] & 64
            )
            out[i] = back >> 1 | forth << 1
    free(window)
    return 0


def lay_footprints(
    map: cython.pointer[Map], layers: Layers, box: Box, size: cython.int, out: cython.p_uchar
) -> cython.int:
    """Write, in the window's terms, what all the cells under a wide agent have in common.

    It cannot stand across a thin wall, though it can in a one-way door.
    """
    count: cython.Py_ssize_t = box.right - box.left + 1
    pitch = count + size
    window = _window(4 * pitch)
    last, line, shared, joined = window, window + pitch, window + 2 * pitch, window + 3 * pitch
    for row in range(box.top, box.bottom + 1):
        memset(window, 255, 4 * pitch)
        for down in range(size):
            _read(map, layers, row + down, box.left, pitch, line)
            for i in range(pitch - 1):
                shared[i] &= line[i] if last[i] & 2 | line[i] & 1 else 0
                joined[i] &= 255 if line[i] & 8 | line[i + 1] & 4 else 0
            last, line = line, last
        memcpy(line, shared, count)
        for across in range(1, size):
            for i in range(count):
                line[i] &= shared[i + across] & joined[i + across - 1]
        memcpy(out + row * map.columns + box.left, line, count)
    free(window)
    return 0


@cython.cfunc
def _window(size: cython.Py_ssize_t) -> cython.p_uchar:
    window = cython.cast(cython.p_uchar, calloc(size, 1))
    if not window:
        raise MemoryError
    return window


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read(
    map: cython.pointer[Map],
    layers: Layers,
    row: cython.int,
    column: cython.int,
    count: cython.Py_ssize_t,
    out: cython.p_uchar,
) -> cython.void:
    """Read part of a row, which may reach off the map or across a seam."""
    columns = map.columns
    if not 0 <= row < map.rows and not map.wraps_rows:
        memset(out, 0, count)
        return
    row = row if 0 <= row < map.rows else (row + map.rows) % map.rows
    if count == columns + 2 and column == -1 and not map.wraps_columns:
        out[0] = out[count - 1] = 0
        _convert(layers, row * columns, columns, out + 1)
        return
    end = out + count
    while out < end:
        if not 0 <= column < columns and not map.wraps_columns:
            out[0] = 0
            out += 1
            column += 1
            continue
        column = column if 0 <= column < columns else (column + columns) % columns
        run: cython.Py_ssize_t = min(end - out, columns - column)
        _convert(layers, row * columns + column, run, out)
        out += run
        column += run


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _convert(
    layers: Layers, first: cython.Py_ssize_t, count: cython.Py_ssize_t, out: cython.p_uchar
) -> cython.void:
    """Read each cell's wall once, as the array may be the caller's. Without walls, copy."""
    walls, sides = layers.walls, layers.sides
    if not walls:
        memcpy(out, sides + first, count)
    elif sides:
        for i in range(count):
            out[i] = (sides[first + i] | _FLOOR) & (0 if walls[first + i] else 255)
    else:
        for i in range(count):
            out[i] = 0 if walls[first + i] else 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pack(out: cython.p_uchar, row: cython.p_uchar, count: cython.Py_ssize_t) -> cython.void:
    """Squeeze each eight cells into eight bits."""
    whole = count & ~15
    for i in range(whole):
        out[i] = _nibble(row + 8 * i) >> 4 | _nibble(row + 8 * i + 4)
    # What is left would not fill a vector.
    cells: uint64_t = 0
    for i in range(whole, count):
        memcpy(cython.address(cells), row + 8 * i, 8)
        out[i] = (cells >> 7 & _LOW_BITS) * _GATHER >> 56


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _nibble(cells: cython.p_uchar) -> cython.uchar:
    return cells[0] & 16 | cells[1] & 32 | cells[2] & 64 | cells[3] & 128


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sides(above: cython.p_uchar, here: cython.p_uchar, below: cython.p_uchar) -> cython.uchar:
    ahead: cython.uchar = above[0] & 16 | below[0] & 32 | (here - 1)[0] & 64 | here[1] & 128
    return here[0] & ahead >> 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _straight(
    out: cython.p_uchar,
    above: cython.p_uchar,
    here: cython.p_uchar,
    below: cython.p_uchar,
    count: cython.Py_ssize_t,
) -> cython.void:
    for i in range(count):
        out[i] = _sides(above + i, here + i, below + i)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _all_round(
    out: cython.p_uchar,
    above: cython.p_uchar,
    here: cython.p_uchar,
    below: cython.p_uchar,
    count: cython.Py_ssize_t,
    corners: cython.int,
) -> cython.uchar:
    one: cython.uchar = 255 if corners >= 1 else 0
    both: cython.uchar = 255 if corners == 2 else 0
    used: cython.uchar = 0
    for i in range(count):
        up, down, left, right = above[i], below[i], here[i - 1], here[i + 1]
        # For each diagonal: whether the cell ahead is floor, and the two cells beside the way.
        ahead: cython.uchar = (
            above[i - 1] & 16 | below[i + 1] & 32 | above[i + 1] & 64 | below[i - 1] & 128
        )
        vertical: cython.uchar = up & 0x50 | down & 0xA0
        horizontal: cython.uchar = left & 0x90 | right & 0x60
        clear: cython.uchar = vertical & horizontal | (vertical | horizontal) & one | both
        bits: cython.uchar = here[i] & (up & 1 | down & 2 | left & 4 | right & 8 | ahead & clear)
        out[i] = bits
        used |= bits
    return used


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _through_rooms(
    out: cython.p_uchar,
    above: cython.p_uchar,
    here: cython.p_uchar,
    below: cython.p_uchar,
    count: cython.Py_ssize_t,
) -> cython.uchar:
    """Between thin walls, open each diagonal whose two L-shaped ways are both open."""
    used: cython.uchar = 0
    for i in range(count):
        cell, up, down, left, right = here[i], above[i], below[i], here[i - 1], here[i + 1]
        bits: cython.uchar = (
            _sides(above + i, here + i, below + i)
            | _both_ways(cell, up, 1, left, 4) & above[i - 1] & 16
            | _both_ways(cell, down, 2, right, 8) & below[i + 1] & 32
            | _both_ways(cell, up, 1, right, 8) & above[i + 1] & 64
            | _both_ways(cell, down, 2, left, 4) & below[i - 1] & 128
        )
        out[i] = bits
        used |= bits
    return used


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _both_ways(
    cell: cython.uchar,
    over: cython.uchar,
    vertical: cython.uchar,
    beside: cython.uchar,
    horizontal: cython.uchar,
) -> cython.uchar:
    turned: cython.uchar = cell & (over & horizontal | beside & vertical)
    return 255 if turned == vertical | horizontal else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forbid(
    map: cython.pointer[Map],
    out: cython.p_uchar,
    row: cython.int,
    left: cython.int,
    count: cython.Py_ssize_t,
) -> cython.void:
    """Close the directions that a hexagon lacks, and those that cost infinitely much."""
    even, odd = map.legal[parity(map, row, 0)], map.legal[parity(map, row, 1)]
    for i in range(count):
        out[i] &= odd if i & 1 else even  # `left` is even.
    for direction in range(8):
        factors = map.factors[direction]
        for i in range(count if factors else 0):
            out[i] &= ~((factors[row * map.columns + left + i] == INFINITY) << direction)

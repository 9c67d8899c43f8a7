"""Finding the few pixels of a picture that are in a colour of their own."""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import address, poll

RED = cython.declare(cython.const[cython.int], 1)
GREEN = cython.declare(cython.const[cython.int], 2)
BLUE = cython.declare(cython.const[cython.int], 3)
OTHER = cython.declare(cython.const[cython.int], 4)
BOLD = cython.declare(cython.const[cython.int], 8)


def stray(
    pixels: np.ndarray, tones: np.ndarray, vivid: cython.int, hues: np.ndarray
) -> list[tuple[int, tuple[slice, slice]]]:
    """Note in `hues` each RGB pixel that is `vivid` away from grey and from the two tones.

    Those that are further away still have BOLD added. Return each hue found, with its bounds.
    """
    rows: cython.Py_ssize_t = hues.shape[0]
    columns: cython.Py_ssize_t = hues.shape[1]
    rgb = cython.cast(cython.p_uchar, address(pixels))
    out = cython.cast(cython.p_uchar, address(hues))
    # JPEG smears colour apart from lightness, so tones are compared by their tints alone.
    tints = tones - tones.mean(axis=1, keepdims=True)
    origin = cython.declare(cython.double[3], tints[0].tolist())
    axis = cython.declare(cython.double[3], (tints[1] - tints[0]).tolist())
    # Thin lines lose some of their tint, so the more the tones differ, the more is allowed.
    reach: cython.double = 0.7 * vivid + 0.4 * np.linalg.norm(tints[1] - tints[0])
    bold: cython.double = max(1.7 * vivid, 1.15 * reach)
    # For each hue: top, bottom, left, right.
    extents = np.tile(np.array([rows, 0, columns, 0], np.intc), (OTHER + 1, 1))
    extent: cython.int[:, ::1] = extents
    with cython.nogil:
        for row in range(rows):
            poll(row * columns, columns)
            line = rgb + 3 * row * columns
            # This loop takes many pixels at a time, and lets most rows be skipped.
            most: cython.uchar = 0
            for column in range(columns):
                most = max(most, _chroma(line + 3 * column))
            for column in range(columns if most >= vivid else 0):
                pixel = line + 3 * column
                square = _from_blends(pixel, origin, axis) if _chroma(pixel) >= vivid else 0.0
                if square >= reach * reach:
                    hue = _hue(pixel[0], pixel[1], pixel[2])
                    out[row * columns + column] = hue | BOLD * (square >= bold * bold)
                    extent[hue, 0] = min(extent[hue, 0], row)
                    extent[hue, 1] = row + 1
                    extent[hue, 2] = min(extent[hue, 2], column)
                    extent[hue, 3] = max(extent[hue, 3], column + 1)
    return [
        (found, (slice(top, bottom), slice(left, right)))
        for found, (top, bottom, left, right) in enumerate(extents.tolist())
        if bottom
    ]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _chroma(pixel: cython.p_uchar) -> cython.uchar:
    return max(pixel[0], pixel[1], pixel[2]) - min(pixel[0], pixel[1], pixel[2])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_blends(
    pixel: cython.p_uchar, origin: cython.p_double, axis: cython.p_double
) -> cython.double:
    """Return the square of the distance from a pixel's tint to the nearest blend of two tints."""
    mean: cython.double = (pixel[0] + pixel[1] + pixel[2]) / 3.0
    along: cython.double = 0
    square: cython.double = 0
    length: cython.double = 1e-9
    for channel in range(3):
        offset = pixel[channel] - mean - origin[channel]
        along += offset * axis[channel]
        square += offset * offset
        length += axis[channel] * axis[channel]
    blend: cython.double = min(max(along / length, 0.0), 1.0)
    return square - 2 * blend * along + blend * blend * length


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hue(red: cython.int, green: cython.int, blue: cython.int) -> cython.int:
    """Red takes in vermilion, but not amber, magenta or purple."""
    if red >= green and red >= blue:
        return RED if 20 * abs(green - blue) < 11 * (red - min(green, blue)) else OTHER
    # Cyan is common, and would be split between two hues by any noise.
    if green >= blue or 8 * (blue - green) < blue - red:
        return GREEN if 5 * (red - blue) < 4 * (green - blue) else OTHER
    return BLUE if 2 * (red - green) < blue - green else OTHER

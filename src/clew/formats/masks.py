"""Measuring and reshaping sets of pixels, or of cells."""

import numpy as np

from clew.cells import Array, Cell, Shape

type Mask = Array[np.bool]
type Box = tuple[slice, slice]


def bounds(mask: Mask) -> Box:
    """Return the least box that holds the pixels, or the whole picture if there are none."""
    rows, columns = mask.any(axis=1), mask.any(axis=0)
    return (
        slice(int(rows.argmax()), len(rows) - int(rows[::-1].argmax())),
        slice(int(columns.argmax()), len(columns) - int(columns[::-1].argmax())),
    )


def widened(box: Box, by: int) -> Box:
    """Return the box with more pixels on each side, as far as a picture has them."""
    rows, columns = (slice(max(span.start - by, 0), span.stop + by) for span in box)
    return rows, columns


def moved(box: Box, outer: Box) -> Box:
    """Return where a box that was measured within another lies in the picture."""
    rows, columns = (
        slice(span.start + base.start, span.stop + base.start)
        for span, base in zip(box, outer, strict=True)
    )
    return rows, columns


def sides(box: Box) -> tuple[int, int]:
    """Return the height and the width."""
    return box[0].stop - box[0].start, box[1].stop - box[1].start


def border[T: np.generic](pixels: Array[T]) -> Array[T]:
    """Return the four outer rows and columns, clockwise from the top left."""
    return np.concatenate([np.rot90(pixels, turns)[0] for turns in range(4)])


def ring(shape: Shape) -> Array[np.intp]:
    """Return the cells of the border, clockwise from the top-left corner."""
    bottom, right = shape[0] - 1, shape[1] - 1
    if not bottom or not right:
        return np.indices(shape).reshape(2, -1).T
    down, across = np.arange(bottom), np.arange(right)
    rows = np.concatenate([across * 0, down, across * 0 + bottom, bottom - down])
    return np.column_stack(
        [rows, np.concatenate([across, down * 0 + right, right - across, down * 0])]
    )


def share(mask: Mask) -> float:
    """Return the part of the pixels that are set."""
    return int(np.count_nonzero(mask)) / mask.size


def edge_length(mask: Mask) -> int:
    """Return the number of places where a set pixel is next to a clear one, from a sample."""
    every = len(mask) // 500 | 1
    across, down = mask[::every, 1:] != mask[::every, :-1], mask[1::every] != mask[:-1:every]
    return every * int(np.count_nonzero(across) + np.count_nonzero(down))


def between(mask: Mask, axis: int) -> Mask:
    """Return the pixels from the first set one to the last, in each column or row."""
    count = mask.shape[axis]
    places = np.expand_dims(np.arange(1, count + 1, dtype=np.min_scalar_type(count)), 1 - axis)
    forwards, backwards = (
        order <= (mask * order).max(axis, keepdims=True)
        for order in (places, np.flip(places).copy())
    )
    return np.logical_and(forwards, backwards)


def middle(cells: Array[np.intp]) -> Cell:
    """Return the one of the cells that is nearest to their mean."""
    row, column = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, column


def spread[T: (np.bool, np.uint8)](pixels: Array[T], radius: int) -> Array[T]:
    """Return the greatest value in the square round each pixel, in about log(radius) passes."""
    pixels = pixels.copy()
    for view in pixels, pixels.T:
        done = 0
        while done < radius:
            step = min(done + 1, radius - done)
            np.maximum(view[step:], view[:-step], out=view[step:])
            np.maximum(view[:-step], view[step:], out=view[:-step])
            done += step
    return pixels


def labelled(mask: Mask, *, corners: bool = False) -> Array[np.int32]:
    """Number the connected pieces from 1."""
    from scipy import ndimage

    labels: Array[np.int32] = ndimage.label(mask, np.ones((3, 3), bool) if corners else None)[0]
    return labels


def pieces(mask: Mask, *, corners: bool = False) -> tuple[Array[np.int32], Array[np.intp]]:
    """Return the numbered pieces, and their areas with 0 in the first place."""
    labels = labelled(mask, corners=corners)
    # Counting runs, rather than pixels, is several times quicker.
    firsts = np.flatnonzero(np.diff(mask, prepend=False, append=False, axis=1))
    rows, columns = np.divmod(firsts[::2], mask.shape[1] + 1)
    areas = np.bincount(labels[rows, columns], firsts[1::2] - firsts[::2], minlength=1)
    return labels, areas.astype(np.intp)


def largest(labels: Array[np.int32], areas: Array[np.intp], count: int) -> list[tuple[int, Box]]:
    """Return the number and bounds of up to 255 pieces. There may be millions of specks."""
    from scipy import ndimage

    chosen = np.argsort(-areas, kind="stable")[: min(np.count_nonzero(areas), count)]
    ranks = np.zeros(len(areas), np.uint8)
    ranks[chosen] = np.arange(len(chosen)) + 1
    found = ndimage.find_objects(ranks[labels])
    return [(int(label), (box[0], box[1])) for label, box in zip(chosen, found, strict=True) if box]

"""Pictures of tiles with lines between them. The lines cross walls and floor, and are neither."""

import numpy as np

from clew.cells import Array
from clew.formats.masks import bounds

# Greys that differ by less than this are one tone.
SLACK = 60
# Places from 0 to 1 that fall in step with no grid.
SCATTERED = np.arange(100) * 0.618034 % 1


def without_grid(pixels: Array[np.uint8]) -> Array[np.uint8] | None:
    """Return the picture with each tile grown over the lines round it, or None if it has none."""
    # Green is most of lightness, and unlike it costs nothing to take.
    grey = pixels if pixels.ndim == 2 else pixels[..., 1]
    columns = _nearest_in_tiles(grey.T)
    rows = None if columns is None else _nearest_in_tiles(grey)
    if rows is None or columns is None:
        return None
    # Tiles that are all alike are blocks between streets.
    inside = grey[np.ix_(*(_within(places, 0.1) for places in (rows, columns)))]
    if np.ptp(np.percentile(inside, [15, 85])) < SLACK:
        return None
    return pixels.take(rows, axis=0).take(columns, axis=1)


def _within(places: Array[np.intp], inset: float) -> Array[np.intp]:
    """Return some of the places, leaving out a part at each end."""
    return places[((inset + (1 - 2 * inset) * SCATTERED) * len(places)).astype(np.intp)]


def _nearest_in_tiles(grey: Array[np.uint8]) -> Array[np.intp] | None:
    """Return for each row the nearest that is in no line, if thin even lines run right across."""
    places = np.arange(len(grey))
    drawn = bounds(grey[_within(places, 0)[:10]] != grey[0, 0])[1]
    sample = grey[:, _within(np.arange(drawn.start, drawn.stop), 0.1)]
    tones = np.where(np.ptp(sample, axis=1) < SLACK, sample.mean(axis=1), -256)
    edges = np.flatnonzero(np.abs(np.diff(tones, prepend=-256, append=-256)) > SLACK)
    even = tones[edges[:-1]] >= 0
    firsts, widths = edges[:-1][even], np.diff(edges)[even]
    if len(firsts) < 5:
        return None
    thin = widths <= np.median(widths) + 1
    firsts, widths = firsts[thin], widths[thin]
    spacing = np.median(np.diff(firsts))
    if spacing < 5 * np.median(widths) or np.mean(np.abs(np.diff(firsts) - spacing) < 2) < 0.6:
        return None
    # Smoothing leaves a trace of each line on either side of it.
    trace = int(spacing >= 10)
    for first, last in zip(firsts - trace, firsts + widths + trace, strict=True):
        middle = (first + last) // 2
        places[max(first, 0) : middle] = first - 1 if first > 0 else last
        places[middle:last] = last if last < len(grey) else first - 1
    return places

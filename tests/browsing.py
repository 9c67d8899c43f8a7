"""Looking at a page's canvas and touching it, as a user would."""

from io import BytesIO

import numpy as np
from PIL import Image
from scipy import ndimage


def look(page, pane=0):
    """Return the board's pixels, once it has been drawn."""
    page.evaluate("() => new Promise(requestAnimationFrame)")
    box = page.locator("canvas").nth(pane).bounding_box()
    return np.asarray(Image.open(BytesIO(page.screenshot(clip=box))).convert("RGB"))


def near(pixels, colour):
    return abs(pixels.astype(int) - colour).max(axis=-1) < 12


def _edges(pixels):
    """Return the first and the last pixel of the maze, the largest thing on a white board."""
    things, _ = ndimage.label((pixels < 255).any(axis=-1))
    maze = things == np.bincount(things.ravel())[1:].argmax() + 1
    # Marks may overhang the edge, but fill no whole line.
    rows, columns = (np.flatnonzero(sums > sums.max() / 2) for sums in (maze.sum(1), maze.sum(0)))
    return np.array([rows[0], columns[0]]), np.array([rows[-1], columns[-1]])


def cell_colours(page, shape):
    """Return the colour of each square cell, near a corner that nothing is drawn over."""
    pixels = look(page)
    first, last = _edges(pixels)
    cells = np.moveaxis(np.indices(shape), 0, -1)
    places = (first + (cells + np.array([0.2, 0.85])) * (last - first) / shape).astype(int)
    return pixels[places[..., 0], places[..., 1]]


def cell_points(page, shape):
    """Return a function from a square cell to the x and y of its centre."""
    box = page.locator("canvas").first.bounding_box()
    first, last = _edges(look(page))

    def point(cell):
        y, x = first + np.add(cell, 0.5) * (last - first) / shape
        return box["x"] + x, box["y"] + y

    return point


def touch(page, *moments):
    """Put fingers on the first list of points, move them through the rest, and lift them."""
    session = page.context.new_cdp_session(page)
    kinds = ["touchStart"] + ["touchMove"] * (len(moments) - 1) + ["touchEnd"]
    for kind, points in zip(kinds, [*moments, []], strict=True):
        fingers = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def pinch(page, middle):
    x, y = middle
    touch(page, *([(x - apart, y), (x + apart, y)] for apart in (20, 50, 90)))

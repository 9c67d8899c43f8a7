"""Pictures, in which each pixel is a cell, and SVG and PDF files, which are rendered as one."""

from typing import Any

import numpy as np

from clew.cells import Array
from clew.errors import Fix, FormatError, option
from clew.extras import needing
from clew.formats.document import Document
from clew.formats.guess.picture import is_pdf, is_svg
from clew.formats.guess.picture.pixels import decode, flattened
from clew.maze import Maze, Source, sourced

IS_LIGHT = {"": None, "dark": False, "black": False, "light": True, "white": True}


def read(document: Document) -> Maze:
    """Return the maze in a picture."""
    with needing("pictures", "reading a picture"):
        from clew.formats.guess.picture.reading import read_picture

    request = document.request
    if (shade := " ".join(sorted(request.walls)).lower()) not in IS_LIGHT:
        raise FormatError(
            t"a picture takes {Fix(wall='dark')} or {Fix(wall='light')}, not {shade!r}."
        )
    pixels, pages = _pixels(document)
    parts, facts = read_picture(pixels, request.cells, IS_LIGHT[shade])
    heading = [f"page {request.page or 1} of {pages}"] * (pages > 1)
    summary = ", ".join([*heading, "{}×{} picture".format(*pixels.shape), *facts])
    options: dict[str, Any] = {**parts, **request.options}
    return sourced(Maze(**options), Source(document.name, summary, pixels))


def _pixels(document: Document) -> tuple[Array[np.uint8], int]:
    """Return the picture, and how many pages the file has."""
    page = document.request.page or 1
    if is_pdf(document.head):
        from clew.formats.vector import render_pdf

        return render_pdf(document.picture(), page)
    if page > 1:
        raise FormatError(t"only a PDF has pages to choose from. Leave out {option('page')}.")
    if is_svg(document.opening):
        from clew.formats.vector import render_svg

        return render_svg(document.picture() or "\n".join(document.lines), document.name), 1
    return flattened(decode(document.picture(), document.name)), 1

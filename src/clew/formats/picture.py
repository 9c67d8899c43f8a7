"""Pictures, in which each pixel is a cell."""

from clew.formats.document import Document
from clew.formats.guess.picture.reading import read_picture
from clew.maze import Maze


def read(document: Document) -> Maze:
    """Return the maze in a picture."""
    request = document.request
    shade = " ".join(sorted(request.walls)).lower() or None
    given = {**request.options, **request.cells}
    return read_picture(document.picture(), document.name, wall=shade, **given)

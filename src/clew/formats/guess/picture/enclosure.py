"""Whether an outline is a maze's outer wall, which a route must stay within."""

from collections.abc import Sequence

from clew.cells import Cell
from clew.formats.guess.picture.finding import OUTGROWN, find_outline
from clew.formats.guess.picture.morphology import edge_length
from clew.formats.guess.picture.outline import FURNISHED, MOST_GAPS, MOST_OPEN, WINDING, Outline
from clew.formats.guess.picture.squeeze import HOLE, holes
from clew.formats.masks import Mask

# A maze has more than one part in so many of a drawing's lines.
SCRAP = 5
# In a photograph, a maze is at least this part of the picture across...
SMALLEST = 1 / 8
# ...and its walls are less than so many corridors thick. Broad light lines are as likely paths.
THICKEST_DARK, THICKEST_LIGHT = 3, 0.5


def mended_outline(walls: Mask, ends: Sequence[Cell]) -> Outline | None:
    """Return the outline, with the holes in its walls shut if that makes it whole."""
    outline = find_outline(walls, ends)
    if outline is None or not outline.thin:
        return outline
    # In a maze whose walls are all in scraps, one of them can look like a small maze itself.
    scrap = not (outline.plain and outline.winding) and SCRAP * outline.edges < edge_length(walls)
    if not scrap and (outline.plain or outline.openness == 1):
        return outline
    mended = find_outline(walls | holes(walls, HOLE * outline.widths.corridor), ends)
    better = mended and mended.encloses and mended.slack < outline.slack and len(mended.gaps) <= 2
    if mended and (better or (scrap and mended.encloses and mended.edges > 2 * outline.edges)):
        return mended
    return outline


def confines(outline: Outline, ends: Sequence[Cell]) -> bool:
    """Say whether a drawn outline holds a maze, rather than being the edge of some obstacles."""
    if not outline.encloses:
        return False
    if len(ends) < 2 or outline.edges > (1 if outline.lined else 2) * WINDING * outline.length:
        return True
    # An obstacle or two can look like a small maze, until an end lies out in the open.
    mazelike = (outline.regular and len(outline.gaps) <= 2) or not outline.slack
    return mazelike and all(map(outline.reaches, ends))


def is_fragment(outline: Outline, walls: Mask) -> bool:
    """Say whether a drawn outline is wide open to many more walls that lie outside it."""
    wide_open = outline.winding and outline.openness > MOST_OPEN / 2
    return wide_open and edge_length(walls) > OUTGROWN * outline.edges


def is_photographed_maze(outline: Outline, *, light: bool) -> bool:
    """Say whether an outline in a photograph is a maze's, and not that of some clutter."""
    size, across = outline.widths, max(span.stop - span.start for span in outline.box)
    thickest = THICKEST_LIGHT if light else THICKEST_DARK
    return (
        outline.encloses
        and (outline.regular if light else outline.lined or outline.winding)
        and len(outline.gaps) <= MOST_GAPS
        and across > SMALLEST * max(outline.outside.shape)
        and size.wall < min(thickest * size.corridor, SMALLEST * across)
        and outline.edges > (WINDING if light else FURNISHED) * outline.length
    )

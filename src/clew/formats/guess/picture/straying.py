"""Routes that go round a maze, or through only a corner of it."""

import numpy as np

from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.morphology import corner, dilated, pieces, share
from clew.formats.guess.picture.outline import MOST_OPEN, Outline
from clew.formats.masks import Mask
from clew.results import Route

# A route that is outside what looks like a maze for this part of its way has gone round it.
STRAYING = 0.15
# The floor that a route lies in is at least this part of all the maze's floor.
REACHED = 0.4
# An end in a photograph is within so many pitches of the maze that was found.
NEARBY = 3
# A route that keeps to the outermost lane for this part of its way may be outside the true wall.
SKIRTING = 0.8


def refuse_going_round(route: Route, nearest: Outline, *, photo: bool) -> None:
    """Refuse a route that leaves what looks like a maze, though it has no outer wall."""
    lines = nearest.widths.wall < nearest.widths.corridor and nearest.openness < 2 * MOST_OPEN
    if (photo or (nearest.winding and lines)) and share(nearest.outside[*route.cells.T]) > STRAYING:
        raise doubts.unenclosed()


def refuse_part(route: Route, walls: Mask, outline: Outline, *, photo: bool) -> None:
    """Refuse a route that has nothing to do with most of the maze."""
    floor = pieces(~walls[outline.box])
    within = route.cells[~outline.outside[*route.cells.T]] - corner(outline.box)
    if floor.areas[floor.labels[*within.T]].max(initial=0) < REACHED * floor.areas.sum():
        raise doubts.partial()
    if photo and not all(outline.reaches(end, NEARBY) for end in (route[0], route[-1])):
        raise doubts.partial()
    lane = dilated(outline.outside, 1.5 * outline.widths.pitch)
    deep = share(~lane) > REACHED * share(~outline.outside)
    skirts = outline.winding and deep and share(lane[*route.cells.T]) > SKIRTING
    if skirts and (photo or _is_frame(walls, outline, lane)):
        raise doubts.unenclosed()


def _is_frame(walls: Mask, outline: Outline, lane: Mask) -> bool:
    """Say whether no wall leads in from the outer one."""
    parts = pieces(walls)
    outer = np.zeros(len(parts.areas), bool)
    outer[parts.labels[outline.outside & walls]] = True
    return not (parts.where(outer) & ~lane).any()

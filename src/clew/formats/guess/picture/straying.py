"""Routes that go round a maze, or through only a corner of it."""

import numpy as np

from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.morphology import corner, dilated, pieces, share
from clew.formats.guess.picture.outline import MOST_OPEN, WINDING, Outline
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
# That lane, with its walls, is so many pitches deep.
LANE = 1.5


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
    # A large maze with a ragged edge has faded out there.
    if photo and outline.edges > 2 * WINDING * outline.length and outline.openness > MOST_OPEN / 3:
        raise doubts.partial()
    if photo and not all(outline.reaches(end, NEARBY) for end in (route[0], route[-1])):
        raise doubts.partial()
    lane = dilated(outline.outside, LANE * outline.widths.pitch)
    deep = share(~lane) > REACHED * share(~outline.outside)
    skirts = outline.winding and deep and share(lane[*route.cells.T]) > SKIRTING
    if skirts and (photo or _is_frame(walls, outline, lane)):
        raise doubts.unenclosed()


def refuse_crossing(route: Route, strokes: Mask, corridor: float) -> None:
    """Refuse a route that crosses a coloured line and does not follow it, as it may be a wall."""
    along = dilated(strokes, corridor)[*route.cells.T]
    if strokes[*route.cells.T].any() and share(along) < SKIRTING:
        raise doubts.crossed()


def _is_frame(walls: Mask, outline: Outline, lane: Mask) -> bool:
    """Say whether no wall leads in from the outer one."""
    parts = pieces(walls)
    outer = np.zeros(len(parts.areas), bool)
    outer[parts.labels[outline.outside & walls]] = True
    return not (parts.where(outer) & ~lane).any()

"""Putting an end on the maze's floor: off a line or a letter, and in from the margin."""

import numpy as np

from clew.cells import Cell
from clew.errors import CELL, Fix, FormatError
from clew.formats.guess.picture.ends import End, Place
from clew.formats.guess.picture.morphology import Widths, around, border, cells_of, corner, pieces
from clew.formats.guess.picture.outline import Outline
from clew.formats.masks import Mask
from clew.maze import Maze
from clew.search.solve import solve

# An end is never moved further than this part of the picture.
FURTHEST = 1 / 20
# A letter or a ring round an end lies within so many corridors of it.
NEAR = 1.5


def on_floor(end: End, walls: Mask, size: Widths) -> End:
    """Return an end that is on a line, or shut in a letter, moved to the floor beside it.

    A letter or a ring that stands free round it is cleared from `walls`, and then it stays.
    """
    box = around(end.cell, NEAR * size.corridor)
    here = end.cell[0] - box[0].start, end.cell[1] - box[1].start
    floor = pieces(~walls[box])
    leads_on = np.isin(np.arange(len(floor.areas)), border(floor.labels)) & (floor.areas > 0)
    if leads_on[floor.labels[here]]:
        return end
    ink = pieces(walls[box], corners=True)
    (left, top, width, height), (row, column) = ink.boxes.T, here
    round_it = (top <= row) & (row < top + height) & (left <= column) & (column < left + width)
    signs = round_it & (ink.lengths < min(size.pitch, 4 * FURTHEST * max(walls.shape)))
    signs[border(ink.labels)] = False
    freed = walls[box] & ~ink.where(signs)
    cleared = pieces(~freed).labels
    if cleared[here] and cleared[here] in border(cleared):
        walls[box] = freed
        return end
    cells = cells_of(floor.where(leads_on))
    distances = np.hypot(*(cells - here).T)
    # From deep in a broad wall, no floor is beside it.
    reach = size.corridor / 2 if size.wall < size.corridor / 2 else size.corridor / 4
    if not len(cells) or distances.min() > min(reach, FURTHEST * max(walls.shape)):
        return end
    row, column = (cells[distances.argmin()] + corner(box)).tolist()
    return End(end.role, (row, column), end.origin or "moved off a line")


def shut_outside(walls: Mask, outline: Outline, ends: list[End], place: Place) -> Mask:
    """Return the walls with all the outside added, but for a lane from each end to its gap."""
    shut = walls | outline.outside
    used: dict[Cell, str] = {}
    for role, cell, _ in ends:
        if walls[cell] or not outline.outside[cell]:
            continue
        gaps = [gap for gap in outline.gaps if not walls[gap]]
        lane = solve(Maze(walls=walls), cell, gaps) if gaps else None
        if lane is None or used.setdefault(lane[-1], role) != role:
            raise FormatError(
                t"the {role} {place(cell)} is outside the maze, with no gap of its own in the "
                t"outer wall. Give a cell inside with {Fix(**{role: CELL})}."
            )
        shut[*lane.cells.T] = False
    return shut

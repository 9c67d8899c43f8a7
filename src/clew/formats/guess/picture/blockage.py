"""Whether a maze with no way through is truly blocked, or only seems so."""

import numpy as np

from clew.errors import FormatError
from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.attempt import ONE_CELL, Attempt, Question
from clew.formats.guess.picture.marks import TILE
from clew.formats.guess.picture.morphology import Pieces, dilated, opened, pieces, share
from clew.formats.guess.picture.outline import Outline
from clew.formats.guess.picture.rectangle import rectangle
from clew.formats.guess.picture.squeeze import HOLE, holes
from clew.formats.masks import Mask

# Blur can close a corridor that is fewer pixels wide than this.
NARROW = 4
# One wall too many parts a maze's floor in two, and the ends' halves hold this much of it.
HALVES = 0.9
# An arrow's head holds a square with a radius of so many walls, as no crossing of walls does.
BLOB = 1.5


def false_block(result: Attempt, question: Question) -> FormatError | None:
    """Return the doubt, if what parts the ends may be no wall."""
    walls, size = result.walls, result.size
    if size.corridor <= ONE_CELL and not question.soft:
        return None
    if question.soft and size.corridor < NARROW:
        return doubts.blurred()
    floor = pieces(~walls)
    regions = {int(floor.labels[end.cell]): end.role for end in result.ends}
    # A square mark with crisp walls all round it is a cell that is walled in.
    for mark in (mark for mark in question.marks if question.soft or share(mark.mask) < TILE):
        for region, role in regions.items():
            held = (floor.labels[mark.box][mark.mask] == region).any()
            if held and floor.areas[region] < 2 * np.count_nonzero(mark.mask):
                return doubts.rimmed(mark.hue, role)
    if question.photo or question.strokes is not None:
        return doubts.blocked()
    if result.outline is None or (not question.soft and 2 * size.wall >= size.corridor):
        return None
    if not result.outline.neat and question.soft:
        return doubts.partial()
    areas = floor.areas[list(regions)]
    if areas.sum() < HALVES * floor.areas.sum() or areas.min() < size.corridor**2 / 2:
        return doubts.blocked()
    one, *_, other = [dilated(floor.labels == each, size.corridor / 2) for each in regions] * 2
    return doubts.blocked() if (one & other & _signs(walls, floor, result.outline)).any() else None


def _signs(walls: Mask, floor: Pieces, outline: Outline) -> Mask:
    """Return what no wall has: an arrow's blob, a letter's pockets, and a scrawl's slivers."""
    size, lines = outline.widths, walls & ~outline.outside
    cell = size.corridor**2
    pockets = floor.where((floor.areas > size.wall**2 + 3) & (floor.areas < cell / 4))
    slivers = pieces(holes(lines, HOLE * size.corridor) & ~walls)
    inner = ~dilated(outline.outside, size.pitch / 2)
    return (
        opened(lines, BLOB * size.wall + 1)
        | pockets & inner
        | slivers.where(slivers.areas > cell / 5)
    )


def joined_by_walls(result: Attempt, question: Question, inked: Mask) -> bool:
    """Say whether the marks are joined by what was taken for wall, and not by the floor."""
    size, marks = result.size, question.marks
    if len(marks) < 2 or not result.complete or result.route or 2 * size.wall < size.corridor:
        return False
    if (upright := rectangle(inked)) and upright.winding and upright.neat:
        return False
    for mark in marks:
        inked[mark.box] |= mark.mask
    paths, regions = pieces(inked).labels, pieces(~result.walls).labels
    joined = len({paths[mark.box][mark.mask][0] for mark in marks}) == 1
    return joined and len({regions[end.cell] for end in result.ends}) > 1

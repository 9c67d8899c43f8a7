"""A pictured maze's ends: those given, then coloured marks, then gaps and a room in the middle."""

from collections.abc import Callable
from math import dist, pi
from typing import NamedTuple

import numpy as np

from clew.cells import Cell
from clew.errors import CELL, Fix, FormatError
from clew.formats.guess.ends import unmarked_ends
from clew.formats.guess.picture.colours import ROLE_OF, Patch
from clew.formats.guess.picture.morphology import (
    around,
    cells_of,
    corner,
    distance_to,
    middle,
    pieces,
)
from clew.formats.guess.picture.outline import Outline
from clew.formats.masks import Mask
from clew.formats.request import ROLES

# Where a cell that was found lies in the original picture, for messages.
type Place = Callable[[Cell], Cell]

# A patch with less than this part of the largest mark's area is a speck.
SPECK = 0.1
# A mark stands in a gap within so many pitches of it, or from outside, points at it.
IN_GAP = 2
AT_GAP = 5
# A room's radius is at least this part of a corridor. Where four corridors meet it is 0.71.
ROOM = 0.8
# It is this near to the middle, as a part of the maze's size.
CENTRAL = 0.06
# A round maze fills this part of the circle round it, where an octagon fills 0.9.
ROUND = 0.93
# The room is wider than any other place by this much.
WIDER = 1.1


class End(NamedTuple):
    """A start or a goal, and how it is known. A mark's role can be "" until it is chosen."""

    role: str
    cell: Cell
    origin: str = ""


def marked_ends(marks: list[Patch], walls: Mask) -> list[End]:
    """Return the middle of each mark that is no speck."""
    ends = []
    for mark in marks:
        role = ROLE_OF.get(mark.hue, "")
        kin = [other for other in marks if not role or ROLE_OF.get(other.hue) == role]
        cells = cells_of(mark.mask & ~walls[mark.box])
        if len(cells) > SPECK * max(np.count_nonzero(other.mask) for other in kin):
            ends.append(End(role, middle(cells + corner(mark.box)), f"at the {mark.hue} mark"))
    return ends


def choose_ends(
    given: list[End], marks: list[End], outline: Outline | None, walls: Mask, place: Place
) -> list[End]:
    """Return the ends that were given, and then those that are found."""
    if len({end.role for end in given}) == len(ROLES):
        return given
    if outline is None:
        return given + (_whatever_colour(given, marks, []) or _by_colour(given, marks, [], place))
    # Where the outer wall is far from whole, a mark beyond it may be in the maze after all.
    beyond = [mark for mark in marks if mark.role and outline.outside[mark.cell]]
    if not (outline.plain or outline.winding) and any(outline.reaches(m.cell) for m in beyond):
        return given
    marks = _brought_in(marks, outline)
    in_gaps = [mark for mark in marks if outline.gap_near(mark.cell, IN_GAP)]
    found = _whatever_colour(given, marks, outline.gaps) if given or marks != in_gaps else []
    ends = given + (found or _by_colour(given, marks, in_gaps, place))
    if len(outline.gaps) > 2 or (not ends and len(marks) > len(in_gaps) + 1):
        return ends
    rows, columns = walls.shape
    gaps = sorted(outline.gaps, key=lambda gap: gap[0] / rows + gap[1] / columns)
    taken = {outline.gap_near(e.cell, np.inf if outline.outside[e.cell] else IN_GAP) for e in ends}
    unmarked = unmarked_ends(
        {end.role for end in ends},
        [gap for gap in gaps if gap not in taken],
        middle=lambda: _middle_room(walls, outline),
    )
    return ends + [End(*end) for end in unmarked]


def _whatever_colour(given: list[End], marks: list[End], gaps: list[Cell]) -> list[End]:
    """Return the marks as ends if there is nothing else that they could be."""
    match given, marks:
        case [end, *_], [_, _]:
            # An end that is given may be on either mark.
            near, far = sorted(marks, key=lambda mark: dist(mark.cell, end.cell))
            if 10 * dist(near.cell, end.cell) < dist(near.cell, far.cell):
                return [far._replace(role="goal" if end.role == "start" else "start")]
        case [], [mark] if len(gaps) == 1 and not mark.role:
            return [mark._replace(role="goal")]
        case [], [one, other] if len(gaps) < 2 and (one.origin != other.origin or not one.role):
            ordered = sorted(marks, key=lambda mark: (mark.role == "goal", not mark.role))
            return [mark._replace(role=role) for role, mark in zip(ROLES, ordered, strict=True)]
    return []


def _by_colour(given: list[End], marks: list[End], in_gaps: list[End], place: Place) -> list[End]:
    """Give each missing end to the mark of its colour. Two are a doubt, unless both are in gaps."""
    ends = []
    for role in (role for role in ROLES if all(end.role != role for end in given)):
        found = [mark for mark in marks if mark.role == role]
        if len(found) == 1:
            ends += found
        elif any(mark not in in_gaps for mark in found):
            both = " or ".join(f"{mark.origin} {place(mark.cell)}" for mark in found[:2])
            raise FormatError(t"the {role} could be {both}. Say where with {Fix(**{role: CELL})}.")
    return ends


def _brought_in(marks: list[End], outline: Outline) -> list[End]:
    """Move each mark outside the wall to the gap that it stands by. Others are decoration."""
    inside = [mark for mark in marks if not outline.outside[mark.cell]]
    at_gaps: dict[Cell, dict[str, End]] = {}
    for role, cell, origin in marks:
        if role and outline.outside[cell] and (gap := outline.gap_near(cell, AT_GAP)):
            at_gaps.setdefault(gap, {})[role] = End(role, gap, f"{origin}'s gap")
    moved = [mark for roles in at_gaps.values() if len(roles) == 1 for mark in roles.values()]
    return inside + [mark for mark in moved if mark.role not in {end.role for end in inside}]


def _middle_room(walls: Mask, outline: Outline) -> Cell | None:
    """Return the centre of a room in the middle: the widest place, or a round maze's hub."""
    if not outline.winding:
        return None
    inside, corridor = ~outline.outside[outline.box], outline.widths.corridor
    cells = cells_of(inside)
    centre = cells.mean(axis=0)
    # A picture or a word in the room is no wall of it.
    parts = pieces(walls[outline.box] & inside, corners=True)
    clearance = distance_to(parts.where(parts.lengths > min(inside.shape) / 4) | ~inside)
    row, column = centre.round().astype(int).tolist()
    near = around((row, column), max(CENTRAL * min(inside.shape), 1))
    radius = float(clearance[near].max())
    hub = middle(cells_of(clearance[near] >= radius / WIDER) + corner(near))
    clearance[around(hub, 2 * radius)] = 0
    is_widest = radius >= max(ROOM * corridor + 0.5, WIDER * clearance.max())
    reach = np.hypot(*(cells[:: len(cells) // 5000 + 1] - centre).T).max()
    is_hub = len(cells) > ROUND * pi * reach**2 and dist(hub, centre) < corridor / 2
    is_hub = is_hub and 3 * radius > corridor
    top, left = corner(outline.box).tolist()
    return (hub[0] + top, hub[1] + left) if is_widest or is_hub else None

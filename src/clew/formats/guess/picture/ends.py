"""A pictured maze's ends: those given, then coloured marks, then gaps in the outer wall."""

from math import dist
from typing import NamedTuple

import numpy as np

from clew.cells import Cell
from clew.errors import FormatError
from clew.formats.guess.ends import unmarked_ends
from clew.formats.guess.picture.colours import Colours
from clew.formats.guess.picture.outline import Outline
from clew.formats.masks import Mask, edge_length, middle, pieces, share
from clew.maze import Maze

ROLES = {"green": "start", "blue": "start", "red": "goal"}
# Blur can close a corridor that is fewer pixels wide than this.
NARROW = 4


class End(NamedTuple):
    """A start or a goal, and how it is known."""

    role: str
    cell: Cell
    origin: str


def marked_ends(colours: Colours, walls: Mask) -> list[End]:
    """Return the middle of each mark. A speck beside a far larger mark is not one."""
    ends = []
    marks = [patch for patch in colours.patches if patch.mark and patch.hue in ROLES]
    for hue, box, mask, _ in marks:
        cells = np.argwhere(mask & ~walls[box])
        largest = max(int(other.mask.sum()) for other in marks if ROLES[other.hue] == ROLES[hue])
        if len(cells) > largest / 10:
            cell = middle(cells + np.array([box[0].start, box[1].start]))
            ends.append(End(ROLES[hue], cell, f"at the {hue} mark"))
    return ends


def near_gap(cell: Cell, outline: Outline, corridors: float) -> Cell | None:
    """Return the nearest gap, if it is within the width of so many corridors."""
    gap = min(outline.gaps, key=lambda gap: dist(gap, cell), default=None)
    return gap if gap is not None and dist(gap, cell) <= corridors * outline.pitch else None


def choose_ends(given: list[End], marks: list[End], outline: Outline | None) -> list[End]:
    """Return at most one start, and the goals."""
    if outline is not None:
        marks = _brought_in(marks, outline)
    ends = list(given)
    for role in sorted({"start", "goal"} - {end.role for end in given}, reverse=True):
        found = [mark for mark in marks if mark.role == role]
        if len(found) == 1:
            ends += found
        elif found and not (outline and all(near_gap(end.cell, outline, 2) for end in found)):
            first, second = (f"{end.origin} {end.cell}" for end in found[:2])
            raise FormatError(
                f"the {role} could be {first} or {second}. Say where with --{role} ROW,COL."
            )
    if outline is None or len(outline.gaps) > 2:
        return ends
    rows, columns = outline.outside.shape
    gaps = sorted(outline.gaps, key=lambda gap: gap[0] / rows + gap[1] / columns)
    taken = {
        near_gap(end.cell, outline, np.inf if outline.outside[end.cell] else 2) for end in ends
    }
    gaps = [gap for gap in gaps if gap not in taken]
    known = {end.role for end in ends}
    return ends + [End(*end) for end in unmarked_ends(known, gaps, middle=lambda: None)]


def _brought_in(marks: list[End], outline: Outline) -> list[End]:
    """Move each mark outside the wall to the gap that it stands by. Others are decoration."""
    inside = [mark for mark in marks if not outline.outside[mark.cell]]
    at_gaps: dict[Cell, dict[str, End]] = {}
    for mark in marks:
        if outline.outside[mark.cell] and (gap := near_gap(mark.cell, outline, 5)) is not None:
            at_gaps.setdefault(gap, {})[mark.role] = End(mark.role, gap, f"{mark.origin}'s gap")
    moved = [mark for roles in at_gaps.values() if len(roles) == 1 for mark in roles.values()]
    return inside + [mark for mark in moved if mark.role not in {end.role for end in inside}]


def shut_outside(walls: Mask, outline: Outline, ends: list[End]) -> Mask:
    """Return the walls with all the outside added, but for a lane from each end to its gap."""
    shut = walls | outline.outside
    used: dict[Cell, str] = {}
    for role, cell, _ in ends:
        if walls[cell] or not outline.outside[cell]:
            continue
        from clew.search.solve import solve

        lane = solve(Maze(walls=walls), cell, outline.gaps) if outline.gaps else None
        if lane is None or used.setdefault(lane[-1], role) != role:
            raise FormatError(
                f"the {role} {cell} is outside the maze, with no gap of its own in the outer wall. "
                f"Give a cell inside with --{role} ROW,COL."
            )
        shut[*lane.cells.T] = False
    return shut


def refuse_false_block(maze: Maze, colours: Colours, *, soft: bool) -> None:
    """Refuse a maze whose way is blocked by what may be only blur, or the rim of a mark."""
    # A square mark with crisp walls all round it is a cell that is walled in.
    marks = [mark for mark in colours.large_marks() if soft or share(mark.mask) < 0.9]
    narrow = soft and 2 * np.count_nonzero(~maze.walls) < NARROW * edge_length(maze.walls)
    if not (marks or narrow) or maze.start is None or not maze.goals:
        return
    from clew.search.solve import solve

    ends = maze.start, *maze.goals
    if any(maze.walls[end] for end in ends) or solve(maze) is not None:
        return
    if narrow:
        raise FormatError(
            "the corridors are too blurred to tell whether they are open. Use a larger copy."
        )
    labels, areas = pieces(~maze.walls)
    for role, end in zip(("start", "goal"), ends, strict=False):
        for mark in marks:
            if (labels[mark.box][mark.mask] == labels[end]).any() and (
                areas[labels[end]] < 2 * mark.mask.sum()
            ):
                raise FormatError(
                    f"the {mark.hue} mark has a rim that may be a wall. "
                    f"Give a cell beside it with --{role} ROW,COL."
                )

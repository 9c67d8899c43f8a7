"""One reading of a picture at one threshold: its outline, its ends, and the way between them."""

from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.guess.ends import IN_THE_MIDDLE
from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.colours import FRINGE, Patch
from clew.formats.guess.picture.enclosure import (
    confines,
    is_fragment,
    is_photographed_maze,
    mended_outline,
)
from clew.formats.guess.picture.ends import IN_GAP, End, Place, choose_ends, marked_ends
from clew.formats.guess.picture.footing import on_floor, shut_outside
from clew.formats.guess.picture.marks import remove_rim, restore_walls, true_marks
from clew.formats.guess.picture.morphology import Widths, dilated, edge_length, pieces, widths
from clew.formats.guess.picture.outline import Outline
from clew.formats.guess.picture.plugs import unplugged
from clew.formats.guess.picture.squeeze import HOLE, WIDE, patches
from clew.formats.guess.picture.straying import refuse_crossing, refuse_going_round, refuse_part
from clew.formats.masks import Mask
from clew.formats.request import ROLES
from clew.maze import Maze
from clew.results import Route
from clew.search.solve import solve

# A piece of wall with fewer pixels than this, none of them bold, is noise.
SPECK = 8
# A reading is noisy with more than one speck for so many pixels of wall's edge.
EDGE_PER_SPECK = 100
# Two routes whose lengths differ by less than this part are the same answer.
SAME_LENGTH = 0.06
# Nothing can be drawn in a corridor this narrow, and so a pixel is taken at its word.
ONE_CELL = 2
# With no outer wall, walls thicker than this part of the picture are obstacles, not lines.
BLOCK = 1 / 40
# A maze with no loops has two pieces of wall, or one more where the picture cuts them.
TIDY = 3
# A photograph with more marks than this has counters or sprites on it.
MOST_MARKS = 3
# A piece of wall is at least this part of a corridor long.
ISLAND = 0.7


class Question(NamedTuple):
    """What is known of a picture whatever the threshold."""

    given: list[End]
    marks: list[Patch]
    strokes: Mask | None
    """The routes already drawn."""
    soft: bool
    """Whether some pixels lie between the two tones."""
    off: Mask | None
    """For a photograph, what is off the sheet."""
    light: bool
    place: Place

    @property
    def photo(self) -> bool:
        return self.off is not None


@dataclass
class Attempt:
    """What one threshold makes of a picture. Only a soft one is measured."""

    walls: Mask
    outline: Outline | None
    size: Widths
    area: int = 0
    built: float = 0
    """The part of the area that is near a wall."""
    islands: int = 0
    """The pieces of wall. Each past the second makes a loop."""
    noisy: bool = False
    chopped: bool = False
    """Whether other lines cut up the floor."""
    ends: list[End] = field(default_factory=list)
    route: Route | None = None
    doubt: FormatError | None = None
    """Why the answer is not to be believed."""

    @property
    def clear(self) -> bool:
        return not (self.noisy or self.chopped)

    @property
    def complete(self) -> bool:
        return len({end.role for end in self.ends}) == len(ROLES)

    @property
    def standing(self) -> bool:
        """Whether it has its ends, and all are on the floor."""
        return self.complete and not any(self.walls[end.cell] for end in self.ends)

    @property
    def solved(self) -> bool:
        return self.route is not None and self.doubt is None

    def has_ends_of(self, other: Attempt) -> bool:
        """Say whether each of another attempt's ends is by one of these."""
        ours, theirs = (np.array([end.cell for end in each.ends]) for each in (self, other))
        apart = np.abs(ours[:, None] - theirs).max(axis=2).min(axis=0)
        return bool(apart.max() <= self.size.pitch)

    def agrees(self, other: Attempt) -> bool:
        """Say whether another attempt has the same answer."""
        if self.route is None or other.route is None or not self.has_ends_of(other):
            return False
        # Fatter walls lengthen every bend, which counts for most in narrow corridors.
        slack = (SAME_LENGTH + 1 / self.size.corridor) * self.route.steps + self.size.pitch
        return abs(self.route.steps - other.route.steps) <= slack


def attempt(walls: Mask, bold: Mask, question: Question) -> Attempt:
    """Read one set of walls, which it may change. `bold` are those too dark to be noise."""
    specks = _despeckle(walls, bold) if question.soft else np.empty((0, 2), np.int32)
    for mark in question.marks:
        remove_rim(mark, walls)
    result = _attempt(walls.copy(), specks, question)
    # One gap and a room are believed only if no second gap is hidden.
    settled = result.solved and all(end.origin != IN_THE_MIDDLE for end in result.ends)
    if settled or not (result.clear and result.outline and result.outline.thin):
        return result
    if (cleared := unplugged(walls, result.outline)) is not None:
        again = _attempt(cleared, specks, question)
        if again.solved and again.outline and 2 in {len(again.outline.gaps), len(question.given)}:
            return again
        if result.standing and result.route is None and not question.marks:
            result.doubt = result.doubt or doubts.blocked()
    return result


def _despeckle(walls: Mask, bold: Mask) -> Array[np.int32]:
    """Clear the specks, and return where they were."""
    parts = pieces(walls, corners=True)
    specks = parts.areas < SPECK
    specks[0] = False
    if specks.any():
        specks[parts.labels[bold]] = False
        walls &= ~parts.where(specks)
    return parts.boxes[specks, 1::-1]


def _attempt(walls: Mask, specks: Array[np.int32], question: Question) -> Attempt:
    known = question.given + [end for end in marked_ends(question.marks, walls) if end.role]
    cells = [end.cell for end in (known if len(known) == len(ROLES) else question.given)]
    nearest = mended_outline(walls, cells)
    if nearest is None:
        result = Attempt(walls, None, widths(walls))
    elif question.off is None:
        outline = nearest if confines(nearest, cells) else None
        result = Attempt(walls, outline, outline.widths if outline else widths(walls))
    else:
        walls |= question.off
        is_maze = is_photographed_maze(nearest, light=question.light)
        result = Attempt(walls, nearest if is_maze else None, nearest.widths)
    if question.soft:
        _measure(result, nearest if result.outline or (nearest and nearest.lined) else None, specks)
    try:
        if result.chopped:
            raise doubts.chopped()
        drawn = result.outline if not question.photo else None
        fragment = drawn is not None and is_fragment(drawn, walls)
        covering = _place_ends(result, question)
        if fragment and result.complete:
            raise doubts.partial()
        if result.standing and (question.soft or result.size.corridor > ONE_CELL):
            _find_way(result, question, nearest, covering)
    except FormatError as error:
        result.doubt = error
    return result


def _measure(result: Attempt, outline: Outline | None, specks: Array[np.int32]) -> None:
    """Count the walls, and note whether they are lost in noise or chop up the floor."""
    box = outline.box if outline else np.s_[0:, 0:]
    inside = ~outline.outside if outline else np.ones_like(result.walls)
    strays, inside = int(np.count_nonzero(inside[*specks.T])), inside[box]
    walls, corridor = result.walls[box] & inside, result.size.corridor
    result.area = max(int(np.count_nonzero(inside)), 1)
    result.built = int(np.count_nonzero(dilated(walls, corridor) & inside)) / result.area
    result.islands = int(np.count_nonzero(pieces(walls, corners=True).lengths > ISLAND * corridor))
    result.noisy = strays > edge_length(walls) / EDGE_PER_SPECK + 2
    # A block, or a route drawn in black, parts the floor too, but not into so many rooms.
    rooms = np.sort(pieces(inside & ~walls).areas)
    result.chopped = bool(2 * rooms[-3:].sum() < rooms.sum())


def _place_ends(result: Attempt, question: Question) -> list[Patch]:
    """Find the ends and shut the outside. Return the marks that may be covering a wall."""
    walls, outline, size = result.walls, result.outline, result.size
    found = marked_ends(true_marks(question.marks, size, walls.shape, soft=question.soft), walls)
    if len(question.given) < len(ROLES) and outline is not None:
        if outline.rivals:
            raise doubts.several()
        inside = [end for end in found if not outline.outside[end.cell]]
        apart = [end for end in inside if not outline.gap_near(end.cell, IN_GAP)]
        # Two gaps are the likelier ends if the marks may be counters or things to collect.
        rivalled = len(outline.gaps) == 2 and len(apart) >= (2 if question.photo else 3)
        if rivalled or (question.photo and len(inside) > MOST_MARKS):
            raise doubts.littered()
    result.ends = choose_ends(question.given, found, outline, walls, question.place)
    if outline is not None:
        result.walls = walls = shut_outside(walls, outline, result.ends, question.place)
    if size.corridor <= ONE_CELL or not (outline or size.wall < BLOCK * max(walls.shape)):
        return []
    cells = [end.cell for end in result.ends]
    covering = [
        mark
        for mark in (question.marks if outline else [])
        if not restore_walls(mark, walls, size, cells, soft=question.soft)
    ]
    result.ends = [on_floor(end, walls, size) for end in result.ends]
    return covering


def _find_way(
    result: Attempt, question: Question, nearest: Outline | None, covering: list[Patch]
) -> None:
    """Find the route, and raise whatever doubt there is of it."""
    outline = result.outline
    result.route = route = _route(result.walls, result.ends)
    if route is None:
        return
    # A floor plan's doors are far narrower than its rooms, so it has only what blur leaves.
    is_maze = outline is not None and outline.winding and outline.regular
    if result.size.corridor >= WIDE and (is_maze or question.soft):
        hole = HOLE * result.size.corridor if is_maze else FRINGE
        route = _unsqueezed(result, route, hole, question)
    for mark in covering:
        if mark.within(np.s_[0:, 0:], result.walls.shape)[*route.cells.T].any():
            raise doubts.covered(mark.hue)
    if question.photo and question.strokes is not None:
        refuse_crossing(route, question.strokes, result.size.corridor)
    if outline is None and nearest is not None:
        refuse_going_round(route, nearest, photo=question.photo)
    elif outline is not None and question.soft:
        refuse_part(route, result.walls, outline, photo=question.photo)


def _route(walls: Mask, ends: list[End]) -> Route | None:
    starts, goals = ([end.cell for end in ends if end.role == role] for role in ROLES)
    return solve(Maze(walls=walls), starts[0], goals)


def _unsqueezed(result: Attempt, route: Route, hole: float, question: Question) -> Route:
    """Shut any holes that the route slips through, and return the route that is then left."""
    walls, outline, size = result.walls, result.outline, result.size
    spared = [(end.cell, hole + 1) for end in result.ends]
    spared += [(mark.middle, max(mark.mask.shape) / 2 + FRINGE) for mark in question.marks]
    # An arrow may take up most of a gap.
    spared += [(gap, 2 * HOLE * size.corridor) for gap in (outline.gaps if outline else [])]
    ways = patches(walls, size, hole, spared, question.strokes)
    # Holes would have broken the walls into pieces, so a narrow place here is only far away.
    if question.photo and result.islands <= TIDY:
        ways = chain(ways, patches(walls, size, FRINGE, spared, None))
    for filled in ways:
        if outline is not None:
            filled &= ~dilated(outline.outside & ~walls, hole + 1)
        if not filled[*route.cells.T].any():
            return route
        if (wide := _route(walls | filled, result.ends)) is None:
            continue
        if wide.steps <= route.steps + (FRINGE if outline else size.corridor / 2):
            return route
        if outline is None:
            break
        result.walls, result.route = walls | filled, wide
        return wide
    raise doubts.squeezed()

"""Doubt about which symbol is the floor. Some people write 1 for a wall, and some for a path."""

from collections.abc import Set

import numpy as np

from clew.cells import Array
from clew.errors import ClewError, FormatError
from clew.formats.ends import Ends
from clew.formats.guess.text.ends import guess_ends
from clew.formats.guess.text.symbols import ARROWS, Roles, marks
from clew.formats.masks import ring
from clew.formats.request import ROLES
from clew.formats.sheet import Sheet
from clew.maze import Maze
from clew.search.solve import solve

# Below 9×9, a table has too little border to show that it is a walled maze.
_SMALL = 81
# An outer wall is open along no more than this share of its length.
_MOST_OPEN = 0.1
# The floor of a large maze takes up at least this share of it. A fence across a field does not.
_LEAST_FLOOR = 0.25


def refuse_doubtful_floor(
    sheet: Sheet, roles: Roles, walls: Array[np.bool], ends: Ends, notes: list[str]
) -> None:
    """Refuse a file in which what looks like floor may well be the walls."""
    request = ends.request
    if request.walls or not request.guess:
        return
    plain = sheet.symbols.keys() - marks(request) - ARROWS
    if not roles.walls and len(plain) > 1:
        cause = f"{sheet.named(plain)} both look like floor"
    elif plain in ({"0", "1"}, {"⬜", "⬛"}) and (clue := _clue(sheet, plain, walls, ends, notes)):
        cause = f"{min(roles.walls)} may be the floor here, as {clue}"
    else:
        return
    raise FormatError(t"{cause}. Add {sheet.either('wall', plain)}.")


def _clue(sheet: Sheet, pair: Set[str], walls: Array[np.bool], ends: Ends, notes: list[str]) -> str:
    """Return what suggests that the two symbols of a pair are the other way round, if anything."""
    if sheet.symbols.keys() & {"6", "9"}:
        return ""
    floor = min(pair & {"0", "⬜"})
    border = ring(sheet.shape)
    openings = np.count_nonzero(np.isin(sheet.codes[*border.T], sheet.symbols[floor]))
    # Squares show what they mean, so a mark among them on the border settles it.
    if not walls[*border.T].any() and (floor == "0" or openings == len(border)):
        return f"the border is all {floor}"
    if len(sheet.symbols) > 2:
        return ""
    walled = openings <= max(2, _MOST_OPEN * len(border))
    if walls[0, 0] and walls[-1, -1] and not walled:
        return "it is in both end corners"
    if walls.size >= _SMALL and (walled or np.count_nonzero(walls) < _LEAST_FLOOR * walls.size):
        return ""
    other = Ends(sheet.shape, ends.request)
    guess_ends(other, ~walls, notes)
    if (
        len(other.cells) == len(ends.cells) == 2
        and not _joined(walls, ends)
        and _joined(~walls, other)
    ):
        return "only then is there a route"
    return ""


def _joined(walls: Array[np.bool], ends: Ends) -> bool:
    try:
        return (
            solve(Maze(walls=walls, **ends.request.options), *map(ends.cells.get, ROLES))
            is not None
        )
    except ClewError:  # An end, or a link, is in what would be a wall.
        return False

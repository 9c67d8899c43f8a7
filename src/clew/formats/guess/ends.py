"""The one rule for the ends that a maze was not given and does not mark, in text or a picture."""

from collections.abc import Callable, Collection, Sequence

from clew.cells import Cell
from clew.formats.request import ROLES

IN_THE_MIDDLE = "in the middle"


def unmarked_ends(
    known: Collection[str],
    gaps: Sequence[Cell],
    *,
    middle: Callable[[], Cell | None] | None = None,
    corners: Sequence[Cell] = (),
) -> list[tuple[str, Cell, str]]:
    """Return the role, the cell and the reason of each end that is not `known`, if it is plain.

    `gaps` are those of the outer wall that no known end stands in, with the way in first. They
    are the ends when there is one for each. A lone gap leads to the room that `middle` looks for,
    in a maze that can have one. The last resort is the open `corners`, which only text has.

    >>> unmarked_ends({"start"}, [(4, 1)])
    [('goal', (4, 1), 'in a gap')]
    """
    missing = [role for role in ROLES if role not in known]
    if len(gaps) == len(missing):
        return [(role, gap, "in a gap") for role, gap in zip(missing, gaps, strict=True)]
    if known:
        return []
    if len(gaps) == 1 and middle is not None:
        room = middle()
        return [("start", gaps[0], "in a gap")] + ([("goal", room, IN_THE_MIDDLE)] if room else [])
    return [(role, corner, "in the corner") for role, corner in zip(ROLES, corners, strict=False)]

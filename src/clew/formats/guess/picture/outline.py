"""A pictured maze's outer wall: what lies outside it, and where its gaps are."""

from math import dist
from typing import NamedTuple

from clew.cells import Cell
from clew.formats.guess.picture.morphology import (
    Widths,
    runs,
    share,
)
from clew.formats.guess.picture.squeeze import WIDE
from clew.formats.masks import Box, Mask

# With more gaps than this, an outline that is not a rectangle is no outer wall.
MOST_GAPS = 8
# Nor is one that is open for more than this part of its length.
MOST_OPEN = 0.27
# Half a maze is open for more than this part.
WHOLE = 0.03
# The edges of a maze's walls are at least so many times as long as its outline.
WINDING = 2.5
# A bare line's edges are twice its length, so with this many times it has something in it.
FURNISHED = 2.2
# A line that slants is up to this many times as wide along a row.
SLANT = 1.4
# The least parts of the runs of wall, and of floor, that are of the usual width in a maze.
LINED, REGULAR = 0.45, 0.2
# A line is thinner than this part of the maze.
THICKEST = 1 / 9
# An opening narrower than this part of a corridor is a crack, not a gap.
CRACK = 0.3
# A gap wider than so many pitches suggests that a piece of the outer wall is still to be found.
WIDE_GAP = 2.5


class Outline(NamedTuple):
    """An outer wall, or the nearest thing to one."""

    box: Box
    outside: Mask
    gaps: list[Cell]
    widths: Widths
    edges: int
    """The length of the edges of the walls within it."""
    length: int
    lined: bool
    """Whether the walls are lines of about one thickness, as obstacles are not."""
    regular: bool
    """Whether the corridors are of about one width too, as a floor plan's rooms are not."""
    openness: float = 0
    """The part of its length that opens on to corridors."""
    slack: float = 0
    """The part of its length that follows no wall, whether at a gap or a dent."""
    neat: bool = True
    """False if a gap is too wide for one, or needs a closer look."""
    rivals: int = 0
    """How many more mazes the picture has."""

    @property
    def winding(self) -> bool:
        """Whether it holds a maze, rather than being the edge of an obstacle or two."""
        return self.edges > WINDING * self.length

    @property
    def encloses(self) -> bool:
        return self.openness <= MOST_OPEN

    @property
    def plain(self) -> bool:
        """Whether it is whole but for one or two gaps."""
        return self.encloses and self.neat and len(self.gaps) <= 2 and self.slack < 3 * WHOLE

    @property
    def thin(self) -> bool:
        """Whether its walls are lines, with room between them for holes and signs to show."""
        return self.lined and self.widths.corridor >= max(2 * self.widths.wall, WIDE)

    def reaches(self, cell: Cell, pitches: float = 1) -> bool:
        """Say whether a cell is inside, or near a gap."""
        return not self.outside[cell] or self.gap_near(cell, pitches) is not None

    def gap_near(self, cell: Cell, pitches: float) -> Cell | None:
        """Return the nearest gap, if it is within so many pitches."""
        gap = min(self.gaps, key=lambda gap: dist(gap, cell), default=None)
        return gap if gap and dist(gap, cell) <= pitches * self.widths.pitch else None


def uniform(walls: Mask, size: Widths) -> tuple[bool, bool]:
    """Say whether the walls are of about one width, and whether the corridors are as well."""
    walled, floored = (
        share((run >= usual / SLANT - 1) & (run <= SLANT * usual + 1))
        for run, usual in zip(runs(walls), size, strict=True)
    )
    lined = walled > LINED and size.wall < THICKEST * max(walls.shape)
    return lined, lined and floored > REGULAR

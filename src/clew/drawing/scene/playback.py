"""A trace laid out in time, so that any moment of the search can be shown without replaying it.

Moment 0 is before the search, and moment `m` is just after its `m`th step. The moments after the
last step walk the route back from the goal, one cell each, and cut the detours.
"""

from functools import cached_property

import numpy as np

from clew._kernels.search.pairing import pair
from clew.cells import Array, Cell, Shape
from clew.results import Trace

NEVER = np.iinfo(np.int32).max
# The longest that the search and the walk back take to watch, and that one step does.
PHASE_SECONDS, SLOWEST_STEP = (12, 3), 0.6


class Playback:
    """When each thing happened in a trace."""

    def __init__(self, trace: Trace, shape: Shape) -> None:
        self.trace = trace
        self.shape = shape
        self.route = np.empty((0, 2), np.int32) if trace.route is None else trace.route.cells
        self.steps = len(trace)
        self.end = self.steps + max(len(self.route) - 1, 0)
        self.trail, self.added = self.flat(trace.trail), self.flat(trace.added)
        # For each step, the entry that it took; for each entry, the step at which it left.
        self.took, self.left = pair(
            self.trail, self.added, trace.offsets, shape[0] * shape[1], trace.keys is not None
        )

    def flat(self, cells: Array[np.int32]) -> Array[np.int32]:
        return cells[:, 0] * np.int32(self.shape[1]) + cells[:, 1]

    @cached_property
    def adder(self) -> Array[np.int32]:
        """The step that added each entry."""
        return np.repeat(np.arange(self.steps, dtype=np.int32), np.diff(self.trace.offsets))

    @cached_property
    def parents(self) -> Array[np.int32]:
        """For each step, the cell that added the one it took. The start is its own parent."""
        steps = np.zeros(self.steps, np.int32)
        steps[1:] = self.adder[self.took[1:]]
        return self.trace.trail[steps]

    @cached_property
    def seen(self) -> Array[np.int32]:
        """The moment at which each cell was first added."""
        return self._earliest(self.added, self.adder + 1)

    @cached_property
    def taken(self) -> Array[np.int32]:
        """The moment at which each cell was first taken."""
        return self._earliest(self.trail, np.arange(1, self.steps + 1, dtype=np.int32))

    @cached_property
    def kept(self) -> Array[np.int32]:
        """How much of the trail is left when the walk back has reached each cell of the route."""
        moments: Array[np.int32] = self.taken[*self.route.T]
        # Between two jump points, the route crosses cells that it did not take.
        np.minimum.accumulate(moments[::-1], out=moments[::-1])
        return moments

    @cached_property
    def detours(self) -> Array[np.int32]:
        """How many cells are left behind as the walk back reaches each cell of the route.

        A cell that was taken twice counts once, when its first visit is cut.
        """
        aside = np.zeros(self.steps + 1, np.int32)
        aside[1:] = self.taken.ravel()[self.trail] == np.arange(1, self.steps + 1)
        visits = self.taken[*self.route.T]
        aside[visits[visits < NEVER]] = 0
        so_far = aside.cumsum(dtype=np.int32)[self.kept]
        return np.diff(so_far, append=so_far[-1:])

    def uncut(self, moment: int) -> int:
        """Return the last moment whose cell is still on the trail."""
        return moment if moment <= self.steps else int(self.kept[self.end - moment])

    def walked(self, moment: int) -> Array[np.int32]:
        """Return the part of the route that the walk back has found."""
        found = moment > self.steps or moment == self.end
        return self.route[self.end - moment :] if found else self.route[:0]

    def current(self, moment: int) -> Cell:
        """Return the cell that has just been taken, or walked back to."""
        if moment > self.steps:
            row, column = self.route[self.end - moment].tolist()
            return row, column
        return self.trace[max(moment - 1, 0)].cell

    def frontier(self, moment: int) -> Array[np.intp]:
        """Return the entries on the stack or queue, the next to be taken first."""
        done = min(moment, self.steps)
        entries = np.flatnonzero(self.left[: self.trace.offsets[done]] >= done)
        if self.trace.keys is not None:
            turns = self.taken.ravel()[self.added[entries]]
            # Sums that are equal but for their rounding are ties.
            return entries[np.lexsort((turns, rounded(self.trace.keys[entries], bits=32)))]
        return entries[::-1] if self.trace.method == "dfs" else entries

    def stale(self, entries: Array[np.intp], moment: int) -> Array[np.bool]:
        """Say which entries are for a cell that has been visited by now."""
        return self.taken.ravel()[self.added[entries]] <= min(moment, self.steps)

    def schedule(self, rate: int, every: int = 1) -> tuple[list[int], list[float]]:
        """Return the moments to show, up to `rate` a second, and for how long."""
        moments: list[int] = []
        seconds: list[float] = []
        phases = range(0, self.steps + 1, every), range(self.steps + 1, self.end + 1, every)
        for phase, allowed in zip(phases, PHASE_SECONDS, strict=True):
            if count := min(len(phase), allowed * rate):
                moments += [
                    phase[place] for place in np.linspace(0, len(phase) - 1, count, dtype=int)
                ]
                seconds += [min(allowed / count, SLOWEST_STEP)] * count
        return moments, seconds

    def _earliest(self, cells: Array[np.int32], moments: Array[np.int32]) -> Array[np.int32]:
        earliest = np.full(self.shape, NEVER, np.int32)
        np.minimum.at(earliest.ravel(), cells, moments)
        return earliest


def rounded(keys: Array[np.float64], bits: int) -> Array[np.float64]:
    """Return the keys with only so many significant bits."""
    fraction, exponent = np.frexp(keys)
    coarse: Array[np.float64] = np.ldexp((fraction * 2**bits).round(), exponent - bits)
    return coarse

"""A trace laid out in time, so that any moment of the search can be shown without replaying it.

Moment 0 is before the search, and moment `m` is just after its `m`th step. The moments after the
last step walk the route back from the goal, one cell each, and cut the detours.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from clew._kernels.search.pairing import pair
from clew.cells import Array, Cell, Shape
from clew.drawing.scene.bands import fill, spans, where
from clew.results import Trace

NEVER = np.iinfo(np.int32).max
# The longest that the search and the walk back take to watch, and that one step does.
PHASE_SECONDS, SLOWEST_STEP = (12, 3), 0.6
# Sums that agree in so many bits are equal but for their rounding, and are ties.
TIE_BITS = 32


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
        """Return the place of each cell in the maze, counted along the rows."""
        places, width = np.empty(len(cells), np.int32), self.shape[1]
        return fill(places, lambda rows, columns: rows * width + columns, *cells.T)

    @cached_property
    def adder(self) -> Array[np.int32]:
        """The step that added each entry."""
        adder = np.empty(len(self.added), np.int32)
        for band in spans(self.steps):
            offsets = self.trace.offsets[band.start : band.stop + 1]
            adder[offsets[0] : offsets[-1]] = np.repeat(_numbers(band), np.diff(offsets))
        return adder

    @cached_property
    def parents(self) -> Array[np.int32]:
        """For each step, the cell that added the one it took. The start is its own parent."""
        trail, adder = self.trace.trail, self.adder
        parents = np.empty_like(trail)
        parents[0] = trail[0]
        fill(parents[1:], lambda took: trail[adder[took]], self.took[1:])
        return parents

    @cached_property
    def seen(self) -> Array[np.int32]:
        """The moment at which each cell was first added."""
        return self._earliest(self.added, self.adder.__getitem__)

    @cached_property
    def taken(self) -> Array[np.int32]:
        """The moment at which each cell was first taken."""
        return self._earliest(self.trail, _numbers)

    @cached_property
    def kept(self) -> Array[np.int32]:
        """How much of the trail is left when the walk back has reached each cell of the route."""
        moments = np.empty(len(self.route), np.int32)
        backwards, earliest = moments[::-1], NEVER
        for band in spans(len(moments)):
            # Between two jump points, the route crosses cells that it did not take.
            taken = self.taken[*self.route[::-1][band].T]
            backwards[band] = np.minimum.accumulate(taken).clip(max=earliest)
            earliest = backwards[band][-1]
        return moments

    @cached_property
    def detours(self) -> Array[np.int32]:
        """How many cells are left behind as the walk back reaches each cell of the route.

        A cell that was taken twice counts once, when its first visit is cut.
        """
        on_route = np.zeros(self.taken.size, bool)
        for band in spans(len(self.route)):
            on_route[self.flat(self.route[band])] = True
        # How many cells off the route have been visited by each moment.
        aside = np.zeros(self.steps + 1, np.int32)
        for band in spans(self.steps):
            cells = self.trail[band]
            first = self.taken.ravel()[cells] == _numbers(band) + 1
            aside[1:][band] = aside[band.start] + (first & ~on_route[cells]).cumsum()
        detours, kept = np.zeros(len(self.route), np.int32), self.kept
        fill(detours[:-1], lambda this, next: aside[next] - aside[this], kept[:-1], kept[1:])
        return detours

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
        entries = where(lambda left: left >= done, self.left[: self.trace.offsets[done]])
        if self.trace.keys is not None:
            turns = self.taken.ravel()[self.added[entries]]
            return entries[np.lexsort((turns, rounded(self.trace.keys[entries], TIE_BITS)))]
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

    def _earliest(
        self, cells: Array[np.int32], steps: Callable[[slice], Array[np.int32]]
    ) -> Array[np.int32]:
        """Return the moment after each cell's first step, given the steps of any band of them."""
        earliest = fill(np.empty(self.shape, np.int32), lambda: NEVER)
        for band in spans(len(cells)):
            np.minimum.at(earliest.ravel(), cells[band], steps(band) + 1)
        return earliest


def _numbers(band: slice) -> Array[np.int32]:
    return np.arange(band.start, band.stop, dtype=np.int32)


def rounded(keys: Array[np.float64], bits: int) -> Array[np.float64]:
    """Return the keys with only so many significant bits."""
    fraction, exponent = np.frexp(keys)
    coarse: Array[np.float64] = np.ldexp((fraction * 2**bits).round(), exponent - bits)
    return coarse

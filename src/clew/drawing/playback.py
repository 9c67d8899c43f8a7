"""A trace laid out in time, so that any moment of the search can be shown without replaying it.

Moment 0 is before the search, and moment `m` is just after its `m`th step. The moments after the
last step walk the route back from the goal, one cell each, and cut the detours.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from clew._kernels.pairing import pair
from clew.cells import Array, Cell, Shape
from clew.drawing.numerals import counted, number
from clew.results import Trace

NEVER = np.iinfo(np.int32).max
# The longest that the search and the walk back take to watch, and that one step does.
PHASE_SECONDS, SLOWEST_STEP = (12, 3), 0.6


class Words(NamedTuple):
    """How a method is spoken of."""

    title: str
    frontier: str
    took: str
    added: str
    nothing: str
    key: str = ""
    back: str = "walking back from the goal"


_QUEUE = "priority queue", "took", "queued", "nothing new to queue"
WORDS = {
    "dfs": Words(
        "Depth-first",
        "stack",
        "popped",
        "pushed",
        "nothing new to push, so it backtracks",
        back="cutting the detours",
    ),
    "bfs": Words("Breadth-first", "queue", *_QUEUE[1:]),
    "dijkstra": Words("Dijkstra", *_QUEUE, "cost so far"),
    "astar": Words("A*", *_QUEUE, "cost + estimate"),
    "greedy": Words("Greedy", *_QUEUE, "estimate"),
    "jps": Words("Jump points", *_QUEUE, "cost + estimate"),
}

# The replay page fills in the same sentences.
SENTENCES = {
    "ready": "ready to search from {cell}",
    "start": "started at {cell}",
    "take": "{took} {cell}",
    "add": "{taking}: {added} {cells}",
    "again": "{taking} again: it has been visited already",
    "nothing": "{taking}: {nothing}",
    "goal": "{taking}: it is the goal",
    "empty": "{taking}: the {frontier} is empty, so there is no route",
    "back": "back from {cell} to {to}",
    "cut": "{back}: cut a detour of {count}",
    "done": "{last}. The route has {count} and costs {cost}",
}


class Playback:
    """When each thing happened in a trace."""

    def __init__(self, trace: Trace, shape: Shape) -> None:
        self.trace = trace
        self.shape = shape
        self.words = WORDS[trace.method]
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

    def listing(self, moment: int, room: int) -> tuple[str, list[str]]:
        """Return a heading for the stack or queue, and at most `room` lines of it."""
        entries = self.frontier(moment)
        shown = entries if len(entries) <= room else entries[: max(room - 1, 0)]
        lines = [name(cell) for cell in self.trace.added[shown].tolist()]
        if self.trace.keys is not None:
            keys = self.trace.keys[shown]
            lines = [f"{line}  ({number(key)})" for line, key in zip(lines, keys, strict=True)]
        if len(shown) < len(entries):
            lines.append(f"+ {len(entries) - len(shown):,} more")
        return f"{self.words.frontier.split()[-1]}: {len(entries):,}", lines[:room]

    def progress(self, moment: int) -> str:
        """Say which phase a moment is in."""
        phase = self.words.back if moment > self.steps else f"step {moment:,} of {self.steps:,}"
        return f"{self.words.title}: {'finished' if moment == self.end else phase}"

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

    def sentence(self, moment: int) -> str:
        """Say what has just happened."""
        route, last = self.trace.route, self._event(moment)
        if route is None or moment < self.end:
            return last
        steps, cost = counted(route.steps, "step"), number(route.cost)
        return SENTENCES["done"].format(last=last, count=steps, cost=cost)

    def _event(self, moment: int) -> str:
        cell = self.current(moment)

        def say(kind: str, **facts: str) -> str:
            return SENTENCES[kind].format(**{"cell": name(cell), **self.words._asdict(), **facts})

        if moment == 0:
            return say("ready")
        if moment > self.steps:
            back = say("back", cell=name(self.current(moment - 1)), to=name(cell))
            dropped = self.uncut(moment - 1) - self.uncut(moment) - 1
            detour = self.trace.method == "dfs" and dropped > 0
            return say("cut", back=back, count=counted(dropped, "cell")) if detour else back
        taking = say("start" if moment == 1 else "take")
        if moment == self.steps:
            return say("empty" if self.trace.route is None else "goal", taking=taking)
        if added := self.trace[moment - 1].added:
            cells = " and ".join("; ".join(map(name, added)).rsplit("; ", 1))
            return say("add", taking=taking, cells=cells)
        return say("again" if self.taken[cell] < moment else "nothing", taking=taking)

    def _earliest(self, cells: Array[np.int32], moments: Array[np.int32]) -> Array[np.int32]:
        earliest = np.full(self.shape, NEVER, np.int32)
        np.minimum.at(earliest.ravel(), cells, moments)
        return earliest


def rounded(keys: Array[np.float64], bits: int) -> Array[np.float64]:
    """Return the keys with only so many significant bits."""
    fraction, exponent = np.frexp(keys)
    coarse: Array[np.float64] = np.ldexp((fraction * 2**bits).round(), exponent - bits)
    return coarse


def name(cell: Cell) -> str:
    return "{},{}".format(*cell)

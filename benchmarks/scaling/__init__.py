"""The time and memory of everything that can be called, on mazes of three sizes."""

import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from tempfile import TemporaryDirectory

from benchmarks.memory import peak_of
from benchmarks.scaling import commands, files, searches
from benchmarks.timing import Call, brief

SIZES = 10**3, 10**5, 10**6
HEADING = (
    "| call | 1,000 cells | 100,000 cells | 1,000,000 cells | peak bytes a cell |\n"
    "| --- | --- | --- | --- | --- |"
)


def _seconds(call: Call) -> float:
    times: list[float] = []
    while len(times) < 2 or (sum(times) < 0.1 and len(times) < 50):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def rows(wanted: Callable[[str], object]) -> Iterator[str]:
    """Yield a line for each call. A command includes starting Python; its memory is unseen."""
    with TemporaryDirectory() as folder, chdir(folder):
        for name, task in [*searches.tasks(), *files.tasks(), *commands.tasks()]:
            if not wanted(name):
                continue
            times = [_seconds(task(cells)) for cells in SIZES[:-1]]
            call = task(SIZES[-1])
            peak = "" if name[0] == "`" else f"{peak_of(call) / SIZES[-1]:.1f}"
            times.append(_seconds(call))
            yield f"| {name} | {' | '.join(map(brief, times))} | {peak} |"

"""What a row of the table is made from."""

from collections.abc import Callable
from functools import partial

import clew
from benchmarks.timing import Call

type Task = Callable[[int], Call]
"""Given a number of cells, make the input and return the call to measure."""


def on(make: Callable[[int], clew.Maze], act: Callable[..., object], **options: object) -> Task:
    return lambda cells: partial(act, make(cells), **options)

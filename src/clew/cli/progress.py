"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(total: int) -> Iterator[Callable[[str, int], None]]:
    """Yield a function that takes what is being done and how much of the total is finished."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda task, done: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # Results that go to the same terminal have to be printed above the bar.
    shared = sys.stdout.isatty()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=shared) as bar:
        line = bar.add_task("", total=total)
        yield lambda task, done: bar.update(
            line, description=task, completed=done, refresh=not done
        )

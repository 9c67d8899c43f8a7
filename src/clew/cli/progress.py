"""A progress bar on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """A bar that is drawn only on a terminal. Close it when the work is over."""

    def __init__(self, total: int) -> None:
        self._bar = None
        if sys.stderr is not None and sys.stderr.isatty():
            from rich import console, progress

            self._bar = progress.Progress(
                *progress.Progress.get_default_columns(),
                progress.MofNCompleteColumn(),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._line = self._bar.add_task("", total=total)

    @contextmanager
    def during(self, task: str, done: int) -> Iterator[None]:
        """Show what the block is doing, and how much of the total was done before it."""
        if self._bar is not None:
            self._bar.update(self._line, description=task, completed=done)
            sys.stdout.flush()
            self._bar.start()
        yield
        if sys.stdout.isatty():
            self.close()  # The results need the screen until the next block.

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._bar is not None:
            self._bar.stop()

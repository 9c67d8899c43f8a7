"""Libraries that only some users need, and so are installed on request."""

from collections.abc import Iterator
from contextlib import contextmanager

from clew.errors import ClewError


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around the imports of an extra's libraries, turn a missing one into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        library = (error.name or extra).partition(".")[0]
        raise ClewError(
            f'{purpose} needs {library}. In a clone of clew, run: pip install ".[{extra}]"'
        ) from None

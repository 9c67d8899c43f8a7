"""What the command says on standard error, and its exit statuses."""

import errno
import sys
from contextlib import suppress

from clew.errors import ClewError

FOUND, NO_ROUTE, BAD_INPUT = 0, 1, 2
# As shells report a program that SIGINT, SIGPIPE or SIGTERM ended.
INTERRUPTED, CLOSED_PIPE, TERMINATED = 130, 141, 143

FIXES = {
    errno.ENOENT: "Check the name.",
    errno.ENOTDIR: "Check the name.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EACCES: "Check its permissions, and its folder's.",
    errno.EROFS: "Choose another folder.",
    errno.ENOSPC: "Free some space, or write somewhere else.",
    errno.EFBIG: "Write somewhere that takes larger files.",
}


def say(message: str) -> None:
    """Write one line to standard error."""
    # With standard error closed or full, the exit status is all that can be said.
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(message, sys.stderr.encoding), file=sys.stderr, flush=True)


def complain(error: ClewError | OSError | MemoryError) -> None:
    """Report an error as one line."""
    if isinstance(error, MemoryError):
        say("clew: out of memory. Use a smaller maze, or free some memory.")
    elif isinstance(error, OSError) and error.strerror:
        place = "standard output" if error.filename is None else error.filename
        cause = error.strerror[0].lower() + error.strerror[1:]
        say(f"clew: {place}: {cause}. {FIXES.get(error.errno or 0, '')}".rstrip())
    else:
        say(f"clew: {error.worded(command=True) if isinstance(error, ClewError) else error}")


def printable(text: str, encoding: str) -> str:
    r"""Escape what a terminal would obey, or cannot show.

    >>> print(printable("a\nb.txt: 4×5 █", "ascii"))
    a\nb.txt: 4x5 \u2588
    """
    text = "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
    if not "×".encode(encoding, "ignore"):
        text = text.replace("×", "x")
    return text.encode(encoding, "backslashreplace").decode(encoding)

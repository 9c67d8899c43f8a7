"""Where results go: standard output, or the file that `-o` names."""

import errno
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from clew.cli.messages import TERMINATED
from clew.cli.parser import Parser
from clew.drawing import draw
from clew.drawing.scene import Result, Scene
from clew.drawing.text import plain
from clew.errors import ClewError
from clew.files import replacing
from clew.maze import Maze


def configure(parser: Parser, kinds: Sequence[str]) -> None:
    """Add `-o`, for files with any of these extensions."""
    parser.option("-o", "--output", metavar="OUT", help=f"save as {', '.join(kinds)}")


def prepare(out: str | None, kinds: Sequence[str]) -> str | None:
    """Return the output's extension. Refuse, before any work is done, what could not be saved."""
    if out is None:
        return None
    kind = Path(out).suffix.lower()
    if kind not in kinds:
        raise ClewError(f"{out}: -o goes by the extension. Use one of {', '.join(kinds)}.")
    _check_writable(out)

    import signal

    # Leaving by an exception removes the unfinished file.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    return kind


def _check_writable(out: str) -> None:
    folder, target = Path(out).parent, Path(out).resolve()
    if not folder.is_dir():
        raise ClewError(f"{out}: there is no folder {folder}. Create it first.")
    # A file is replaced by another made beside it. A pipe or a device is written as it is.
    needed = [target] if target.exists() else [target.parent]
    needed += [target.parent] * target.is_file()
    if target.is_dir() or not all(os.access(place, os.W_OK) for place in needed):
        cause = errno.EISDIR if target.is_dir() else errno.EACCES
        raise OSError(cause, os.strerror(cause), out)


def protect(out: str | None, source: str | int) -> None:
    """Refuse an output that is, under any name, an input: a file or an open descriptor."""
    with suppress(OSError):
        # Each path is taken just as it is when it is opened: "map.png/." names the file too.
        read = os.fstat(source) if isinstance(source, int) else Path(source).stat()
        if out and os.path.samestat(read, Path(out).resolve().stat()):
            raise ClewError(f"{out} is also the input, and would be lost. Choose another name.")


def write(chunks: Iterable[bytes], out: str | None = None) -> None:
    """Send bytes, exactly as they are, to a file or to standard output."""
    if out is None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)
    else:
        with replacing(out) as stream:
            stream.writelines(chunks)


def show(maze: Maze, result: Result, out: str | None) -> None:
    """Draw to a file, in colour on a terminal, or else as plain text."""
    if out is not None:
        draw(maze, result).save(out)
    elif sys.stdout.isatty():
        from clew.drawing.text import terminal

        terminal.show(maze, result)
    else:
        sys.stdout.flush()
        plain.write(sys.stdout.buffer, Scene(maze, result))

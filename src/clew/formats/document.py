"""A file that is being read. Its first bytes tell what it is, and no more is read than may be."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import numpy as np
import webencodings

from clew.cells import MAX_CELLS, Array
from clew.errors import FormatError
from clew.formats.request import Request
from clew.formats.text import plain_pieces, within_limits
from clew.maze import Maze, Parts, Source, sourced

if TYPE_CHECKING:
    from clew.formats.guess.text.grid import Grid
    from clew.formats.settings import Settings

# Enough of a file to hold any header.
HEAD = 2**16
# What is read, or converted, between two chances to stop on Ctrl-C.
CHUNK = 2**21
# The largest picture, in four channels of sixteen bits and not compressed.
MAX_PICTURE_BYTES = 8 * MAX_CELLS + HEAD


class Document:
    """The contents of a file, or a string, and what the caller said about them."""

    settings: Settings | None = None
    grid: Grid | None = None
    """The rows, once they have been found."""
    first_line = 1
    heading: tuple[str, ...] = ()
    """What the summary says first."""

    def __init__(
        self,
        source: BinaryIO | bytes | str,
        name: str | None,
        path: Path | None = None,
        request: Request | None = None,
    ) -> None:
        self.name, self.path, self.request = name or "<text>", path, request or Request()
        self._text = source if isinstance(source, str) else None
        if isinstance(source, str | bytes):
            source = io.BytesIO(source if isinstance(source, bytes) else b"")
        self._stream, self.size = source, _size(source)
        self.head = source.read(HEAD)
        self._unread = self.head
        # A terminal that was asked again after its end would wait for another.
        self._ended = len(self.head) < HEAD

    @cached_property
    def opening(self) -> str:
        """The head, as text."""
        return self._text[:HEAD] if self._text else webencodings.decode(self.head, "utf-8")[0]

    def read(self, count: int) -> bytearray:
        """Return the next bytes, taking memory only for those that are there."""
        data, self._unread = bytearray(self._unread[:count]), self._unread[count:]
        while len(data) < count and not self._ended:
            data += (chunk := self._stream.read(wanted := min(count - len(data), CHUNK)))
            self._ended = len(chunk) < wanted
        return data

    def take(self, count: int) -> Array[np.uint8] | None:
        """Return exactly so many bytes, or None if the file is cut short."""
        if self.size is None or count <= HEAD:
            data = np.frombuffer(self.read(count), np.uint8)
            return data if len(data) == count else None
        if count > self.size:
            return None
        # Straight into place is twice as quick.
        data, stream = np.empty(count, np.uint8), cast(io.BufferedIOBase, self._stream)
        done = len(begun := self.read(len(self._unread)))
        data[:done] = np.frombuffer(begun, np.uint8)
        while done < count and (more := stream.readinto(data[done : done + CHUNK].data)):
            done += more
        return data if done == count else None

    def at_end(self) -> bool:
        """Return whether every byte has been read."""
        self._unread = self._unread or bytes(self.read(1))
        return not self._unread

    def picture(self) -> bytes:
        """Return all the bytes of a picture, unless its header shows that it is too large."""
        from clew.formats.guess.picture.pixels import check_header

        if not self._ended:
            with self._again():
                check_header(self._stream if self.size else io.BytesIO(self.head), self.name)
        if (self.size or 0) <= MAX_PICTURE_BYTES:
            data = self.read(MAX_PICTURE_BYTES)
            if self.at_end():
                return bytes(data)
        raise FormatError("a picture's file may have at most 2 GiB. Shrink it.")

    @cached_property
    def lines(self) -> list[str]:
        """The lines of text, with plain spaces and commas for those that look like them."""
        if (self.size or 0) > MAX_CELLS:
            # It may have too many cells, so they are counted before any is kept.
            with self._again():
                for _ in self._within_limits():
                    pass
        lines: list[str] = []
        unfinished: list[str] = []
        # Short lines take far more room than their text, so a pipe must end before it is split.
        for text in self._within_limits() if self.size else list(self._within_limits()):
            first, *others = text.split("\n")
            unfinished.append(first)
            if others:
                lines += "".join(unfinished), *others[:-1]
                unfinished = others[-1:]
        return [*lines, "".join(unfinished)]

    def maze(
        self,
        parts: Parts,
        facts: list[str],
        picture: Array[np.uint8] | None = None,
        companion: str | None = None,
    ) -> Maze:
        """Return the maze that was read, with the file's settings and then the caller's options."""
        stored: dict[str, Any] = {**parts}
        if self.settings is not None:
            stored |= self.settings.parts(parts)
        # A rule that belongs to the file's own moves goes with them.
        for rule, moves in ("cut_corners", 8), ("layout", 6):
            if self.request.options.get("moves", moves) != moves:
                stored.pop(rule, None)
        maze = Maze(**{**stored, **self.request.options})
        summary = ", ".join([*self.heading, "{}×{}".format(*maze.shape), *facts])
        return sourced(maze, Source(self.name, summary, picture, companion))

    def part(self, lines: range, heading: str) -> Document:
        """Return the document that some of the lines would be, keeping their numbers."""
        part = copy(self)
        part.lines = self.lines[lines.start : lines.stop]
        part.first_line, part.heading = lines.start + 1, (heading,)
        return part

    def use(self, settings: Settings) -> None:
        """Take note of the settings that clew wrote in the file."""
        self.settings, self.request = settings, settings.fill(self.request)

    @contextmanager
    def _again(self) -> Iterator[None]:
        """Put a file back as it was before the block looked at it."""
        resume = self._stream.tell() if self.size else None
        yield
        if resume is not None:
            self._stream.seek(resume)
            self._unread, self._ended = self.head, False

    def _within_limits(self) -> Iterator[str]:
        chunks, whole = iter(lambda: bytes(self.read(CHUNK)), b""), self._text or ""
        slices = (whole[at : at + CHUNK] for at in range(0, len(whole), CHUNK))
        pieces = slices if whole else webencodings.iter_decode(chunks, "utf-8")[0]
        return within_limits(plain_pieces(pieces), self.size, MAX_CELLS)


def _size(stream: BinaryIO) -> int | None:
    """Return the bytes in a file, or None for a pipe or a device."""
    try:
        status = os.fstat(stream.fileno())
    except io.UnsupportedOperation:
        return len(stream.getvalue()) if isinstance(stream, io.BytesIO) else None
    return status.st_size if stat.S_ISREG(status.st_mode) else None

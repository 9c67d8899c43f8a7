"""Text as it arrives, a piece at a time: made plain, and refused once there is too much of it."""

import re
from collections.abc import Iterable, Iterator

from clew.errors import FormatError

# The letters of titles count as cells, so a text may have this many more than a maze.
_ALLOWANCE = 2**16
# So many characters show how many words a piece has.
_SAMPLE = 2**16
# A pipe cannot be measured before it is kept, so an endless line has to be cut off sooner.
MAX_PIPED_LINE = 2**26
# Text counts as at least a cell for this many characters: a float64 takes up to 26.
WIDEST_CELL = 32

_LOOKALIKES = {"\xa0": " ", "\u3000": " ", "，": ",", "；": ";"}
# A byte-order mark, and the selectors that ask for a symbol as text or as emoji.
_LOOKALIKES |= dict.fromkeys("\ufeff\ufe0e\ufe0f", "")


def plain_pieces(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the text with one kind of line ending, and without look-alikes of spaces and commas."""
    held = ""
    for piece in pieces:
        text = held + piece
        # The next piece may finish a line ending.
        held = "\r" * (text.endswith("\r") + text.endswith("\r\r"))
        yield _plain(text.removesuffix(held))
    yield _plain(held)


def within_limits(pieces: Iterable[str], size: int | None, limit: int) -> Iterator[str]:
    """Yield the text a piece at a time, until it is known to be too much. A pipe has no `size`."""
    cells = line_cells = line_length = 0
    for text in pieces:
        if "\0" in text:
            cause = "this is binary data, not a maze. Give text, a picture or a .npy array."
            raise FormatError(cause)
        if size is None or size > limit:
            tail = text.rpartition("\n")[2]
            cells += _least_cells(text)
            line_cells = line_cells * (tail == text) + _least_cells(tail)
            line_length = line_length * (tail == text) + len(tail)
        if cells > limit + _ALLOWANCE or line_cells > limit:
            raise FormatError(
                f"this text has more than the limit of {limit:,} cells. "
                "Use a smaller or coarser maze."
            )
        if size is None and line_length > MAX_PIPED_LINE:
            raise FormatError(
                f"a line from a pipe has more than the limit of {MAX_PIPED_LINE:,} characters. "
                "Save it as a file first."
            )
        yield text


def _plain(text: str) -> str:
    if any(ending in text for ending in "\r\f\x85\u2028"):
        # Python's csv module ends its lines with \r\r\n on Windows, unless it is told not to.
        text = "\n".join(f"{text}.".replace("\r\r\n", "\n").splitlines())[:-1]
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    return text


def _least_cells(text: str) -> int:
    """Return a number of cells that some text has at least, however it is to be read."""
    if separator := next((sign for sign in ";\t," if sign in text), None):
        cells = text.count(separator)
    elif " " in text:
        # Words are slow to count, so they are sampled, and a tenth is taken off for the error.
        some = text[:_SAMPLE]
        cells = len(text) * 9 * (len(re.findall(r"\S+", some)) or len(some)) // (10 * len(some))
    else:
        cells = max(rows := text.count("\n"), len(text) - rows)
    return max(cells, len(text) // WIDEST_CELL)

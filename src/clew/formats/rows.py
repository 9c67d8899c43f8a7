"""Finding the rows of a grid among titles, comments and size lines.

The grid runs from the first line that looks like one of its rows to the last. A line is skipped
only if it is plainly something else: a damaged row stays in, and is refused further on.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from clew.errors import FormatError
from clew.formats.request import Request
from clew.formats.symbols import marks

_NOT_INK = str.maketrans("", "", " \t,;\"'")
_FIELD = r"[^\s,;]+"
_WORD = r"[^\W\d_][a-z]{2}|[^\x00-⹿＀-\U0010ffff]{2}|[а-я]{3}"
# How much of a line, and how many lines, it takes to tell what they are like.
_GLANCE, _SAMPLE = 2000, 100


class Rows(NamedTuple):
    """The text of each row, the line that it is on, and the other lines that are not blank."""

    texts: list[str]
    lines: Sequence[int]
    notes: list[str]


def find_rows(lines: list[str], request: Request) -> Rows:
    """Return the rows of the grid, with any lines of spaces next to them, which may be floor."""
    pattern = _Pattern(lines, request)
    first = pattern.skip(lines, top=True)
    if first == len(lines):
        raise FormatError("there is no maze here. Write one row of cells on each line.")
    last = len(lines) - pattern.skip(lines[first:][::-1], top=False)
    notes = [line for line in lines[:first] + lines[last:] if ink(line)]
    if last - first > 2 and not any(lines[first + 1 : last : 2]):
        # Line endings that were converted twice leave an empty line after each row.
        return Rows(lines[first:last:2], range(first + 1, last + 1, 2), notes)
    while first and lines[first - 1] and not ink(lines[first - 1]):
        first -= 1
    while last < len(lines) and lines[last] and not ink(lines[last]):
        last += 1
    return Rows(lines[first:last], range(first + 1, last + 1), notes)


def ink(line: str) -> str:
    """Return the beginning of a line without its blanks, separators and quotes."""
    return line.lstrip(" \t,;")[:_GLANCE].translate(_NOT_INK)


def sample(lines: list[str]) -> list[str]:
    """Return the beginnings of some lines from all over a file, none of them blank."""
    some = [line for line in lines[:: len(lines) // _SAMPLE | 1] if ink(line)]
    return [line.strip(" \t")[:_GLANCE] for line in some or filter(ink, lines)]


def has_words(line: str) -> bool:
    """Return whether a line has anything like a word in it, other than a value."""
    return not line.isdigit() and bool(re.search(_WORD, re.sub("[Tt]rue|[Ff]alse|inf", "", line)))


class _Pattern:
    """What the rows of one file are like: their usual shape and their staple characters."""

    def __init__(self, lines: list[str], request: Request) -> None:
        some = sample(lines)
        plain = [line for line in some if not has_words(line) and len(_numbers(line)) != 2]
        some = plain or [line for line in some if not has_words(line)] or some or [""]
        lengths = Counter(len(ink(line)) for line in some)
        self.typical = max(some, key=lambda line: lengths[len(ink(line))] * len(ink(line)))
        self.ink = len(ink(self.typical))
        self.fields = len(re.findall(_FIELD, self.typical))
        self.lengths = {len(line) for line in some if some.count(line) > 1} | {len(self.typical)}
        spread = Counter(character for line in some for character in set(ink(line)))
        self.staples = {character for character in spread if 3 * spread[character] > len(some)}
        self.marks = {symbol for symbol in marks(request) if len(symbol) == 1}
        self.reach = max(len(lines), len(self.typical)) + 1

    def skip(self, lines: list[str], top: bool) -> int:
        """Return how many lines come before the first row."""
        count = next((at for at, line in enumerate(lines) if self._is_row(line)), len(lines))
        notes = [line for line in lines[:count] if ink(line)]
        # A scrap of row that has no other note beside it is what is left of a row, or the size.
        scrap = len(notes) == 1 and set(ink(lines[count - 1]) or " ") <= self.staples
        return count - (scrap and not (top and self._is_size(notes[0])))

    def _is_size(self, line: str) -> bool:
        return (self.fields if self.fields > 1 else self.ink) in _numbers(line)

    def _is_row(self, line: str) -> bool:
        marked = ink(line)
        line = line.strip(" \t")[:_GLANCE]
        if not marked or (marked == "#" and self.ink > 2):
            return False
        fields = len(re.findall(_FIELD, line))
        alike = fields == self.fields and (fields > 1 or len(marked) == self.ink)
        numbers = _numbers(line)
        if numbers and not alike and max(numbers) <= self.reach:
            most = 2 * len(marked) > self.ink and set(marked) <= self.staples
            return most and not self._is_size(line)
        words = has_words(line)
        # A run of letters that happen to be marks is a word, or a route such as SSEES.
        known = self.staples if words or re.search("[A-Z]{3}", line) else self.staples | self.marks
        familiar = bytes(character in known or character.upper() in known for character in marked)
        if alike or len(line) in self.lengths or len(marked) == self.ink:
            return not words or 3 * sum(familiar) >= len(marked)
        run = max(map(len, familiar.split(b"\0")))
        return run >= max(3, self.ink / 2) or (not words and 3 * sum(familiar) >= 2 * len(marked))


def _numbers(line: str) -> list[int]:
    """Return the numbers on a line that holds only a few, like a size or a cell."""
    few = re.fullmatch(r"[\s(\[\"]*(?:(?:0|[1-9]\d{0,4})(?:[\s,;xX×()\[\]\"]+|$)){1,6}", line)
    return [int(number) for number in re.findall(r"\d+", line)] if few else []

"""Finding the rows of a grid among titles, comments and size lines.

The grid runs from the first line that looks like one of its rows to the last. A line is skipped
only if it is plainly something else: a damaged row stays in, and is refused further on.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from clew.errors import FormatError
from clew.formats.guess.text.symbols import WALLS, floors, marks
from clew.formats.request import Request

# Blanks, separators and quotes leave no ink, and all the strokes of a drawing count as one.
_INK = dict.fromkeys(b" \t,;\"'`") | dict.fromkeys(range(0x2500, 0x2580), "─")
_BETWEEN_NUMBERS = dict.fromkeys(map(ord, ',;xX×()[]"'), " ")
_WORD = (
    r"[A-Z][a-z]{2}"  # A name,
    r"|([^\W\d_])(?!\1)([^\W\d_A-Z])\2?(?!\1|\2)[^\W\d_A-Z]"  # three different letters,
    r"|(?![XOSAPMGEBF]{3})([A-Z])(?!\3)([A-Z])(?!\3|\4)[A-Z]"  # in capitals, unless all are cells,
    r"|[\u3040-\ud7a3]{2}"  # or two of a script that has no cases.
)
# What a program or a spreadsheet writes in a cell.
_VALUE = r"(?i)true|false|inf|nan|null|\bnone\b|#(?:ref|value|div/0|name|num|null)[!?]"
# How much of a line, and how many lines, it takes to tell what they are like.
_GLANCE, _SAMPLE = 500, 100


class Rows(NamedTuple):
    """The text of each row, the line that it is on, and the other lines that are not blank."""

    texts: list[str]
    lines: Sequence[int]
    notes: list[str]


def find_rows(lines: list[str], request: Request, costs: bool) -> Rows:
    """Return the rows of the grid, with any lines of spaces next to them, which may be floor."""
    pattern = _Pattern(lines, request, costs)
    first = pattern.skip(lines, top=True)
    if first == len(lines):
        raise FormatError("there is no maze here. Write one row of cells on each line.")
    last = len(lines) - pattern.skip(lines[first:][::-1], top=False)
    notes = [line for line in lines[:first] + lines[last:] if ink(line)]
    if kept := _without_spacing(lines, first, last, pattern.spaces_are_floor):
        return Rows([lines[at] for at in kept], [at + 1 for at in kept], notes)
    while first and lines[first - 1] and not lines[first - 1].strip(" ,;\t"):
        first -= 1
    while last < len(lines) and lines[last] and not lines[last].strip(" ,;\t"):
        last += 1
    return Rows(lines[first:last], range(first + 1, last + 1), notes)


def _without_spacing(lines: list[str], first: int, last: int, floor: bool) -> list[int] | None:
    """Return the rows among blank lines, unless those may be `floor` or may divide two mazes."""
    blanks = "" if floor else " ,;\t"
    kept = [at for at in range(first, last) if lines[at].lstrip(blanks)]
    if len(kept) == last - first:
        return None
    if floor:
        # An empty line is a row of floor only if an editor has stripped the ends of the rows.
        stripped = not any(lines[at].endswith(" ") for at in kept)
        sparse = stripped and 2 * lines[first].count(" ") > len(lines[first])
        return kept if not sparse and len(kept) > 2 and kept == [*range(first, last, 2)] else None
    blocks = Counter(at - count for count, at in enumerate(kept))
    return kept if sum(rows > 1 for rows in blocks.values()) < 2 else None


def ink(line: str) -> str:
    """Return the beginning of a line without its blanks, separators and quotes."""
    marked = line.lstrip(" \t,;")[:_GLANCE].translate(_INK)
    return re.sub(_VALUE, "0", marked) if "E" in marked or "e" in marked else marked


def sample(lines: list[str]) -> list[str]:
    """Return the beginnings of some lines from all over a file, none of them blank."""
    some = [line for line in lines[:: len(lines) // _SAMPLE | 1] if ink(line)]
    return [line.strip(" \t")[:_GLANCE] for line in some or filter(ink, lines)]


def has_words(line: str) -> bool:
    """Return whether a line has anything like a word in it, other than a value."""
    if not any(map(str.isalpha, set(line))):
        return False
    return re.search(_WORD, re.sub(_VALUE, "", line)) is not None


class _Pattern:
    """What the rows of one file are like.

    The `typical` row has so many `fields` and so much `ink`. `staples` are the characters found in
    many rows, and `alphabet` those in any. No row or column has a number beyond `reach`.
    """

    def __init__(self, lines: list[str], request: Request, costs: bool) -> None:
        some = sample(lines)
        wordless = [line for line in some if not has_words(line)]
        self.commented = any(line[0] == "#" for line in set(some) - set(wordless))
        plain = [line for line in wordless if not is_rule(line) and len(numbers_on(line)) != 2]
        some = plain or wordless or some or [""]
        inks = {line: ink(line) for line in some}
        lengths = Counter(len(inks[line]) for line in some)
        self.typical = max(some, key=lambda line: lengths[len(inks[line])] ** 2 * len(inks[line]))
        self.ink, self.fields = len(inks[self.typical]), len(words_of(self.typical))
        spread = Counter(character for line in some for character in set(inks[line]))
        self.staples = {character for character in spread if 3 * spread[character] > len(some)}
        self.alphabet = self.staples.union(*(inks[line] for line in some if self._fits(line)))
        self.marks = {spelled for mark in marks(request) for spelled in (mark, mark.lower())}
        if costs:
            self.alphabet |= set("0123456789.")
        if self.alphabet <= self.marks:
            # On open ground, rows with a wall in them may be the rare ones.
            self.alphabet |= request.walls or WALLS
        plain_floor = floors(self.staples, request) & set("01.")
        self.spaces_are_floor = not (plain_floor or costs) or "|" in self.alphabet
        self.packed = self.spaces_are_floor and self.fields < self.ink
        # The sample is cut short, so only a whole line can show the width of a large maze.
        self.middle = lines[len(lines) // 2].strip() if lines else ""
        self.reach = max(len(lines), len(self.typical), len(self.middle)) + 1
        self.ours = not request.guess

    def skip(self, lines: list[str], top: bool) -> int:
        """Return how many lines come before the first row."""
        count = next((at for at, line in enumerate(lines) if self._is_row(line)), len(lines))
        notes = [line for line in lines[:count] if ink(line)]
        # A few digits with no other note beside them are what is left of a row, or else the size.
        scrap = len(notes) == 1 and notes[0] == lines[count - 1] and self._spelled(notes[0])
        return count - (scrap and not (top and self._is_size(notes[0])))

    def _fits(self, line: str) -> bool:
        return len(line) == len(self.typical) or len(ink(line)) == self.ink

    def _spelled(self, line: str) -> bool:
        return bool(numbers_on(line)) and set(ink(line)) <= self.alphabet

    def _is_size(self, line: str) -> bool:
        widths = self.fields, self.ink, len(self.middle), len(words_of(self.middle))
        return any(number > 1 and number in widths for number in numbers_on(line))

    def _is_row(self, line: str) -> bool:
        line = line.strip(" \t")[:_GLANCE]
        marked, fields = ink(line), words_of(line)
        if not marked or (marked == "#" and self.commented):
            return False
        alike = len(fields) == self.fields and (self.fields > 1 or len(marked) == self.ink)
        if has_words(line):
            return self._has_cells(line, alike)
        if self.ours:
            return True
        # A size, with a legend after it, can be just as wide as the maze.
        size = re.match(r"[1-9]\d* ?[x×] ?[1-9]\d*", line)
        if size and self._is_size(size[0]) and not set(ink(size[0])) <= self.staples:
            return False
        if is_rule(line):
            spaced = len(self.typical) == 2 * self.fields - 1 != len(line)
            return line[0] in self.alphabet and not spaced
        if alike:
            return True
        if 0 <= max(numbers_on(line), default=-1) <= self.reach:
            return 2 * len(marked) > self.ink and self._spelled(line) and not self._is_size(line)
        # A run of letters that happen to be marks is a word, or a route such as SSEES.
        known = self.alphabet if re.search("[A-Z]{3}", line) else self.alphabet | self.marks
        familiar = sum(character in known for character in marked)
        return self._fits(line) or 2 * familiar >= len(marked) or self._has_cells(line, False)

    def _has_cells(self, line: str, alike: bool) -> bool:
        """Return whether a line, for all that is strange in it, holds a good part of a row."""
        if self.fields > 1 and not self.packed:
            cells = sum(set(ink(field)) <= self.alphabet for field in words_of(line))
            # A spreadsheet pads a title with empty fields.
            separated = any(
                line.count(mark) >= self.fields - 1 and mark in line.rstrip(" ,;\t")
                for mark in ",;\t"
                if mark in self.typical
            )
            if cells > (0 if separated else max(2, self.fields / 2)):
                return True
        familiar = bytes(character in self.staples for character in ink(line))
        if alike or len(line) == len(self.typical):
            return 3 * sum(familiar) >= len(familiar)
        return max(map(len, familiar.split(b"\0"))) >= max(3, self.ink / 2)


def is_rule(line: str) -> bool:
    """Return whether a line is like one that underlines a title."""
    return len(line) > 2 and line[0] in "-=~/" and not line.strip(line[0])


def words_of(line: str) -> list[str]:
    """Return what lies between the blanks, commas and semicolons of a line."""
    return line.replace(",", " ").replace(";", " ").split()


def numbers_on(line: str) -> list[int]:
    """Return the numbers on a line that holds only a few, like a size or a cell."""
    numbers = line[:100].translate(_BETWEEN_NUMBERS).split()
    plain = all(n.isdecimal() and len(n) < 6 and (n == "0" or n[0] != "0") for n in numbers)
    # 0, 1, 2 and so on are the names of columns.
    few = plain and len(numbers) <= 6 and numbers[:3] != ["0", "1", "2"]
    return [int(number) for number in numbers] if few else []

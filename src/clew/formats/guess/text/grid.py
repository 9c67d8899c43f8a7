"""From the lines of a file to a sheet of symbols, and whether those are cells or a drawing."""

import re
from functools import cached_property

import numpy as np

from clew.cells import Array
from clew.formats.document import Document
from clew.formats.guess.text.fields import is_spaced, punctuation, split, unquoted, without_labels
from clew.formats.guess.text.rows import Rows, find_rows, sample
from clew.formats.guess.text.spaces import settle
from clew.formats.settings import take_settings
from clew.formats.sheet import Sheet


class Grid:
    """The `rows` of a text. If they are `lists` in a literal, their symbols cannot be packed."""

    def __init__(self, document: Document) -> None:
        if settings := take_settings(document.lines):
            document.use(settings)
        self._request = document.request
        self._costs = self._request.format == "costs" or bool(
            settings and "costs" in settings.layers and not self._request.format
        )
        rows, self.lists = self._find(document.lines)
        if before := document.first_line - 1:
            rows = rows._replace(lines=[line + before for line in rows.lines])
        self.rows: Rows = rows
        self._sample = sample(rows.texts)
        self._separator = punctuation(self._sample) or (" " if self.lists else None)

    def format(self) -> str:
        """Return the format that the rows are in."""
        if self._costs:
            return "costs"
        strokes = (c in "+|" or "─" <= c <= "╿" for c in set("".join(self._sample)))
        if self._separator or self._request.walls or not any(strokes):
            return "digits"
        from clew.formats.guess.text.lattice import is_drawing

        return "lines" if is_drawing(self.drawing, self._request) else "digits"

    @cached_property
    def drawing(self) -> Sheet:
        """The characters, with one in place of each label."""
        from clew.formats.guess.text.lattice import with_plain_marks

        return split(self.rows._replace(texts=[*map(with_plain_marks, self.rows.texts)]), None)

    def cells(self) -> tuple[Sheet, Array[np.bool] | None, list[str]]:
        """Return a symbol for each cell, the cells outside a ragged outer wall, and the notes."""
        separator = self._separator or (" " if is_spaced(self._sample, self._request) else None)
        rows = self.rows if self.lists else without_labels(self.rows, separator)
        return *settle(rows, separator, self._request), rows.notes

    def numbers(self) -> tuple[Rows, str | None]:
        """Return the rows of a table of costs, and what is between its cells."""
        packed = not self.lists and not any(
            re.search(r"\s|\d\.\d|inf", row) for row in self._sample
        )
        separator = self._separator or (None if packed and self._request.guess else " ")
        # Where 0 is a wall, a row that counts from it may be just a row.
        labelled = "0" not in self._request.walls
        return without_labels(self.rows, separator) if labelled else self.rows, separator

    def _find(self, lines: list[str]) -> tuple[Rows, bool]:
        if any("[" in line or "{" in line or "(" in line for line in lines):
            from clew.formats.guess.text.literal import find_literal

            if found := find_literal("\n".join(lines)):
                return found
        return unquoted(find_rows(lines, self._request, self._costs)), False


def grid_of(document: Document) -> Grid:
    """Return the grid in a document, which is looked for only once."""
    document.grid = document.grid or Grid(document)
    return document.grid

"""Finding the start and the goals: the options, then marks, then gaps, then corners."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set

import numpy as np

from clew.cells import Array, Cell, Shape, as_cells
from clew.formats.masks import ring
from clew.formats.request import Request
from clew.formats.text.sheet import Sheet
from clew.formats.text.symbols import refuse_repeats
from clew.maze import Parts

type Found = Array[np.integer]

_NO_CELL = (
    r"(?i)\d{1,4}(?:[-/:]\d+){2}"  # A date or a time,
    r"|\d{1,9} ?(?:[.:x×]|of|by) ?\d+"  # a version, a size or a count,
    r"|\b1 ?(?:[-=:]|is|for)? ?(?:a )?wall|walls? ?[=:] ?1\b"  # or a legend that we agree with.
)


class Ends:
    """The cells found so far for "start" and "goal", and how each was found."""

    def __init__(self, shape: Shape, request: Request) -> None:
        self.shape = shape
        self.request = request
        self.cells: dict[str, Found] = {}
        self.reasons: dict[str, str] = {}
        for role, cells in request.cells.items():
            if cells is not None:
                self.offer(role, as_cells(cells, shape, role), "as given")

    def offer(self, role: str, cells: Found | Cell, reason: str) -> None:
        """Take an end, unless a better one is known."""
        if role not in self.cells:
            self.cells[role], self.reasons[role] = np.reshape(cells, (-1, 2)), reason

    def mark(
        self,
        sheet: Sheet,
        marks: Mapping[str, Set[str]],
        rooms: Callable[[Found], Found] | None = None,
    ) -> None:
        """Take the cells that hold marks. `rooms` says which room each place in a drawing is in."""
        for role, symbols in marks.items():
            if not symbols:
                continue
            places = sheet.find(symbols)
            cells: Found = places
            if rooms is not None:
                places = places[np.sort(np.unique(rooms(places), axis=0, return_index=True)[1])]
                cells = rooms(places)
            if len(cells) > 1 and (role == "start" or not self.request.gives(role)):
                refuse_repeats(sheet, role, symbols, places[1])
            given = self.cells.pop(role, cells[:0])
            self.offer(role, np.concatenate([given, cells]), f"at {sheet.named(symbols)}")

    def may_guess(self, notes: list[str]) -> bool:
        """Return whether an end is missing, and the skipped lines do not seem to hold it."""
        if len(self.cells) == 2 or not self.request.guess:
            return False
        text = re.sub(_NO_CELL, "", "\n".join(notes))
        numbers = [int(digits) for digits in re.findall(r"\d+", text) if len(digits) < 10]
        numbers = [number for number in numbers if number <= max(self.shape)]
        size = Counter(self.shape)
        return len(numbers) - 2 * (size <= Counter(numbers)) < 2

    def try_gaps(self, border: Array[np.bool], cells: Found) -> None:
        """Take the only gaps in the outer wall. `border` is true for a wall at each of `cells`."""
        if 2 * np.count_nonzero(border) < len(border):
            return
        turn = int(border.argmax())
        border, cells = np.roll(border, -turn), np.roll(cells, -turn, axis=0)
        edges = np.flatnonzero(np.diff(border, append=True)).reshape(-1, 2) + 1
        known = {(row, column) for end in self.cells.values() for row, column in end.tolist()}
        # A room in a corner can have a gap on each of two sides.
        if len(edges) > len(known) + 4:
            return
        gaps = [[(row, column) for row, column in cells[a:b].tolist()] for a, b in edges]
        ends = {self._within(gap) for gap in gaps if known.isdisjoint(gap)}
        missing = [role for role in ("start", "goal") if role not in self.cells]
        if len(ends) == len(missing):
            # The way in is at the top or on the left.
            for role, end in zip(
                missing, sorted(ends, key=lambda end: (all(end), end)), strict=True
            ):
                self.offer(role, end, "in a gap")

    def guess(self, walls: Array[np.bool], notes: list[str]) -> None:
        """Take the missing ends from the gaps or, if neither is known, from two open corners."""
        if not self.may_guess(notes):
            return
        if min(self.shape) > 2:
            border = ring(self.shape)
            self.try_gaps(walls[*border.T], border)
        if not self.cells and not walls[0, 0] and not walls[-1, -1]:
            self.offer("start", (0, 0), "in the corner")
            self.offer("goal", (self.shape[0] - 1, self.shape[1] - 1), "in the corner")

    def parts(self) -> Parts:
        """Return the ends as arguments of `Maze`."""
        return {"start": self.cells.get("start"), "goal": self.cells.get("goal")}

    def facts(self, notes: Sequence[str] = ()) -> list[str]:
        """Return the phrases that say where the ends are, and how many lines were skipped."""
        facts = [self._fact("start"), self._fact("goal")]
        return facts + [f"{len(notes)} line{'s' * (len(notes) > 1)} skipped"] * bool(notes)

    def _fact(self, role: str) -> str:
        match self.cells.get(role, np.empty(0)).tolist():
            case []:
                return f"no {role}"
            case [[row, column]]:
                return f"{role} ({row}, {column}) {self.reasons[role]}"
            case cells:
                return f"{len(cells)} {role}s {self.reasons[role]}"

    def _within(self, gap: list[Cell]) -> Cell:
        bottom, right = self.shape[0] - 1, self.shape[1] - 1
        corners = (0, 0), (bottom, right), (0, right), (bottom, 0)
        middle = min(gap[len(gap) // 2], gap[(len(gap) - 1) // 2])
        return next((corner for corner in corners if corner in gap), middle)

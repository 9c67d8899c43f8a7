"""The start and the goals of a maze that is being read: those given, then those marked."""

from collections.abc import Callable, Mapping, Sequence, Set

import numpy as np

from clew.cells import Array, Cell, Shape, as_cells
from clew.formats.guess.text.symbols import refuse_repeats
from clew.formats.request import Request
from clew.formats.sheet import Sheet
from clew.maze import Parts

type Found = Array[np.integer]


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

"""The 42 school's format: a hex digit for each room, then the entry and the exit as x,y."""

import re
from itertools import takewhile

import numpy as np

from clew.cells import DOWN, LEFT, RIGHT, UP
from clew.errors import CELL, Fix, FormatError
from clew.formats.document import Document
from clew.formats.ends import Ends
from clew.formats.guess.format import top_line
from clew.formats.sheet import first, pack
from clew.maze import Maze

# Each bit of a digit, from the lowest, is a wall on one of these sides.
_SIDES = UP, RIGHT, DOWN, LEFT
_PASSAGES = {
    f"{digit:X}": sum(side for bit, side in enumerate(_SIDES) if not digit >> bit & 1)
    for digit in range(16)
}


def read(document: Document) -> Maze:
    """Return the rooms, with the ends that follow them."""
    lines, request, top = document.lines, document.request, top_line(document, "hex")
    step = 1 if "".join(lines[top + 1 : top + 4 : 2]).strip() else 2
    texts = list(takewhile(str.isalnum, (line.strip() for line in lines[top::step])))
    if not texts:
        raise FormatError("expected a row of hex digits.", line=top + 1)
    after = top + step * (len(texts) - 1) + 1
    sheet = pack(texts, range(top + 1, after + 1, step), {})
    if strange := sheet.symbols.keys() - _PASSAGES:
        cause = "expected a hex digit, in rows that are all the same length."
        raise sheet.error(cause, first(sheet.where(strange)))
    passages = sheet.values(_PASSAGES)
    clash = np.zeros(sheet.shape, bool)
    clash[:, :-1] = (passages[:, :-1] & RIGHT == 0) != (passages[:, 1:] & LEFT == 0)
    clash[:-1] |= (passages[:-1] & DOWN == 0) != (passages[1:] & UP == 0)
    if clash.any():
        cause = "this room and its neighbour disagree about the wall between them. Mend one."
        raise sheet.error(cause, first(clash))
    if np.count_nonzero(passages[-1] & DOWN) > min(2, sheet.shape[1] - 1):
        raise FormatError(
            "the last row is open below. Is the next one damaged or missing?", line=after
        )

    ends = Ends(sheet.shape, request)
    notes = {at: line for at, line in enumerate(lines[after:], after + 1) if line.strip()}
    numbers = {at: re.findall(r"\d{1,9}", line) for at, line in notes.items()}
    pairs = {at: (int(found[1]), int(found[0])) for at, found in numbers.items() if len(found) == 2}
    if len(pairs) == 2:
        for role, (at, cell) in zip(("start", "goal"), pairs.items(), strict=True):
            if not request.gives(role) and not np.less(cell, sheet.shape).all():
                raise FormatError(
                    t"this x,y is outside the maze. Mend it, or add {Fix(**{role: CELL})}.", line=at
                )
            ends.offer(role, cell, f"from line {at}")
            del notes[at]
    skipped = [*filter(str.strip, lines[:top]), *notes.values()]
    facts = ["rooms in hex", *ends.facts(skipped)]
    return document.maze({"passages": passages, **ends.parts()}, facts)

"""What the blanks in a grid are: floor, a margin, or the sign of a damaged row."""

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.guess.text.fields import split
from clew.formats.guess.text.rows import Rows
from clew.formats.guess.text.symbols import floors
from clew.formats.masks import between, bounds, ring
from clew.formats.request import Request
from clew.formats.sheet import BLANK, Sheet, first

# An outer wall is more than this share of its border. It has two gaps, and may have one more for so
# many cells of wall.
WALLED, _WALL_A_GAP = 0.6, 6


def settle(
    rows: Rows, separator: str | None, request: Request
) -> tuple[Sheet, Array[np.bool] | None]:
    """Return the cells without their margins, and the cells outside a ragged outer wall, if any."""
    sheet, packed = split(rows, separator), separator is None
    if BLANK not in sheet.symbols.get(" ", ()):
        return sheet, None
    ink = sheet.codes != BLANK
    box = bounds(ink)
    ink = ink[box]
    others = floors(sheet.symbols, request) - {" "}
    other_floor = bool(others) or len(sheet.symbols[" "]) > 1
    if other_floor and not (packed and _spaces_inside(ink, "0" in others)):
        return without_blanks(sheet, packed), None
    if packed and min(ink.shape) > 3 and not ink[:, 1::2].any() and _framed(ink[:, ::2]):
        # Printed with a space after each cell. Read as cells, those would be holes in every wall.
        return sheet.part(box[0], slice(box[1].start, box[1].stop, 2)), None
    outside = None
    if not _framed(ink) and (outside := _outside(ink)) is None:
        return sheet, None
    sheet = sheet.part(*box)
    # A row of spaces that reaches the far wall was typed as a corridor.
    corridors = np.array([packed and len(row) >= box[1].stop for row in rows.texts[box[0]]])
    _refuse_blank_row(sheet, ink.any(axis=1) | corridors)
    return sheet, outside


def _spaces_inside(ink: Array[np.bool], digits: bool) -> bool:
    """Return whether spaces are a second kind of floor, rather than a slip in one row."""
    runs = np.count_nonzero(ink[:, 1:] > ink[:, :-1], axis=1) + ink[:, 0]
    rows = np.count_nonzero(runs > 1)
    return bool(rows > 1 or (rows == 1 and not digits and ink[:, -1].all()))


def without_blanks(sheet: Sheet, packed: bool) -> Sheet:
    """Return a sheet in which blanks are not cells. Its rows must be whole and of one length."""
    sheet = sheet.part(*bounds(sheet.codes != BLANK))
    if (ink := sheet.codes != BLANK).all():
        return sheet
    _refuse_blank_row(sheet, ink.any(axis=1))
    if (holes := between(ink, 1) > ink).any():
        raise sheet.error("a cell is missing here. Fill it in.", first(holes))
    lengths = ink.sum(axis=1)
    usual = int(np.bincount(lengths)[lengths].argmax())
    odd = int((lengths != lengths[usual]).argmax())
    if lengths[odd] != lengths[usual]:
        lines = sheet.lines or ()
        raise FormatError(
            f"this row has {lengths[odd]} cells, but line {lines[usual]} has {lengths[usual]}. "
            "Make all the rows the same length.",
            line=lines[odd],
        )
    if not packed:
        raise sheet.error("a cell is missing here. Fill it in.", first(~ink))
    # The rows are whole, and only indented unevenly.
    return Sheet(sheet.codes[ink].reshape(len(ink), -1), sheet.spellings, sheet.lines)


def _refuse_blank_row(sheet: Sheet, inked: Array[np.bool]) -> None:
    if not inked.all():
        cause = "a blank line divides the rows. Remove it, or give each maze its own ends."
        raise FormatError(cause, line=(sheet.lines or ())[int(inked.argmin())])


def _framed(ink: Array[np.bool]) -> bool:
    """Return whether the border is an outer wall: long stretches of ink, with few gaps."""
    if min(ink.shape) < 3:
        return False
    border = ink[*ring((ink.shape[0], ink.shape[1])).T]
    gaps = np.count_nonzero(border > np.roll(border, 1))
    # A side may be mostly gap only if corners show where it lies.
    sides = ink[0], ink[-1], ink[:, 0], ink[:, -1]
    placed = all(side.mean() > 0.5 or (side[0] and side[-1]) for side in sides)
    return bool(placed and border.mean() > WALLED and gaps <= 2 + border.sum() // _WALL_A_GAP)


def _outside(ink: Array[np.bool]) -> Array[np.bool] | None:
    """Return the cells around a shape, if its outline is a wall with few gaps and floor within."""
    # No outline is longer than the rectangle's, so the top and bottom alone may rule it out.
    if np.count_nonzero(between(ink[[0, -1]], 1) > ink[[0, -1]]) > sum(ink.shape) / 5:
        return None
    outside = ~(between(ink, 1) | between(ink, 0))
    beyond = np.pad(outside, 1, constant_values=True)
    rim = (beyond[:-2, 1:-1] | beyond[2:, 1:-1] | beyond[1:-1, :-2] | beyond[1:-1, 2:]) > outside
    walled = 10 * np.count_nonzero(rim > ink) <= np.count_nonzero(rim)
    return outside if walled and np.count_nonzero(~(ink | rim | outside)) > 2 else None

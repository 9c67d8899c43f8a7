"""The Grid-based Path Planning Competition's dynamic scenarios, whose map changes between queries.

After a header, `P bucket patch x y` lays a patch from a second file with its top left corner at
x, y, and `Q bucket x y x y length` is a query.
"""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clew.cells import Array, Shape
from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.movingai import OPEN, WALLS, read_block, read_shape
from clew.formats.numbers import read_numbers
from clew.formats.reading import naming
from clew.formats.sheet import first


class Change(NamedTuple):
    """A patch that is laid on the map, after so many queries."""

    after: int
    place: tuple[slice, slice]
    walls: Array[np.bool]


def read_dynamic(
    rows: dict[int, str], folder: Path, shape: Shape
) -> tuple[dict[int, str], Array[np.float64], list[Change]]:
    """Return the lines of the queries, their cells and lengths as n×5, and the changes."""
    header: dict[str, str] = {}
    commands = iter(rows.items())
    for _, line in commands:
        key, *value = line.split(None, 1)
        if key.lower() == "commands":
            break
        header[key.lower()] = "".join(value).strip()
    else:
        raise FormatError("a dynamic scenario has the line 'commands' after its header.")
    made_for = read_shape([f"{side} {header.get(side)}" for side in ("height", "width")])
    if made_for != shape:
        raise FormatError(
            "this scenario is for a map of {}×{}. Give it by itself, with no map.".format(*made_for)
        )
    # There may be a length for each of several ways to count it.
    _, *metrics = header.get("cost", "1 octile").lower().split() or [""]
    if "octile" not in metrics:
        raise FormatError("the line 'cost' does not name 'octile', the length that clew checks.")
    patches = _read_patches(folder / header["patch"]) if header.get("patch") else {}

    queries: dict[int, str] = {}
    changes = []
    for at, line in commands:
        match line.split():
            case ["Q" | "q", _, *numbers] if len(numbers) == 4 + len(metrics):
                queries[at] = " ".join([*numbers[:4], numbers[4 + metrics.index("octile")]])
            case ["P" | "p", _, name, x, y] if re.fullmatch(r"\d{1,9} \d{1,9}", f"{x} {y}"):
                if (walls := patches.get(name)) is None:
                    raise FormatError(f"there is no patch {name!r:.20}.", line=at)
                down, across = (
                    slice(a, a + n) for a, n in zip((int(y), int(x)), walls.shape, strict=True)
                )
                if down.stop > shape[0] or across.stop > shape[1]:
                    raise FormatError("this patch reaches beyond the map.", line=at)
                changes.append(Change(len(queries), (down, across), walls))
            case _:
                raise FormatError(
                    "expected 'Q bucket x y x y length' or 'P bucket patch x y'.", line=at
                )
    table = read_numbers(list(queries.values()), list(queries), 5, "Q bucket x y x y length")
    return queries, table[:, [1, 0, 3, 2, 4]], changes


def _read_patches(file: Path) -> dict[str, Array[np.bool]]:
    """Return the walls of each patch, by its number."""
    # A pipe or a device is not a file, and reading one might never end.
    if not file.is_file():
        raise FormatError(
            f"its patches {str(file)!r:.200} are not there. Keep the two files together."
        )
    with naming(str(file)), file.open("rb") as stream:
        rows = {
            at: row
            for at, line in enumerate(Document(stream, None).lines, 1)
            if (row := line.strip())
        }
        texts, lines = list(rows.values()), list(rows)
        tops = [at for at, text in enumerate(texts) if re.fullmatch(r"(?i)patch\s+\d+", text)]
        patches = {}
        for top, below in pairwise([*tops, len(texts)]):
            sheet = read_block(texts[top + 1 : below], lines[top + 1 : below])
            if unknown := sheet.symbols.keys() - WALLS - OPEN:
                cell = first(sheet.where(unknown))
                raise sheet.error(f"unknown symbol {sheet.named([sheet.at(cell)])}. Mend it.", cell)
            patches[texts[top].split()[1]] = sheet.where(WALLS)
    return patches

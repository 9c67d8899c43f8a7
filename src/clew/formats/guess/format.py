"""Telling a file's format from what is in it."""

import re
from collections.abc import Callable

from clew.errors import FormatError
from clew.formats.document import Document
from clew.formats.guess.picture import is_pdf, is_picture, is_svg
from clew.formats.guess.text.fields import column_names
from clew.formats.guess.text.rows import has_words

NPY = b"\x93NUMPY"
TIFF = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
PYAMAZE_COLUMNS = "cell", "n", "s", "w", "e"

# The line near the top of a file by which a format is known. Patterns are slow to compile, so a
# plain test comes first.
_SIGNS: dict[str, Callable[[str], object]] = {
    "movingai": lambda line: line.startswith("type") and re.fullmatch(r"type\s+octile", line),
    "pyamaze": lambda line: "cell" in line and _names_rooms(line),
    "hex": lambda line: line[:1] in "9bd" and re.fullmatch(r"[9bd][13579bdf]*[37bf]", line),
}
# How many lines of titles and comments may come before it.
_PREAMBLE = 50


def recognise(document: Document) -> str | None:
    """Return the format that a file announces, or None for a grid of text, which does not."""
    if document.head.startswith(NPY):
        return "npy"
    if is_picture(document.head) or is_pdf(document.head) or is_svg(document.opening):
        return "picture"
    if is_dynamic(document):
        return "movingai"
    if _is_ros(document):
        return "ros"
    return _signed(
        document, [name for name in _SIGNS if name != "hex" or not document.request.walls]
    )[0]


def is_dynamic(document: Document) -> bool:
    """Return whether a file is a scenario whose map changes."""
    match document.opening[:200].lower().split():
        case ["version", "2", "height" | "width", *_]:
            return True
    return False


def is_binary(document: Document) -> bool:
    """Return whether a file is an array or a picture."""
    return document.head.startswith((NPY, b"%PDF-", *TIFF)) or is_picture(document.head)


def top_line(document: Document, format: str) -> int:
    """Return how many lines come before the one by which a format is known, or else any text."""
    return _signed(document, [format])[1]


def refuse_foreign(document: Document) -> None:
    """Refuse a kind of file that may well hold a maze, but is not read, and say what to do."""
    head, text = document.head, document.opening
    if head.startswith(b"PK\3\4") and b".npy" in head[:300]:
        cause = t"this is a .npz archive. Save the one array with numpy.save."
    elif head.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        sheet = re.search(rb"xl/|docProps|\[Content_Types|spreadsheet|^\xd0", head)
        cause = (
            t"this is a spreadsheet (Excel or OpenDocument) or the like. Save its sheet as CSV."
            if sheet
            else t"this is a zip archive. Unpack it first."
        )
    elif head.startswith(b"\x1f\x8b"):
        cause = t"this is compressed with gzip. Unpack it first."
    elif text.startswith("type patch") and document.name.endswith(".patch"):
        cause = t"these are the patches of a dynamic scenario. Give its .scen file by itself."
    elif _is_tiled(text):
        cause = (
            t"this is a level from the Tiled editor, whose numbers are tiles. Export the layer of "
            t"walls as CSV, in which -1 is an empty tile, or see the recipe for Tiled."
        )
    else:
        return
    raise FormatError(cause)


def _names_rooms(header: str) -> bool:
    """One side may be missing, so that the reader can say which."""
    missing = {*PYAMAZE_COLUMNS} - {*column_names(header[:500].replace('"', ""))[1]}
    return len(missing) < 2 and "cell" not in missing


def _is_tiled(text: str) -> bool:
    if "<map" in text:
        return re.search(r"<map\s[^>]*\btilewidth\b", text) is not None
    keys = r'"(?:compressionlevel|infinite|tiledversion|tilewidth|tilelayer)"'
    return '"layers"' in text and re.search(keys, text) is not None


def _is_ros(document: Document) -> bool:
    if ":" not in document.opening:
        return False
    keys = re.findall(r"\b(image|resolution|negate|\w{4,8}_thresh)[\"']?\s*:", document.opening)
    return len(set(keys)) + document.name.lower().endswith((".yaml", ".yml")) > 1


def _signed(document: Document, formats: list[str]) -> tuple[str | None, int]:
    """Return which of the formats the first lines show, if any, and the line that does."""
    lines = document.lines
    for at, line in enumerate(lines[:_PREAMBLE]):
        line = line.strip(' \t"').lower()
        for name in formats:
            if _SIGNS[name](line):
                return name, at
        if len(line) > 3 and line.isalnum() and "x" not in line and not has_words(line):
            break  # This is a row, so there is no heading still to come.
    return None, next((at for at, line in enumerate(lines) if line.strip()), 0)

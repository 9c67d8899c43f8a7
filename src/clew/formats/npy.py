"""NumPy's own files, read without pickle.

What clew writes begins with the array that `numpy.load` should find: the costs or the passages,
with every wall shown in them, or else the walls. A line of settings and the layers as they were
given follow it, as further arrays, and then any arrays of direction costs.
"""

import io
import math
import sys
import warnings
from typing import Any

import numpy as np
from numpy.lib import format as npy

from clew.cells import Array, check_size
from clew.errors import Fix, FormatError, option
from clew.formats.costs import read_table
from clew.formats.document import CHUNK, Document
from clew.formats.ends import Ends
from clew.formats.plain import read_cells
from clew.formats.settings import LAYERS, PREFIX, Settings, factor_arrays, write_settings
from clew.formats.sheet import Sheet
from clew.maze import Maze

_MOST_SYMBOLS = 128
# In bytes. No symbol is longer than 64 characters.
_WIDEST_SYMBOL = 256
_SEVERAL = "there is more than one array. Save the maze by itself."


def read(document: Document) -> Maze:
    """Return the maze in an array of symbols or of costs, or in the arrays that clew wrote."""
    costs = document.request.format == "costs"
    table = _read_array(document, 2)
    if document.at_end():
        if costs:
            return read_table(document, table)
        document.request = document.request.at_precision(table.dtype)
        return read_cells(document, _as_sheet(table), [])
    line = _read_array(document, 0)
    if line.dtype.kind != "S" or not line.item().startswith(PREFIX.encode()):
        raise FormatError(_SEVERAL)
    settings = Settings(line.item().decode("ascii", "replace"))
    document.request.refuse_all_but((), "an array that clew wrote")
    document.use(settings)
    if costs and "costs" not in settings.layers:
        raise FormatError(t"this maze has no costs. Leave out {option('format')}.")
    if not settings.layers:
        raise FormatError("the settings after the array do not say what it holds. Save it again.")
    arrays = [table, *(_read_array(document, 2) for _ in settings.layers[1:])]
    # Of two layers with one name, the later counts.
    layers: Any = dict(zip(map(LAYERS.get, settings.layers), arrays, strict=True))
    for step, factor in settings.factors.items():
        settings.factors[step] = _read_array(document, 2) if factor is None else factor
    ends = Ends((table.shape[0], table.shape[1]), document.request)
    held = " and ".join(dict.fromkeys(settings.layers))
    return document.maze(layers | ends.parts(), [held, *ends.facts()])


def write_npy(maze: Maze) -> bytes:
    """Return the whole of a maze."""
    parts: Any = maze._parts()
    layers = [(word, parts[name]) for word, name in LAYERS.items() if parts.get(name) is not None]
    word, given = layers[0]
    shown = np.where(maze.walls, np.inf, given) if word == "costs" else getattr(maze, word)
    if not np.array_equal(shown, given):
        layers.insert(0, (word, shown))
    words, (main, *others) = zip(*layers, strict=True)
    stream = io.BytesIO()
    line = np.array(write_settings(maze, list(words), ends=True).encode())
    for array in main, line, *others, *factor_arrays(maze):
        np.save(stream, array)
    return stream.getvalue()


def _read_array(document: Document, dimensions: int) -> Array[Any]:
    """Return the next array, once its header shows that it is of the kind and size expected."""
    stream: Any = document
    try:
        with warnings.catch_warnings(action="ignore"):
            old = npy.read_magic(stream) == (1, 0)
            read_header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
            shape, fortran, dtype = read_header(stream)
    except Exception:  # The header is Python source, and fails in all the ways that source can.
        raise FormatError("this is not a whole .npy file. Save the array again.") from None
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise FormatError("this array holds neither numbers nor text. Save it with astype(int).")
    if len(shape) != dimensions:
        cause = f"a maze has rows and columns, but this array's shape is {shape}."
        raise FormatError(cause if dimensions else _SEVERAL)
    if dimensions:
        check_size(*shape)
        if dtype.itemsize > _WIDEST_SYMBOL:
            raise FormatError("this array's strings are too long to be cells. Give each its own.")
    if (data := document.take(math.prod(shape) * dtype.itemsize)) is None:
        raise FormatError("the array is cut short. Save it again.")
    return np.frombuffer(data, dtype).reshape(shape, order="F" if fortran else "C")


def _as_sheet(table: Array[Any]) -> Sheet:
    codes = np.empty(table.shape, np.uint8)
    step = CHUNK // (table.shape[1] * table.itemsize) + 1
    blocks = [np.s_[top : top + step] for top in range(0, len(table), step)]
    if table.dtype.kind in "biuf" and all(_are_bytes(table[b], codes[b]) for b in blocks):
        return Sheet(codes, {code: str(code) for code in range(256)})
    values = np.empty(0, table.dtype)
    for block in blocks:
        points = table[block].tobytes() if table.dtype.kind == "U" else b""
        if (np.frombuffer(points, table.dtype.byteorder + "u4") > sys.maxunicode).any():
            raise FormatError("this array's text is damaged. Save it again.")
        values = np.union1d(values, table[block])
        if len(values) > _MOST_SYMBOLS:
            fix = Fix(format="costs")
            raise FormatError(t"this array has over {_MOST_SYMBOLS} values. For costs, add {fix}.")
    for block in blocks:
        codes[block] = np.searchsorted(values, table[block])
    spelled = [v.decode("latin-1") if isinstance(v, bytes) else str(v) for v in values]
    return Sheet(codes, dict(enumerate(spelled)))


def _are_bytes(numbers: Array[Any], codes: Array[np.uint8]) -> bool:
    """Copy numbers into bytes, and return whether they fit."""
    with np.errstate(invalid="ignore"):
        codes[:] = numbers
    return bool((codes == numbers).all())

"""NumPy's own files, read without pickle.

What clew writes begins with the array that `numpy.load` should find: the costs, the passages or the
walls. A line of settings and the other layers follow it, as further arrays.
"""

import io
import math
import warnings
from typing import Any

import numpy as np
from numpy.lib import format as npy

from clew.cells import Array, check_size
from clew.errors import Fix, FormatError, option
from clew.formats.costs import read_table
from clew.formats.ends import Ends
from clew.formats.plain import read_cells
from clew.formats.request import Reading, Request
from clew.formats.settings import LAYERS, PREFIX, Settings, write_settings
from clew.formats.sheet import Sheet
from clew.maze import Maze

_MOST_SYMBOLS = 128


def read_npy(data: bytes, request: Request, costs: bool) -> Reading:
    """Return the maze in an array of symbols or of `costs`, or in the arrays that clew wrote."""
    stream = io.BytesIO(data)
    table = _read_array(data, stream)
    if table.ndim != 2:
        raise FormatError(f"a maze has rows and columns, but this array's shape is {table.shape}.")
    check_size(*table.shape)
    if stream.tell() == len(data):
        if costs and table.dtype.kind in "iuf":
            return read_table(table, request)
        if costs:
            raise FormatError(
                t"costs must be numbers, not {table.dtype}. Leave out {option('format')}."
            )
        return read_cells(_as_sheet(table), request, [])
    line = _read_array(data, stream)
    if line.dtype.kind != "S" or line.ndim or not line.item().startswith(PREFIX.encode()):
        raise FormatError("there is more than one array. Save the maze by itself.")
    settings = Settings(line.item().decode("ascii", "replace"))
    request.refuse_symbols("an array that clew wrote")
    if costs and "costs" not in settings.layers:
        raise FormatError(t"this maze has no costs. Leave out {option('format')}.")
    arrays = [table, *(_read_array(data, stream) for _ in settings.layers[1:])]
    layers: Any = dict(zip(map(LAYERS.get, settings.layers), arrays, strict=False))
    ends = Ends((table.shape[0], table.shape[1]), settings.fill(request))
    return settings.apply((layers | ends.parts(), [" and ".join(settings.layers), *ends.facts()]))


def write_npy(maze: Maze) -> bytes:
    """Return the whole of a maze."""
    arrays = {word: getattr(maze, layer) for word, layer in LAYERS.items()}
    layers = {word: array for word, array in arrays.items() if array is not None}
    main, *others = layers.values()
    stream = io.BytesIO()
    for array in main, np.array(write_settings(maze, list(layers), ends=True).encode()), *others:
        np.save(stream, array)
    return stream.getvalue()


def _read_array(data: bytes, stream: io.BytesIO) -> Array[Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            old = npy.read_magic(stream) == (1, 0)
            read_header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
            shape, fortran, dtype = read_header(stream)
    except Exception:  # The header is Python source, and fails in all the ways that source can.
        raise FormatError("this is not a whole .npy file. Save the array again.") from None
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise FormatError("this array holds neither numbers nor text. Save it with astype(int).")
    if len(shape) == 2:
        check_size(*shape)
    count, offset = math.prod(shape), stream.tell()
    if len(shape) > 8 or min(shape, default=1) < 1 or offset + count * dtype.itemsize > len(data):
        raise FormatError("the array is empty or cut short. Save it again.")
    stream.seek(count * dtype.itemsize, io.SEEK_CUR)
    return np.frombuffer(data, dtype, count, offset).reshape(shape, order="F" if fortran else "C")


def _as_sheet(table: Array[Any]) -> Sheet:
    if table.dtype.kind in "biuf":
        with np.errstate(invalid="ignore"):
            codes = table.astype(np.uint8)
        if (codes == table).all():
            return Sheet(codes, {code: str(code) for code in range(256)})
    elif (
        table.dtype.kind == "U"
        and (np.frombuffer(table.tobytes(), table.dtype.byteorder + "u4") > 0x10FFFF).any()
    ):
        raise FormatError("this array's text is damaged. Save it again.")
    values = np.unique(table)
    if len(values) > _MOST_SYMBOLS:
        raise FormatError(
            t"this array has {len(values):,} values. For costs, add {Fix(format='costs')}."
        )
    spelled = [v.decode("latin-1") if isinstance(v, bytes) else str(v) for v in values.tolist()]
    return Sheet(np.searchsorted(values, table).astype(np.uint8), dict(enumerate(spelled)))

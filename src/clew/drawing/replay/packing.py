"""JSON with arrays in it. scripts/model/packing.js is the other end.

An array is written as its type and, in base 64, either its `bytes` or its `planes`: all its first
bytes, then all its second bytes and so on, deflated.
"""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from clew.cells import Array

TYPES: dict[str, np.dtype[Any]] = {
    "Uint8": np.dtype("u1"),
    "Int32": np.dtype("<i4"),
    "Float64": np.dtype("<f8"),
}
# Between two programs on one machine, deflating fewer bytes than this takes longer than it saves.
WORTH_DEFLATING = 2**19


def dumps(data: object, *, quick: bool = False) -> str:
    """Return JSON that can stand inside a script element: small, or `quick` to write and read."""

    def pack(array: Array[Any]) -> dict[str, str]:
        name = "Uint8" if array.dtype == bool else array.dtype.name.capitalize()
        table = array.astype(TYPES[name], order="C").reshape(-1, 1).view(np.uint8)
        if quick and table.size < WORTH_DEFLATING:
            return {"type": name, "bytes": b64encode(table.tobytes()).decode()}
        level = zlib.Z_BEST_SPEED if quick else zlib.Z_DEFAULT_COMPRESSION
        return {"type": name, "planes": b64encode(zlib.compress(table.T.tobytes(), level)).decode()}

    return json.dumps(data, default=pack, allow_nan=False).replace("<", r"\u003c")


def unpack(packed: dict[str, str], shape: tuple[int, int]) -> Array[Any]:
    """Return an array of a known shape, inflating no more than that takes."""
    kind = TYPES[packed["type"]]
    if "bytes" in packed:
        return np.frombuffer(b64decode(packed["bytes"]), kind).reshape(shape)
    size = shape[0] * shape[1] * kind.itemsize
    planes = zlib.decompressobj().decompress(b64decode(packed["planes"]), size)
    table = np.frombuffer(planes, np.uint8).reshape(kind.itemsize, -1).T.copy()
    return table.view(kind).reshape(shape)

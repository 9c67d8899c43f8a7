"""JSON with arrays in it. scripts/model/packing.js is the other end.

An array is written as its type and its planes: all its first bytes, then all its second bytes and
so on, deflated, in base 64.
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


def dumps(data: object, level: int = zlib.Z_DEFAULT_COMPRESSION) -> str:
    """Return JSON that can stand inside a script element."""

    def pack(array: Array[Any]) -> dict[str, str]:
        name = "Uint8" if array.dtype == bool else array.dtype.name.capitalize()
        planes = array.astype(TYPES[name], order="C").reshape(-1, 1).view(np.uint8).T
        return {"type": name, "planes": b64encode(zlib.compress(planes.tobytes(), level)).decode()}

    return json.dumps(data, default=pack, allow_nan=False).replace("<", r"\u003c")


def unpack(packed: dict[str, str], shape: tuple[int, int]) -> Array[Any]:
    """Return an array of a known shape, inflating no more than that takes."""
    kind = TYPES[packed["type"]]
    size = shape[0] * shape[1] * kind.itemsize
    planes = zlib.decompressobj().decompress(b64decode(packed["planes"]), size)
    values = np.frombuffer(planes, np.uint8).reshape(kind.itemsize, -1).T.copy()
    return values.view(kind).reshape(shape)

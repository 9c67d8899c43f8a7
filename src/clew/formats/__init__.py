"""Mazes as files. `reading` and `writing` choose a format, and each format has a module.

`request` holds what the caller said about a file, and `settings` what clew noted in one it wrote.
`text` and `picture` hold the steps that lead from characters, and from pixels, to cells, and
both measure shapes with `masks`.
"""

from clew.formats.reading import FORMATS, load, parse, read
from clew.formats.writing import render, write, write_field

__all__ = ["FORMATS", "load", "parse", "read", "render", "write", "write_field"]

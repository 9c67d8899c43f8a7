"""Mazes as files. `reading` and `writing` choose a format, and each format has a module.

Text takes one road: `rows` finds the grid among the lines, `fields` splits it into a `sheet` of
symbols, `spaces` settles what blanks mean, `symbols` gives each symbol its role, and `ends` finds
the start and the goals.
"""

from clew.formats.reading import FORMATS, load, parse, read
from clew.formats.writing import render, write, write_field

__all__ = ["FORMATS", "load", "parse", "read", "render", "write", "write_field"]

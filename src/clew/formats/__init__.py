"""Mazes as files. `table` has a row for each format, and each format has a module.

A reader takes a `document`, which holds the file and the caller's `request`. It guesses nothing
itself: whatever a file leaves unsaid is worked out, or refused, under `guess`. `settings` is the
line on which clew notes what the cells of a file that it wrote cannot show.
"""

from clew.formats.reading import load, load_each, parse, read
from clew.formats.table import FORMATS
from clew.formats.writing import render, write, write_field

__all__ = ["FORMATS", "load", "load_each", "parse", "read", "render", "write", "write_field"]

"""The library's errors, for someone who has buttons in place of options."""

import re
from typing import Any

from clew.errors import CELL, ClewError, Fix, FormatError

# Stands for an option while a message is cut into sentences.
_OPTION = "\0"


def plainly(error: ClewError) -> str:
    """Return the place and the cause, without the advice about options.

    >>> plainly(FormatError(t"unknown symbol 'x'. If it is a wall, add {Fix(wall='x')}.", "a.txt"))
    "a.txt: unknown symbol 'x'."
    """
    masked = "".join(part if isinstance(part, str) else _OPTION for part in error.message)
    cause, *rest = _sentences(masked)
    if _OPTION in cause:
        cause = _sentences(ClewError.worded(error))[0].replace("= ", " ").replace("_", " ")
    text = " ".join([cause, *(sentence for sentence in rest if _OPTION not in sentence)])
    if isinstance(error, FormatError) and error.file:
        return str(FormatError(text, error.file, error.line, error.column))
    return text[:1].upper() + text[1:]


def cells_wanted(error: ClewError) -> set[str]:
    """Return the ends that a message asks to be given as cells."""
    fixes = [value for value in error.message.values if isinstance(value, Fix)]
    return {name for fix in fixes for name, value in fix.arguments.items() if value == CELL}


def label(fix: dict[str, Any]) -> str:
    """Return the words on the button that applies a fix.

    >>> label({"wall": [1, "x"]}), label({"start": "R", "goal": "T"})
    ('Walls are “1” and “x”', 'Start at “R”, goal at “T”')
    """
    text = ", ".join(_phrase(name, value) for name, value in fix.items())
    return text[:1].upper() + text[1:]


def _phrase(name: str, value: object) -> str:
    symbols = " and ".join(f"“{each}”" for each in (value if isinstance(value, list) else [value]))
    match name, value:
        case "wall", "dark" | "light":
            return f"walls are {value}"
        case "wall", [_, _, *_]:
            return f"walls are {symbols}"
        case "wall", _:
            return f"only {symbols} is a wall"
        case "start" | "goal", _:
            return f"{name} at {symbols}"
        case "format", _:
            return f"read it as {value}"
    return f"{name.replace('_', ' ')} {value}"


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?])\s+(?=[A-Z])", text)

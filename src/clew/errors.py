"""The errors that bad input raises. Each message names the place, the cause and the fix.

A message that names an option is a template string, so that the library can word it as Python
and the command as it would be typed.

>>> error = ClewError(t"{option('cut_corners')} is a rule for diagonals. Add {Fix(moves=8)}.")
>>> print(error, error.worded(command=True), error.fixes, sep="\\n")
cut_corners is a rule for diagonals. Add moves=8.
--cut-corners is a rule for diagonals. Add --moves 8.
[{'moves': 8}]
"""

import re
from collections.abc import Iterator
from string.templatelib import Interpolation, Template, convert
from typing import Any, NamedTuple

type Message = str | Template


class Wording(NamedTuple):
    """Part of a message, as the library says it and as the command does."""

    python: str
    command: str


# The value of a `Fix` that asks for a cell, which only the caller knows.
CELL = Wording("(row, column)", "ROW,COL")


def option(name: str) -> Wording:
    """Return the name of an argument. A plain word gets `=`, to stand out from the sentence."""
    typed = "link" if name == "links" else name.replace("_", "-")
    return Wording(name if "_" in name else f"{name}=", f"--{typed}")


class Fix:
    """Arguments that would get past an error. A list stands for an option that is repeated."""

    def __init__(self, **arguments: object) -> None:
        self.arguments = arguments

    @property
    def python(self) -> str:
        """The arguments as they are written in a call."""
        return ", ".join(
            f"{name}={value.python if isinstance(value, Wording) else repr(value)}"
            for name, value in self.arguments.items()
        )

    @property
    def command(self) -> str:
        """The options as they are typed in a shell."""
        return " ".join(
            option(name).command + _typed(value)
            for name, given in self.arguments.items()
            for value in (given if isinstance(given, list) else [given])
        )


def any_of(fixes: list[Fix]) -> Message:
    """Return a choice of fixes."""
    return sum((t"{' or ' * (at > 0)}{fix}" for at, fix in enumerate(fixes)), t"")


class ClewError(ValueError):
    """Input that clew cannot use."""

    def __init__(self, message: Message) -> None:
        # Only the text of what the message quotes is kept, so that every error can be pickled.
        self.message = Template(
            *(p if isinstance(p, str) else Interpolation(p) for p in _parts(message))
        )
        super().__init__(ClewError.worded(self))

    @property
    def fixes(self) -> list[dict[str, Any]]:
        """The arguments that the message offers, a dict for each choice."""
        offered = [part.arguments for part in _parts(self.message) if isinstance(part, Fix)]
        return [fix for fix in offered if not any(isinstance(v, Wording) for v in fix.values())]

    def worded(self, command: bool = False) -> str:
        """Return the message, in terms of Python's arguments or of the command's options."""
        return "".join(
            part if isinstance(part, str) else part.command if command else part.python
            for part in _parts(self.message)
        )

    def __str__(self) -> str:
        return self.worded()


class WrongTypeError(ClewError, TypeError):
    """An object of the wrong kind, such as a list where a maze belongs."""


class CellError(ClewError):
    """A cell that is not in the maze, or an end that is missing or in a wall."""


class FormatError(ClewError):
    """A file that is not a maze, or could be more than one. Lines and columns count from 1.

    >>> print(FormatError("unknown symbol 'x'.", "maze.txt", 3, 7))
    maze.txt, line 3, column 7: unknown symbol 'x'.
    """

    def __init__(
        self,
        message: Message,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column

    def worded(self, command: bool = False) -> str:
        parts = [
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        ]
        place = ", ".join(part for part in parts if part)
        return f"{place}: " * bool(place) + super().worded(command)


def _parts(message: Message) -> Iterator[str | Wording | Fix]:
    for part in [message] if isinstance(message, str) else message:
        if isinstance(part, str):
            yield part
        elif isinstance(part.value, Template):
            yield from _parts(part.value)
        elif isinstance(part.value, Wording | Fix):
            yield part.value
        else:
            yield format(convert(part.value, part.conversion), part.format_spec)


def _typed(value: object) -> str:
    """Return what follows an option's name."""
    import shlex

    if isinstance(value, Wording):
        return f" {value.command}"
    if value is True:
        return ""
    text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    # After a space, -inf would be taken for an option.
    return ("=" if re.match(r"-[^\d]", text) else " ") + shlex.quote(text)

"""The errors that bad input raises. Each message names the place, the cause and the fix."""


class ClewError(ValueError):
    """Input that clew cannot use."""


class CellError(ClewError):
    """A cell that is not in the maze, or an end that is missing or in a wall."""


class FormatError(ClewError):
    """A file that is not a maze, or could be more than one. Lines and columns count from 1.

    >>> print(FormatError("unknown symbol 'x'.", "maze.txt", 3, 7))
    maze.txt, line 3, column 7: unknown symbol 'x'.
    """

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        parts = [
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        ]
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause

"""A grid of symbols that remembers where in its file each one is."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from clew._kernels.io.codes import present, translate
from clew.cells import Array, Cell, CellLike, Shape, check_size
from clew.errors import Fix, FormatError, Message, any_of
from clew.formats.request import canonical, spelled

# The code of a space between packed symbols, of an empty field, and of what a short row lacks.
BLANK = ord(" ")

# Any number fits in this many characters. What is longer is cut short in a message.
LONGEST = 40

type Codes = Array[np.unsignedinteger]


class Sheet:
    """A code for each cell: its character, unless `spellings` has something longer for it.

    `symbols` has the codes that spell each symbol. `lines` and `columns` number the rows and the
    columns as the file does; an array has no lines.
    """

    def __init__(
        self,
        codes: Codes,
        spellings: Mapping[int, str],
        lines: Sequence[int] | None = None,
        columns: Sequence[int] | None = None,
    ) -> None:
        self.codes = codes
        self.shape: Shape = (codes.shape[0], codes.shape[1])
        self.spellings = spellings
        self.lines = lines
        self.columns = columns or range(1, self.shape[1] + 1)
        self._limit = 256 if codes.dtype == np.uint8 else int(codes.max()) + 1
        self.symbols: dict[str, list[int]] = {}
        for code in present(codes, self._limit):
            self.symbols.setdefault(self._symbol(code), []).append(code)

    def part(self, rows: slice, columns: slice) -> Sheet:
        """Return some of the rows and columns."""
        codes = self.codes[rows, columns]
        if codes.shape == self.shape:
            return self
        return Sheet(codes, self.spellings, self.lines and self.lines[rows], self.columns[columns])

    def values(self, meanings: Mapping[str, int]) -> Array[np.uint8]:
        """Return a byte for each cell: what its symbol means, or 0."""
        table = np.zeros(self._limit, np.uint8)
        for symbol in meanings.keys() & self.symbols:
            table[self.symbols[symbol]] = meanings[symbol]
        return translate(self.codes, table)

    def where(self, symbols: Collection[str]) -> Array[np.bool]:
        """Return which cells hold any of the symbols."""
        codes = [code for symbol in symbols for code in self.symbols.get(symbol, ())]
        if len(codes) == 1:
            return np.equal(self.codes, codes[0])
        return self.values(dict.fromkeys(symbols, 1)).view(bool)

    def find(self, symbols: Collection[str]) -> Array[np.intp]:
        """Return the cells that hold any of the symbols, in reading order."""
        flat = np.flatnonzero(self.where(symbols)) if symbols else np.empty(0, np.intp)
        return np.column_stack(np.divmod(flat, self.shape[1]))

    def at(self, cell: Cell) -> str:
        """Return the symbol in a cell."""
        return self._symbol(int(self.codes[cell]))

    def _symbol(self, code: int) -> str:
        return canonical(self._spelling(code))

    def _spelling(self, code: int) -> str:
        return self.spellings.get(code, chr(code))

    def spelling(self, symbol: str) -> str:
        """Return a symbol as the file has it, cut short if it is long."""
        return self._spelling(self.symbols[symbol][0])[:LONGEST]

    def named(self, symbols: Iterable[str]) -> str:
        """Return symbols for a message, quoted so that nothing in them can act on a terminal."""
        return " and ".join(repr(self.spelling(symbol)) for symbol in sorted(symbols))

    def fix(self, name: str, symbols: Iterable[str]) -> Fix:
        """Return the argument that gives a role to the symbols."""
        return Fix(**{name: spelled(map(self.spelling, sorted(symbols)))})

    def either(self, name: str, symbols: Iterable[str]) -> Message:
        """Return a choice of arguments, each of which gives a role to one of the symbols."""
        return any_of([self.fix(name, [symbol]) for symbol in sorted(symbols)])

    def error(self, cause: Message, cell: CellLike) -> FormatError:
        """Return an error about one cell."""
        row, column = map(int, cell)
        if self.lines is None:
            return FormatError(t"cell ({row}, {column}): {cause}")
        return FormatError(cause, None, self.lines[row], self.columns[column])


def pack(texts: list[str], lines: Sequence[int], spellings: Mapping[int, str]) -> Sheet:
    """Return a sheet of rows that have a character for each cell, padding the short ones."""
    width = max(map(len, texts))
    check_size(len(texts), width)
    text = "".join([row.ljust(width) for row in texts])
    codes: Codes
    try:
        codes = np.frombuffer(text.encode("latin-1"), np.uint8)
    except UnicodeEncodeError:
        codes = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16)
    if len(codes) > len(text):
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return Sheet(codes.reshape(-1, width), spellings, lines)


def first(cells: Array[np.bool]) -> Cell:
    """Return the first cell that is true."""
    return divmod(int(cells.argmax()), cells.shape[1])

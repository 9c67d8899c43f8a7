"""Splitting rows into symbols, whether they are packed or have something between them."""

import re
from collections.abc import Sequence
from itertools import batched

import numpy as np

from clew._kernels.io.codes import recognise
from clew.errors import Fix, FormatError
from clew.formats.guess.text.rows import Rows, sample
from clew.formats.guess.text.symbols import floors
from clew.formats.request import NUMBER, Request
from clew.formats.sheet import Sheet, pack

_MOST_SYMBOLS = 2**18
_STATES = 256
_BATCH = 2**16


def split(rows: Rows, separator: str | None) -> Sheet:
    """Return the symbols of the rows."""
    if separator is None:
        texts = rows.texts
        if any("\t" in row for row in texts):
            from textwrap import dedent

            texts = [row.rstrip("\t") for row in dedent("\n".join(texts)).split("\n")]
        return pack(texts, rows.lines, {})
    codes = _Codes(separator)
    batches = batched(rows.texts, _BATCH // (len(rows.texts[0]) + 1) + 1, strict=False)
    return pack([row for some in batches for row in codes.pack(some)], rows.lines, codes.spellings)


def punctuation(some: list[str]) -> str | None:
    """Return the semicolon, tab or comma that separates the fields of most of some rows."""
    # A semicolon or a tab goes before a comma, which may then be a decimal point.
    for separator in ";\t":
        between = (separator in row.rstrip(",;") and f",{separator}" not in row for row in some)
        if 2 * sum(between) > len(some):
            return separator
    if 2 * sum("," in row for row in some) > len(some):
        return ","
    return None


def fields(row: str, separator: str) -> list[str]:
    """Return the fields of a row, as a spreadsheet would."""
    if separator == " ":
        row = row.rstrip(" ,;")
        quoted = "'" in row or '"' in row
        return re.findall(r"""'[^']*'|"[^"]*"|\S+""", row) if quoted else row.split()
    if '"' not in row:
        return row.split(separator)
    import csv

    try:
        return next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise FormatError(f"a quote is not closed ({error}). Close it.") from None


def column_names(header: str) -> tuple[str, list[str]]:
    """Return what separates the fields of a header, and the letters of each in lower case."""
    separator = max(",;\t", key=header.count)
    separator = separator if separator in header else " "
    named = fields(header.removeprefix("# "), separator)
    return separator, [re.sub("[^a-z]", "", name.lower()) for name in named]


def columns(rows: list[str], separator: str, places: list[int]) -> list[str]:
    """Return some fields of each row under a header, with spaces between and ? for an empty one."""
    separator = max(separator + ",;\t", key="".join(rows[:1]).count)
    table = (fields(row, separator) for row in rows)
    return [" ".join(row[at].strip() or "?" for at in places if at < len(row)) for row in table]


def unquoted(rows: Rows) -> Rows:
    """Return rows that are each one field, such as `"#S.G#",`, as that field's text."""
    one = r'\s*(?:"([^"]{2,})"|\'([^\']{2,})\'|([^\s,;"\']{2,})(?=[,;]))[\s,;]*'
    some = sample(rows.texts)
    if not any(row[-1] in "\"',;" for row in some):
        return rows
    if not all(re.fullmatch(one, row) for row in some):
        return rows
    matches = ((re.fullmatch(one, row), row) for row in rows.texts)
    texts = [match[match.lastindex or 0] if match else row.strip(",;") for match, row in matches]
    return rows._replace(texts=texts)


def without_labels(rows: Rows, separator: str | None) -> Rows:
    """Return the rows without the column names, and the row numbers, of a saved data frame."""
    if separator is None or len(rows.texts) < 2:
        return rows
    names = [name.strip() for name in fields(rows.texts[0].rstrip(" ,;\t"), separator)]
    indexed = names[:1] == [""]
    count = len(names) - indexed
    counting = count >= 4 - 2 * indexed and names[indexed:] == [*map(str, range(count))]
    lettered = len({*names}) == len(names) and re.fullmatch(
        r"(?i)(?:[A-Z_]+\d+,){3,}|A,B,C,(?:D,.*)?", ",".join(names[indexed:]) + ","
    )
    if not counting and not lettered:
        return rows
    texts = rows.texts[1:]
    if indexed:
        numbers, _, rest = zip(*(row.partition(separator) for row in texts), strict=True)
        counted = [number.strip('" ') for number in numbers if number]
        if counted in ([*map(str, range(base, base + len(counted)))] for base in (0, 1)):
            texts = list(rest)
    return Rows(texts, rows.lines[1:], [*rows.notes, "the names of the columns"])


class _Codes(dict[str, str]):
    """One character for each field: itself if it is a plain one, and otherwise a stand-in.

    A maze has few different fields. Once they are in the trie, the kernel splits whole rows.
    """

    def __init__(self, separator: str) -> None:
        self.spellings: dict[int, str] = {}
        self._separator = separator
        # State 0 is for fields that have not been seen, whose code is 0.
        self._trie = np.zeros(256 * _STATES, np.uint16)
        self._trie[ord(separator) :: 256] = 256
        self._codes = np.zeros(_STATES, np.uint8)
        self._states = 2
        self._seen: set[str] = set()
        self._learn("\n", "\n")

    def pack(self, rows: Sequence[str]) -> list[str]:
        """Return the rows with a character for each field."""
        separator = self._separator
        text = f"{separator}\n{separator}".join([row.strip(" ") for row in rows]) + separator
        found = recognise(_utf8(text), ord(separator), self._trie, self._codes).decode("latin-1")
        pairs = zip(rows, found.split("\n"), strict=True)
        return [self._pack_new(row) if "\0" in packed else packed for row, packed in pairs]

    def _pack_new(self, row: str) -> str:
        if self._states < _STATES:
            for piece in set(row.strip(" ").split(self._separator)) - self._seen:
                self._seen.add(piece)
                closed = piece.count('"') % 2 == piece.count("'") % 2 == 0
                if closed and len(field := fields(piece, self._separator)) == 1:
                    self._learn(piece, self[field[0]])
        return "".join(map(self.__getitem__, fields(row, self._separator)))

    def _learn(self, piece: str, code: str) -> None:
        state = 256
        for byte in _utf8(piece):
            if not self._trie[state + byte]:
                if self._states == _STATES:
                    return
                self._trie[state + byte] = 256 * self._states
                self._states += 1
            state = int(self._trie[state + byte])
        self._codes[state // 256] = ord(code) if ord(code) < 256 else 0

    def __missing__(self, field: str) -> str:
        text = field.strip().rstrip(",;") or field.strip()
        if len(text) > 1 and text[0] + text[-1] in {"''", '""', "“”", "‘’"}:
            # A space in quotes is a symbol like any other, unlike an empty field.
            text = text[1:-1]
        elif not text:
            self[field] = " "
            return " "
        if len(text) != 1 or not "!" <= text <= "~":
            if len(self.spellings) == _MOST_SYMBOLS:
                raise FormatError(
                    t"there are more than {_MOST_SYMBOLS:,} different symbols. A table of costs "
                    t"needs {Fix(format='costs')}, and a number in every cell (inf for a wall)."
                )
            code = 128 + len(self.spellings)
            self.spellings[code], text = text or " ", chr(code)
        self[field] = text
        return text


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def is_spaced(some: list[str], request: Request) -> bool:
    """Return whether spaces only keep the symbols apart, which needs another symbol for floor."""
    splits = [row.rstrip(",;").split() for row in some]
    width = sorted(map(len, splits))[len(splits) // 2]
    if width < 2:
        return False
    if all(len(field) == 1 and field.isdigit() for row in splits for field in row):
        return all(len(row) == width for row in splits) or "0" in "".join(some)
    regular = sum(map(_evenly_spaced, some, splits, strict=True))
    # A few damaged rows do not turn the spaces of all the others into floor.
    irregular = len(some) - regular
    mostly = regular > irregular and (irregular < 2 or all(2 * len(row) > width for row in splits))
    return mostly and bool(floors({*"".join(some).upper()} - {" "}, request))


def _evenly_spaced(row: str, split: list[str]) -> bool:
    # The last field may have been cut short by the sample.
    longer = {field.strip("\"'") for field in split[:-1] or split}
    longer = {field for field in longer if len(field) > 1}
    if not all(re.fullmatch(f"{NUMBER}|true|false|inf", field, re.I) for field in longer):
        return False
    if len(split[-1]) > 1 and not re.fullmatch(r"[-+.\w\"']+", split[-1]):
        return False
    return bool(longer) or row.replace(" ", "").isdigit() or len({*re.findall(" +", row)}) <= 1

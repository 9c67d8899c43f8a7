"""A grid as source code or JSON has it: a list of lists, or a list of strings.

Python, Java, C, JSON and what NumPy prints share little but brackets, so the brackets are read.
"""

import json
import re
from itertools import accumulate, pairwise

from clew.errors import FormatError, option
from clew.formats.guess.text.rows import Rows, has_words

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_COMMENT = r"(?:#|//).*|/\*(?s:.*?)(?:\*/|\Z)"
_PIECE = (
    rf"\\.|[\[{{(](?P<row>[^\[\]{{}}()]*+)[\]}})]|(?P<bracket>[\[\]{{}}()])|{_STRING}|{_COMMENT}"
)
_BETWEEN_ROWS = rf"[ \t]*+(?=[,\n#/])(?:[\s,]|{_COMMENT}|new \w+ ?\[\])*+"
_DEEPEST = 8

type _Run = list[re.Match[str]]


def find_literal(text: str) -> tuple[Rows, bool] | None:
    """Return the rows of the literal in a text, if it has one, and whether they are lists."""
    runs, loose = _runs(text)
    grids = [run for run in runs if _is_grid(run)]
    run = max(grids or runs, key=lambda run: run[-1].end() - run[0].start(), default=None)
    if run is None:
        return None
    before, after = text[: run[0].start()], text[run[-1].end() :]
    strings = _strings(run)
    if len(run) == 1 or not grids:
        # Something as slight as this may be only a note beside rows of plain text.
        nested = before.rstrip()[-1:] in {"[", "{", "("}
        if not (strings or nested) or _has_plain_rows(before + after):
            return None
    if loose is not None:
        raise _error("this bracket has no partner. Is the file cut short?", text, loose)
    if len(grids) > 1:
        cause = "there is more than one grid. Keep only the maze, with nothing between its rows."
        raise _error(cause, text, grids[1][0].start())
    _refuse_strays(text, run, runs)
    starts = [row.start() for row in strings or run]
    lines = list(accumulate((text.count("\n", a, b) for a, b in pairwise([0, *starts])), initial=1))
    texts = [_unescaped(row[0][1:-1]) for row in strings or run]
    notes = [line for line in (before + "\n" + after).split("\n") if line.strip(" \t[]{}(),;")]
    return Rows(texts, lines[1:], notes), not strings


def _runs(text: str) -> tuple[list[_Run], int | None]:
    """Return the innermost brackets that follow one another, and where one is left unmatched."""
    runs: list[_Run] = []
    opened: list[int] = []
    loose = None
    between = re.compile(_BETWEEN_ROWS)
    for piece in re.finditer(_PIECE, text):
        if piece["bracket"] in {"[", "{", "("}:
            opened.append(piece.start())
            if len(opened) > _DEEPEST and text[opened[0]] in "[{":
                cause = f"brackets are nested more than {_DEEPEST} deep. A maze needs only two."
                raise _error(cause, text, piece.start())
        elif piece["bracket"]:
            loose = loose if opened else piece.start()
            del opened[-1:]
        elif piece["row"] and not piece["row"].isspace():
            if runs and between.fullmatch(text, runs[-1][-1].end(), piece.start()):
                runs[-1].append(piece)
            else:
                runs.append([piece])
    return runs, opened[-1] if opened else loose


def _is_grid(run: _Run) -> bool:
    """Return whether a run is more than a list of cells, a list of records or a single row."""
    if len(run) == 1:
        return len(_strings(run)) > 2
    return ":" not in run[0]["row"] and _is_wide(run[0])


def _is_wide(row: re.Match[str]) -> bool:
    return len(row["row"].replace(",", " ").split(None, 2)) > 2


def _strings(run: _Run) -> _Run:
    """Return the items of a list that holds only strings, each a row."""
    if len(run) > 1:
        return []
    text, (start, end) = run[0].string, run[0].span("row")
    pieces = list(re.compile(rf"({_STRING})|{_COMMENT}|([^\s,])").finditer(text, start, end))
    strings = [piece for piece in pieces if piece[1]]
    rows = not any(piece[2] for piece in pieces) and any(len(row[0]) > 3 for row in strings)
    return strings if rows else []


def _has_plain_rows(text: str) -> bool:
    lines = (line.strip() for line in text.split("\n"))
    plain = [line for line in lines if len(line) > 2 and {*line}.isdisjoint("[]{}()\"'=")]
    return sum(not has_words(line) and not line.endswith(",") for line in plain) > 1


def _refuse_strays(text: str, run: _Run, runs: list[_Run]) -> None:
    """Refuse what may be one more row, or shares the list with the rows."""
    if ":" in re.sub(_STRING, "", run[0]["row"]) and not _strings(run):
        raise FormatError(
            t"the cells are records, in a layout that no {option('format')} reads. "
            t"Convert them to rows of 0 and 1."
        )
    before = re.sub(f"({_STRING})|{_COMMENT}|new \\w+ ?\\[\\]", r"\1", text[: run[0].start()])
    if before.rstrip().endswith(("[", "{", "(")):
        after = re.compile(rf"(?:[\s,]|{_COMMENT})*+([^\]}})])").match(text, run[-1].end())
        strays = [after.start(1)] if after and len(run) > 1 else []
    else:
        strays = [other[0].start() for other in runs if other is not run and _is_wide(other[0])]
        strays = (strays + [run[0].start()] * before.rstrip().endswith(",")) * (len(run) > 1)
    if strays:
        raise _error("a comma or a bracket is missing near here. Mend the list.", text, strays[0])


def _error(cause: str, text: str, place: int) -> FormatError:
    return FormatError(cause, line=text.count("\n", 0, place) + 1)


def _unescaped(row: str) -> str:
    """Return a row on one line, with the characters that JSON writes as numbers put back."""
    if "\\" in row:
        row = re.sub(r"(?:\\u(?!0000)[0-9a-fA-F]{4})++", lambda u: json.loads(f'"{u[0]}"'), row)
    return row.replace("\n", " ")

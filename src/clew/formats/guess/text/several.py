"""Several mazes in one text: each under its size or its title, or with blank lines between them."""

import re
from itertools import groupby, pairwise

from clew.errors import FormatError
from clew.formats.guess.text.rows import has_words, ink, is_rule, numbers_on, words_of
from clew.formats.guess.text.spaces import WALLED
from clew.formats.guess.text.symbols import FLOORS, MARKS, WALLS
from clew.formats.request import Request
from clew.formats.settings import PREFIX

# A title begins with a word, after any ornament. Unlike a damaged row, it has no walls or fields.
_TITLE = r'[\s"]*(?:[-#=*/~;]+ |\[)?[^\W\d_]{2,}\d{0,3}\b(?!.*[|─-╿{]|(?:[^,;\t]*[,;\t]\S*\w){2})'
# The first title comes after at most a count and a few rules or blank lines.
_FIRST_TITLE = 5


def find_mazes(lines: list[str], request: Request) -> list[range]:
    """Return the lines of each maze, with its notes, or nothing unless there are several."""
    # clew writes one maze to a file, so there its rows are never taken for sizes.
    if any(line.startswith(PREFIX) for line in lines[-2:]):
        return _between_blank_lines(lines, request)
    for find in _under_size_lines, _between_blank_lines, _under_titles:
        if len(found := find(lines, request)) > 1:
            return found
    return []


def divider(lines: list[str], maze: range) -> tuple[str, int]:
    """Return what sets a maze apart from the one before it, and the number of that line."""
    if not lines[maze.start - 1].strip(" ,;\t"):
        return "blank line", maze.start
    return ("title", maze.start + 1) if _is_title(lines[maze.start]) else ("size line", maze.start)


def _under_size_lines(lines: list[str], request: Request) -> list[range]:
    """Return the mazes if every row of the text is under a line that gives its maze's size."""
    found: list[range] = []
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        size = numbers_on(line)
        if size and (rows := _rows_under(lines, at, size, request)):
            found.append(rows)
            at = rows.stop
        elif not ink(line) or has_words(line[:200]) or is_rule(line.strip()) or size == [0, 0]:
            continue
        elif size and not found and line.strip() == str(size[0]) and len(line.strip()) < 5:
            continue  # The count.
        elif size and found and len(words_of(line)) != len(words_of(lines[found[-1].start])):
            # These numbers may be its ends, so they stay with the maze.
            found[-1] = range(found[-1].start, at if any(size) else found[-1].stop)
        else:
            return []
    return found


def _rows_under(lines: list[str], top: int, size: list[int], request: Request) -> range | None:
    """Return the rows that a size line announces, as rows and columns or the other way round."""
    for height, width in (sides := (size * 2)[:2]), sides[::-1]:
        if not height or width < 2 or top + height > len(lines):
            continue
        edges = lines[top], lines[top + height - 1]
        counts = {len(words_of(row)) for row in edges}
        packed = all(len(row.strip()) == width or len(row) == width for row in edges)
        # A line with as many numbers as the rows is one of them, unless it is plainly a size.
        plain = len(size) == 2 and request.format != "costs"
        spaced = counts == {width} and (plain or width != len(size))
        if (packed or spaced) and all(map(str.__len__, edges)):
            after = "".join(lines[top + height : top + height + 1])
            if not (
                packed and len(after.strip()) == width and not has_words(after) and " " not in after
            ):
                return range(top, top + height)
    return None


def _between_blank_lines(lines: list[str], request: Request) -> list[range]:
    blank = [at for at, line in enumerate(lines) if _divides(lines, at, line)]
    edges = pairwise([-1, *blank, len(lines)])
    blocks = [range(above + 1, below) for above, below in edges if below - above > 1]
    grids = _grids(lines, blocks, request)
    if not grids or _is_one([*grids.values()], request):
        return []
    return _with_notes(lines, blocks, [*grids])


def _under_titles(lines: list[str], request: Request) -> list[range]:
    if not any(map(_is_title, lines[:_FIRST_TITLE])):
        return []
    titles = [at for at, line in enumerate(lines) if _is_title(line)]
    if request.walls:
        # Any letter may then be a cell, so titles must be alike and numbered.
        names = {re.sub(r"\d+", "0", lines[at].strip()) for at in titles}
        if len(names) > 1 or "0" not in names.pop():
            return []
    blocks = [range(*edges) for edges in pairwise(sorted({0, *titles, len(lines)}))]
    if not (grids := _grids(lines, blocks, request)):
        return []
    if not _is_one([*grids.values()], request):
        return _with_notes(lines, blocks, [*grids])
    # A literal may have comments among its rows.
    if not {*"[{("}.isdisjoint("".join(rows[0] for rows in grids.values())):
        return []
    cause = "a title divides the rows. Remove it, or give each maze its own ends."
    raise FormatError(cause, line=[*grids][1].start + 1)


def _is_title(line: str) -> bool:
    """Return whether a line could name the maze below it."""
    if not (has_words(line := line[:80]) and re.match(_TITLE, line)):
        return False
    # A row whose floor is O or whose wall is X can look like a word.
    letters = {*line.upper()}
    return letters.isdisjoint("OX") or not letters <= WALLS.union(FLOORS, *MARKS.values())


def _grids(lines: list[str], blocks: list[range], request: Request) -> dict[range, list[str]]:
    """Return the blocks that hold rows of cells, and those rows, if there are several."""
    if sum(len(block) > 1 for block in blocks) < 2:
        return {}
    count = blocks[0].start if re.fullmatch(r"\s*\d\d?\s*", lines[blocks[0].start]) else None
    rows = {b: [lines[at] for at in b if at != count and _is_row(lines[at])] for b in blocks}
    largest = max(rows.values(), key=lambda texts: sum(map(len, texts)))
    alphabet = set("".join(map(ink, largest)))
    if request.format == "costs" or len(alphabet & set("0123456789")) > 4:
        alphabet |= set("0123456789.")
    grids = {block: texts for block, texts in rows.items() if _is_written_in(alphabet, texts)}
    return grids if sum(len(texts) > 1 for texts in grids.values()) > 1 else {}


def _with_notes(lines: list[str], blocks: list[range], grids: list[range]) -> list[range]:
    """Return each maze's lines. A title goes with the maze below, and numbers with that above."""
    tops: list[int] = []
    titled = None
    for block in blocks:
        if block == grids[min(len(tops), len(grids) - 1)]:
            tops.append(block.start if titled is None else titled)
            titled = None
        elif titled is None and has_words(lines[block.start]):
            titled = block.start
    tops[0] += lines[tops[0]].strip() == str(len(grids))
    return [range(top, below) for top, below in pairwise([*tops, len(lines)])]


def _divides(lines: list[str], at: int, line: str) -> bool:
    """Return whether a line is blank, and not a row of floor as wide as the one above it."""
    return not line.lstrip(" ,;\t") and (
        not line or line.strip(" ") != "" or len(line) < len(lines[at - 1])
    )


def _is_row(line: str) -> bool:
    line = line.strip()[:200]
    return bool(ink(line)) and not (has_words(line) or is_rule(line) or len(numbers_on(line)) == 2)


def _is_written_in(alphabet: set[str], rows: list[str]) -> bool:
    """Return whether some rows could be a maze like the others, rather than notes."""
    text = "".join(map(ink, rows[:10]))
    if len(rows) == 1 and numbers_on(rows[0]) and len(text) < 4:
        return False
    if len(set(text)) < 2 and not any(" " in row.strip() for row in rows) and {*text} <= WALLS:
        return False
    return 2 * sum(symbol in alphabet for symbol in text) > len(text) > 1


def _is_one(grids: list[list[str]], request: Request) -> bool:
    """Return whether blocks of rows are rather one maze, with stray lines in it."""
    texts = ["\n".join(rows).upper() for rows in grids]
    if any(text.count(a) != text.count(b) for text in texts for a, b in ("[]", "{}", "()")):
        return True
    closed = [_is_closed(rows[edge], request) for rows in grids for edge in (0, -1)]
    if all(closed):
        return False
    marked = []
    for role, usual in MARKS.items():
        symbols = request.marks[role] or usual - request.walls
        if request.format == "costs":
            symbols = frozenset(filter(str.isalpha, symbols))
        marked.append(sum(any(s in text.replace("INF", "") for s in symbols) for text in texts))
    if 1 in marked or min(marked) == len(grids):
        return 1 in marked
    return closed[0] and closed[-1] and len({len(rows[0].strip()) for rows in grids}) == 1


def _is_closed(row: str, request: Request) -> bool:
    """Return whether a row could be the top or the bottom of an outer wall."""
    cells = (
        words_of(row) if re.fullmatch(r"\s*\S(?:[ ,;\t]+\S)+[\s,;]*", row) else list(row.strip())
    )
    walls = (request.walls or WALLS | {*"+-_"}).union(*MARKS.values())
    solid = [cell.upper() in walls or "─" <= cell <= "╿" for cell in cells]
    gaps = sum(not wall for wall, _ in groupby(solid))
    return gaps <= 2 and sum(solid) > WALLED * len(solid)

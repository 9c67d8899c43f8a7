"""Answer many queries on one map, and print a row of CSV for each.

QUERIES is a Moving AI scenario, whose lengths are checked, or a CSV of
start_row,start_column,goal_row,goal_column. The exit status is 1 if any answer
differs from the scenario's, or if a query in a CSV has no route.

A dynamic scenario, whose map changes between queries, needs no MAP."""

import math
import sys
import time
from argparse import Namespace
from contextlib import closing

import numpy as np

from clew.cells import Cell
from clew.cli import reading, records
from clew.cli.answers import Answers
from clew.cli.messages import FOUND, NO_ROUTE, say
from clew.cli.parser import Parser, count
from clew.errors import ClewError
from clew.formats.queries import COLUMNS, Queries, needs_no_map, read_queries
from clew.numerals import counted
from clew.results import Route

EXAMPLES = """
clew batch examples/dungeon.txt examples/queries.csv
clew batch arena.map arena.map.scen > answers.csv
clew batch dynamic.scen
clew batch level.png queries.csv --moves 8 --json --workers 4
"""

MOST_NAMED = 10


def configure(parser: Parser) -> None:
    option = parser.option
    option("file", nargs="?", metavar="MAP", help="a maze in any format, or - for standard input")
    option("queries", metavar="QUERIES", help="a .scen file, or a CSV of start and goal cells")
    option("--json", action="store_true", help="print JSON for each query, with its route")
    option("--workers", type=count, metavar="N", help="threads (default: one for each core)")
    reading.configure(parser)


def run(options: Namespace) -> int:
    _check(options)
    if options.file is None and not needs_no_map(options.queries):
        raise ClewError("batch takes a MAP and then QUERIES. Only a dynamic scenario needs no map.")
    maze = reading.read(options.file or options.queries, options, needs=())
    queries = read_queries(options.queries, maze)
    starts, goals = (list(map(tuple, ends.tolist())) for ends in (queries.starts, queries.goals))
    with reading.about(options.queries):
        answers = Answers(maze, queries, options)
    checked = queries.lengths is not None
    lengths = [None] * len(starts) if queries.lengths is None else queries.lengths.tolist()

    began = time.perf_counter()
    costs: list[float] = []
    write, spell = sys.stdout.buffer.write, _record if options.json else _row
    if not options.json:
        write(",".join([*COLUMNS, "steps", "cost", *["expected"] * checked]).encode() + b"\n")
    with closing(answers.routes()) as routes:
        for start, goal, length, route in zip(starts, goals, lengths, routes, strict=True):
            write(spell(start, goal, route, length))
            costs.append(math.inf if route is None else route.cost)

    seconds = time.perf_counter() - began
    sys.stdout.flush()
    lost = costs.count(math.inf)
    facts = [f"{counted(len(starts), 'query', 'queries')} in {seconds:.2f} s"]
    facts += [f"{lost:,} with no route"] * (lost > 0)
    facts += [f"{len(answers.ways):,} first getting clear of a wall"] * bool(answers.ways)
    wrong = _name_differences(options.queries, queries, costs) if checked else lost
    facts += [f"{wrong or 'none'} differing from the scenario"] * checked
    reading.summarise(maze, f"{', '.join(facts)}.")
    return NO_ROUTE if wrong else FOUND


def _name_differences(file: str, queries: Queries, costs: list[float]) -> int:
    """Name the first few costs that differ from a scenario's, and return how many do."""
    assert queries.right is not None
    assert queries.lengths is not None
    wrong = np.flatnonzero((costs < queries.right[:, 0]) | (costs > queries.right[:, 1]))
    for at in wrong[:MOST_NAMED]:
        answer = "has no route" if costs[at] == math.inf else f"costs {costs[at]}"
        say(f"{file}: query {at + 1} {answer}, but the scenario has {queries.lengths[at]}.")
    return len(wrong)


def _check(options: Namespace) -> None:
    # A symbol still says something about the map: that the cells which show it are floor.
    cells = [end for end in [options.start, *(options.goal or ())] if isinstance(end, tuple)]
    if cells or options.start_xy or options.goal_xy:
        raise ClewError("batch takes its ends from QUERIES. Leave out --start and --goal.")
    if options.workers == 0:
        raise ClewError("--workers must be 1 or more.")


def _row(start: Cell, goal: Cell, route: Route | None, length: float | None) -> bytes:
    answer = b"," if route is None else b"%d,%a" % (route.steps, route.cost)
    expected = b"" if length is None else b",%a" % length
    return b"%d,%d,%d,%d,%b%b\n" % (*start, *goal, answer, expected)


def _record(start: Cell, goal: Cell, route: Route | None, length: float | None) -> bytes:
    return records.line({}, start, goal, route, {} if length is None else {"expected": length})

"""Answer many queries on one map, and print a row of CSV for each.

QUERIES is a Moving AI scenario, whose lengths are checked, or a CSV of
start_row,start_column,goal_row,goal_column. The exit status is 1 if any query
has no route, or a cost that differs from the scenario's."""

import math
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

import clew
from clew.cells import Cell
from clew.cli import radius, reading, records
from clew.cli.messages import FOUND, NO_ROUTE, say
from clew.cli.parser import Parser, count
from clew.cli.progress import Progress
from clew.errors import ClewError
from clew.formats.queries import Queries, read_queries
from clew.maze import Maze
from clew.numerals import counted
from clew.results import Route
from clew.search.prepare import worth_indexing

EXAMPLES = """
clew batch examples/dungeon.txt examples/queries.csv
clew batch arena.map arena.map.scen > answers.csv
clew batch level.png queries.csv --moves 8 --json --workers 4
"""

COLUMNS = b"start_row,start_column,goal_row,goal_column,steps,cost"
# Some scenarios round their lengths to six figures.
TOLERANCE = 1e-5
MOST_NAMED = 10


def configure(parser: Parser) -> None:
    option = parser.option
    option("file", metavar="MAP", help="a maze in any format, or - for standard input")
    option("queries", metavar="QUERIES", help="a .scen file, or a CSV of start and goal cells")
    option("--json", action="store_true", help="print JSON for each query, with its route")
    option("--workers", type=count, metavar="N", help="threads (default: one for each core)")
    reading.configure(parser)


def run(options: Namespace) -> int:
    _check(options)
    maze = reading.read(options.file, options, needs=())
    queries = read_queries(options.queries, maze)
    starts, goals = (list(map(tuple, ends.tolist())) for ends in (queries.starts, queries.goals))
    with reading.about(options.queries):
        wide = radius.widened(maze, options, start=starts, goal=goals)
    checked = queries.lengths is not None
    lengths = [None] * len(starts) if queries.lengths is None else queries.lengths.tolist()

    began, lost, differences = time.perf_counter(), 0, []
    write, spell = sys.stdout.buffer.write, _record if options.json else _row
    if not options.json:
        write(COLUMNS + b",expected" * checked + b"\n")
    with closing(_routes(wide, queries, options.workers)) as routes:
        answers = zip(starts, goals, lengths, routes, strict=True)
        for number, (start, goal, length, route) in enumerate(answers, 1):
            write(spell(start, goal, route, length))
            lost += route is None
            cost = math.inf if route is None else route.cost
            if length is not None and not math.isclose(cost, length, rel_tol=TOLERANCE):
                differences.append(f"query {number} costs {cost:.9g}, not {length:.9g}.")

    seconds = time.perf_counter() - began
    sys.stdout.flush()
    for difference in differences[:MOST_NAMED]:
        say(f"{options.queries}: {difference}")
    facts = [f"{counted(len(starts), 'query', 'queries')} in {seconds:.2f} s"]
    facts += [f"{lost:,} with no route"] * (lost > 0)
    facts += [f"{len(differences) or 'none'} differing from the scenario"] * checked
    reading.summarise(maze, f"{', '.join(facts)}.")
    return NO_ROUTE if lost or differences else FOUND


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


def _routes(maze: Maze, queries: Queries, workers: int | None) -> Generator[Route | None]:
    """Yield the routes in order, a portion at a time so that few are held at once."""
    total = len(queries.starts)
    with closing(Progress(total)) as progress:
        solve: Callable[..., list[Route | None]] = partial(clew.solve_many, maze)
        if worth_indexing(maze, total):
            with progress.during("preparing the map", 0):
                solve = clew.Index(maze).solve_many
        portion = min(max(total // 50, 16 * (workers or os.process_cpu_count() or 1)), 4096)
        for done in range(0, total, portion):
            part = slice(done, done + portion)
            with progress.during("solving", done):
                routes = solve(queries.starts[part], queries.goals[part], workers=workers)
            yield from routes

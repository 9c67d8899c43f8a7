"""Answer many queries on one map, and print a row of CSV for each.

QUERIES is a Moving AI scenario, whose lengths are checked, or a CSV of
start_row,start_column,goal_row,goal_column. The exit status is 1 if any answer
differs from the scenario's, or if a query in a CSV has no route."""

import math
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

import numpy as np

import clew
from clew.cells import Array, Cell
from clew.cli import radius, reading, records
from clew.cli.messages import FOUND, NO_ROUTE, say
from clew.cli.parser import Parser, count
from clew.cli.progress import Progress
from clew.errors import ClewError
from clew.formats.queries import Queries, read_queries
from clew.maze import Maze
from clew.numerals import counted
from clew.results import Route, joined
from clew.search.prepare import worth_indexing

EXAMPLES = """
clew batch examples/dungeon.txt examples/queries.csv
clew batch arena.map arena.map.scen > answers.csv
clew batch level.png queries.csv --moves 8 --json --workers 4
"""

COLUMNS = b"start_row,start_column,goal_row,goal_column,steps,cost"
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
        mazes, ways = _prepare(maze, queries, options)
    checked = queries.lengths is not None
    lengths = [None] * len(starts) if queries.lengths is None else queries.lengths.tolist()

    began = time.perf_counter()
    costs: list[float] = []
    write, spell = sys.stdout.buffer.write, _record if options.json else _row
    if not options.json:
        write(COLUMNS + b",expected" * checked + b"\n")
    with closing(_routes(mazes, queries, options.workers)) as routes:
        for start, goal, length, rest in zip(starts, goals, lengths, routes, strict=True):
            route = joined(ways[len(costs)], rest) if rest and len(costs) in ways else rest
            write(spell(start, goal, route, length))
            costs.append(math.inf if route is None else route.cost)

    seconds = time.perf_counter() - began
    sys.stdout.flush()
    lost = costs.count(math.inf)
    facts = [f"{counted(len(starts), 'query', 'queries')} in {seconds:.2f} s"]
    facts += [f"{lost:,} with no route"] * (lost > 0)
    facts += [f"{len(ways):,} first getting clear of a wall"] * bool(ways)
    wrong = _name_differences(options.queries, queries, costs) if checked else lost
    facts += [f"{wrong or 'none'} differing from the scenario"] * checked
    reading.summarise(maze, f"{', '.join(facts)}.")
    return NO_ROUTE if wrong else FOUND


def _prepare(
    maze: Maze, queries: Queries, options: Namespace
) -> tuple[list[tuple[Maze, Array[np.bool]]], dict[int, Route]]:
    """Return the mazes of land and of water, each with a mask of the queries that lie on it.

    Starts that are too near a wall are moved, and their ways out are returned too.
    """
    water = getattr(maze.source, "water", None)
    mazes, ways = [], {}
    for ground in [maze] if water is None else [maze, maze.replace(walls=~water, links=())]:
        agent, blocked = radius.Agent(ground, options), ground._blocked()
        asked = ~(blocked[*queries.starts.T] | blocked[*queries.goals.T])
        for at in np.flatnonzero(asked).tolist() if options.radius else ():
            start, goal = (tuple(ends[at].tolist()) for ends in (queries.starts, queries.goals))
            agent.check(goal=[goal])
            if way := agent.way_out(start, [goal]):
                ways[at], queries.starts[at] = way, way[-1]
        mazes.append((agent.wide, asked))
    return mazes, ways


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


def _routes(
    mazes: list[tuple[Maze, Array[np.bool]]], queries: Queries, workers: int | None
) -> Generator[Route | None]:
    """Yield the routes in order, a portion at a time so that few are held at once.

    Each maze comes with a mask of the queries that it answers. Any others have no route.
    """
    total = len(queries.starts)
    with closing(Progress(total)) as progress:
        solvers: list[Callable[..., list[Route | None]]] = []
        for maze, asked in mazes:
            solvers.append(partial(clew.solve_many, maze))
            if worth_indexing(maze, int(asked.sum())):
                with progress.during("preparing the map", 0):
                    solvers[-1] = clew.Index(maze).solve_many
        portion = min(max(total // 50, 16 * (workers or os.process_cpu_count() or 1)), 4096)
        for done in range(0, total, portion):
            routes: dict[int, Route | None] = {}
            with progress.during("solving", done):
                for solve, (_, asked) in zip(solvers, mazes, strict=True):
                    if len(some := np.flatnonzero(asked[done : done + portion]) + done):
                        found = solve(queries.starts[some], queries.goals[some], workers=workers)
                        routes.update(zip(some.tolist(), found, strict=True))
            yield from map(routes.get, range(done, min(done + portion, total)))

"""Find the shortest route through a maze, or the cheapest one if it has costs."""

import math
import sys
from argparse import Namespace
from collections.abc import Callable

import clew
from clew.cli import moving, output, reading
from clew.cli.messages import BAD_INPUT, FOUND, NO_ROUTE, complain, printable
from clew.cli.parser import Parser, amount, cell
from clew.cli.solution import Solution
from clew.drawing import KINDS as DRAWINGS
from clew.errors import ClewError, FormatError
from clew.maze import Maze
from clew.search.solve import METHODS

EXAMPLES = """
clew solve examples/classic.txt
clew solve puzzle.png -o solved.png
clew solve mazes/*.txt --json
clew solve map.yaml --start-xy -1,0.5 --goal-xy 3,2 --radius 0.2 --json
"""

KINDS = (*DRAWINGS, ".json")


def configure(parser: Parser) -> None:
    option = parser.option
    option("files", nargs="*", default=[reading.STDIN], metavar="FILE", help=reading.FILE_HELP)
    parser.methods(METHODS)
    option("--json", action="store_true", help="print a line of JSON for each maze")
    output.configure(parser, KINDS)
    option = parser.add_argument_group("the route").add_argument
    option("--via", type=cell, action="append", metavar="CELL", help="pass ROW,COL; repeats")
    option("--closest", action="store_true", help="if the goal is cut off, get as near as it can")
    option("--turn-cost", type=amount, metavar="C", help="pay this for each change of heading")
    option(
        "--heading", type=moving.heading, metavar="WAY", help="at the start: up, down-left, 0,1..."
    )
    option("--limit", type=amount, default=math.inf, metavar="C", help="give up beyond this cost")
    option("--smooth", action="store_true", help="pull the route into straight lines at any angle")
    reading.configure(parser)


def run(options: Namespace) -> int:
    kind = output.prepare(options.output, KINDS)
    if kind and len(options.files) > 1:
        raise ClewError("-o saves one maze. Solve the files one at a time, or use --json.")
    return max(_solve_file(file, options, kind) for file in options.files)


def _solve_file(file: str, options: Namespace, kind: str | None) -> int:
    """Solve each maze of a file. A bad one is reported, so that the others still get their turn."""
    try:
        mazes = reading.read_each(file, options, several=kind is None)
    except (ClewError, OSError, MemoryError) as error:
        complain(error)
        return BAD_INPUT
    numbers = range(1, len(mazes) + 1) if len(mazes) > 1 else [options.which]
    return max(_attempt(file, *each, options, kind) for each in zip(numbers, mazes, strict=True))


def _attempt(
    file: str, which: int | None, read: Callable[[], Maze], options: Namespace, kind: str | None
) -> int:
    try:
        maze = read()
        with reading.about(file):
            solution = Solution(maze, options)
    except (ClewError, MemoryError) as error:
        if isinstance(error, FormatError) and which and not error.line:
            error.file = f"{error.file}, maze {which}"
        complain(error)
        return BAD_INPUT
    outcome = solution.outcome()
    if kind == ".html":
        _save_page(solution, outcome, options)
    elif kind in DRAWINGS or not (kind or options.json):
        if len(options.files) > 1 or which != options.which:
            title = reading.name_of(file) + f", maze {which}" * bool(which)
            print(printable(f"==> {title} <==", sys.stdout.encoding))
        output.show(maze, solution.shown, options.output)
    if options.json or kind == ".json":
        line = solution.record({"file": file} | ({"which": which} if which else {}))
        if kind == ".json":
            output.write([line], options.output)
        if options.json:
            output.write([line])
    reading.summarise(maze, outcome)
    return FOUND if solution.reached else NO_ROUTE


def _save_page(solution: Solution, outcome: str, options: Namespace) -> None:
    from clew.cli import page

    wide, via = solution.agent.wide, options.via or ()
    # A replay knows nothing of the options that shape a route, so those get a still page.
    shaped = via or options.closest or options.turn_cost or options.smooth or solution.way
    if shaped or options.limit < math.inf or not page.fits(wide):
        stuck_in = None if solution.reached else wide
        page.save_result(options.output, solution.maze, solution.shown, outcome, via, stuck_in)
    else:
        method = "astar" if options.method == "auto" else options.method
        page.save_comparison(options.output, wide, clew.explore(wide, method=method), solved=True)

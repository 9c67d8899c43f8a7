"""Watch a search, step by step.

On a terminal it is animated, with the stack or queue beside the maze. Piped, it
prints what the classic program does: a frame of digits for each step, Success
or Failure, and the route without its detours."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator

from clew.cli import output, radius, reading
from clew.cli.messages import FOUND, NO_ROUTE
from clew.cli.page import save_comparison
from clew.cli.parser import Parser, amount, count
from clew.drawing import KINDS
from clew.drawing.text.frames import frames, frames_size
from clew.errors import ClewError
from clew.maze import Maze
from clew.numerals import counted
from clew.results import Trace
from clew.search.explore import METHODS, explore

EXAMPLES = """
clew explore examples/classic.txt --delay 1
clew explore examples/classic.txt | diff - student.out
clew generate 15x25 | clew explore --method astar
clew explore examples/classic.txt -o search.html
"""

GIB = 2**30
LONGEST_DELAY = 3600


def configure(parser: Parser) -> None:
    option = parser.option
    option("file", nargs="?", default=reading.STDIN, metavar="FILE", help=reading.FILE_HELP)
    parser.methods(METHODS)
    option("--order", metavar="UDLR", help="the order in which dfs and bfs add neighbours")
    option("--every", type=count, metavar="N", help="show every Nth frame, or none for 0")
    option("--delay", type=amount, metavar="SECONDS", help="the pause between frames")
    output.configure(parser, KINDS)
    reading.configure(parser)


def run(options: Namespace) -> int:
    kind = output.prepare(options.output, KINDS)
    _check(options, kind)
    order = "UDLR" if options.order is None else options.order
    maze = reading.read(options.file, options)
    with reading.about(options.file):
        if options.order and (options.method not in {"dfs", "bfs"} or maze.moves != 4):
            raise ClewError("--order serves only dfs and bfs with four moves. Leave it out.")
        agent = radius.Agent(maze, options)
        agent.check(goal=maze.goals)
        way = agent.way_out(maze.start, maze.goals)
        wide = agent.wide.replace(start=way[-1]) if way else agent.wide
        trace = explore(wide, method=options.method, order=order)

    every = 1 if options.every is None else options.every
    if kind == ".html":
        save_comparison(options.output, wide, trace, order)
    elif kind not in {None, ".txt"}:
        output.show(wide, trace, options.output)
    elif kind is None and sys.stdout.isatty():
        from clew.drawing.text.terminal import animate

        animate(wide, trace, delay=options.delay, every=every)
    else:
        if options.every is None:
            _check_size(wide, trace)
        chunks = frames(wide, trace, every)
        output.write(_paced(chunks, options.delay) if options.delay else chunks, options.output)

    taken = f"{radius.told(way)}Trail of {options.method}: {counted(len(trace), 'cell')}."
    if trace.route is None:
        reading.summarise(maze, f"{taken} {agent.no_route()}")
        return NO_ROUTE
    reading.summarise(maze, f"{taken} Route: {counted(trace.route.steps, 'step')}.")
    return FOUND


def _check(options: Namespace, kind: str | None) -> None:
    if options.every is not None and kind not in {None, ".txt"}:
        raise ClewError(f"--every thins printed frames, not a {kind} file. Leave it out.")
    if options.delay is not None and (kind or options.every == 0):
        other = "-o" if kind else "--every 0"
        raise ClewError(
            f"--delay paces frames as they are shown, and {other} shows none. Drop one."
        )
    if (options.delay or 0) > LONGEST_DELAY:
        raise ClewError(f"--delay is in seconds, up to {LONGEST_DELAY}. Try 0.5.")


def _check_size(maze: Maze, trace: Trace) -> None:
    size = frames_size(maze, trace)
    if size > GIB:
        raise ClewError(
            f"the frames would take {size / GIB:,.1f} GiB. Leave them out with --every 0, "
            "thin them with --every N, or print them all with --every 1."
        )


def _paced(chunks: Iterable[bytes], delay: float) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk
        if chunk.endswith(b"\n\n"):
            sys.stdout.buffer.flush()
            time.sleep(delay)

"""Find the cost between every cell and the nearest goal, or from --start."""

from argparse import Namespace
from math import inf

import numpy as np

from clew.cli import output, page, radius, reading
from clew.cli.messages import FOUND
from clew.cli.parser import Parser, amount
from clew.drawing import KINDS as DRAWINGS
from clew.errors import ClewError
from clew.formats import write_field
from clew.numerals import counted, number
from clew.search.distances import distances

EXAMPLES = """
clew distances examples/classic.txt
clew distances examples/classic.txt --start 3,2 --limit 3
clew generate 40x60 | clew distances -o heat.png
clew distances level.txt --goal 5,5 --moves 8 -o field.npy
"""

TABLES = (".csv", ".npy")
KINDS = (*DRAWINGS, *TABLES)


def configure(parser: Parser) -> None:
    option = parser.option
    option("file", nargs="?", default=reading.STDIN, metavar="FILE", help=reading.FILE_HELP)
    option("--limit", type=amount, default=inf, metavar="C", help="stop at this cost, in cells")
    output.configure(parser, KINDS)
    reading.configure(parser)


def run(options: Namespace) -> int:
    kind = output.prepare(options.output, KINDS)
    outward = options.start is not None or options.start_xy is not None
    if outward and (options.goal or options.goal_xy):
        raise ClewError("a field runs from --start or to --goal. Give only one of them.")
    maze = reading.read(options.file, options, needs=["start" if outward else "goal"])
    start, goals = (maze.start, ()) if outward else (None, maze.goals)
    with reading.about(options.file):
        agent = radius.Agent(maze, options)
        agent.check(goal=goals)
        out = agent.way_out(start)
        start = out[-1] if out else start
        field = distances(agent.wide, start=start, limit=options.limit)

    reached = field.values < inf
    cells = counted(int(np.count_nonzero(reached)), "cell")
    greatest = field.values.max(where=reached, initial=0)
    way = f"from {start}" if outward else "to the goal" if len(goals) == 1 else "to the goals"
    outcome = f"{radius.told(out)}Costs {way}: {cells} reached, up to {number(greatest)}."

    if kind in TABLES:
        write_field(options.output, field)
    elif kind == ".html":
        page.save_result(options.output, maze, field, outcome)
    else:
        output.show(maze, field, options.output)
    reading.summarise(maze, outcome)
    return FOUND

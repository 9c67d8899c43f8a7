"""Find the shortest route through a maze, or the cheapest one if it has costs."""

import math
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping

import numpy as np

import clew
from clew.cells import Array
from clew.cli import moving, output, radius, reading, records
from clew.cli.messages import BAD_INPUT, FOUND, NO_ROUTE, complain, printable
from clew.cli.parser import Parser, amount, cell
from clew.drawing import KINDS as DRAWINGS
from clew.drawing.scene import Smoothed
from clew.errors import ClewError, FormatError
from clew.maze import Maze
from clew.numerals import counted, number
from clew.results import Route, joined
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
    via = options.via or ()
    try:
        maze = read()
        with reading.about(file):
            agent = radius.Agent(maze, options)
            agent.check(goal=() if options.closest else maze.goals, via=via)
            way = agent.way_out(maze.start, via[:1] or maze.goals)
            route, taut = _search(agent.wide, way, options)
    except (ClewError, MemoryError) as error:
        if isinstance(error, FormatError) and which and not error.line:
            error.file = f"{error.file}, maze {which}"
        complain(error)
        return BAD_INPUT
    shown = Smoothed(taut, route) if route and taut is not None else route
    wide, outcome = agent.wide, radius.told(way) + _outcome(agent, route, taut, options)

    # A replay knows nothing of the options that shape a route, so those get a still page.
    shaped = via or options.closest or options.turn_cost or options.smooth or way
    shaped = shaped or options.limit < math.inf
    if kind == ".html":
        from clew.cli import page
    if kind == ".html" and not shaped and page.fits(wide):
        method = "astar" if options.method == "auto" else options.method
        page.save_comparison(options.output, wide, clew.explore(wide, method=method), solved=True)
    elif kind == ".html":
        stuck_in = None if route and route.reached else wide
        page.save_result(options.output, maze, shown, outcome, via, stuck_in)
    elif kind in DRAWINGS or not (kind or options.json):
        if len(options.files) > 1 or which != options.which:
            title = reading.name_of(file) + f", maze {which}" * bool(which)
            print(printable(f"==> {title} <==", sys.stdout.encoding))
        output.show(maze, shown, options.output)
    if options.json or kind == ".json":
        line = _record(
            {"file": file} | ({"which": which} if which else {}), maze, route, taut, options
        )
        if kind == ".json":
            output.write([line], options.output)
        if options.json:
            output.write([line])

    reading.summarise(maze, outcome)
    return FOUND if route and route.reached else NO_ROUTE


def _search(
    wide: Maze, way: Route | None, options: Namespace
) -> tuple[Route | None, Array[np.int32] | None]:
    """Return the route, which goes on from the `way` out if there is one, and its smoothed line."""
    heading, spent = options.heading, 0.0
    if way is not None and options.turn_cost is not None:
        steps = np.diff(way.cells, axis=0)
        # A step across a seam goes the other way from how it looks.
        steps = np.where(abs(steps) > 1, -np.sign(steps), steps)
        turns = np.diff(steps, axis=0, prepend=[heading or steps[0]]).any(axis=1).sum()
        way.cost += options.turn_cost * int(turns)
        heading = tuple(steps[-1].tolist())
    if way is not None and (spent := way.cost) > options.limit:
        return None, None
    turning = {} if options.turn_cost is None else {"turn_cost": options.turn_cost}
    route = clew.solve(
        wide,
        way[-1] if way else None,
        method=options.method,
        via=options.via or (),
        closest=options.closest,
        limit=options.limit - spent if spent else options.limit,
        heading=heading,
        **turning,
    )
    taut = clew.smooth(wide, route) if route and options.smooth else None
    if route is None or way is None:
        return route, taut
    return joined(way, route), None if taut is None else np.concatenate([way.waypoints[:-1], taut])


def _record(
    origin: Mapping[str, object],
    maze: Maze,
    route: Route | None,
    taut: Array[np.int32] | None,
    options: Namespace,
) -> bytes:
    last = route[-1] if route else maze.goals[0]
    goal = min(maze.goals, key=lambda goal: math.dist(goal, last))
    about: dict[str, object] = {**origin, "shape": maze.shape, "method": options.method}
    more: dict[str, object] = {}
    if maze.frame is not None:
        corners = route.waypoints if route and taut is None else taut
        # To a nanometre, which drops the noise of binary fractions.
        metres = None if corners is None else maze.frame.to_world(corners).round(9).tolist()
        more["waypoints"] = metres
    elif options.smooth:
        more["waypoints"] = None if taut is None else taut.tolist()
    return records.line(about, maze.start, goal, route, more)


def _outcome(
    agent: radius.Agent, route: Route | None, taut: Array[np.int32] | None, options: Namespace
) -> str:
    maze = agent.maze
    failure = "" if route and route.reached else agent.no_route(options.via or (), options.limit)
    if route is None:
        return failure
    facts = [counted(route.steps, "step")]
    if route.cost != route.steps:
        facts.append(f"cost {number(route.cost)}")
    if taut is not None:
        facts.append(f"smoothed to {counted(len(taut), 'waypoint')}")
    if failure:
        return f"{failure} The closest cell is {route[-1]}: {', '.join(facts)}."
    # The summary of the file has the ends, unless they were in metres or there was a choice.
    plain = maze.frame is None and len(maze.goals) == 1 and route[0] == maze.start
    ends = "" if plain else f" from {route[0]} to {route[-1]}"
    return f"Route{ends}: {', '.join(facts)}."

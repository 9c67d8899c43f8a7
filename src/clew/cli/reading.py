"""The options of every command that reads a maze, and the reading."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from clew import formats
from clew.cells import Cell
from clew.cli import moving
from clew.cli.messages import say
from clew.cli.output import protect
from clew.cli.parser import Parser, count, end, point
from clew.errors import CellError, ClewError, FormatError
from clew.formats.request import ROLES, Options
from clew.maze import Maze

STDIN = "-"
FILE_HELP = "a maze as text, a table, a picture or a ROS map (default: standard input)"


def configure(parser: Parser) -> None:
    """Add the options for the ends, for reading and for moving."""
    ends = parser.add_argument_group("the ends, if not those in the file")
    start = ends.add_mutually_exclusive_group().add_argument
    cell_help = "ROW,COL from 0, or the symbol that marks it"
    start("--start", type=end, metavar="CELL", help=cell_help)
    start("--start-xy", type=point, metavar="X,Y", help="in metres, on a ROS map")
    goal = ends.add_argument
    goal("--goal", type=end, action="append", metavar="CELL", help=f"{cell_help}; repeats")
    goal("--goal-xy", type=point, action="append", metavar="X,Y", help="in metres; repeats")

    option = parser.add_argument_group("reading").add_argument
    option(
        "--wall",
        action="append",
        metavar="SYMBOL",
        help="a symbol that is a wall; repeats. For a picture, dark or light",
    )
    option("--format", choices=formats.FORMATS, metavar="FORMAT", help="one of %(choices)s")
    option("--which", type=count, metavar="N", help="of several mazes in the file, from 1")
    option("--page", type=count, metavar="N", help="of a PDF, from 1")
    option("--unknown", choices=("wall", "floor"), help="on a ROS map (default: wall)")

    moving.configure(parser)


def read(file: str, options: Namespace, needs: Sequence[str] = ROLES) -> Maze:
    """Return the maze in a file or on standard input, with the ends that the command needs."""
    return read_each(file, options, needs, several=False)[0]()


def read_each(
    file: str, options: Namespace, needs: Sequence[str] = ROLES, *, several: bool = True
) -> list[Callable[[], Maze]]:
    """Return a function that reads each maze of a file, as `read` would."""
    given: dict[str, Any] = {
        name: getattr(options, name, None) for name in Options.__optional_keys__
    }
    out = getattr(options, "output", None)
    protect(out, 0 if file == STDIN else file)

    def finish(load: Callable[[], Maze]) -> Maze:
        with about(file):
            maze = load()
            if maze.source and maze.source.companion:
                protect(out, maze.source.companion)
            if options.start_xy or options.goal_xy:
                maze = _with_points(maze, options)
            _require(maze, needs)
        return maze

    path = None if file == STDIN else Path(file)
    with about(file), path.open("rb") if path else nullcontext(standard_input()) as stream:
        loads = formats.load_each(stream, name_of(file), path, several=several, **given)
        if len(loads) == 1:
            maze = finish(loads[0])
            return [lambda: maze]
    return [partial(finish, load) for load in loads]


def name_of(file: str) -> str:
    """Return what messages call a file."""
    return "standard input" if file == STDIN else file


@contextmanager
def about(file: str) -> Iterator[None]:
    """Make any error of the block name the file."""
    try:
        yield
    except ClewError as error:
        placed = error if isinstance(error, FormatError) else FormatError(error.message)
        placed.file = placed.file or name_of(file)
        raise placed from None


def summarise(maze: Maze, outcome: str) -> None:
    """Say how a maze was understood and what came of it, after the results."""
    sys.stdout.flush()
    assert maze.source is not None
    say(f"{maze.source.name}: {maze.source.summary.rstrip('.')}. {outcome}")


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise ClewError("it is closed. Name a file.")
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say("Type the maze, one row a line: 1 wall, 0 open, 6 start, 9 goal.")
        say(f"End it with {keys} on an empty line.")
    return sys.stdin.buffer


def _with_points(maze: Maze, options: Namespace) -> Maze:
    if maze.frame is None:
        raise CellError(
            "only a ROS map has metres for --start-xy and --goal-xy. "
            "Use --start ROW,COL and --goal ROW,COL."
        )
    frame, walls = maze.frame, maze.walls

    def locate(role: str, x: float, y: float) -> Cell:
        cell = frame.cell_at(x, y)
        if walls[cell] and not getattr(options, "closest", False):
            raise CellError(
                f"--{role}-xy {x:g},{y:g} is a wall or unknown space, at cell {cell}. "
                "Choose a point that the map shows as free."
            )
        return cell

    start = locate("start", *options.start_xy) if options.start_xy else maze.start
    goals = [locate("goal", x, y) for x, y in options.goal_xy or ()]
    return maze.replace(start=start, goal=[*maze.goals, *goals])


def _require(maze: Maze, needs: Sequence[str]) -> None:
    ends = {"start": maze.start, "goal": maze.goals}
    if missing := [role for role in needs if not ends[role]]:
        form = " ROW,COL" if maze.frame is None else "-xy X,Y"
        fix = " ".join(f"--{role}{form}" for role in missing)
        unit = "" if maze.frame is None else " in metres"
        assert maze.source is not None
        raise CellError(
            f"no {' or '.join(missing)} was found ({maze.source.summary}). Add {fix}{unit}."
        )

"""Make a random maze, with a way from its top-left corner to its bottom-right one."""

import os
import sys
from argparse import Namespace

from clew import formats
from clew.cells import MAX_CELLS, check_size
from clew.cli import output
from clew.cli.messages import FOUND, say
from clew.cli.parser import Parser, amount, count, size
from clew.drawing import KINDS as DRAWINGS
from clew.errors import ClewError
from clew.generate import METHODS, generate
from clew.maze import Maze

EXAMPLES = """
clew generate 10x20 --seed 1 | clew solve
clew generate 8x12 --style lines --braid 0.5
clew generate 30x40 --method wilson -o maze.svg
clew generate 20x30 --count 25 --key -o class.pdf
"""

STYLES = ("digits", "ascii", "lines")
TABLES = (".csv", ".npy")
KINDS = (*DRAWINGS, *TABLES, ".pdf")


def configure(parser: Parser) -> None:
    option = parser.option
    option("size", type=size, metavar="ROWSxCOLUMNS", help="in rooms, or in cells for caves")
    parser.methods(METHODS)
    option(
        "--braid", type=amount, default=0.0, metavar="P", help="the chance of opening a dead end"
    )
    option("--seed", type=count, metavar="N", help="the same seed gives the same maze")
    option("--style", choices=STYLES, help="of the text (default: digits, when piped or saved)")
    output.configure(parser, KINDS)
    option = parser.add_argument_group("worksheets, with -o FILE.pdf").add_argument
    option("--count", type=count, metavar="N", help="make N pages, from consecutive seeds")
    option("--key", action="store_true", default=None, help="add the solutions, after the mazes")
    option("--paper", type=str.lower, choices=("a4", "letter"), help="(default: a4)")


def run(options: Namespace) -> int:
    kind = output.prepare(options.output, KINDS)
    if options.style and kind not in {None, ".txt"}:
        raise ClewError(f"--style is for text, not a {kind} file. Leave it out.")
    if options.style == "lines" and options.method == "caves":
        raise ClewError("caves have no thin walls for --style lines. Use digits or ascii.")
    for name in "count", "key", "paper":
        if getattr(options, name) is not None and kind != ".pdf":
            raise ClewError(f"--{name} is for worksheets. Add -o sheets.pdf, or leave it out.")
    rows, columns = options.size
    check_size(rows, columns)
    if options.method != "caves" and (2 * rows + 1) * (2 * columns + 1) > MAX_CELLS:
        raise ClewError(
            f"{rows:,}×{columns:,} rooms and their walls are more than the limit of "
            f"{MAX_CELLS:,} cells. The largest square is 8191x8191."
        )
    seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    if kind == ".pdf":
        _save_sheets(options, seed)
    else:
        _save_maze(options, seed, kind)
    if options.seed is None:
        sys.stdout.flush()
        again = "these mazes" if (options.count or 1) > 1 else "this maze"
        say(f"To make {again} again, add --seed {seed}.")
    return FOUND


def _maze(options: Namespace, seed: int) -> Maze:
    return generate(*options.size, method=options.method, braid=options.braid, seed=seed)


def _save_maze(options: Namespace, seed: int, kind: str | None) -> None:
    maze = _maze(options, seed)
    if kind in TABLES:
        formats.write(options.output, maze.blocks() if kind == ".csv" else maze)
    elif kind == ".txt" or options.style or not (kind or sys.stdout.isatty()):
        output.write([formats.render(maze, options.style or STYLES[0])], options.output)
    else:
        output.show(maze, None, options.output)


def _save_sheets(options: Namespace, first_seed: int) -> None:
    from clew.drawing.image.worksheet import MOST_SHEETS, Sheet, page_for, save_sheets

    pages, paper = 1 if options.count is None else options.count, options.paper or "a4"
    if not 1 <= pages <= MOST_SHEETS:
        raise ClewError(f"--count must be from 1 to {MOST_SHEETS:,}, not {pages:,}.")
    page_for(options.size, paper)  # Refuses what will not fit, before any maze is made.
    command = "clew generate {}x{}".format(*options.size)
    command += f" --method {options.method}" * (options.method != METHODS[0])
    command += f" --braid {options.braid}" * bool(options.braid)
    seeds = range(first_seed, first_seed + pages)
    sheets = [Sheet(_maze(options, seed), f"{command} --seed {seed}") for seed in seeds]
    save_sheets(options.output, sheets, paper=paper, key=bool(options.key))

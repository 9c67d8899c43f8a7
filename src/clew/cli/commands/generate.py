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

EXAMPLES = """
clew generate 10x20 --seed 1 | clew solve
clew generate 8x12 --style lines --braid 0.5
clew generate 30x40 --method wilson -o worksheet.svg
"""

STYLES = ("digits", "ascii", "lines")
TABLES = (".csv", ".npy")
KINDS = (*DRAWINGS, *TABLES)


def configure(parser: Parser) -> None:
    option = parser.option
    option("size", type=size, metavar="ROWSxCOLUMNS", help="in rooms, or in cells for caves")
    parser.methods(METHODS)
    option("--braid", type=amount, default=0.0, metavar="P", help="the share of dead ends to open")
    option("--seed", type=count, metavar="N", help="the same seed gives the same maze")
    option("--style", choices=STYLES, help="of the text (default: digits, when piped or saved)")
    output.configure(parser, KINDS)


def run(options: Namespace) -> int:
    kind = output.prepare(options.output, KINDS)
    if options.style and kind not in {None, ".txt"}:
        raise ClewError(f"--style is for text, not a {kind} file. Leave it out.")
    if options.style == "lines" and options.method == "caves":
        raise ClewError("caves have no thin walls for --style lines. Use digits or ascii.")
    rows, columns = options.size
    check_size(rows, columns)
    if options.method != "caves" and (2 * rows + 1) * (2 * columns + 1) > MAX_CELLS:
        raise ClewError(
            f"{rows:,}×{columns:,} rooms and their walls are more than the limit of "
            f"{MAX_CELLS:,} cells. The largest square is 8191x8191."
        )
    seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    maze = generate(rows, columns, method=options.method, braid=options.braid, seed=seed)

    if kind in TABLES:
        formats.write(options.output, maze.blocks() if kind == ".csv" else maze)
    elif kind == ".txt" or options.style or not (kind or sys.stdout.isatty()):
        output.write([formats.render(maze, options.style or STYLES[0])], options.output)
    else:
        output.show(maze, None, options.output)
    if options.seed is None:
        sys.stdout.flush()
        say(f"To make this maze again, add --seed {seed}.")
    return FOUND

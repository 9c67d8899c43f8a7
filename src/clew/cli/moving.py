"""The options that say how the agent moves. Most become the arguments of `Maze` of their names."""

from argparse import ArgumentTypeError

from clew.cells import Cell
from clew.cli.parser import Parser, amount, cell, count
from clew.movement import CORNERS, LAYOUTS, PAYS, STEPS, Step

SEAMS = {
    "vertical": (True, False),
    "horizontal": (False, True),
    "both": (True, True),
    "none": (False, False),
}
_VERTICAL, _HORIZONTAL = {-1: "up", 1: "down"}, {-1: "left", 1: "right"}
HEADINGS = {
    "-".join(filter(None, [_VERTICAL.get(rows), _HORIZONTAL.get(columns)])): (rows, columns)
    for rows, columns in STEPS
}


def configure(parser: Parser) -> None:
    """Add the options."""
    option = parser.add_argument_group("moving").add_argument
    option("--moves", type=int, choices=(4, 6, 8), help="8 allows diagonals; 6 is for hexagons")
    option("--cut-corners", choices=CORNERS, help="how many walls a diagonal may pass beside")
    option("--layout", choices=LAYOUTS, help="of the hexagons: which rows or columns are shifted")
    option(
        "--lengths",
        type=lengths,
        metavar="V,H[,D]",
        help="of a vertical, horizontal and diagonal step",
    )
    option("--pay", choices=PAYS, help="the cost of the cell entered, or the mean of the two")
    option("--wrap", type=seams, metavar="WAY", help=f"join opposite edges: {', '.join(SEAMS)}")
    option(
        "--link",
        type=link,
        action="append",
        dest="links",
        metavar="FROM:TO:PRICE",
        help="a one-way step between any cells, such as 0,0:5,9:2; repeats",
    )
    option("--size", type=count, metavar="N", help="the agent covers N by N cells")
    option("--radius", type=amount, metavar="R", help="of the agent: cells, or metres on a ROS map")
    option("--margin", type=amount, metavar="M", help="keep this much further from walls if it can")


def lengths(text: str) -> tuple[float, ...]:
    """Parse numbers between commas."""
    try:
        return tuple(map(float, text.strip("()[] ").split(",")))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not two or three numbers, such as 2,2,3") from None


def seams(text: str) -> tuple[bool, bool]:
    """Parse the way in which one can leave the maze and come in at the other side."""
    if text.lower() not in SEAMS:
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(SEAMS)}")
    return SEAMS[text.lower()]


def link(text: str) -> tuple[Cell, Cell, float]:
    """Parse ROW,COL:ROW,COL:PRICE."""
    try:
        begin, end, price = text.split(":")
        return cell(begin), cell(end), float(price)
    except ValueError, ArgumentTypeError:
        raise ArgumentTypeError(f"{text!r} is not FROM:TO:PRICE, such as 0,0:5,9:2") from None


def heading(text: str) -> Step:
    """Parse a direction's name, or its rows and columns.

    >>> heading("up-left"), heading("0,1")
    ((-1, -1), (0, 1))
    """
    if text.lower() in HEADINGS:
        return HEADINGS[text.lower()]
    if "," not in text:
        raise ArgumentTypeError(f"{text!r} is not a step such as 0,1, or {', '.join(HEADINGS)}")
    return cell(text)

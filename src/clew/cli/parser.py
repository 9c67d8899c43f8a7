"""Parsing arguments: argparse with one-line errors, and the kinds of value that options take."""

import argparse
import math
import re
from argparse import ArgumentTypeError
from collections.abc import Sequence
from typing import NoReturn

from clew.cells import Cell, Shape
from clew.errors import ClewError


class Parser(argparse.ArgumentParser):
    """A command's options. Declare them with `option`, or in a group."""

    def __init__(self, name: str, description: str, examples: str) -> None:
        super().__init__(
            name,
            description=description,
            epilog="examples:" + examples.rstrip().replace("\n", "\n  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=False,
            allow_abbrev=False,
        )
        self.register("action", None, _Once)
        # Outside a group, argparse loads its help formatter to check each argument, which
        # takes longer than solving most mazes.
        self.option = self.add_argument_group("options").add_argument
        self.option("-h", "--help", action="help", help="show this help")

    def methods(self, methods: Sequence[str]) -> None:
        """Add `--method`, whose default is the first."""
        self.option(
            "--method",
            type=lambda name: name.lower().replace("*", "star"),
            choices=methods,
            default=methods[0],
            metavar="M",
            help=f"{methods[0]} (the default), {', '.join(methods[1:])}",
        )

    def error(self, message: str) -> NoReturn:
        raise ClewError(f"{message.removeprefix('argument ').rstrip('.')}. See {self.prog} --help.")


class _Once(argparse.Action):
    """Stores a value, and refuses a second one where argparse would drop the first."""

    given = False

    def __call__(
        self, parser: object, namespace: argparse.Namespace, value: object, flag: object = None
    ) -> None:
        if self.given and flag:
            raise argparse.ArgumentError(self, "it takes one value, so give it once")
        self.given = True
        setattr(namespace, self.dest, value)


def cell(text: str) -> Cell:
    """Parse ROW,COL.

    >>> cell("3,4"), cell("(3, 4)")
    ((3, 4), (3, 4))
    """
    try:
        row, column = map(int, _pair(text))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not ROW,COL in whole numbers, such as 3,4") from None
    return row, column


def end(text: str) -> Cell | str:
    """Parse ROW,COL, or else take the text for the symbol that marks a cell."""
    return cell(text) if "," in text and len(text) > 1 else text


def point(text: str) -> tuple[float, float]:
    """Parse X,Y."""
    try:
        x, y = map(float, _pair(text))
    except ValueError:
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ArgumentTypeError(f"{text!r} is not X,Y in metres, such as 1.5,-2")
    return x, y


def size(text: str) -> Shape:
    """Parse ROWSxCOLUMNS."""
    found = re.fullmatch(r"(\d{1,99}) *[xX×] *(\d{1,99})", text.strip())
    if not found:
        raise ArgumentTypeError(f"{text!r:.40} is not a size such as 10x20")
    return int(found[1]), int(found[2])


def amount(text: str) -> float:
    """Parse a finite number that is 0 or more."""
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of 0 or more, such as 0.5")


def count(text: str) -> int:
    """Parse a whole number that is 0 or more."""
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _pair(text: str) -> list[str]:
    return text.strip("()[] ").split(",")

"""The `clew` command: choose the subcommand, run it, and turn its outcome into an exit status."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from clew.cli.messages import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, complain, say
from clew.cli.parser import Parser
from clew.errors import ClewError
from clew.formats.guess.picture.pixels import raise_pixel_limit

ABOUT = """\
Solve mazes and find routes on grids. The exit status is 0 if a route was found,
1 if there is none, 2 for bad input or usage, and 130 if interrupted."""

COMMANDS = {
    "play": "draw a maze in the browser, and race the methods",
    "explore": "watch a search, step by step",
    "solve": "find the shortest route",
    "distances": "find the cost of every cell, from a start or to a goal",
    "generate": "make a random maze",
    "batch": "answer many queries on one map",
}

EXAMPLES = """
clew explore examples/classic.txt
clew solve puzzle.png -o solved.png
clew generate 10x20 | clew solve
clew solve --help
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
        _set_up_process()
    try:
        try:
            return _run(arguments)
        finally:
            _flush()
    except KeyboardInterrupt:
        say("clew: interrupted.")
        return INTERRUPTED
    except (ClewError, OSError, MemoryError) as error:
        if _is_closed_pipe(error):
            return CLOSED_PIPE
        complain(error)
        return BAD_INPUT


def _is_closed_pipe(error: Exception) -> bool:
    # Windows reports one as an invalid argument. So it does a bad file name, but that is named.
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _set_up_process() -> None:
    raise_pixel_limit()
    # Searching the imported modules for garbage at exit would add a tenth to a short run.
    gc.freeze()
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # With PYTHONUNBUFFERED, a write that a full disk cuts short would go unnoticed.
        sys.stdout = open(1, "w", encoding=sys.stdout.encoding, closefd=False)  # noqa: SIM115


def _run(arguments: Sequence[str]) -> int:
    if sys.stdout is None:
        raise ClewError("standard output is closed. To discard it, send it to the null device.")
    name, *rest = arguments or [""]
    if name == "help":
        name, *rest = *rest[:1], "--help"
    if name in COMMANDS:
        # Only the command that runs is loaded, to start quickly.
        command = import_module(f"clew.cli.commands.{name}")
        parser = Parser(f"clew {name}", command.__doc__ or "", command.EXAMPLES)
        command.configure(parser)
        return int(command.run(parser.parse_intermixed_args(rest)))
    if name == "--version":
        from importlib.metadata import version

        print("clew", version("clew"))
    elif name in {"-h", "--help"}:
        _overview().print_help()
    else:
        cause = f"unknown command {name!r}" if name else "no command was given"
        raise ClewError(f"{cause}. Begin with one of {', '.join(COMMANDS)}, or see clew --help.")
    return 0


def _overview() -> Parser:
    listing = "".join(f"\n  {name:<11}{purpose}" for name, purpose in COMMANDS.items())
    parser = Parser("clew", f"{ABOUT}\n\ncommands:{listing}", EXAMPLES)
    parser.usage = "clew COMMAND [options]"
    parser.option("--version", action="store_true", help="show the version")
    return parser


def _flush() -> None:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        # Python flushes again as it exits, and would report the same failure in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise

"""Draw a maze in the browser, and watch each method search it.

The first line of output is the page's address, which works only on this
machine. Ctrl-C ends it."""

import os
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from clew.cli import reading
from clew.cli.messages import FOUND, say
from clew.cli.parser import Parser, count
from clew.errors import ClewError
from clew.extras import needing

EXAMPLES = """
clew play examples/rooms.txt
clew play photo.jpg --no-browser --port 8000
clew play
"""

LAST_PORT = 65_535


def configure(parser: Parser) -> None:
    option = parser.option
    option("file", nargs="?", metavar="FILE", help="a maze to begin with, or - for standard input")
    option("--no-browser", action="store_true", help="only print the address")
    option("--port", type=count, metavar="N", help="listen on this port; 0 takes any that is free")


def run(options: Namespace) -> int:
    if (options.port or 0) > LAST_PORT:
        raise ClewError(f"--port is at most {LAST_PORT:,}. Try 8000.")
    with needing("play", "the playground"):
        from clew.play.server import Server

    opened = None if options.file is None else _open(options.file)
    try:
        server = Server(options.port, opened)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise ClewError(f"port {options.port}: {cause}. Choose another --port.") from None

    def announce() -> None:
        print(server.address, flush=True)
        say("The playground is at this address. Ctrl-C ends it.")
        if not options.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()

    server.run(announce)
    return FOUND


def _open(file: str) -> object:
    from clew.play import opening

    path = None if file == reading.STDIN else Path(file)
    with reading.about(file), path.open("rb") if path else reading.standard_input() as stream:
        if len(content := stream.read(opening.MOST_BYTES + 1)) > opening.MOST_BYTES:
            raise ClewError(f"the playground opens files of up to {opening.MOST_BYTES >> 20} MB.")
        return opening.named(content, reading.name_of(file), path)

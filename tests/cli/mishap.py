"""Run the command, and have something go wrong as the library enters one of its functions.

usage: mishap.py SIGINT|SIGTERM|memory|disk FUNCTION ARGUMENT...
"""

import os
import signal
import sys
import threading
from pathlib import Path

from clew.cli import main


def watch(frame, event, _):
    module = frame.f_globals.get("__name__", "")
    in_library = module.startswith("clew.") and not module.startswith("clew.cli")
    if event != "call" or frame.f_code.co_qualname != function or not in_library:
        return
    sys.setprofile(None)
    import resource  # Not on every system, and pytest imports this file on all of them.

    if mishap == "memory":
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 2**20,) * 2)
    elif mishap == "disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))
    else:
        threading.Timer(0.005, os.kill, (os.getpid(), signal.Signals[mishap])).start()


if __name__ == "__main__":
    mishap, function = sys.argv.pop(1), sys.argv.pop(1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.dont_write_bytecode = True
    sys.setprofile(watch)
    sys.exit(main())

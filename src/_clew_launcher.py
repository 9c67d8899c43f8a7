"""Starts the `clew` command. It is outside the package so that it runs before NumPy is imported."""

import gc
import signal


def main() -> int:
    # Importing takes most of a short run, and Ctrl-C in the middle of it would print a traceback.
    # There is nothing to tidy up yet, so the signal may simply end the process.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Nor do imports leave garbage worth looking for.
    gc.disable()
    from clew import cli

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, usual)
    return cli.main()

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest


@contextmanager
def _serving(*arguments, flags=(), port=0, **options):
    """Run the real command in a process group of its own, as a shell would."""
    command = [
        sys.executable,
        *flags,
        "-m",
        "clew",
        "play",
        "--no-browser",
        "--port",
        str(port),
        *arguments,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, process_group=0, **pipes, **options) as process:
        try:
            process.address = process.stdout.readline().strip()
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="session")
def serving():
    if sys.platform == "win32":
        pytest.skip("these tests use process groups")
    return _serving


@pytest.fixture(scope="module")
def server(serving):
    with serving() as process:
        yield process

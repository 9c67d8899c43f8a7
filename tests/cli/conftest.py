"""Three ways to run the command: in this process, which is quick; in its own; and on a terminal."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from clew.cli import main

COMMAND = [sys.executable, "-m", "clew"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        [record] = self.records
        return record

    @property
    def refusal(self):
        """The one line that a refusal consists of."""
        assert (self.status, self.out) == (2, ""), self
        [line] = self.err.splitlines()
        assert line.startswith("clew: ")
        return line.removeprefix("clew: ")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A scratch folder with the example mazes, as the working directory."""
    examples = Path(__file__).parents[2] / "examples"
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py"))
    monkeypatch.chdir(tmp_path)
    for name in "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "PYTHONUNBUFFERED":
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def run(capsysbinary, monkeypatch):
    """Call the command's entry point with a line of arguments, and any that hold spaces."""

    def run(line, *arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([*line.split(), *map(str, arguments)])
        return Outcome(status, *(stream.decode() for stream in capsysbinary.readouterr()))

    # With -o the command takes over a signal of its process, which here is also the other tests'.
    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def spawn():
    """Run the command as a process of its own."""

    def spawn(line, *, stdin="", command=COMMAND, stdout=subprocess.PIPE, **environment):
        done = subprocess.run(
            [*command, *line.split()],
            input=stdin.encode(),
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | environment,
            timeout=300,
        )
        return Outcome(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())

    return spawn


@pytest.fixture
def on_terminal():
    """Run the command on a pseudo-terminal, and return its status and all that it showed."""
    termios = pytest.importorskip("termios", reason="this system has no pseudo-terminals")

    def on_terminal(line, *, size=(24, 80), typed="", stop_at=None, stdout=None, **environment):
        screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, size)
        with subprocess.Popen(
            [*COMMAND, *line.split()],
            stdin=terminal,
            stdout=stdout or terminal,
            stderr=terminal,
            env=os.environ | {"TERM": "xterm-256color"} | environment,
        ) as process:
            os.close(terminal)
            os.write(screen, typed.encode())
            shown = b""
            with suppress(OSError):  # Linux ends a terminal's output with an error.
                while chunk := os.read(screen, 65536):
                    shown += chunk
                    if stop_at and stop_at.encode() in shown:
                        process.send_signal(signal.SIGINT)
                        stop_at = None
        os.close(screen)
        return process.returncode, shown.decode().replace("\r\n", "\n")

    return on_terminal

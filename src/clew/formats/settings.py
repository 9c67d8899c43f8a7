"""The line on which clew notes whatever the cells of a file cannot show.

    # clew: costs moves=8 start=0:0 goal=3:4 goal=3:5

It is written only where it is needed. It has no commas, so that a spreadsheet leaves it whole.
A line that has words which version 1 of the format lacks begins with `version=2`.
"""

import re
from typing import Any

from clew.errors import FormatError
from clew.formats.request import Request
from clew.frame import Frame
from clew.maze import Maze, Parts

PREFIX = "# clew:"
VERSION = 2
# What the cells of a file may hold, and the argument of `Maze` that takes it.
LAYERS = {"costs": "cost", "passages": "passages", "walls": "walls"}


class Settings:
    """A line of settings, read."""

    def __init__(self, line: str) -> None:
        self.layers: list[str] = []
        self._movement: dict[str, Any] = {}
        self._ends: dict[str, list[Any]] = {"start": [], "goal": []}
        self._frame: list[float] = []
        for word in line.strip('",; \t').removeprefix(PREFIX).split():
            if (later := re.fullmatch(r"version=(\d{1,9})", word)) and int(later[1]) > VERSION:
                raise FormatError(
                    f"a later clew wrote this, in version {later[1]} of the format, and this one "
                    f"reads up to version {VERSION}. Upgrade clew."
                )
            try:
                self._take(*word.split("="))
            except TypeError, ValueError:
                raise FormatError(
                    f"unknown setting {word[:40]!r} after {PREFIX!r}. Remove it."
                ) from None

    def _take(self, name: str, value: str | None = None) -> None:
        match name, value:
            case _, None if name in LAYERS:
                self.layers.append(name)
            case "version", "1" | "2":
                pass
            case "inflated", None:
                self._movement[name] = True
            case "moves", "4" | "8":
                self._movement[name] = int(value)
            case "cut_corners", "one" | "both":
                self._movement[name] = value
            case "start" | "goal", str():
                row, column = map(int, value.split(":"))
                self._ends[name].append((row, column))
            case "frame", str() if value.count(":") == 3:
                self._frame = [float(number) for number in value.split(":")]
            case _:
                raise ValueError

    def fill(self, request: Request) -> Request:
        """Return the request with these ends where it has none, and with nothing left to guess."""
        ends = {
            role: cells for role, cells in self._ends.items() if cells and not request.gives(role)
        }
        return request._replace(cells={**request.cells, **ends}, guess=False)

    def parts(self, layers: Parts) -> dict[str, Any]:
        """Return the arguments of `Maze` that go with the layers that were read."""
        if not self._frame:
            return self._movement
        resolution, x, y, yaw = self._frame
        layer: Any = next(layers.get(name) for name in LAYERS.values() if name in layers)
        return self._movement | {"frame": Frame(layer.shape, resolution, (x, y, yaw))}


def take_settings(lines: list[str]) -> Settings | None:
    """Return the settings in a file, if it has any, and blank their line."""
    for at, line in enumerate(lines):
        if ":" in line and line.lstrip(' \t"').startswith(PREFIX):
            lines[at] = ""
            return Settings(line)
    return None


def needs_settings(maze: Maze) -> bool:
    """Return whether a maze has more to it than cells and ends."""
    return maze.moves != 4 or maze.frame is not None or bool(_newer_words(maze))


def _newer_words(maze: Maze) -> list[str]:
    """Return the words for what came with version 2."""
    return ["inflated"] * maze.inflated


def write_settings(maze: Maze, layers: list[str], ends: bool) -> str:
    """Return the line for a maze. `layers` says what the cells hold; `ends` adds its ends."""
    newer = _newer_words(maze)
    words = [PREFIX, *["version=2"] * bool(newer), *layers, f"moves={maze.moves}", *newer]
    if maze.cut_corners != "never":
        words.append(f"cut_corners={maze.cut_corners}")
    if maze.frame is not None:
        words.append("frame={}:{}:{}:{}".format(float(maze.frame.resolution), *maze.frame.origin))
    if ends and maze.start is not None:
        words.append("start={}:{}".format(*maze.start))
    words += ["goal={}:{}".format(*goal) for goal in maze.goals if ends]
    return " ".join(words)

"""The line on which clew notes whatever the cells of a file cannot show.

    # clew: costs moves=8 start=0:0 goal=3:4 goal=3:5

It is written only where it is needed. It has no commas, so that a spreadsheet leaves it whole.
A line that has words which version 1 of the format lacks begins with `version=2`.
"""

import re
from typing import Any

import numpy as np

from clew.cells import Array
from clew.errors import FormatError
from clew.formats.request import Request
from clew.frame import Frame
from clew.maze import Maze, Parts
from clew.movement import Step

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
        self.factors: dict[Step, Any] = {}
        """Each direction's cost. None stands for an array, which follows the layers."""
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
            case "moves" | "size", str():
                self._movement[name] = int(value)
            case "cut_corners" | "layout" | "pay", str():
                self._movement[name] = value
            case "lengths", str():
                self._movement[name] = [*map(float, value.split(":"))]
            case "wrap", str():
                self._movement[name] = [*map(int, value.split(":"))]
            case "link", str():
                *ends, price = value.split(":")
                a, b, c, d = map(int, ends)
                self._movement.setdefault("links", []).append(((a, b), (c, d), float(price)))
            case "direction", str() if value.count(":") in {1, 2}:
                rows, columns, *factor = value.split(":")
                self.factors[int(rows), int(columns)] = float(*factor) if factor else None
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
        if any(factor is None for factor in self.factors.values()):
            raise FormatError("only a .npy file has arrays of direction costs. Save it as one.")
        movement = self._movement | {"direction_cost": self.factors or None}
        if not self._frame:
            return movement
        resolution, x, y, yaw = self._frame
        layer: Any = next(layers.get(name) for name in LAYERS.values() if name in layers)
        return movement | {"frame": Frame(layer.shape, resolution, (x, y, yaw))}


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
    words = ["inflated"] * maze.inflated
    for name in maze._movement.rules():
        match name, getattr(maze, name):
            case "links", links:
                words += [_word("link", *begin, *end, price) for begin, end, price in links]
            case "direction_cost", factors:
                words += [
                    _word("direction", *s, *[f] * (not np.ndim(f))) for s, f in factors.items()
                ]
            case "wrap", seams:
                words.append(_word(name, *map(int, seams)))
            case _, value:
                words.append(_word(name, *(value if isinstance(value, tuple) else [value])))
    return words


def factor_arrays(maze: Maze) -> list[Array[np.float64]]:
    """Return the direction costs that differ from cell to cell, which no line can hold."""
    return [f for f in (maze.direction_cost or {}).values() if isinstance(f, np.ndarray) and f.ndim]


def _word(name: str, *values: object) -> str:
    return f"{name}={':'.join(map(str, values))}"


def write_settings(maze: Maze, layers: list[str], ends: bool) -> str:
    """Return the line for a maze. `layers` says what the cells hold; `ends` adds its ends."""
    newer = _newer_words(maze)
    words = [PREFIX, *["version=2"] * bool(newer), *layers, f"moves={maze.moves}", *newer]
    if maze.cut_corners != "never":
        words.append(f"cut_corners={maze.cut_corners}")
    if maze.frame is not None:
        words.append(_word("frame", float(maze.frame.resolution), *maze.frame.origin))
    if ends and maze.start is not None:
        words.append(_word("start", *maze.start))
    words += [_word("goal", *goal) for goal in maze.goals if ends]
    return " ".join(words)

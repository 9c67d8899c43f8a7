"""The Python that gives what the page shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from clew.cells import Array
from clew.frame import Frame
from clew.maze import Maze
from clew.play.searching import FIELD

# A larger maze is read from a file, as no one would want it in their editor.
MOST_WRITTEN = 500**2


def program(maze: Maze, shown: list[str]) -> str:
    """Return a program that makes the maze and prints each of the results."""
    lines = ["import numpy as np", "", "import clew", ""]
    if maze.walls.size <= MOST_WRITTEN:
        lines += _making(maze)
    else:
        lines = [*lines[2:], "# Save the maze from the playground as a NumPy array first."]
        lines.append('maze = clew.read("maze.npy")')
    for name in dict.fromkeys(shown):
        lines += ["", *_running(name)]
    return "\n".join(lines) + "\n"


def _making(maze: Maze) -> Iterator[str]:
    yield 'drawing = """'
    yield from ("".join(row) for row in np.where(maze.walls, "#", "."))
    yield '"""'
    yield "maze = clew.Maze("
    yield '    walls=np.array([list(row) for row in drawing.split()]) == "#",'
    for name, value in _arguments(maze).items():
        yield f"    {name}={_written(value)},"
    yield ")"


def _arguments(maze: Maze) -> dict[str, object]:
    """Return the arguments of `Maze`, but for the walls, that are not as they are by default."""
    usual = Maze(walls=[[0]])._parts()
    parts: dict[str, Any] = dict(maze._parts())
    return {
        name: value[0] if name == "goal" and len(value) == 1 else value
        for name, value in parts.items()
        if name != "walls" and (isinstance(value, np.ndarray) or value != usual.get(name))
    }


def _written(value: object) -> str:
    match value:
        case np.ndarray():
            return _table(value)
        case dict():
            return "{" + ", ".join(f"{key}: {_written(each)}" for key, each in value.items()) + "}"
        case float():
            return "np.inf" if value == np.inf else repr(value).removesuffix(".0")
        case Frame():
            return f"clew.Frame({value.shape}, {value.resolution}, {value.origin})"
    return repr(value).replace("'", '"')


def _table(array: Array[Any]) -> str:
    rows = (", ".join(map(_written, row)) for row in array.tolist())
    return "[\n" + "".join(f"        [{row}],\n" for row in rows) + "    ]"


def _running(name: str) -> list[str]:
    if name == FIELD:
        return ["field = clew.distances(maze)", "print(field.values)"]
    return [
        f'trace = clew.explore(maze, method="{name}")',
        "print(trace)",
        "print(trace.route)  # None if there is no route; trace.route.cells lists the cells",
    ]

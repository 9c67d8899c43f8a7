"""From the bytes of a picture to a maze."""

from typing import Any

import numpy as np

from clew.cells import Cells, Shape, as_cells
from clew.errors import Fix, FormatError
from clew.formats.guess.picture.colours import separate
from clew.formats.guess.picture.ends import (
    End,
    choose_ends,
    marked_ends,
    near_gap,
    refuse_false_block,
    shut_outside,
)
from clew.formats.guess.picture.outline import Outline, find_outline
from clew.formats.guess.picture.pixels import decode, flattened
from clew.formats.guess.picture.sides import has_light_walls
from clew.formats.guess.picture.tiles import without_grid
from clew.formats.guess.picture.walls import find_walls
from clew.formats.masks import Mask
from clew.maze import Maze, Source, sourced

IS_LIGHT = {"dark": False, "black": False, "light": True, "white": True}


def read_picture(
    data: bytes,
    name: str,
    *,
    wall: str | None = None,
    start: Cells | None = None,
    goal: Cells | None = None,
    **maze_options: Any,  # noqa: ANN401
) -> Maze:
    """Return the maze in a picture. `wall` is "dark" or "light", if it has to be said."""
    if wall is not None and wall not in IS_LIGHT:
        raise FormatError(
            t"a picture takes {Fix(wall='dark')} or {Fix(wall='light')}, not {wall!r}.", name
        )
    pixels = flattened(decode(data, name))
    tiles = without_grid(pixels)
    colours = separate(pixels if tiles is None else tiles)
    rows, columns = colours.grey.shape
    given = _given((rows, columns), start=start, goal=goal)
    light = has_light_walls(colours) if wall is None else IS_LIGHT[wall]
    walls, soft = find_walls(colours, light=light)
    marks = marked_ends(colours, walls)
    outline = _outline(walls, given + marks)
    ends = choose_ends(given, marks, outline)
    if outline is not None:
        walls = shut_outside(walls, outline, ends)
    starts, goals = ([end.cell for end in ends if end.role == role] for role in ("start", "goal"))
    maze = Maze(walls=walls, start=np.array(starts) if starts else None, goal=goals, **maze_options)
    refuse_false_block(maze, colours, soft=soft)
    facts = [f"{rows}×{columns} picture", "light walls" if light else "dark walls"]
    facts += ["grid lines ignored"] * (tiles is not None)
    facts += [f"{end.role} {end.cell} {end.origin}" for end in ends if end.origin]
    if not starts or not goals:
        facts.append(f"gaps in the outer wall: {len(outline.gaps)}" if outline else "no outer wall")
    return sourced(maze, Source(name, ", ".join(facts), pixels))


def _given(shape: Shape, **roles: Cells | None) -> list[End]:
    return [
        End(role, (row, column), "")
        for role, cells in roles.items()
        if cells is not None
        for row, column in as_cells(cells, shape, role).tolist()
    ]


def _outline(walls: Mask, ends: list[End]) -> Outline | None:
    """Return the outer wall that the route has to stay within, if there is one."""
    both = len({end.role for end in ends}) == 2
    outline = find_outline(walls, [end.cell for end in ends if both])
    if outline is None or outline.winding:
        return outline
    # An obstacle or two can look like a small maze, until an end lies out in the open.
    astray = any(outline.outside[end.cell] and not near_gap(end.cell, outline, 1) for end in ends)
    return None if astray else outline

"""Whether a picture's walls are its dark tone or its light one."""

import numpy as np

from clew.formats.picture_colours import FRINGE, Colours
from clew.formats.picture_masks import Mask, border, bounds, pieces, share, spread, widened
from clew.formats.picture_outline import find_outline, rectangle

# A tone with less than this part of the width is drawn in lines.
THIN = 0.38


def has_light_walls(colours: Colours) -> bool:
    """Say whether the walls are light. They are dark unless the picture shows otherwise."""
    dark = colours.grey < (colours.dark + colours.light) / 2
    light = ~dark
    for patch in colours.patches:
        dark[patch.box] &= ~patch.mask
        light[patch.box] &= ~patch.mask
    darkness = _darkness(dark)
    if darkness < THIN:
        return False
    thin = darkness > 1 - THIN
    if _plainly_walled(dark):
        return False
    if evidence := _evidence(light, dark):
        hints = 0.9 * thin + 0.7 * _on_dark(colours, dark, light)
        return evidence + hints > _evidence(dark, light)
    # Light lines are walls even so, unless they hang together as paths do.
    return thin and _count(~dark) != 1


def _darkness(dark: Mask) -> float:
    """Return the dark tone's part of the width of a wall and a corridor, from some lines across."""
    lengths, tones = [], []
    for view in dark, dark.T:
        lines = view[:: len(view) // 50 | 1]
        line, place = np.nonzero(lines[:, 1:] != lines[:, :-1])
        whole = line[1:] == line[:-1]
        lengths.append(np.diff(place)[whole])
        tones.append(lines[line, place][1:][whole])
    runs, is_dark = np.concatenate(lengths), np.concatenate(tones)
    if is_dark.all() or not is_dark.any():
        return 0
    # The shorter runs are those that cross a wall or a corridor, rather than follow it.
    darks, lights = (run[run <= np.median(run)].mean() for run in (runs[is_dark], runs[~is_dark]))
    return float(darks / (darks + lights))


def _plainly_walled(dark: Mask) -> bool:
    """Say whether a dark rectangle is whole but for its doors. This spares most mazes the rest."""
    if share(border(dark[bounds(dark)])) < 0.96:
        return False
    upright = rectangle(dark)
    return upright is not None and len(upright.gaps) in {1, 2}


def _on_dark(colours: Colours, dark: Mask, light: Mask) -> bool:
    """Say whether some mark has dark all round it, as only a mark on a dark floor can."""
    for patch in colours.patches:
        if patch.mark and min(patch.mask.shape) > 2 * FRINGE:
            box = widened(patch.box, 1)
            ring = spread(patch.within(box, dark.shape), 1)
            if np.count_nonzero(dark[box] & ring) > 6 * np.count_nonzero(light[box] & ring):
                return True
    return False


def _evidence(walls: Mask, floor: Mask) -> float:
    """Return from 0 to 3 for how much like a maze these walls and this floor are.

    A maze has an outer wall, and its floor is in one piece, which may cut the walls into several.
    """
    outline = find_outline(walls)
    if outline is None or len(outline.gaps) > 20:
        return 0
    inside, gaps = ~outline.outside, len(outline.gaps)
    # Colours count as both tones, so that a mark parts nothing.
    of_walls, of_floor = _count(~floor & inside), _count(~walls & inside)
    # What runs along the picture's own border may be only the margin of the other tone's maze.
    free = outline.outside.any()
    if gaps and of_walls > of_floor:
        return 3 if free else 2.25
    if gaps > 2 or of_floor > 2:
        return 0
    if gaps or free:
        return 2 if gaps else 2.5
    rows, columns = box = bounds(floor)
    like_a_wall = max(rows.start, columns.start) < 0.75 * outline.pitch
    return 2 if like_a_wall and share(border(floor[box])) > 0.5 else 0


def _count(mask: Mask) -> int:
    """Return the number of pieces, leaving out specks and dents."""
    areas = pieces(mask)[1]
    return int(np.count_nonzero(areas > areas.sum() / 25))

"""Whether a picture's walls are its dark tone or its light one."""

import numpy as np

from clew.errors import Fix, FormatError
from clew.formats.guess.picture.colours import Colours
from clew.formats.guess.picture.outline import Outline, find_outline, rectangle
from clew.formats.masks import Mask, border, bounds, pieces, share, spread, widened

# A tone with less than this part of the width is drawn in lines.
THIN = 0.38


def has_light_walls(colours: Colours) -> bool:
    """Say whether the walls are light. They are dark unless the picture shows otherwise."""
    dark = colours.grey < (colours.dark + colours.light + 1) // 2
    light = ~dark
    for patch in colours.patches:
        dark[patch.box] &= ~patch.mask
        light[patch.box] &= ~patch.mask
    darkness = _darkness(dark)
    if darkness < THIN:
        return False
    # With no light margin for it to be in, a mark with light all round it is on the floor.
    if border(dark).all() and _on_dark(colours, light, dark):
        return False
    thin = darkness > 1 - THIN
    # Plain cases are spared the rest. By chance, a small maze's floor can ring it almost whole.
    if _is_box_with_gaps(dark, 0.96):
        return False
    if _is_box_with_gaps(light, 0.995):
        return True
    outline = find_outline(light)
    evidence = _evidence(light, dark, outline)
    on_dark = _on_dark(colours, dark, light)
    # A tiny ring of light is more likely a corridor than a maze.
    if outline and evidence and (thin or on_dark or outline.winding or evidence == 3):
        score = evidence + 1.1 * thin + 0.7 * on_dark
        is_light = score > _evidence(dark, light, find_outline(dark))
    else:
        # Light lines are walls even so, unless they hang together as paths do.
        is_light = thin and _count(~dark) != 1
    if on_dark and not is_light:
        raise FormatError(
            t"the dark parts look like walls, but a mark lies on them. "
            t"Add {Fix(wall='dark')} or {Fix(wall='light')}."
        )
    return is_light


def _darkness(dark: Mask) -> float:
    """Return the dark tone's part of the width of a wall and a corridor, from some lines across."""
    lengths, tones = [], []
    for view in dark, dark.T:
        lines = view[:: len(view) // 30 | 1]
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


def _is_box_with_gaps(walls: Mask, whole: float) -> bool:
    if share(border(walls[bounds(walls)])) < whole:
        return False
    upright = rectangle(walls)
    return upright is not None and _is_thin(upright, walls) and len(upright.gaps) in {1, 2}


def _on_dark(colours: Colours, dark: Mask, light: Mask) -> bool:
    """Say whether some mark has dark all round it, as only a mark on a dark floor can."""
    for mark in colours.large_marks():
        box = widened(mark.box, 1)
        ring = spread(mark.within(box, dark.shape), 1)
        if np.count_nonzero(dark[box] & ring) > 6 * np.count_nonzero(light[box] & ring):
            return True
    return False


def _evidence(walls: Mask, floor: Mask, outline: Outline | None) -> float:
    """Return from 0 to 3 for how much like a maze these walls and this floor are.

    A maze has an outer wall, and its floor is in one piece, which may cut the walls into several.
    """
    if outline is None or len(outline.gaps) > 20:
        return 0
    inside, gaps = ~outline.outside, len(outline.gaps)
    # What runs along the picture's own border may be only the margin of the other tone's maze.
    free = outline.outside.any()
    if not free and not _is_thin(outline, walls):
        return 0
    # Colours count as both tones, so that a mark parts nothing.
    of_walls, of_floor = _count(~floor & inside), _count(~walls & inside)
    if gaps and of_walls > of_floor:
        return 3 if free else 2.25
    if gaps > 2 or of_floor > 2:
        return 0
    return 2.5 if free and not gaps else 2


def _is_thin(outline: Outline, walls: Mask) -> bool:
    """Say whether a rectangular outer wall has a corridor just inside it, as a margin has not."""
    held = walls[bounds(walls)]
    insets = (max(int(part * outline.pitch), 1) for part in (0.6, 0.9))
    return any((ring := held[k:-k, k:-k]).size and share(border(ring)) < 0.5 for k in insets)


def _count(mask: Mask) -> int:
    """Return the number of pieces, leaving out specks and dents."""
    areas = pieces(mask)[1]
    return int(np.count_nonzero(areas > areas.sum() / 25))

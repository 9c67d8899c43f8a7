"""Whether a drawn picture's walls are its dark tone or its light one."""

from collections.abc import Sequence

import numpy as np

from clew.cells import Cell
from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.colours import Colours
from clew.formats.guess.picture.finding import find_outline
from clew.formats.guess.picture.morphology import border, dilated, pieces, runs, share, widened
from clew.formats.guess.picture.outline import MOST_OPEN, Outline
from clew.formats.guess.picture.rectangle import rectangle
from clew.formats.masks import Mask, bounds

# A tone with less than this part of the width is drawn in lines.
THIN = 0.38
# The part of a rectangle that an outer wall covers. By chance, a small maze's floor can ring it
# almost whole, so more is asked of the light tone.
WHOLE_DARK = 0.96
WHOLE_LIGHT = 0.995
# How like a maze a tone is, from least to most. One with a margin cannot be the other's margin.
UNLIKE, RINGED, GAPPED, RINGED_IN_MARGIN, GAPPED_IN_MARGIN = 0, 2, 2.25, 2.5, 3
# Thin lines outweigh any difference in likeness, and a mark on the dark tone most of them.
FOR_THIN = 1.1
FOR_MARK = 0.7
# A mark in a corner has one tone on more than half its ring, but not on this much.
SURROUNDED = 6 / 7
# How far in, in pitches, the first corridor is looked for.
INSETS = 0.6, 0.9


def has_light_walls(colours: Colours, ends: Sequence[Cell]) -> bool:
    """Say whether the walls are light. They are dark unless the picture or the ends say not."""
    dark = colours.grey < (colours.tones.dark + colours.tones.light + 1) // 2
    light = ~dark
    for patch in colours.patches:
        dark[patch.box] &= ~patch.mask
        light[patch.box] &= ~patch.mask
    darkness = _darkness(dark)
    ends = [end for end in ends if dark[end] or light[end]]
    if ends and len({dark[end] for end in ends}) == 1:
        # The ends stand on the floor, unless they have all missed it in what is plainly a maze.
        if dark[ends[0]]:
            return not _is_plain_maze(dark, darkness, WHOLE_DARK) and bool(light.any())
        return _is_plain_maze(light, 1 - darkness, WHOLE_LIGHT)
    if darkness < THIN:
        return False
    # With no light margin for it to be in, a mark with light all round it is on the floor.
    if border(dark).all() and _lies_on(colours, light):
        return False
    # Plain cases are spared the rest.
    if _is_box_with_gaps(dark, WHOLE_DARK):
        return False
    if _is_box_with_gaps(light, WHOLE_LIGHT):
        return True
    return _is_light_likelier(colours, dark, light, thin=darkness > 1 - THIN)


def _is_plain_maze(walls: Mask, width: float, whole: float) -> bool:
    if (
        _is_box_with_gaps(walls, whole)
        and (upright := rectangle(walls))
        and upright.winding
        and upright.regular
    ):
        return True
    outline = _enclosure(walls) if width < THIN else None
    if outline is None or not (outline.winding and outline.regular):
        return False
    # The margin of a maze of narrow paths looks like an outer wall, but for its width.
    return bool(outline.outside.any()) or _is_thin(outline, walls)


def _is_light_likelier(colours: Colours, dark: Mask, light: Mask, *, thin: bool) -> bool:
    outline = _enclosure(light)
    likeness = _likeness(light, dark, outline)
    on_dark = _lies_on(colours, dark)
    # A tiny ring of light is more likely a corridor than a maze.
    if (
        outline
        and likeness
        and (thin or on_dark or outline.winding or likeness == GAPPED_IN_MARGIN)
    ):
        score = likeness + FOR_THIN * thin + FOR_MARK * on_dark
        is_light = score > _likeness(dark, light, _enclosure(dark))
    else:
        # Light lines are walls even so, unless they hang together as paths do.
        is_light = thin and _count(~dark) != 1
    if on_dark and not is_light:
        raise doubts.mark_on_wall()
    return is_light


def _enclosure(walls: Mask) -> Outline | None:
    outline = find_outline(walls)
    return outline if outline and outline.encloses and outline.slack < MOST_OPEN else None


def _darkness(dark: Mask) -> float:
    """Return the dark tone's part of the width of a wall and a corridor."""
    both = runs(dark)
    if not all(map(len, both)):
        return 0
    darks, lights = (run[run <= np.median(run)].mean() for run in both)
    return float(darks / (darks + lights))


def _is_box_with_gaps(walls: Mask, whole: float) -> bool:
    if share(border(walls[bounds(walls)])) < whole:
        return False
    upright = rectangle(walls)
    return upright is not None and _is_thin(upright, walls) and len(upright.gaps) in {1, 2}


def _lies_on(colours: Colours, tone: Mask) -> bool:
    """Say whether some mark has a tone all round it, as only a mark on the floor can."""
    for mark in (patch for patch in colours.patches if patch.large):
        box = widened(mark.box, 1)
        ring = dilated(own := mark.within(box, tone.shape), 1)
        if share(tone[box][ring & ~own]) > SURROUNDED:
            return True
    return False


def _likeness(walls: Mask, floor: Mask, outline: Outline | None) -> float:
    """Return how much like a maze these walls and this floor are.

    A maze has an outer wall, and its floor is in one piece, which may cut the walls into several.
    """
    if outline is None or len(outline.gaps) > 20:
        return UNLIKE
    inside, gaps = ~outline.outside, len(outline.gaps)
    # What runs along the picture's own border may be only the margin of the other tone's maze.
    margin = outline.outside.any()
    if not margin and not _is_thin(outline, walls):
        return UNLIKE
    # Colours count as both tones, so that a mark parts nothing.
    of_walls, of_floor = _count(~floor & inside), _count(~walls & inside)
    if gaps and of_walls > of_floor:
        return GAPPED_IN_MARGIN if margin else GAPPED
    if gaps > 2 or of_floor > 2:
        return UNLIKE
    return RINGED_IN_MARGIN if margin and not gaps else RINGED


def _is_thin(outline: Outline, walls: Mask) -> bool:
    """Say whether a rectangular outer wall has a corridor just inside it, as a margin has not."""
    held = walls[bounds(walls)]
    insets = (max(int(part * outline.widths.pitch), 1) for part in INSETS)
    return any((ring := held[k:-k, k:-k]).size and share(border(ring)) < 0.5 for k in insets)


def _count(mask: Mask) -> int:
    """Return the number of pieces, leaving out specks and dents."""
    areas = pieces(mask).areas
    return int(np.count_nonzero(areas > areas.sum() / 25))

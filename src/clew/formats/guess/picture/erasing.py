"""Rubbing marks and drawn routes out of a picture, and leaving its walls."""

import numpy as np

from clew.formats.guess.picture.colours import FRINGE, Colours, Patch
from clew.formats.guess.picture.finding import find_outline
from clew.formats.guess.picture.morphology import Bytes, closed, dilated, pieces, share, widened
from clew.formats.masks import Mask

# A line beside a mark is a wall, not its fringe, from this part of the walls' contrast.
LINE = 0.3
# A wall under smeared colour has less than this part of its brightness, or if dark, of the second.
DULL, DULL_AND_DARK = 0.6, 0.85
# A drawn route has less than this part outside the maze, and adds less than that to its area.
BEYOND = 0.25


def is_wall(stroke: Patch, inked: Mask) -> bool:
    """Walls of another colour join the rest. A drawn route stays clear, or cuts up the floor."""
    own = stroke.within(np.s_[0:, 0:], inked.shape)
    rest = inked & ~dilated(own, 1)

    # Without an outside, a line that bars the way from gap to gap is seen to part the floor.
    outline = find_outline(inked & ~own)
    if not (dilated(own, 2) & rest).any():
        # Half of a maze's walls touch the other half nowhere, but complete its outer wall.
        both = None if outline is None or outline.plain else find_outline(inked)
        return bool(
            outline
            and both
            and both.plain
            and share(~both.outside) > (1 + BEYOND) * share(~outline.outside)
        )
    whole = outline is not None and outline.encloses and share(outline.outside[own]) < BEYOND
    inside = ~outline.outside if outline and whole else np.True_

    def rooms(walls: Mask) -> int:
        floor = np.pad(~walls & inside, 1, constant_values=not whole)
        return int(np.count_nonzero(pieces(floor).areas > 16))

    return rooms(inked) <= rooms(rest)


def rub_out(
    patch: Patch, colours: Colours, grey: Bytes, *, light: bool, ink: int, paper: int
) -> None:
    """Turn a colour to floor in `grey`, apart from the walls that it has bled over."""
    box = widened(patch.box, FRINGE)
    mask, grey, pixels = patch.within(box, grey.shape), grey[box], colours.pixels[box]
    fringe = dilated(mask, FRINGE) & ~mask
    if patch.mark:
        fringe &= closed(grey, 1) - grey < LINE * (paper - ink)
    own = ~pixels[mask] if light else pixels[mask]
    own_grey, brightest = grey[mask], own.max(axis=1)

    # Round the edge, take away as much of the colour's darkness as there is of its tint.
    floor = colours.tones.tints[0 if light else 1]
    tint = np.median(pixels[mask], axis=0) - floor
    tint -= tint.mean()
    amount = ((pixels[fringe] - floor) @ tint / max(tint @ tint, 1)).clip(0, 1)
    lifted = grey[fringe] + amount * (paper - np.median(own_grey))
    usual = np.percentile(own_grey, 25)
    grey[fringe] = np.where(2.0 * grey[fringe] > ink + usual, lifted.clip(0, 255), grey[fringe])

    # A wall under smeared colour is duller than the colour itself, or a little duller and darker.
    dullness = np.where(2.0 * own_grey < ink + usual, DULL_AND_DARK, DULL)
    grey[mask] = np.where(brightest < dullness * np.percentile(brightest, 25), ink, paper)

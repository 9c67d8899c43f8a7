"""Rubbing marks and drawn routes out of a picture, and leaving its walls."""

import numpy as np

from clew.formats.guess.picture.colours import FRINGE, Colours, Patch
from clew.formats.guess.picture.morphology import Bytes, closed, dilated, pieces, share, widened
from clew.formats.guess.picture.outline import find_outline
from clew.formats.masks import Mask

# A line beside a mark is a wall, not its fringe, from this part of the walls' contrast.
LINE = 0.3


def is_wall(stroke: Patch, inked: Mask) -> bool:
    """Walls of another colour join the rest. A drawn route stays clear, or cuts up the floor."""
    own = stroke.within(np.s_[0:, 0:], inked.shape)
    rest = inked & ~dilated(own, 1)
    if not (dilated(own, 2) & rest).any():
        return False

    # Without an outside, a line that bars the way from gap to gap is seen to part the floor.
    outline = find_outline(inked & ~own)
    whole = outline is not None and outline.encloses and share(outline.outside[own]) < 0.3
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
    dullness = np.where(2.0 * own_grey < ink + usual, 0.85, 0.6)
    grey[mask] = np.where(brightest < dullness * np.percentile(brightest, 25), ink, paper)

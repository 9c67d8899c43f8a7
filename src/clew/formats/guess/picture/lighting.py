"""Evening out a photograph's light, so that its paper is white and all but its lines fade away."""

from typing import cast

import cv2
import numpy as np

from clew.formats.guess.picture.morphology import Bytes, closed
from clew.formats.guess.picture.pixels import lightness
from clew.formats.masks import Mask

# Whatever is dark and wider than this part of the picture is a shadow or a desk, not a wall.
WIDEST_WALL = 1 / 14
# Light is never made up by more than it takes to turn this grey white, as noise grows with it.
DIMMEST = 64
# Ground with less than this part of the paper's light is off the sheet.
OFF_SHEET = 0.3


def evened(pixels: Bytes, widest: float, *, light: bool) -> tuple[Bytes, Mask]:
    """Return the picture as if its floor were white, or black under `light` walls.

    With it comes what is off the sheet. `widest` is the width of the widest wall.
    """
    pixels = ~pixels if light else pixels
    # Smoothing keeps noise from raising the paper's tone, but must not move a shadow's edge.
    radius, smooth = max(widest / 2, 2), cast("Bytes", cv2.blur(pixels, (3, 3)))
    paper = np.minimum(closed(smooth, radius), closed(pixels, radius))
    darker = cv2.subtract(paper, pixels)
    depth = cast("Bytes", cv2.divide(darker, np.maximum(paper, DIMMEST), scale=255))
    lit = lightness(paper)
    off = lit < OFF_SHEET * np.percentile(lit[::4, ::4], 90)
    return depth if light else ~depth, off


def has_light_lines(grey: Bytes) -> bool:
    """Say whether more of a picture's detail is lighter than its surroundings than is darker."""
    usual = cv2.medianBlur(grey, max(int(max(grey.shape) * WIDEST_WALL) | 1, 3))
    lighter, darker = (
        cv2.norm(cv2.subtract(*pair), cv2.NORM_L2) for pair in ((grey, usual), (usual, grey))
    )
    return lighter > darker

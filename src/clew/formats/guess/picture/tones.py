"""The two tones that a picture is drawn in, and whether they are the same all over."""

from typing import NamedTuple

import numpy as np

from clew.cells import Array
from clew.formats.guess.picture.morphology import Bytes
from clew.formats.guess.picture.pixels import lightness
from clew.formats.masks import Mask

# A colour is this far from grey, and from every blend of the two tones.
VIVID = 40
# Pixels that are enough to find the tones by.
SAMPLE = 20_000
# A step in grey that is more than noise.
EDGE = 20
# A grey within this part of the contrast of a tone is that tone.
SAME_TONE = 0.1
# In a picture that is evenly lit, no more than this part is broad ground of a third tone.
UNEVEN = 0.04
# A drawing's broad ground is within so many greys of a few: wall, floor and margin.
FLAT = 4
FLAT_TONES = 3
# A camera leaves more than this part of a picture in other greys.
MOTTLED = 0.25


class Tones(NamedTuple):
    """What most of a picture is drawn in."""

    dark: int
    light: int
    tints: Array[np.float64]
    """The red, green and blue of the dark tone and of the light one."""
    even: bool
    """Whether the tones are the same all over, as they are not in a photograph."""
    flat: bool
    """Whether much of it is in a few exact greys, as a screenshot is."""
    crisp: bool
    """Whether there seems to be nothing between them."""


def find_tones(pixels: Bytes) -> Tones:
    """Return the tones on the two sides of the sharpest edges.

    Most edges part a wall from the floor, however large the margin or the marks are.
    """
    one, other = _neighbours(pixels)
    grey, beside = (lightness(side)[0].astype(np.int16) for side in (one, other))
    height = np.abs(grey - beside)
    if (clear := height[height > EDGE]).size:
        sharp = height >= np.percentile(clear, 90) / 2
        rising, falling = sharp & (grey > beside), sharp & (grey < beside)
        sides = [one[:, falling], other[:, rising]], [one[:, rising], other[:, falling]]
        darks, lights = map(np.hstack, sides)
    else:
        whole, row = lightness(pixels), pixels.reshape(1, -1, *pixels.shape[2:])
        darks, lights = row[:, [whole.argmin()]], row[:, [whole.argmax()]]
    dark, light = (int(np.median(lightness(side))) for side in (darks, lights))
    tints = np.array([np.median(side[0], axis=0) for side in (darks, lights)])
    crisp = bool(_in_tone(one, dark, light).all())
    return Tones(dark, light, tints, *_evenness(pixels, dark, light), crisp)


def _neighbours(pixels: Bytes) -> list[Bytes]:
    """Return two rows, of pixels that are one or three apart on some lines across the picture."""
    pairs = []
    for view in pixels, pixels.swapaxes(0, 1):
        count, length = view.shape[:2]
        lines = view[np.linspace(0, count - 1, min(count, SAMPLE // length + 8), dtype=int)]
        pairs += [(lines[:, gap:], lines[:, :-gap]) for gap in (1, 3)]
    pairs.append((pixels[:1, :1],) * 2)
    return [
        np.hstack([part.reshape(1, -1, *pixels.shape[2:]) for part in side])
        for side in zip(*pairs, strict=True)
    ]


def _in_tone(row: Bytes, dark: int, light: int) -> Mask:
    """Say which of a row of pixels are in one of the tones, or are plainly a colour."""
    grey, slack = lightness(row)[0].astype(np.int16), SAME_TONE * (light - dark)
    toned: Mask = (grey <= dark + slack) | (grey >= light - slack)
    return toned if row.ndim == 2 else toned | (np.ptp(row[0], axis=1) >= 2 * VIVID)


def _evenness(pixels: Bytes, dark: int, light: int) -> tuple[bool, bool]:
    """Say whether the broad parts of a picture, as against its lines, are in the two tones."""
    rows, columns = (np.linspace(0, side - 5, 50, dtype=int).clip(0) for side in pixels.shape[:2])
    squares = [
        pixels[np.ix_((rows + down) % len(pixels), (columns + across) % pixels.shape[1])]
        for down, across in ((2, 2), (0, 0), (0, 4), (4, 0), (4, 4), (2, 0), (0, 2), (2, 4), (4, 2))
    ]
    greys = np.array([lightness(square).ravel() for square in squares])
    centres = squares[0].reshape(1, -1, *pixels.shape[2:])
    broad = np.ptp(greys, axis=0) <= EDGE
    toned = np.count_nonzero(broad & ~_in_tone(centres, dark, light)) <= UNEVEN * broad.size
    # A camera spreads even a well lit sheet over many greys.
    counts = np.bincount(greys.mean(axis=0)[broad].round().astype(int), minlength=256)
    for _ in range(FLAT_TONES):
        peak = int(np.convolve(counts, np.ones(2 * FLAT + 1), "same").argmax())
        counts[max(peak - FLAT, 0) : peak + FLAT + 1] = 0
    rest = int(counts.sum()) / broad.size
    return bool(toned) and rest <= 2 * UNEVEN, rest < MOTTLED

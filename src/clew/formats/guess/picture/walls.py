"""Which pixels are walls, once it is settled whether walls are dark or light."""

import numpy as np

from clew._kernels.io.pixels import look_up
from clew.cells import Array
from clew.errors import FormatError
from clew.formats.guess.picture.colours import FRINGE, Colours, Patch
from clew.formats.masks import (
    Mask,
    border,
    bounds,
    edge_length,
    labelled,
    pieces,
    spread,
    widened,
)

# A pixel is a wall when it is this far from the floor's tone towards the wall's...
SOLID = 0.3
# ...or when it lies in a thin line that is this far. The faintest that noise allows is used.
FAINT = 0.1, 0.16, 0.24, 0.35, 0.5


def find_walls(colours: Colours, *, light: bool) -> tuple[Mask, bool]:
    """Return the walls, and whether they are soft. Marks are floor, and so are drawn routes."""
    # From here on the walls are dark.
    grey = ~colours.grey if light else np.array(colours.grey, copy=bool(colours.patches))
    ink, paper = (255 - colours.light, 255 - colours.dark) if light else colours[2:4]
    if ink == paper:
        return grey < 128, False
    for patch in colours.patches:
        if patch.mark or not _is_wall(patch, grey < paper - SOLID * (paper - ink)):
            _rub_out(patch, colours, grey, light=light, ink=ink, paper=paper)
    slack = int(FAINT[0] * (paper - ink))
    walls = grey <= ink + slack
    crisp = np.count_nonzero(walls) + np.count_nonzero(grey >= paper - slack) == grey.size
    walls = walls if crisp else _soft_walls(grey, ink, paper)
    for patch in colours.large_marks():
        _remove_rim(patch, walls)
    return walls, not crisp


def _remove_rim(mark: Patch, walls: Mask) -> None:
    """Clear a line drawn round a mark, if it stands free of the walls."""
    box = widened(mark.box, FRINGE + max(mark.mask.shape) // 4)
    own = mark.within(box, walls.shape)
    if np.count_nonzero(walls[box] & spread(own, FRINGE)) > edge_length(np.pad(own, 1)) / 2:
        labels = labelled(walls[box], corners=True)
        walls[box] &= np.isin(labels, border(labels))


def _is_wall(stroke: Patch, inked: Mask) -> bool:
    """Walls of another colour join the rest. A drawn route stays clear, or cuts up the floor."""
    own = stroke.within(np.s_[0:, 0:], inked.shape)
    rest = inked & ~spread(own, 1)
    if not (spread(own, 2) & rest).any():
        return False

    def rooms(walls: Mask) -> int:
        return int(np.count_nonzero(pieces(np.pad(~walls, 1, constant_values=True))[1] > 16))

    return rooms(inked) <= rooms(rest)


def _rub_out(
    patch: Patch, colours: Colours, grey: Array[np.uint8], *, light: bool, ink: int, paper: int
) -> None:
    """Turn a colour to floor in `grey`, apart from the walls that it has bled over."""
    box = widened(patch.box, FRINGE)
    mask, grey, pixels = patch.within(box, grey.shape), grey[box], colours.pixels[box]
    fringe = spread(mask, FRINGE) & ~mask
    if patch.mark:
        fringe &= _valleys(grey) < SOLID * (paper - ink)
    own = ~pixels[mask] if light else pixels[mask]
    own_grey, brightest = grey[mask], own.max(axis=1)

    # Round the edge, take away as much of the colour's darkness as there is of its tint.
    floor = colours.tints[0 if light else 1]
    tint = np.median(pixels[mask], axis=0) - floor
    tint -= tint.mean()
    amount = ((pixels[fringe] - floor) @ tint / max(tint @ tint, 1)).clip(0, 1)
    lifted = grey[fringe] + amount * (paper - np.median(own_grey))
    usual = np.percentile(own_grey, 25)
    grey[fringe] = np.where(2.0 * grey[fringe] > ink + usual, lifted.clip(0, 255), grey[fringe])

    # A wall under smeared colour is duller than the colour itself, or a little duller and darker.
    dullness = np.where(2.0 * own_grey < ink + usual, 0.85, 0.6)
    grey[mask] = np.where(brightest < dullness * np.percentile(brightest, 25), ink, paper)


def _soft_walls(grey: Array[np.uint8], ink: int, paper: int) -> Mask:
    """Find the walls of a picture that was smoothed, shrunk, compressed or photographed."""
    lit = _lighting(grey, ink, paper)

    def contrast(part: float) -> Array[np.uint8]:
        return look_up(lit, ((np.arange(256) - ink).clip(0) * part).astype(np.uint8))

    depth = lit - np.minimum(grey, lit)
    valley = _valleys(grey)
    strong = depth > contrast(0.5)
    box = bounds(strong)
    edges = edge_length(strong)
    tolerated = edges / 100
    frail = paper - ink < 128 and 2 * np.count_nonzero(strong) < 2.5 * edges
    for faint in FAINT:
        walls = (depth > contrast(max(faint, SOLID))) | (valley > contrast(faint))
        labels, areas = pieces(walls, corners=True)
        specks = areas < 8
        specks[0] = False
        if specks.any():
            specks[labels[strong]] = False
            walls &= ~specks[labels]
        # Faint specks are noise, and faint lines that chop up the floor are a grid or a blur.
        rooms = np.sort(pieces(~walls[box])[1])
        if specks.sum() <= tolerated and rooms[-3:].sum() >= rooms.sum() / 2:
            break
        if specks.sum() > tolerated and faint == FAINT[2] and frail:
            raise FormatError(
                "the walls are too faint to tell from the noise. Use a larger or cleaner copy."
            )
    return walls


def _valleys(grey: Array[np.uint8]) -> Array[np.uint8]:
    """Return how much darker each pixel is than both sides of the thin line that it lies in."""
    return ~spread(~spread(grey, 1), 1) - grey


def _lighting(grey: Array[np.uint8], ink: int, paper: int) -> Array[np.uint8]:
    """Return the floor's tone at each pixel, which varies in a photograph."""
    from PIL import Image

    rows, columns = grey.shape
    block = max(max(rows, columns) // 32, 8)
    peaks = np.maximum.reduceat(grey, np.arange(0, columns, block), axis=1)
    peaks = np.maximum.reduceat(peaks, np.arange(0, rows, block), axis=0)
    # A block that is all wall takes the tone of those around it.
    peaks = (~spread(~spread(peaks, 2), 2)).clip((ink + paper + 1) // 2, paper)
    return np.asarray(Image.fromarray(peaks).resize((columns, rows), Image.Resampling.BILINEAR))

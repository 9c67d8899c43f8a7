"""From the pixels of a picture to a maze: each view of it is read until one is believed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from clew.cells import Cells, as_cells
from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.attempt import SAME_LENGTH, Attempt, Question
from clew.formats.guess.picture.blockage import joined_by_walls
from clew.formats.guess.picture.colours import separate
from clew.formats.guess.picture.ends import End
from clew.formats.guess.picture.morphology import Bytes
from clew.formats.guess.picture.sides import has_light_walls
from clew.formats.guess.picture.tiles import without_grid
from clew.formats.guess.picture.tones import Tones, find_tones
from clew.formats.guess.picture.verdict import best_reading
from clew.formats.guess.picture.views import View, as_drawn, photographed
from clew.formats.guess.picture.walls import BOLD, find_ink
from clew.formats.request import ROLES
from clew.maze import Parts

# A picture with a side shorter than this is no photograph.
SMALLEST_PHOTO = 64


class Reading(NamedTuple):
    """What was made of one view of a picture."""

    view: View
    light: bool
    result: Attempt


def read_picture(
    pixels: Bytes, cells: Mapping[str, Cells | None], light: bool | None
) -> tuple[Parts, list[str]]:
    """Return the maze in a picture, and the phrases that say how it was understood.

    `cells` has the ends that were given, and `light` says whether walls are, if that was said.
    """
    shape = pixels.shape[0], pixels.shape[1]
    given = [
        End(role, (row, column))
        for role in ROLES
        if (some := cells.get(role)) is not None
        for row, column in as_cells(some, shape, role).tolist()
    ]
    tiles = without_grid(pixels)
    view, light, result = _best(pixels if tiles is None else tiles, given, light)
    if result.doubt:
        raise result.doubt
    # An end that was given keeps its own pixel, unless it had to move.
    ends = [end._replace(cell=view.outward(end.cell)) for end in result.ends]
    ends[: len(given)] = [new if new.origin else old for old, new in zip(given, ends, strict=False)]
    facts = ["light walls" if light else "dark walls"]
    facts += ["lighting evened out"] * view.photo + ["grid lines ignored"] * (tiles is not None)
    facts += [f"{end.role} {end.cell} {end.origin}" for end in ends if end.origin]
    if not result.complete:
        outline = result.outline
        facts.append(f"gaps in the outer wall: {len(outline.gaps)}" if outline else "no outer wall")
    starts, goals = ([end.cell for end in ends if end.role == role] for role in ROLES)
    walls = view.restored(result.walls, shape)
    return {"walls": walls, "start": np.array(starts) if starts else None, "goal": goals}, facts


def _best(pixels: Bytes, given: list[End], light: bool | None) -> Reading:
    """Return the first view that shows a maze with a way through, or else the most telling."""
    tones = find_tones(pixels)
    readings: list[Reading] = []
    for view in _views(pixels, tones, given, light):
        reading = _read(view, given, light)
        result, outline = reading.result, reading.result.outline
        if outline and view.cuts(outline.box, pixels.shape):
            continue
        # As drawn, a picture of uneven tones is read only if its maze's own part is even.
        if readings and outline and not (view.photo or find_tones(view.pixels[outline.box]).even):
            continue
        if tones.crisp or (result.solved and (outline or tones.even)):
            return reading
        readings.append(reading)
        # Another view could only get past a doubt about a maze that is in plain sight by luck.
        if outline and result.clear and (tones.even or result.route or outline.plain):
            break
    return _most_telling(readings, tones)


def _most_telling(readings: list[Reading], tones: Tones) -> Reading:
    enclosed = [each for each in readings if each.result.outline and each.result.clear]
    solved = [each for each in readings if each.result.solved]
    best = (enclosed or solved or readings)[0]
    # With neither an outer wall nor even light to go by, an answer needs a second view.
    steps = [each.view.factor * each.result.route.steps for each in solved if each.result.route]
    if best.result.solved and (len(steps) < 2 or max(steps) > (1 + SAME_LENGTH) * min(steps)):
        best.result.doubt = doubts.wall_less()
    elif best.result.standing and not (best.result.route or best.result.doubt or tones.even):
        best.result.doubt = doubts.blocked()
    return best


def _views(pixels: Bytes, tones: Tones, given: list[End], light: bool | None) -> Iterator[View]:
    small = min(pixels.shape[:2]) < SMALLEST_PHOTO
    drawn = tones.even or tones.crisp or small
    if drawn:
        yield as_drawn(pixels, tones)
    if not small:
        yield from photographed(pixels, [end.cell for end in given], light)
    if tones.flat and not drawn:
        yield as_drawn(pixels, tones)


def _read(view: View, given: list[End], light: bool | None) -> Reading:
    original, given = given, [end._replace(cell=view.inward(end.cell)) for end in given]
    colours = separate(view.pixels, view.tones)
    light = view.light if view.photo else light
    guessed = light is None
    light = has_light_walls(colours, [end.cell for end in given]) if light is None else light
    ink, patches = find_ink(colours, light=light)
    marks = [patch for patch in patches if patch.mark]
    drawn = [patch.within(np.s_[0:, 0:], ink.grey.shape) for patch in patches if not patch.mark]
    strokes = np.logical_or.reduce(drawn) if drawn else None
    soft = view.photo or ink.crisp is None
    question = Question(given, marks, strokes, soft, view.off, light, view.outward)
    result = best_reading(ink, question)
    if guessed and len(marks) > 1 and joined_by_walls(result, question, ink.solid(BOLD)):
        if light:
            return _read(view, original, light=False)
        result.doubt = doubts.reversed_tones()
    return Reading(view, light, result)

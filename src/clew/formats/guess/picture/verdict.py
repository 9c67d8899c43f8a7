"""Choosing among the readings of a picture at each threshold.

Fainter thresholds find more walls, so the faintest that leaves a clear maze with a way through is
the safest. It is believed if a threshold beside it has the same answer.
"""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from clew.formats.guess.picture import doubts
from clew.formats.guess.picture.attempt import TIDY, Attempt, Question, attempt
from clew.formats.guess.picture.blockage import NARROW, false_block
from clew.formats.guess.picture.morphology import dilated
from clew.formats.guess.picture.outline import WHOLE
from clew.formats.guess.picture.walls import BOLD, LEVELS, Ink

# A bolder threshold may drop smudges, but it has to keep this part of the maze...
KEPT = 0.85
# ...and its corridors may grow no more than so many times.
WIDENED = 1.35
# A line of this much contrast is no smudge, so a route through it is in doubt.
PLAIN_TO_SEE = LEVELS[LEVELS.index(BOLD) - 1]


class Ladder:
    """The attempts from the faintest threshold to the boldest, each made when first needed."""

    def __init__(self, ink: Ink, question: Question) -> None:
        self.ink, self.question = ink, question
        self.made: dict[float, Attempt] = {}

    def at(self, level: float) -> Attempt:
        if level not in self.made:
            self.made[level] = attempt(self.ink.walls(level), self.ink.solid(BOLD), self.question)
        return self.made[level]

    def __iter__(self) -> Iterator[Attempt]:
        # If even the bold walls chop up the floor, so do all the fainter ones.
        hopeless = self.at(LEVELS[0]).chopped and self.at(BOLD).chopped
        return (self.at(level) for level in LEVELS if level >= BOLD or not hopeless)


def best_reading(ink: Ink, question: Question) -> Attempt:
    """Return the attempt to believe, or else the one whose doubt is the most telling."""
    if ink.crisp is not None and (not question.soft or ink.ink == ink.paper):
        return _checked(attempt(ink.crisp, ink.crisp, question), question)
    tried: list[Attempt] = []
    for variant in chain([ink], ink.without_hairlines()):
        # Only graph paper, or notes on a maze of thick walls, can be erased with no harm.
        thickest = max((each.size.wall for each in tried if each.outline), default=0)
        if tried and not _is_meshed(tried) and thickest < 2 * variant.erased:
            break
        ladder = Ladder(variant, question)
        found = _enclosed(ladder, tried)
        if not (found or tried or any(each.outline and each.clear for each in ladder)):
            found = _unenclosed(ladder)
        if found:
            return found
        tried += ladder
        if any(each.outline and each.solved and each.clear for each in list(ladder)[:-1]):
            break
    return _checked(_most_telling(tried), question)


def _enclosed(ladder: Ladder, earlier: list[Attempt]) -> Attempt | None:
    """Return the faintest answer within an outer wall that holds up, with no noise if it can be."""
    fainter, noisy = list(earlier), None
    for this, following in pairwise(ladder):
        if this.outline and this.solved and _holds(this, following, fainter):
            if not this.noisy:
                return this
            noisy = this if this.islands <= TIDY else noisy
        elif noisy and this.outline and this.clear:
            break
        fainter.append(this)
    return noisy


def _unenclosed(ladder: Ladder) -> Attempt | None:
    """Return the faintest answer that holds up, where there is no outer wall."""
    for at, (this, following) in enumerate(pairwise(ladder)):
        if this.solved and this.clear and _holds(this, following, list(islice(ladder, at))):
            # Among obstacles, blur can as well close a way as noise can open one.
            if this.size.wall < NARROW:
                return this
            plain = ladder.at(PLAIN_TO_SEE)
            barred = plain.clear and plain.standing and plain.route is None
            return this if this.agrees(ladder.at(BOLD)) and not barred else None
    return None


def _holds(this: Attempt, following: Attempt, fainter: list[Attempt]) -> bool:
    """Say whether an answer is borne out by a threshold beside it, and gainsaid by none."""
    alike = [each for each in fainter if bool(each.outline) == bool(this.outline)]
    alike = [each for each in alike if not _frames(each, this)]
    clear = [each for each in alike if each.clear and each.area >= KEPT * this.area]
    if any(each.solved and not each.agrees(this) for each in clear):
        return False
    # What a fainter threshold found and this does not may be walls, unless it was graph paper.
    if not _is_meshed(fainter):
        if any(_has_lost_walls(this, each) for each in clear):
            return False
        if any(_has_lost_outline(this, each) for each in alike):
            return False
    if following.outline and following.outline.plain and this.area < KEPT * following.area:
        return False
    tidy, steady = this.islands <= TIDY, following.islands <= WIDENED * this.islands + 1
    if this.agrees(following) and (tidy or (steady and following.solved)):
        return True
    if any((each.solved or (each.noisy and tidy)) and this.agrees(each) for each in fainter[-1:]):
        return True
    # In a maze with no loops, each of the faint walls is needed.
    winding = this.outline is not None and this.outline.winding
    same_ends = following.complete and this.has_ends_of(following)
    return tidy and winding and this.clear and same_ends and not clear


def _frames(fainter: Attempt, this: Attempt) -> bool:
    """Say whether a fainter outline is only the edge of the sheet, clear of a whole maze."""
    if not (fainter.outline and this.outline and this.outline.plain and this.islands <= TIDY):
        return False
    if fainter.area * KEPT < this.area:
        return False
    if not fainter.outline.plain and this.outline.slack < WHOLE:
        return True
    return not (dilated(~this.outline.outside, this.size.corridor) & fainter.outline.outside).any()


def _is_meshed(attempts: list[Attempt]) -> bool:
    return any(each.chopped and not each.noisy for each in attempts)


def _has_lost_walls(this: Attempt, fainter: Attempt) -> bool:
    if fainter.size.corridor < NARROW or (
        this.outline and fainter.outline and this.outline.regular > fainter.outline.regular
    ):
        return False
    return (
        this.size.corridor > WIDENED * fainter.size.corridor + 1
        or this.area < KEPT * fainter.area
        or this.built < KEPT * fainter.built
        or this.islands > 2 * (fainter.islands + TIDY)
    )


def _has_lost_outline(this: Attempt, fainter: Attempt) -> bool:
    """Say whether a whole outer wall, even one seen through noise, has shrunk or sprung a gap."""
    if (
        fainter.outline is None
        or fainter.chopped
        or not (fainter.outline.plain and fainter.outline.regular)
    ):
        return False
    return this.area < KEPT * fainter.area or (fainter.complete and not this.has_ends_of(fainter))


def _most_telling(tried: list[Attempt]) -> Attempt:
    def rank(each: Attempt) -> tuple[bool, ...]:
        return each.clear, each.outline is not None, each.route is not None, each.complete

    best = max(tried, key=rank)
    # Bold noise is not despeckled. It shows as crumbs of floor within a ragged outline.
    ragged = best.outline is not None and not best.outline.plain and best.size.corridor < NARROW
    broken = ragged and best.route is None and not all(each.clear for each in tried)
    if best.noisy or broken:
        best.doubt = doubts.noisy()
    # A block is not believed if some threshold has a way past it.
    elif best.doubt is None and best.complete and any(each.route for each in tried):
        best.doubt = doubts.unstable()
    return best


def _checked(result: Attempt, question: Question) -> Attempt:
    if result.standing and result.route is None and result.doubt is None:
        result.doubt = false_block(result, question)
    return result

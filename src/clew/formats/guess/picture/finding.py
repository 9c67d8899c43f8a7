"""Choosing the outer wall from among a picture's frames, captions and pieces of maze."""

from collections.abc import Sequence
from itertools import islice

from clew.cells import Cell
from clew.formats.guess.picture.closing import outline_round
from clew.formats.guess.picture.morphology import (
    pieces,
    share,
)
from clew.formats.guess.picture.network import SHORT, networks, strands
from clew.formats.guess.picture.outline import (
    FURNISHED,
    MOST_OPEN,
    WHOLE,
    Outline,
)
from clew.formats.guess.picture.rectangle import is_frame, rectangle
from clew.formats.masks import Mask

# How many pieces are tried as the seed of a maze, and how many neighbours are added to each.
SEEDS = 4
NEIGHBOURS = 6
# An outline is part of a broken maze that has so many times its walls, or more if it looks whole.
OUTGROWN, DWARFED = 1.3, 2.5


def find_outline(walls: Mask, ends: Sequence[Cell] = ()) -> Outline | None:
    """Return the maze's outer wall, which is not any frame round the page, or None."""
    upright = rectangle(walls)
    if upright is not None and not is_frame(walls[upright.box], upright.widths):
        # With the ends known to be inside a rectangle, its dents are caves, not the outside.
        if upright.neat or (ends and not any(upright.outside[end] for end in ends)):
            return upright
        upright = None
    found = _any_shape(walls, ends)
    is_maze = found and found.encloses and found.gaps and all(map(found.reaches, ends))
    return found if is_maze or upright is None else upright


def _any_shape(walls: Mask, ends: Sequence[Cell]) -> Outline | None:
    """Grow a maze from each of the likeliest pieces, and return the outline of the best."""
    parts = pieces(walls, corners=True)
    long = strands(parts)
    tried: dict[frozenset[int], Outline] = {}
    found: list[tuple[Outline, bool]] = []
    for seed in long[:SEEDS]:
        if seed.length * SHORT < long[0].length:
            break
        # The rest of a maze that is plainly whole is not worth growing another from.
        inside = [other for other, bare in found if not other.outside[*seed.edge[0]] and not bare]
        if any(other.plain and other.gaps for other in inside):
            continue
        steps: list[Outline] = []
        for network in islice(networks(parts, seed, long), NEIGHBOURS):
            if network.framed and any(step.encloses for step in steps):
                break
            if network.labels not in tried:
                tried[network.labels] = outline_round(network, parts)
            steps.append(outline := tried[network.labels])
            if outline.encloses and outline.slack < WHOLE and outline.neat:
                break
        best = min(steps, key=lambda outline: (not outline.encloses, outline.slack))
        if not any(best is other for other, _ in found):
            found.append((best, seed.bare))
    return _chosen(found, ends) if found else None


def _chosen(found: list[tuple[Outline, bool]], ends: Sequence[Cell]) -> Outline:
    """Choose among outlines, each given with whether it grew from a line that has no branches."""
    found.sort(key=lambda pair: -pair[0].edges)
    closed = [pair for pair in found if pair[0].encloses]
    if not closed:
        return found[0][0]
    holding = [pair for pair in closed if all(pair[0].reaches(end, 2) for end in ends)]
    (best, bare), *others = holding or closed
    rivals = 0
    for other, _ in others:
        if (other.outside | best.outside).all():
            rivals += other.winding and 3 * other.edges > best.edges
        elif _is_framed(other, best, bare, ends):
            best, bare = other, False
    for other, bare in found:
        if not other.encloses and not bare and _is_part(best, other):
            return other
    return best._replace(rivals=rivals)


def _is_part(part: Outline, whole: Outline) -> bool:
    """Say whether an outline is only a part of a maze whose outer wall is broken."""
    alike = all(
        0.5 < ours / theirs < 2 for ours, theirs in zip(part.widths, whole.widths, strict=True)
    )
    larger = whole.edges > (DWARFED if part.plain else OUTGROWN) * part.edges
    return alike and larger and share(whole.outside[~part.outside]) < MOST_OPEN


def _is_framed(inner: Outline, outer: Outline, bare: bool, ends: Sequence[Cell]) -> bool:
    """Say whether an outline is only a frame round another, rather than its outermost ring."""
    if inner.plain and inner.regular and inner.winding and outer.openness > MOST_OPEN / 2:
        return True
    if len(inner.gaps) not in {1, 2} or not inner.neat:
        return False
    if len(ends) > 1 and all(inner.gap_near(end, 1) for end in ends):
        return len(inner.gaps) == 2
    if not bare and 2 * inner.edges < outer.edges:
        return False
    if outer.neat and 0 < len(outer.gaps) <= 2 and (not bare or len(outer.gaps) >= len(inner.gaps)):
        return False
    return inner.edges > FURNISHED * inner.length * (1 - inner.openness) or inner.winding

"""Filling in a map's table of steps from the rules of movement."""

from itertools import combinations
from math import hypot, inf

import cython
from cython.cimports.clew._kernels.grid.directions import column_step, row_step
from cython.cimports.clew._kernels.grid.map import Map
from cython.cimports.clew._kernels.grid.steps import Vector, in_axial
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.math import M_SQRT2

STEPS = tuple([(row_step(direction), column_step(direction)) for direction in range(8)])
# Axial coordinates have no step up-left or down-right.
_HEXAGONAL = cython.declare(cython.int, 0b11001111)
# The estimate counts no step as more than this many of the shortest, which bounds its rounding.
_MOST_STRETCH = 64


def tabulate_plain(map: cython.pointer[Map]) -> cython.void:
    """Fill in the table for squares that have no other rule."""
    for direction in range(8):
        map.offsets[direction] = row_step(direction) * map.columns + column_step(direction)
        map.lengths[direction] = 1 if direction < 4 else M_SQRT2
        map.bearings[direction] = map.directions[direction] = direction
    map.legal[0] = map.legal[1] = 255
    map.flat = map.plain = map.symmetric = True


def tabulate_rules(map: cython.pointer[Map], movement: object) -> cython.int:
    """Change the plain table to suit the rules. The caller keeps their arrays alive."""
    map.wraps_rows, map.wraps_columns = movement.wrap
    map.mean = movement.pay == "mean"
    map.flat = not (any(movement.wrap) or movement.links)
    if movement.layout:
        _hexagons(map, movement.layout)
    elif movement.lengths:
        vertical, horizontal, diagonal = (*movement.lengths, hypot(*movement.lengths[:2]))[:3]
        map.lengths = [vertical] * 2 + [horizontal] * 2 + [diagonal] * 4
    for step, factor in (movement.direction_cost or {}).items():
        direction: cython.int = STEPS.index(step)
        if not isinstance(factor, float):
            map.factors[direction], map.factored = (
                cython.cast(cython.p_double, address(factor)),
                True,
            )
        elif factor == inf:
            map.legal[0] &= ~(1 << direction)
            map.legal[1] &= ~(1 << direction)
        else:
            map.lengths[direction] *= factor
    lengths = list(map.lengths)[: 4 if movement.moves == 4 else 8]
    usual = lengths == ([1] * 4 + [M_SQRT2] * 4)[: len(lengths)] and map.legal[0] == 255
    map.plain = map.flat and usual and not map.factored
    return 0


@cython.cfunc
def _hexagons(map: cython.pointer[Map], layout: str) -> cython.int:
    map.shifts_rows, map.shifts_columns = layout.endswith("-r"), layout.endswith("-q")
    map.shifts_even = layout.startswith("even")
    map.lengths = [1] * 8
    for parity in range(2):
        map.legal[parity] = 0
        for direction in range(8):
            map.bearings[8 * parity + direction] = map.directions[8 * parity + direction] = 0
        for direction in range(8):
            way = in_axial(map, parity, parity, Vector(row_step(direction), column_step(direction)))
            step = way.down, way.across
            bearing: cython.int = STEPS.index(step) if step in STEPS else 8
            if _HEXAGONAL >> bearing & 1:
                map.legal[parity] |= 1 << direction
                map.bearings[8 * parity + direction] = bearing
                map.directions[8 * parity + bearing] = direction
    return 0


def tabulate_least(map: cython.pointer[Map], movement: object) -> cython.int:
    """Work out what the estimate needs, once it is known whether any diagonal is open."""
    if map.plain:
        for direction in range(8):
            map.least[direction] = map.lengths[direction] if direction < map.moves else 2
        map.shortest, map.longest = 1, map.lengths[map.moves - 1]
        return 0
    wraps: cython.bint = map.wraps_rows or map.wraps_columns
    least, most = [inf] * 8, 0.0
    for parity in range(1 + (map.shifts_rows | map.shifts_columns)):
        for direction in range(map.moves):
            low, high = (
                movement.factor_range(STEPS[direction]) if map.factors[direction] else (1, 1)
            )
            if map.legal[parity] >> direction & 1 and low < inf:
                bearing = direction if wraps else map.bearings[8 * parity + direction]
                least[bearing] = min(least[bearing], map.lengths[direction] * low)
                most = max(most, map.lengths[direction] * high)
    map.shortest, map.longest = (min(least), most) if most else (1, 1)
    least = [min(length, _MOST_STRETCH * map.shortest) for length in least]
    # The estimate takes the shorter way round each seam, so that must be the cheaper way.
    least = _symmetric(least) if wraps else _convex(least)
    map.least = least
    shifted: cython.bint = map.shifts_rows or map.shifts_columns
    map.symmetric = wraps or (least == _symmetric(least) and not shifted)
    return 0


def _convex(lengths: list[float]) -> list[float]:
    """Lower each length to that of the cheapest mix of two steps that goes the same way."""
    least = list(lengths)
    for one, other in combinations(range(8), 2):
        (a, b), (p, q) = STEPS[one], STEPS[other]
        for direction, (down, across) in enumerate(STEPS if a * q - b * p else ()):
            first = (down * q - across * p) / (a * q - b * p)
            second = (a * across - b * down) / (a * q - b * p)
            if first >= 0 and second >= 0:
                mix = first * lengths[one] + second * lengths[other]
                least[direction] = min(least[direction], mix)
    return least


def _symmetric(lengths: list[float]) -> list[float]:
    """Lower the lengths until mirror images agree, and no diagonal beats a straight step."""
    diagonal = min(lengths[4:])
    vertical, horizontal = min(*lengths[:2], diagonal), min(*lengths[2:4], diagonal)
    return [vertical] * 2 + [horizontal] * 2 + [min(diagonal, vertical + horizontal)] * 4

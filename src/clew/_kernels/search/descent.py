"""Reading routes off a field of values.

An arc is tight if its price explains the difference between its ends' values, and tight arcs lead
down to a source. Where several tie, the two on either side of the straight line to the source take
turns, in proportion, by the golden ratio. Every route is then close to its own straight line, as
in the consistent digital rays of Chun, Korman, Nöllenburg and Tokuyama (2009). Always taking the
nearer of the two would gather all routes into a few lanes.
"""

import cython
from cython.cimports.clew._kernels.grid.directions import LINK, STAY, column_step, row_step
from cython.cimports.clew._kernels.grid.map import parity, row_of
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    Vector,
    arcs_of,
    in_axial,
    neighbour,
    next_arc,
    price_towards,
    rounding,
    step_price,
    ways_out,
)
from cython.cimports.clew._kernels.search.descent import STUCK, Descent, is_tight
from cython.cimports.clew._kernels.search.heuristic import Aim, aim_at, least_cost, way_to
from cython.cimports.clew._kernels.search.labels import AVOIDED, ENTRY, REACHED, any_marked
from cython.cimports.clew._kernels.search.path import Path, prepend, turn_round
from cython.cimports.clew._kernels.search.state import GAVE_UP
from cython.cimports.clew._kernels.support.machine import bits_of, from_bits
from cython.cimports.clew._kernels.support.random import golden
from cython.cimports.clew._kernels.support.runtime import poll
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# The directions in turn round the compass, from the right by way of down.
_COMPASS = (3, 5, 1, 7, 2, 4, 0, 6)
# For an octant of the compass and a set of bearings: the nearest on either side, four bits each.
_SIDES = cython.declare(cython.uchar[8 * 256])


@cython.cfunc
def _tabulate_sides() -> cython.int:
    compass = cython.declare(cython.int[8], _COMPASS)
    for index in range(8 * 256):
        octant: cython.int = index >> 8
        one: cython.int = STAY
        other: cython.int = STAY
        for turn in range(4):
            before, after = compass[octant - turn & 7], compass[octant + 1 + turn & 7]
            # Beyond a right angle a step is no help in keeping to the line.
            wanted: cython.bint = turn < 2 or one == other == STAY
            one = before if wanted and one == STAY and index >> before & 1 else one
            other = after if wanted and other == STAY and index >> after & 1 else other
        _SIDES[index] = (other if one == STAY else one) | (one if other == STAY else other) << 4
    return 0


_tabulate_sides()
# The rows and columns of each direction, and none for the codes after them.
_STEPS = cython.declare(cython.schar[2 * 16])
for _direction in range(8):
    _STEPS[2 * _direction], _STEPS[2 * _direction + 1] = (
        row_step(_direction),
        column_step(_direction),
    )


def downhill(
    descent: cython.pointer[cython.const[Descent]], cell: cython.int, onward: cython.p_int
) -> cython.int:
    """Return the way on from a cell, and put the cell that it leads to in `onward`."""
    map, values, marks = descent.map, descent.values, descent.marks
    value = values[cell]
    onward[0] = cell
    if value == INFINITY or is_source(descent, cell):
        return STAY
    backwards: cython.bint = not descent.inward
    ways: cython.int = ways_out(map, backwards)[cell]
    slack = rounding(value)
    tight: cython.int = 0
    for direction in range(8):
        if direction == map.moves:
            break
        # A closed exit leads to the cell itself, which is no lower.
        other = neighbour(map, cell, direction) if ways >> direction & 1 else cell
        price = price_towards(map, cell, other, direction, backwards)
        lower: cython.int = (values[other] < value) & is_tight(values[other], price, value, slack)
        tight |= (lower & (not marks[other] & AVOIDED)) << direction
    if tight:
        row = row_of(map, cell)
        best = _straightest(descent, row, cell - row * map.columns, tight)
        onward[0] = neighbour(map, cell, best)
        return best
    arcs: Arcs = arcs_of(map, cell, backwards)
    while next_arc(cython.address(arcs)):
        other = arcs.cell
        parent: cython.bint = descent.parents != cython.NULL and descent.parents[cell] == other
        if (
            (values[other] < value or parent)
            and is_tight(values[other], arcs.price, value, slack)
            and not marks[other] & AVOIDED
        ):
            onward[0] = other
            return arcs.direction
    return STUCK


def descend(
    descent: cython.pointer[cython.const[Descent]], cell: cython.int, path: cython.pointer[Path]
) -> cython.int:
    """Go down from a cell into an empty path. Return the source reached, or GAVE_UP."""
    onward: cython.int = cell
    while True:
        direction = downhill(descent, cell, cython.address(onward))
        if direction == STUCK:
            return GAVE_UP
        if direction == STAY:
            break
        if descent.inward:
            prepend(path, direction, onward)
        else:
            prepend(path, direction if direction == LINK else direction ^ 1, cell)
        cell = onward
        poll(8 * path.moves.count, 8)
    if descent.inward:
        turn_round(path, 0)
    return cell


def is_source(descent: cython.pointer[cython.const[Descent]], cell: cython.int) -> cython.bint:
    if descent.marks[cell] & ENTRY != STAY:
        return False
    return not descent.initial or descent.initial[cell] == descent.values[cell]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _straightest(
    descent: cython.pointer[cython.const[Descent]],
    row: cython.int,
    column: cython.int,
    tight: cython.int,
) -> cython.int:
    """Choose among some directions."""
    map = descent.map
    aim: Aim = _nearest_source(descent, row, column)
    way: Vector = way_to(map, row, column, cython.address(aim.box))
    if not map.shifts_rows | map.shifts_columns:
        return _along(way, tight)
    table = 8 * parity(map, row, column)
    bearings: cython.int = 0
    for direction in range(8):
        bearings |= (tight >> direction & 1) << map.bearings[table + direction]
    return map.directions[table + _along(in_axial(map, row, column, way), bearings)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _along(way: Vector, bearings: cython.int) -> cython.int:
    """Choose among some bearings, so as to keep to a straight way."""
    steep: cython.int = max(way.down, -way.down) > max(way.across, -way.across)
    octant: cython.int = way.across >> 31 & 3 ^ steep ^ way.down >> 31 & 7
    sides: cython.int = _SIDES[octant << 8 | bearings]
    # Each side's share of the steps to come is how far the other one leads off the line.
    share, rest = _off_line(way, sides >> 4), _off_line(way, sides & 15)
    second: cython.int = share << 32 <= (share + rest) * golden(share + rest)
    return sides >> 4 * second & 15


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _off_line(way: Vector, bearing: cython.int) -> uint64_t:
    cross: int64_t = way.down * _STEPS[2 * bearing + 1] - way.across * _STEPS[2 * bearing]
    return max(cross, -cross)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _nearest_source(
    descent: cython.pointer[cython.const[Descent]], row: cython.int, column: cython.int
) -> Aim:
    map = descent.map
    aims: cython.pointer[cython.const[Aim]] = cython.address(descent.sources.aims[0])
    if not descent.sources.count:
        return aim_at(map, descent.roots[row * map.columns + column], 0)
    nearest: cython.int = 0
    for i in range(1, descent.sources.count):
        if least_cost(map, row, column, aims + i) < least_cost(map, row, column, aims + nearest):
            nearest = i
    return aims[nearest]


def direct_row(
    descent: cython.pointer[cython.const[Descent]],
    row: cython.int,
    left: cython.int,
    count: cython.int,
    out: cython.p_schar,
) -> cython.bint:
    """Write the steps for up to 256 cells of a row, and say whether any is stuck."""
    map = descent.map
    tight = cython.declare(cython.uchar[256])
    memset(tight, 0, count)
    # A cell that has neighbours all round can have them compared with its fellows', all at once.
    first: cython.int = left == 0
    last: cython.int = count - (left + count == map.columns)
    if 0 < row < map.rows - 1 and first < last:
        _find_tight(descent, row * map.columns + left + first, last - first, tight + first)
    onward: cython.int = 0
    stuck: cython.bint = False
    values = descent.values + row * map.columns + left
    # With one source on plain squares, the way to it needs no working out.
    simple: cython.bint = descent.sources.count == 1 and map.plain
    source = descent.sources.aims[0].box
    for i in range(count):
        direction: cython.int = STAY
        if simple and tight[i]:
            direction = _along(Vector(source.top - row, source.left - left - i), tight[i])
        elif tight[i]:
            direction = _straightest(descent, row, left + i, tight[i])
        elif values[i] != INFINITY:
            direction = downhill(descent, row * map.columns + left + i, cython.address(onward))
            stuck |= direction == STUCK
        memcpy(out + 2 * i, _STEPS + 2 * direction, 2)
    return stuck


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_tight(
    descent: cython.pointer[cython.const[Descent]],
    first: cython.Py_ssize_t,
    count: cython.int,
    out: cython.p_uchar,
) -> cython.void:
    """Do as `downhill` does for a run of cells, with vector instructions. Sources get no steps."""
    map, backwards = descent.map, not descent.inward
    values, marks, ways = descent.values + first, descent.marks + first, ways_out(map, backwards)
    slacks, ones, level = (
        cython.declare(cython.double[256]),
        cython.declare(cython.double[256]),
        cython.declare(cython.double[256]),
    )
    found, open = cython.declare(uint64_t[256]), cython.declare(cython.uchar[256])
    # Where rounding could hide a step, or nothing is reached, the cell is left to `downhill`.
    least = map.cheapest * map.shortest / 4
    for i in range(count):
        slack = rounding(values[i])
        small: uint64_t = cython.cast(int64_t, bits_of(slack) - bits_of(least)) >> 63
        slacks[i] = from_bits(bits_of(slack) & small | bits_of(-INFINITY) & ~small)
    for i in range(count if map.mean or map.factored else 0):
        ones[i] = 1
    cheapest = map.cheapest
    for i in range(0 if map.cost else count):
        level[i] = cheapest
    memset(found, 0, 8 * count)
    memcpy(open, ways + first, count)
    for i in range(count if any_marked(marks, count, REACHED) else 0):
        open[i] = 0 if is_source(descent, first + i) else open[i]
    for direction in range(map.moves):
        offset: cython.Py_ssize_t = map.offsets[direction]
        step: cython.int = direction ^ backwards
        leaving: cython.Py_ssize_t = first + offset * backwards
        entering: cython.Py_ssize_t = first + offset * (1 - backwards)
        left: cython.p_const_double = map.cost + leaving if map.cost else level
        entered: cython.p_const_double = map.cost + entering if map.cost else level
        factors: cython.p_const_double = map.factors[step] + leaving if map.factors[step] else ones
        length, others = map.lengths[step], values + offset
        bit: uint64_t = 1 << direction
        if map.mean or map.factored:
            for i in range(count):
                price = step_price(left[i], entered[i], map.mean, length, factors[i])
                found[i] |= bit if is_tight(others[i], price, values[i], slacks[i]) else 0
        else:
            for i in range(count):
                price = step_price(0, entered[i], False, length, 1)
                found[i] |= bit if is_tight(others[i], price, values[i], slacks[i]) else 0
        closed: cython.uchar = ~bit
        for i in range(count if any_marked(marks + offset, count, AVOIDED) else 0):
            open[i] &= closed | (((marks + offset)[i] & AVOIDED) // AVOIDED - 1)
    for i in range(count):
        out[i] = found[i] & open[i]

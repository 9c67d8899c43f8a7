"""Judging the lie of the land from a few cells."""

import cython
from cython.cimports.clew._kernels.grid.map import Map, Terrain, parity_of
from cython.cimports.clew._kernels.grid.steps import neighbour
from cython.cimports.clew._kernels.support.machine import lowest_bit
from cython.cimports.clew._kernels.support.random import golden
from cython.cimports.libc.stdint import uint64_t

# Enough to tell shares apart to within a tenth. A small maze gets fewer, to be quick.
_MOST_SAMPLES = cython.declare(cython.const[cython.int], 128)
_CELLS_A_SAMPLE = cython.declare(cython.const[cython.int], 128)
# In the corridors of a maze, well under this share of cells have three or four ways out.
_FORKS_IN_ROOMS = cython.declare(cython.const[cython.double], 0.375)
# Ground is open if this share of cells have every step, to a neighbour of no very different cost.
_SHARE_OPEN = cython.declare(cython.const[cython.double], 0.75)
_GENTLE_RATIO = cython.declare(cython.const[cython.double], 10)
# With diagonals, routes over rough costs wind more, and plain delta-stepping draws level sooner.
_GENTLE_RATIO_DIAGONAL = cython.declare(cython.const[cython.double], 2.5)
# With more dear cells than this, hardly any long route would miss them all.
_SHARE_DEAR = cython.declare(cython.const[cython.double], 0.01)


def sample(map: cython.pointer[Map]) -> cython.void:
    """Take a sample, unless there is one."""
    if map.terrain.typical:
        return
    costs = cython.declare(cython.double[128])
    cells: uint64_t = map.cells
    floor: cython.int = 0
    forks: cython.int = 0
    open: cython.int = 0
    dear: cython.int = 0
    every: cython.int = 15 if map.moves == 4 else 255
    diagonal: cython.bint = map.moves == 8 and map.plain and not map.mean
    ratio = _GENTLE_RATIO_DIAGONAL if diagonal else _GENTLE_RATIO
    for i in range(min(_MOST_SAMPLES, 8 + map.cells // _CELLS_A_SAMPLE)):
        cell: cython.int = golden(i + 1) * cells >> 32
        ways: cython.int = map.exits[cell]
        if not ways:
            continue
        gentle: cython.bint = True
        if map.cost:
            cost, beside = map.cost[cell], map.cost[neighbour(map, cell, lowest_bit(ways))]
            gentle = max(cost, beside) <= ratio * min(cost, beside)
            dear += cost > map.cheapest
            place = floor
            while place and costs[place - 1] > cost:
                costs[place] = costs[place - 1]
                place -= 1
            costs[place] = cost
        floor += 1
        forks += (ways & 1) + (ways >> 1 & 1) + (ways >> 2 & 1) + (ways >> 3 & 1) >= 3
        open += gentle and ways == every & map.legal[parity_of(map, cell)]
    map.terrain = Terrain(
        forks >= _FORKS_IN_ROOMS * floor,
        open >= _SHARE_OPEN * floor,
        dear <= _SHARE_DEAR * floor,
        costs[floor // 2] if map.cost and floor else map.cheapest,
    )

"""Which kernels answer a question fastest. A plan lists them, and each may give up for the next."""

import cython
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Map, can_jump, steps_are_equal
from cython.cimports.clew._kernels.grid.terrain import sample
from cython.cimports.clew._kernels.search.best_first import best_first, brief_astar
from cython.cimports.clew._kernels.search.bfs import bfs, pocket_glance, pocket_search
from cython.cimports.clew._kernels.search.bidirectional import bidirectional
from cython.cimports.clew._kernels.search.choose import ASTAR, AUTO, BFS, DFS, DIJKSTRA, GREEDY, JPS
from cython.cimports.clew._kernels.search.delta_stepping import delta_stepping, wide_delta_stepping
from cython.cimports.clew._kernels.search.hadlock import hadlock
from cython.cimports.clew._kernels.search.jps import jps
from cython.cimports.clew._kernels.search.jps_planes import Planes, lay_planes
from cython.cimports.clew._kernels.search.state import Kernel, Plan
from cython.cimports.clew._kernels.search.textbook import breadth_first, depth_first
from cython.cimports.clew._kernels.search.tile import TILE
from cython.cimports.clew._kernels.search.tile_sweeping import tile_sweeping
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.cpython.pyport import PY_SSIZE_T_MAX

_ORDER = cython.declare(cython.uchar[8], [0, 1, 2, 3, 4, 5, 6, 7])
# A maze of fewer cells is searched whole in the time that a look for a pocket would save.
_SMALL = cython.declare(cython.const[cython.Py_ssize_t], 16384)
# On open ground with more cells, the frontier of breadth-first search is too wide for the cache.
_TOO_WIDE_FOR_BFS = cython.declare(cython.const[cython.Py_ssize_t], 3_000_000)


@cython.cclass
class Planned:
    """A plan made ahead, as by an index. Those who run it need not load the index's kernels."""


def plan_route(grid: Grid, method: cython.int, goals: cython.Py_ssize_t) -> Plan:
    map = cython.address(grid.map)
    if method in (DFS, GREEDY, JPS) or (method == BFS and not map.flat):
        return plan_trace(grid, method)
    plan = _empty(grid, method)
    terrain = map.terrain
    auto: cython.bint = method == AUTO
    looks: cython.bint = auto and goals == 1 and map.flat and map.cells > _SMALL
    # A route that is found as if all cells were the cheapest is right, unless it meets another.
    hopeful: cython.bint = not map.cost or (auto and terrain.nearly_uniform)
    hadlocks: cython.bint = hopeful and map.plain and map.moves == 4 and goals == 1
    two_way: cython.bint = map.flat and map.exits == map.entries
    if auto and goals == 1 and two_way and map.moves == 4 and not terrain.roomy:
        _add(cython.address(plan), bidirectional, False)
    if looks:
        _add(cython.address(plan), pocket_glance, False)
    if auto and hopeful and map.moves == 8 and can_jump(map):
        _add_jps(cython.address(plan), grid)
    if hadlocks and (method == ASTAR or (auto and terrain.roomy)):
        _add(cython.address(plan), hadlock, False)
    unguided: cython.bint = hadlocks or not plan.guided or not terrain.roomy
    if method == BFS or (unguided and steps_are_equal(map) and map.flat):
        _add(cython.address(plan), bfs, False)
        return plan
    if plan.guided and terrain.typical == map.cheapest:
        _add(cython.address(plan), brief_astar, True)
    if looks:
        _add(cython.address(plan), pocket_search, False)
    _add_general(cython.address(plan), map)
    return plan


def plan_trace(grid: Grid, method: cython.int) -> Plan:
    """Choose the kernel that expands one cell at a time, as a recording needs."""
    plan = _empty(grid, method)
    if method == JPS:
        _add_jps(cython.address(plan), grid)
    elif method == DFS:
        _add(cython.address(plan), depth_first, False)
    elif method == BFS:
        _add(cython.address(plan), breadth_first, False)
    else:
        _add(cython.address(plan), best_first, True)
    return plan


def plan_field(grid: Grid, resumed: cython.bint, workers: cython.int) -> Plan:
    map = cython.address(grid.map)
    plan = _empty(grid, DIJKSTRA)
    plan.workers = workers
    wide: cython.bint = map.terrain.roomy and map.cells > _TOO_WIDE_FOR_BFS
    if steps_are_equal(map) and map.flat and not (resumed or wide or _suits_tiles(map)):
        _add(cython.address(plan), bfs, True)
    else:
        _add_general(cython.address(plan), map)
    return plan


def plan_near(grid: Grid, budget: cython.Py_ssize_t) -> Plan:
    """Choose for a field that lists each cell that it reaches, and gives up past the budget."""
    plan = _empty(grid, DIJKSTRA)
    plan.budget = budget
    _add(cython.address(plan), delta_stepping, True)
    return plan


@cython.cfunc
def _empty(grid: Grid, method: cython.int) -> Plan:
    sample(cython.address(grid.map))
    plan = cython.declare(Plan)
    plan.count, plan.marks, plan.distances, plan.budget = 0, grid.map.cells, 0, PY_SSIZE_T_MAX
    plan.paying, plan.guided, plan.flexible = method != GREEDY, method != DIJKSTRA, method == AUTO
    plan.order, plan.planes, plan.hierarchy = _ORDER, cython.NULL, cython.NULL
    plan.landmarks = cython.NULL
    plan.components, plan.length, plan.workers = cython.NULL, cython.NULL, 1
    return plan


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(plan: cython.pointer[Plan], kernel: Kernel, weighs: cython.bint) -> cython.void:
    """Add a kernel. One that `weighs` needs a distance for each cell."""
    plan.kernels[plan.count] = kernel
    plan.count += 1
    plan.distances = plan.marks if weighs else plan.distances


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _suits_tiles(map: cython.pointer[Map]) -> cython.bint:
    return map.terrain.open and min(map.rows, map.columns) >= TILE // 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_general(plan: cython.pointer[Plan], map: cython.pointer[Map]) -> cython.void:
    """Add the kernels that serve any maze."""
    if _suits_tiles(map):
        _add(plan, tile_sweeping, True)
    _add(plan, wide_delta_stepping, True)
    _add(plan, delta_stepping, True)


@cython.cfunc
def _add_jps(plan: cython.pointer[Plan], grid: Grid) -> cython.int:
    if grid.planes is None:
        grid.planes = lay_planes(cython.address(grid.map))
    plan.planes = cython.cast(cython.pointer[Planes], address(grid.planes))
    _add(plan, jps, True)
    return 0

"""The owner of a prepared maze's arrays."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.index.hierarchy import Arc
from cython.cimports.clew._kernels.index.landmarks import Landmarks
from cython.cimports.clew._kernels.index.query import query_hierarchy
from cython.cimports.clew._kernels.search.choose import AUTO, Planned, plan_route
from cython.cimports.clew._kernels.support.runtime import address
from cython.cimports.libc.stdint import uint16_t


@cython.cclass
class Prepared(Planned):
    """A plan that uses any components, and any of the arrays that `hierarchy.pxd` describes."""

    def __init__(self, grid: Grid, components: np.ndarray, arrays: tuple[np.ndarray, ...]) -> None:
        self._kept = grid, components, arrays
        self.plan = plan_route(grid, AUTO, 1)
        if components.size:
            self.plan.components = cython.cast(cython.p_int, address(components))
        if not arrays:
            return
        node, clear, low, places, first, arcs, bounds, stored, between, hop = arrays
        view = cython.address(self.hierarchy)
        view.map = cython.address(grid.map)
        view.node = cython.cast(cython.p_int, address(node))
        view.clear = cython.cast(cython.pointer[uint16_t], address(clear))
        view.nodes, view.low, view.tabled = len(places), low.item(), len(hop) > 0
        view.places = cython.cast(cython.p_int, address(places))
        view.first = cython.cast(cython.p_int, address(first))
        view.arcs = cython.cast(cython.pointer[Arc], address(arcs))
        view.stored_from = len(arcs) + 1 - len(bounds)
        view.bounds = cython.cast(cython.p_int, address(bounds))
        view.stored = cython.cast(cython.p_uchar, address(stored))
        view.between = cython.cast(cython.p_double, address(between))
        view.hop = cython.cast(cython.pointer[uint16_t], address(hop))
        self.plan.kernels[0], self.plan.count, self.plan.hierarchy = query_hierarchy, 1, view
        self.plan.marks, self.plan.distances = 0, 2 * view.nodes + 1

    @property
    def has_hierarchy(self) -> bool:
        """Whether a query is a look-up rather than a search."""
        return self.plan.hierarchy != cython.NULL

    def guide(self, potentials: np.ndarray, unit: float) -> None:
        """Let searches use landmarks: a row of potentials for each cell, in that unit."""
        self._potentials = potentials
        table = cython.cast(cython.pointer[uint16_t], address(potentials))
        self.landmarks = Landmarks(table, potentials.shape[1], unit)
        self.plan.landmarks = cython.address(self.landmarks)

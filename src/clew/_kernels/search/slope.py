"""A field's values as Python follows them: routes, steps, directions and nearest sources."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.grid import Grid
from cython.cimports.clew._kernels.grid.map import Box, row_of
from cython.cimports.clew._kernels.grid.steps import (
    Arcs,
    arcs_of,
    next_arc,
    rounding,
)
from cython.cimports.clew._kernels.search.descent import (
    STUCK,
    Descent,
    descend,
    direct_row,
    downhill,
    is_source,
    is_tight,
)
from cython.cimports.clew._kernels.search.heuristic import AIMS, aim_at
from cython.cimports.clew._kernels.search.labels import AVOIDED, SOURCE
from cython.cimports.clew._kernels.search.path import Path
from cython.cimports.clew._kernels.search.paths import as_answer, cost_of
from cython.cimports.clew._kernels.support.lists import Bytes, Ints
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free


@cython.final
@cython.cclass
class Slope:
    """A field's values, ready to be followed. Each method returns None if it gets stuck.

    That happens where a step was too cheap to change a value, until `grow_forest` has been called,
    and where the values are not those that the search left.
    """

    descent: Descent
    grid = cython.declare(Grid, visibility="readonly")
    sources: object
    kept: list

    def __init__(
        self,
        grid: Grid,
        values: np.ndarray,
        sources: np.ndarray,
        initial: np.ndarray | None,
        avoid: np.ndarray,
        inward: bool,
    ) -> None:
        marks = np.zeros(values.size, np.uint8)
        mark, numbers = (
            cython.cast(cython.p_uchar, address(marks)),
            cython.cast(cython.p_int, address(avoid)),
        )
        for i in range(cython.cast(cython.Py_ssize_t, len(avoid))):
            mark[numbers[i]] = AVOIDED
        numbers = cython.cast(cython.p_int, address(sources))
        for i in range(cython.cast(cython.Py_ssize_t, len(sources))):
            mark[numbers[i]] = SOURCE
        self.grid, self.sources, self.kept = grid, sources, [values, marks, initial]
        descent = cython.address(self.descent)
        descent.map, descent.inward = cython.address(grid.map), inward
        descent.values = cython.cast(cython.p_double, address(values))
        descent.marks = mark
        if initial is not None:
            descent.initial = cython.cast(cython.p_double, address(initial))
        if len(sources) > AIMS:
            self.grow_forest()
            return
        descent.sources.count = len(sources)
        for i in range(descent.sources.count):
            beyond = descent.initial[numbers[i]] if descent.initial else 0.0
            descent.sources.aims[i] = aim_at(descent.map, numbers[i], beyond)

    @property
    def has_forest(self) -> bool:
        """Whether a step may depend on values that lie far from it."""
        return self.descent.parents != cython.NULL

    def grow_forest(self) -> None:
        """Join every cell to a source by tight arcs, breadth first."""
        descent = cython.address(self.descent)
        map, values = descent.map, descent.values
        forest = np.zeros((2, map.cells), np.int32)
        forest[1] = -1
        roots = cython.cast(cython.p_int, address(forest))
        parents = roots + map.cells
        frontier: cython.int[::1] = np.empty(map.cells, np.int32)
        sources: cython.const[cython.int][::1] = self.sources
        count: cython.Py_ssize_t = 0
        head: cython.Py_ssize_t = 0
        with cython.nogil:
            for i in range(sources.shape[0]):
                cell = sources[i]
                if parents[cell] < 0 and is_source(descent, cell):
                    roots[cell] = parents[cell] = frontier[count] = cell
                    count += 1
            while head < count:
                cell = frontier[head]
                head += 1
                poll(8 * head, 8)
                if descent.marks[cell] & AVOIDED:
                    continue
                arcs: Arcs = arcs_of(map, cell, descent.inward)
                while next_arc(cython.address(arcs)):
                    value = values[arcs.cell]
                    tight: cython.bint = is_tight(values[cell], arcs.price, value, rounding(value))
                    if tight and parents[arcs.cell] < 0 and values[cell] <= value < INFINITY:
                        roots[arcs.cell], parents[arcs.cell] = roots[cell], cell
                        frontier[count] = arcs.cell
                        count += 1
        self.kept.append(forest)
        descent.roots, descent.parents = roots, parents

    def route(self, cell: cython.int) -> tuple | None:
        """Return the first arguments of the `Route` between a cell and its source."""
        descent = cython.address(self.descent)
        path = Path(Bytes(cython.NULL, 0, 0), Ints(cython.NULL, 0, 0))
        try:
            with cython.nogil:
                source = descend(descent, cell, cython.address(path))
            if source < 0:
                return None
            start = cell if descent.inward else source
            cost = descent.values[cell]
            if descent.initial:
                cost = cost_of(descent.map, start, cython.address(path))
            return as_answer(descent.map, start, cython.address(path), cost)
        finally:
            free(path.moves.items)
            free(path.landings.items)

    def onward(self, cells: np.ndarray) -> np.ndarray | None:
        """Return the next cell from each of some numbered cells, n×2."""
        result = np.empty((len(cells), 2), np.int32)
        numbers = cython.cast(cython.p_int, address(cells))
        out = cython.cast(cython.p_int, address(result))
        onward: cython.int = 0
        for i in range(cython.cast(cython.Py_ssize_t, len(cells))):
            if downhill(cython.address(self.descent), numbers[i], cython.address(onward)) == STUCK:
                return None
            out[2 * i] = row_of(self.descent.map, onward)
            out[2 * i + 1] = onward - out[2 * i] * self.descent.map.columns
            poll(8 * i, 8)
        return result

    def directions(self, steps: np.ndarray, box: tuple[int, int, int, int]) -> np.ndarray | None:
        """Write the step from each cell of a box into a rows×columns×2 array, and return that."""
        descent = cython.address(self.descent)
        out = cython.cast(cython.p_schar, address(steps))
        columns = descent.map.columns
        within = Box(box[0], box[1], box[2], box[3])
        stuck: cython.bint = False
        with cython.nogil:
            for row in range(within.top, within.bottom + 1):
                for left in range(within.left, within.right + 1, 256):
                    count = min(256, within.right + 1 - left)
                    stuck |= direct_row(descent, row, left, count, out + 2 * (row * columns + left))
                poll(2 * row * columns, 2 * columns)
        return None if stuck else steps

    def nearest(self) -> np.ndarray | None:
        """Return for each cell the position of the source that it leads to, or -1."""
        descent = cython.address(self.descent)
        map = descent.map
        unknown: cython.int = -2
        result = np.full((map.rows, map.columns), unknown, np.int32)
        labels = cython.cast(cython.p_int, address(result))
        sources: cython.const[cython.int][::1] = self.sources
        trail: cython.int[::1] = np.empty(map.cells, np.int32)
        onward: cython.int = 0
        stuck: cython.bint = False
        with cython.nogil:
            for i in range(sources.shape[0] - 1, -1, -1):
                if is_source(descent, sources[i]):
                    labels[sources[i]] = i
            for first in range(map.cells):
                cell: cython.int = first
                count: cython.Py_ssize_t = 0
                while labels[cell] == unknown:
                    stuck |= downhill(descent, cell, cython.address(onward)) == STUCK
                    labels[cell], trail[count], cell = -1, cell, onward
                    count += 1
                for i in range(count):
                    labels[trail[i]] = labels[cell]
                poll(4 * first, 4)
        return None if stuck else result

"""The table of distances and first hops between all nodes of a hierarchy's core."""

import cython
import numpy as np
from cython.cimports.clew._kernels.grid.steps import cheaper
from cython.cimports.clew._kernels.index.hierarchy import Arc, pair
from cython.cimports.clew._kernels.support.heap import Heap, heap_pop, heap_push
from cython.cimports.clew._kernels.support.runtime import address, poll
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free


def tabulate(firsts: np.ndarray, all_arcs: np.ndarray, low: int) -> tuple[np.ndarray, np.ndarray]:
    """Run Dijkstra from each node from `low` on; return the distances and the hops."""
    first: cython.int[::1] = firsts[low:]
    arcs = cython.cast(cython.pointer[Arc], address(all_arcs))
    base: cython.int = low
    size = first.shape[0] - 1
    tables = np.empty(size * (size + 1) // 2), np.zeros((size, size), np.uint16)
    between: cython.double[::1] = tables[0]
    hop: cython.ushort[:, ::1] = tables[1]
    dist: cython.double[::1] = np.empty(size)
    parent: cython.int[::1] = np.empty(size, np.int32)
    heap = Heap(cython.NULL, 0, 0)
    try:
        with cython.nogil:
            for source in range(size):
                dist[:] = INFINITY
                dist[source], parent[source] = 0, -1
                heap_push(cython.address(heap), 0, source)
                while heap.count:
                    entry = heap_pop(cython.address(heap))
                    if entry.key > dist[entry.item]:
                        continue
                    begin, before = first[entry.item], parent[entry.item]
                    back: cython.int = 0
                    for i in range(begin, first[entry.item + 1]):
                        to, new = arcs[i].to - base, entry.key + arcs[i].length
                        back = i - begin if to == before else back
                        if cheaper(new, dist[to]):
                            dist[to], parent[to] = new, entry.item
                            heap_push(cython.address(heap), new, to)
                    hop[source, entry.item] = back
                for node in range(source + 1):
                    between[pair(source, node)] = dist[node]
                poll(64 * source * size, 64 * size)
    finally:
        free(heap.items)
    return tables

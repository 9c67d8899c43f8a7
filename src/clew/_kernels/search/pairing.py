"""Match what a recorded search took with what it had added, whatever its stack or queue was.

Each cell keeps a chain of its waiting entries, newest first. A stack gives back the newest, and a
queue never holds two.
"""

import cython
import numpy as np
from cython.cimports.clew._kernels.support.runtime import poll


def pair(
    trail: np.ndarray, added: np.ndarray, offsets: np.ndarray, cells: int, replaces: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Return the entry that each step took, or -1, and the step at which each entry left.

    Cells are flat indices. An entry that never left gets the largest int32. With `replaces`, an
    entry also leaves when its cell is added again.
    """
    taken: cython.const[cython.int][::1] = trail
    entries: cython.const[cython.int][::1] = added
    first: cython.const[cython.int][::1] = offsets
    took_array = np.empty(len(trail), np.int32)
    left_array = np.full(len(added), np.iinfo(np.int32).max, np.int32)
    took: cython.int[::1] = took_array
    left: cython.int[::1] = left_array
    newest: cython.int[::1] = np.full(cells, -1, np.int32)
    older: cython.int[::1] = np.full(len(added), -1, np.int32)
    replacing: cython.bint = replaces
    step: cython.int
    entry: cython.int
    with cython.nogil:
        for step in range(taken.shape[0]):
            poll(4 * step, 4)
            took[step] = entry = newest[taken[step]]
            if entry >= 0:
                left[entry] = step
                newest[taken[step]] = older[entry]
            for entry in range(first[step], first[step + 1]):
                earlier = newest[entries[entry]]
                if replacing and earlier >= 0:
                    left[earlier] = step
                else:
                    older[entry] = earlier
                newest[entries[entry]] = entry
    return took_array, left_array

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
    left_array = np.empty(len(added), np.int32)
    never: cython.int = np.iinfo(np.int32).max
    took: cython.int[::1] = took_array
    left: cython.int[::1] = left_array
    # These hold one more than an entry, so that none is 0: filling them would not hear Ctrl-C.
    newest: cython.int[::1] = np.zeros(cells, np.int32)
    older: cython.int[::1] = np.zeros(len(added), np.int32)
    replacing: cython.bint = replaces
    step: cython.int
    entry: cython.int
    with cython.nogil:
        for step in range(taken.shape[0]):
            poll(4 * step, 4)
            took[step] = entry = newest[taken[step]] - 1
            if entry >= 0:
                left[entry] = step
                newest[taken[step]] = older[entry]
            for entry in range(first[step], first[step + 1]):
                left[entry] = never
                earlier = newest[entries[entry]]
                if replacing and earlier:
                    left[earlier - 1] = step
                else:
                    older[entry] = earlier
                newest[entries[entry]] = entry + 1
    return took_array, left_array

"""Peak memory, as the operating system counts it. Linux only."""

import ctypes
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks import grids, peers
from benchmarks.race import Jobs, Row
from benchmarks.timing import Call

STATUS = Path("/proc/self/status")


def peak_of(call: Call) -> int:
    """Return by how many bytes a call raises this process's resident memory at its height."""
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = _peak()
    call()
    return _peak() - before


def _peak() -> int:
    return 1024 * int(re.search(r"VmHWM:\s+(\d+)", STATUS.read_text())[1])


def _bytes_a_cell(who: str, walls: np.ndarray) -> float:
    terrain, ends = peers.Terrain(walls), ((1, 1), (3999, 3999))
    call = grids.afresh(terrain, *ends) if who == "clew" else peers.route(who, terrain, *ends)
    return peak_of(call) / walls.size


def perfect_maze(seed: int) -> Iterator[Row]:
    walls = grids.perfect(4001, np.random.default_rng(seed)).walls
    job, found = "peak memory, perfect maze 4001²", []
    for who in ["clew", "semita"][: 1 + bool(find_spec("semita"))]:
        with ProcessPoolExecutor(1) as fresh:
            found.append(fresh.submit(_bytes_a_cell, who, walls).result())
    peer = f"semita {found[1]:.1f}" if found[1:] else "semita missing"
    yield Row(
        job, f"{found[0]:.1f} bytes a cell", peer, found[1] / found[0] if found[1:] else None, None
    )


def jobs(seed: int) -> Jobs:
    """Return the races by name."""
    return {"memory": partial(perfect_maze, seed)} if STATUS.exists() else {}

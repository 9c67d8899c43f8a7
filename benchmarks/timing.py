"""Timing calls side by side."""

import time
from collections.abc import Callable, Sequence

type Call = Callable[[], object]


def best_times(
    calls: Sequence[Call], clock: Callable[[], float] = time.process_time, seconds: float = 0.25
) -> list[float]:
    """Return the best time of each call. They take turns, so that noise falls on all alike."""
    repeats = [_repeats(call, clock) for call in calls]
    best = [float("inf")] * len(calls)
    began = clock()
    for turn in range(15):
        if turn >= 3 and clock() - began > seconds:
            break
        for i, call in enumerate(calls):
            best[i] = min(best[i], _once(call, repeats[i], clock))
    return best


def _repeats(call: Call, clock: Callable[[], float]) -> int:
    """Warm the call up, and say how many runs of it take a millisecond."""
    return max(1, int(1e-3 / max(1e-6, min(_once(call, 1, clock) for _ in range(2)))))


def _once(call: Call, repeats: int, clock: Callable[[], float]) -> float:
    began = clock()
    for _ in range(repeats):
        call()
    return (clock() - began) / repeats


def brief(seconds: float) -> str:
    """Return a time to three figures."""
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"

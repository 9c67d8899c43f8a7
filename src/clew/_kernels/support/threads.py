"""Sharing a job among threads."""

from collections.abc import Callable


def in_threads(work: Callable[[int], None], count: int, stop: Callable[[], None]) -> None:
    """Call `work(0)` here, and the rest in other threads. If one raises, `stop` the others.

    Only the main thread hears Ctrl-C, and none is left running when this returns.
    """
    if count < 2:
        return work(0)
    from concurrent.futures import ThreadPoolExecutor

    def guarded(worker: int) -> None:
        try:
            work(worker)
        except BaseException:
            stop()
            raise

    with ThreadPoolExecutor(count - 1) as pool:
        try:
            others = [pool.submit(guarded, worker) for worker in range(1, count)]
            work(0)
            for other in others:
                other.result()
        except BaseException:
            stop()
            raise
    return None

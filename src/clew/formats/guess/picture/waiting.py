"""Hearing Ctrl-C during a long call into a library that does not listen for it."""

from collections.abc import Callable
from threading import Thread

# No call takes a fifth of a second on fewer pixels, or bytes, than this.
LONG = 4_000_000
# On Windows a wait is not interrupted, so it is taken in turns of so many seconds.
TURN = 0.05


def waited[T, **P](call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Make a call, in another thread if its first argument is a large array."""
    if getattr(args[0], "size", 0) < LONG:
        return call(*args, **kwargs)
    return in_background(lambda: call(*args, **kwargs))


def in_background[T](call: Callable[[], T]) -> T:
    """Wait for a call that releases the GIL. After Ctrl-C it is left to finish unheard."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:
            errors.append(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(TURN)
    if errors:
        raise errors.pop()
    return results.pop()

"""What is said about each moment of a search."""

from typing import NamedTuple

from clew.cells import Cell
from clew.drawing.scene.playback import Playback
from clew.numerals import counted, number


class Words(NamedTuple):
    """How a method is spoken of."""

    title: str
    frontier: str
    took: str
    added: str
    nothing: str
    key: str = ""
    back: str = "walking back from the goal"


_QUEUE = "priority queue", "took", "queued", "nothing new to queue"
WORDS = {
    "dfs": Words(
        "Depth-first",
        "stack",
        "popped",
        "pushed",
        "nothing new to push, so it backtracks",
        back="cutting the detours",
    ),
    "bfs": Words("Breadth-first", "queue", *_QUEUE[1:]),
    "dijkstra": Words("Dijkstra", *_QUEUE, "cost so far"),
    "astar": Words("A*", *_QUEUE, "cost + estimate"),
    "greedy": Words("Greedy", *_QUEUE, "estimate"),
    "jps": Words("Jump points", *_QUEUE, "cost + estimate"),
}

# The replay page fills in the same sentences.
SENTENCES = {
    "ready": "ready to search from {cell}",
    "start": "started at {cell}",
    "take": "{took} {cell}",
    "add": "{taking}: {added} {cells}",
    "again": "{taking} again: it has been visited already",
    "nothing": "{taking}: {nothing}",
    "goal": "{taking}: it is the goal",
    "empty": "{taking}: the {frontier} is empty, so there is no route",
    "back": "back from {cell} to {to}",
    "cut": "{back}: cut a detour of {count}",
    "done": "{last}. The route has {count} and costs {cost}",
}


class Line(NamedTuple):
    """A line in the list of a stack or queue. A stale entry's cell has been visited since."""

    text: str
    stale: bool = False


def listing(playback: Playback, moment: int, room: int) -> tuple[str, list[Line]]:
    """Return a heading for the stack or queue, and at most `room` lines of it."""
    words = WORDS[playback.trace.method]
    entries = playback.frontier(moment)
    shown = entries if len(entries) <= room else entries[: max(room - 1, 0)]
    texts = [name(cell) for cell in playback.trace.added[shown].tolist()]
    if playback.trace.keys is not None:
        keys = playback.trace.keys[shown]
        texts = [f"{text}  ({number(key)})" for text, key in zip(texts, keys, strict=True)]
    lines = [
        Line(f"{text}  visited" if stale else text, stale)
        for text, stale in zip(texts, playback.stale(shown, moment).tolist(), strict=True)
    ]
    if len(shown) < len(entries):
        lines.append(Line(f"+ {len(entries) - len(shown):,} more"))
    return f"{words.frontier.split()[-1]}: {len(entries):,}", lines[:room]


def progress(playback: Playback, moment: int) -> str:
    """Say which phase a moment is in."""
    words = WORDS[playback.trace.method]
    phase = words.back if moment > playback.steps else f"step {moment:,} of {playback.steps:,}"
    return f"{words.title}: {'finished' if moment == playback.end else phase}"


def sentence(playback: Playback, moment: int) -> str:
    """Say what has just happened."""
    route, last = playback.trace.route, _event(playback, moment)
    if route is None or moment < playback.end:
        return last
    steps, cost = counted(route.steps, "step"), number(route.cost)
    return SENTENCES["done"].format(last=last, count=steps, cost=cost)


def _event(playback: Playback, moment: int) -> str:
    words = WORDS[playback.trace.method]
    cell = playback.current(moment)

    def say(kind: str, **facts: str) -> str:
        return SENTENCES[kind].format(**{"cell": name(cell), **words._asdict(), **facts})

    if moment == 0:
        return say("ready")
    if moment > playback.steps:
        back = say("back", cell=name(playback.current(moment - 1)), to=name(cell))
        dropped = int(playback.detours[playback.end - moment])
        detour = playback.trace.method == "dfs" and dropped > 0
        return say("cut", back=back, count=counted(dropped, "cell")) if detour else back
    taking = say("start" if moment == 1 else "take")
    if moment == playback.steps:
        return say("empty" if playback.trace.route is None else "goal", taking=taking)
    if added := playback.trace[moment - 1].added:
        cells = " and ".join("; ".join(map(name, added)).rsplit("; ", 1))
        return say("add", taking=taking, cells=cells)
    return say("again" if playback.taken[cell] < moment else "nothing", taking=taking)


def name(cell: Cell) -> str:
    return "{},{}".format(*cell)

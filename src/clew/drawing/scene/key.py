"""What the colours of a drawing mean."""

from typing import NamedTuple

from clew.drawing.scene import Scene
from clew.drawing.scene.narration import WORDS
from clew.drawing.scene.palette import (
    CURRENT,
    CUT,
    FLOOR,
    HEAT,
    HEATS,
    ROUTE,
    SHADES,
    VISITED,
    WAITING,
)
from clew.numerals import number


class Entry(NamedTuple):
    """One ink or a scale of them, and the words on either side."""

    before: str
    inks: range
    after: str


def key(scene: Scene) -> list[Entry]:
    """Return what needs explaining. A maze or a route alone needs nothing."""
    entries = []
    if scene.trace is not None:
        place = "on the stack" if WORDS[scene.trace.method].frontier == "stack" else "in the queue"
        named = {WAITING: place, VISITED: "visited"} | ({ROUTE: "route"} if scene.route else {})
        entries += _swatches(named)
    if scene.field is not None:
        way = "to goal" if scene.field._inward else "from start"
        entries.append(Entry(f"cost {way}  0", range(HEAT, HEAT + HEATS), number(scene.farthest)))
    elif scene.prices is not None:
        cheapest, dearest = map(number, scene.prices)
        entries.append(Entry(f"cell cost  {cheapest}", range(FLOOR, FLOOR + SHADES), dearest))
    return entries


def moving_key(scene: Scene) -> list[Entry]:
    """Return the key of an animation, which has more states than its last picture."""
    waiting, visited, *rest = key(scene)
    cut = {CUT: "left behind"} if scene.route else {}
    return [*_swatches({CURRENT: "current"}), waiting, visited, *_swatches(cut), *rest]


def _swatches(named: dict[int, str]) -> list[Entry]:
    return [Entry("", range(ink, ink + 1), label) for ink, label in named.items()]

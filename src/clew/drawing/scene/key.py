"""What the colours of a drawing mean."""

from typing import NamedTuple

from clew.drawing.scene import Scene
from clew.drawing.scene.palette import (
    COVERED,
    CURRENT,
    CUT,
    FLOOR,
    HEAT,
    HEATS,
    LINK,
    ROUTE,
    SHADES,
    VISITED,
    WAITING,
)
from clew.numerals import number


class Entry(NamedTuple):
    """One ink, a scale of them or none, and the words on either side."""

    before: str
    inks: range
    after: str


def key(scene: Scene) -> list[Entry]:
    """Return what needs explaining. A maze or a route alone needs nothing."""
    entries = []
    if scene.trace is not None:
        from clew.drawing.scene.narration import WORDS

        place = "on the stack" if WORDS[scene.trace.method].frontier == "stack" else "in the queue"
        named = {WAITING: place, VISITED: "visited"} | ({ROUTE: "route"} if scene.route else {})
        entries += _swatches(named)
    if scene.field is not None:
        way = "to goal" if scene.field._inward else "from start"
        near, far = number(scene.heat.least), number(scene.heat.greatest)
        entries.append(Entry(f"cost {way}  {near}", range(HEAT, HEAT + HEATS), far))
    elif scene.prices is not None:
        cheapest, dearest = map(number, scene.prices)
        entries.append(Entry(f"cell cost  {cheapest}", range(FLOOR, FLOOR + SHADES), dearest))
    if scene.maze.size > 1 and len(scene.line) and scene.trace is None:
        entries += _swatches({COVERED: "covered by the unit"})
    if len(scene.links):
        entries += _swatches({LINK: "link"})
    if joined := joins(scene):
        entries.append(Entry("", range(0), joined))
    return entries


def joins(scene: Scene) -> str:
    """Say which edges are joined, if any."""
    pairs = zip(scene.maze.wrap, ["top joins bottom", "left joins right"], strict=True)
    return ", ".join(words for joined, words in pairs if joined)


def moving_key(scene: Scene) -> list[Entry]:
    """Return the key of an animation, which has more states than its last picture."""
    waiting, visited, *rest = key(scene)
    cut = {CUT: "left behind"} if scene.route else {}
    return [*_swatches({CURRENT: "current"}), waiting, visited, *_swatches(cut), *rest]


def _swatches(named: dict[int, str]) -> list[Entry]:
    return [Entry("", range(ink, ink + 1), label) for ink, label in named.items()]

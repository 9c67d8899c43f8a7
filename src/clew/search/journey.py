"""A route in legs: from the start through each `via` cell, and then to a goal."""

from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from clew._kernels.search.routes import arrivals, route
from clew.search.arguments import METHODS, Numbers

if TYPE_CHECKING:
    from clew._kernels.grid.grid import Grid

_COST = attrgetter("cost")


class Way(NamedTuple):
    """The moves of the latest leg, the way before it, and the cost of them all."""

    moves: bytes
    before: Way | None
    cost: float

    def legs(self) -> list[bytes]:
        """Return the moves of each leg, in order."""
        legs, way = [], self
        while way.before is not None:
            legs.append(way.moves)
            way = way.before
        return legs[::-1]


class Journey:
    """The ways from the first of some stops through to the last, ready to go on to a goal.

    When turns cost, the cheapest way to a stop may arrive facing the wrong way for the next leg,
    so one way is kept for each heading on which the route might leave.
    """

    def __init__(
        self, grid: Grid, stops: Numbers, avoid: Numbers, method: int, turn_cost: float
    ) -> None:
        self.stops, self.avoid = stops, avoid
        self._grid, self._method, self._turn_cost = grid, method, turn_cost
        self._ways = [Way(b"", None, 0.0)] * (8 if turn_cost else 1)
        for i in range(1, len(stops)):
            if self.possible:
                self._pass(stops[i - 1 : i], stops[i : i + 1])

    @property
    def possible(self) -> bool:
        """Whether the last stop can be reached."""
        return bool(self._ways)

    def to(self, goals: Numbers) -> Way | None:
        """Return the whole of the cheapest route to any of the goals."""
        if not self.possible or not len(goals):
            return None
        return min(self._extend(self.stops[-1:], goals, onward=False), key=_COST, default=None)

    def _pass(self, start: Numbers, stop: Numbers) -> None:
        if start[0] == stop[0]:
            self._ways = [Way(b"", way, way.cost) for way in self._ways]
            return
        self._ways = found = self._extend(start, stop, onward=True)
        if found and self._turn_cost:
            cheapest = min(found, key=_COST)
            self._ways = [cheapest._replace(cost=cheapest.cost + self._turn_cost)] * 8
            for way in found:
                heading = way.moves[-1]
                self._ways[heading] = min(self._ways[heading], way, key=_COST)

    def _extend(self, start: Numbers, goals: Numbers, *, onward: bool) -> list[Way]:
        if not self._turn_cost:
            (way,) = self._ways
            leg = route(self._grid, start, goals, self.avoid, self._method)
            return [] if leg is None else [Way(leg[1], way, way.cost + leg[2])]
        cheapest = min(self._ways, key=_COST)
        guided = METHODS[self._method] != "dijkstra"
        opening = [way.cost for way in self._ways]
        found = arrivals(
            self._grid, start, goals, self.avoid, guided, self._turn_cost, opening, onward
        )
        return [
            Way(moves, self._ways[moves[0]] if moves else cheapest, cost) for moves, cost in found
        ]

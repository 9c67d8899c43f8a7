"""A route in legs: from the start through each `via` cell, and then to a goal."""

from typing import TYPE_CHECKING

from clew._kernels.search.routes import arrivals, route
from clew.search.arguments import METHODS, Numbers

if TYPE_CHECKING:
    from clew._kernels.grid.grid import Grid

type Legs = tuple[tuple[bytes, ...], float]
"""The moves of each leg, and the cost of them all."""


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
        self._ways: list[Legs] = [((), 0.0)] * 8
        for i in range(1, len(stops)):
            if self.possible:
                self._pass(stops[i - 1 : i], stops[i : i + 1])

    @property
    def possible(self) -> bool:
        """Whether the last stop can be reached."""
        return bool(self._ways)

    def to(self, goals: Numbers) -> Legs | None:
        """Return the whole of the cheapest route to any of the goals."""
        if not self.possible or not len(goals):
            return None
        return min(self._extend(self.stops[-1:], goals, onward=False), key=_cost, default=None)

    def _pass(self, start: Numbers, stop: Numbers) -> None:
        if start[0] == stop[0]:
            self._ways = [((*legs, b""), cost) for legs, cost in self._ways]
            return
        found = self._extend(start, stop, onward=True)
        self._ways = []
        if found:
            legs, least = min(found, key=_cost)
            self._ways = [(legs, least + self._turn_cost)] * 8
        for legs, cost in found:
            heading = legs[-1][-1]
            self._ways[heading] = min(self._ways[heading], (legs, cost), key=_cost)

    def _extend(self, start: Numbers, goals: Numbers, *, onward: bool) -> list[Legs]:
        if not self._turn_cost:
            legs, cost = self._ways[0]
            leg = route(self._grid, start, goals, self.avoid, self._method)
            return [] if leg is None else [((*legs, leg[1]), cost + leg[2])]
        cheapest = min(self._ways, key=_cost)
        guided = METHODS[self._method] != "dijkstra"
        opening = [cost for _, cost in self._ways]
        found = arrivals(
            self._grid, start, goals, self.avoid, guided, self._turn_cost, opening, onward
        )
        return [
            ((*(self._ways[moves[0]] if moves else cheapest)[0], moves), cost)
            for moves, cost in found
        ]


def _cost(way: Legs) -> float:
    return way[1]

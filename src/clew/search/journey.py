"""A route in legs: from the start through each `via` cell, and then to a goal."""

from itertools import accumulate
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from clew._kernels.search.routes import reachable, route
from clew.cells import Array
from clew.results import Route, Terms
from clew.search.arguments import METHODS, NOWHERE, Numbers

if TYPE_CHECKING:
    from clew._kernels.grid.grid import Grid

_COST = attrgetter("cost")
HEADINGS = 8


class Options(NamedTuple):
    """What holds for every leg."""

    avoid: Numbers
    limit: float
    method: int
    turn_cost: float
    heading: int | None


class Way(NamedTuple):
    """The latest leg, the way before it, and the cost of them all."""

    leg: Route | None
    before: Way | None
    cost: float


class Journey:
    """The ways from the first of some stops through to the last, ready to go on to a goal.

    When turns cost, the cheapest way to a stop may arrive facing the wrong way for the next leg,
    so one way is kept for each heading on which the route might leave.
    """

    def __init__(self, grid: Grid, stops: Numbers, options: Options) -> None:
        self._grid, self._stops, self._options = grid, stops, options
        self._ways = [
            Way(None, None, options.turn_cost * (options.heading not in {None, heading}))
            for heading in range(HEADINGS if options.turn_cost else 1)
        ]
        for i in range(1, len(stops)):
            if self.possible:
                self._pass(stops[i - 1 : i], stops[i : i + 1])

    @property
    def possible(self) -> bool:
        """Whether the last stop can be reached."""
        return bool(self._ways)

    def to(self, goals: Numbers, missed: Array[np.int32] | None = None) -> Route | None:
        """Return the whole of the cheapest route to any of the goals, or to stand-ins for some."""
        if not self.possible or not len(goals):
            return None
        found = self._extend(self._stops[-1:], goals, onward=False)
        if not found:
            return None
        way: Way | None = min(found.values(), key=_COST)
        cost, legs = _COST(way), []
        while way and way.leg:
            legs.append(way.leg)
            way = way.before
        legs.reverse()
        stops = tuple(accumulate(leg.steps for leg in legs[:-1]))
        moves = b"".join(leg._moves for leg in legs)
        entered = b"".join(leg._entered for leg in legs)
        terms = Terms(stops, self._options.avoid, missed)
        return Route(legs[0]._start, moves, cost, entered, missed is None, terms)

    def reachable(self) -> Array[np.bool]:
        """Return whether the journey can go on to each cell."""
        stop, (avoid, limit, _, turn_cost, _) = self._stops[-1:], self._options
        if limit == inf:
            return reachable(self._grid, stop, avoid)
        if turn_cost:
            values = np.empty(self._grid.shape)
            self._turning(stop, NOWHERE, False, values)
        else:
            from clew._kernels.search.fields import field

            values = field(self._grid, stop, None, avoid, False, limit - self._ways[0].cost)
        values.flat[avoid] = inf
        return values < inf

    def _pass(self, start: Numbers, stop: Numbers) -> None:
        found = self._extend(start, stop, onward=True)
        self._ways = list(found.values())
        if found and self._options.turn_cost:
            cheapest = min(self._ways, key=_COST)
            turned = cheapest._replace(cost=cheapest.cost + self._options.turn_cost)
            self._ways = [min(turned, found.get(h, turned), key=_COST) for h in range(HEADINGS)]

    def _extend(self, start: Numbers, goals: Numbers, *, onward: bool) -> dict[int, Way]:
        """Return the ways on to a goal, by the heading on which they arrive."""
        if self._options.turn_cost:
            return self._turning(start, goals, onward)
        (way,), (avoid, limit, method, *_) = self._ways, self._options
        leg = route(self._grid, start, goals, avoid, limit - way.cost, method)
        return {} if leg is None else {0: Way(Route(*leg), way, way.cost + leg[2])}

    def _turning(
        self, start: Numbers, goals: Numbers, onward: bool, values: Array[np.float64] | None = None
    ) -> dict[int, Way]:
        from clew._kernels.search.turns import arrivals

        avoid, limit, method, turn_cost, _ = self._options
        guided, opening = METHODS[method] != "dijkstra", [way.cost for way in self._ways]
        found = arrivals(
            self._grid, start, goals, avoid, limit, guided, turn_cost, opening, onward, values
        )
        return {last: Way(Route(*leg), self._ways[first], leg[2]) for first, last, leg in found}

"""The slow, obvious judge: every move listed one by one, and SciPy's Dijkstra over them.

It reads the arrays that a maze was made from, never the maze.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import clew

SIDES = {(-1, 0): clew.UP, (1, 0): clew.DOWN, (0, -1): clew.LEFT, (0, 1): clew.RIGHT}
HEADINGS = [*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1)]


@dataclass
class Case:
    """The makings of a maze, and the right answers in it."""

    walls: np.ndarray
    cost: np.ndarray | None = None
    passages: np.ndarray | None = None
    moves: int = 4
    cut_corners: str = "never"

    @cached_property
    def maze(self):
        return clew.Maze(
            walls=self.walls,
            cost=self.cost,
            passages=self.passages,
            moves=self.moves,
            cut_corners=self.cut_corners,
        )

    @cached_property
    def floor(self):
        shut = self.walls if self.cost is None else self.walls | np.isinf(self.cost)
        return [(row, column) for row, column in np.argwhere(~shut).tolist()]

    @cached_property
    def steps(self):
        """What each legal step pays, by the cell left and the cell entered."""
        floor = set(self.floor)

        def straight(a, b):
            side = SIDES[b[0] - a[0], b[1] - a[1]]
            return {a, b} <= floor and (self.passages is None or self.passages[a] & side)

        def diagonal(a, b):
            beside = (a[0], b[1]), (b[0], a[1])
            if self.passages is not None:
                return all(straight(a, c) and straight(c, b) for c in beside)
            allowed = ["never", "one", "both"].index(self.cut_corners)
            return b in floor and sum(c not in floor for c in beside) <= allowed

        steps = {}
        for a, (down, across) in product(self.floor, HEADINGS[: self.moves]):
            b = a[0] + down, a[1] + across
            if (diagonal if down and across else straight)(a, b):
                price = 1.0 if self.cost is None else float(self.cost[b])
                steps[a, b] = price * math.hypot(down, across)
        return steps

    def field(self, sources, *, inward=False, avoid=(), unweighted=False):
        """The cost from the sources, or to them. An avoided cell is reached, but not left."""
        shut = set(avoid) - set(sources)
        edges = {ends[::-1] if inward else ends: price for ends, price in self.steps.items()}
        edges = {ends: 1 if unweighted else p for ends, p in edges.items() if ends[0] not in shut}
        found = _cheapest(list(np.ndindex(self.walls.shape)), edges, sources)
        return np.array(list(found.values())).reshape(self.walls.shape)

    def journeys(self, start, *, via=(), avoid=(), turn_cost=0):
        """The cost to each cell, by Dijkstra over stops passed, cell and heading."""
        shut = set(avoid) - {start}

        def passed(count, cell):
            while count < len(via) and via[count] == cell:
                count += 1
            return count

        edges = {}
        for (a, b), price in self.steps.items():
            heading = b[0] - a[0], b[1] - a[1]
            for count, facing in product(range(len(via) + 1), HEADINGS[: self.moves]):
                if b not in shut:
                    ends = (count, a, facing), (passed(count, b), b, heading)
                    edges[ends] = price + turn_cost * (facing != heading)
        states = list(product(range(len(via) + 1), self.floor, HEADINGS))
        found = _cheapest(states, edges, [(passed(0, start), start, h) for h in HEADINGS])
        return {cell: min(found[len(via), cell, h] for h in HEADINGS) for cell in self.floor}

    def price(self, route, turn_cost=0):
        """What a route pays. An illegal step is a KeyError."""
        headings = np.diff(route.cells, axis=0)
        turns = np.any(headings[1:] != headings[:-1], axis=1).sum()
        return sum(self.steps[step] for step in pairwise(route)) + turn_cost * turns

    def pick(self, rng, count):
        return [self.floor[i] for i in rng.integers(len(self.floor), size=count)]


def _cheapest(nodes, edges, sources):
    number = {node: i for i, node in enumerate(nodes)}
    ends = np.array([(number[a], number[b]) for a, b in edges], np.int32).reshape(-1, 2)
    graph = csr_array((np.array(list(edges.values()), float), ends.T), shape=(len(nodes),) * 2)
    found = dijkstra(graph, indices=[number[source] for source in sources], min_only=True)
    return dict(zip(nodes, found, strict=True))


def random_case(rng, size=14, *, costs=True, one_way=True, corners=True):
    """A maze with any combination of features, and at least one floor cell."""
    shape = tuple(rng.integers(1, size + 1, 2))
    walls = rng.random(shape) < rng.choice([0, 0.05, 0.15, 0.3, 0.45])
    walls.flat[0] = False
    case = Case(walls, moves=int(rng.choice([4, 8])))
    if costs and rng.random() < 0.6:
        case.cost = _random_cost(rng, shape)
    if rng.random() < 0.3:
        case.passages = _random_passages(rng, shape, one_way and rng.random() < 0.5)
    elif corners and case.moves == 8:
        case.cut_corners = str(rng.choice(["never", "never", "one", "both"]))
    return case


def _random_cost(rng, shape):
    match rng.integers(8):
        case 0:
            return rng.integers(1, 11, shape).astype(rng.choice(["u1", "i2", "i8", "f2", "f4"]))
        case 1:
            return rng.uniform(1e-6, 1, shape).astype(np.float32)
        case 2:
            return 10 ** rng.uniform(-9, 9, shape)
        case 3:
            return rng.choice([1e-9, 1, 1e9], shape)
        case 4:
            return np.full(shape, 0.3)
        case 5:
            return 1 + rng.random(shape) * 1e-6
        case 6:
            return rng.choice([1, 1, 1, 1, 5], shape)
    cost = rng.choice([0.5, 3, np.inf], shape, p=[0.5, 0.4, 0.1])
    cost.flat[0] = 1
    return cost


def _random_passages(rng, shape, one_way):
    share = rng.choice([0.6, 0.85, 0.97])
    up, down, left, right = rng.random((4, *shape)) < share
    if not one_way:
        up, left = np.roll(down, 1, axis=0), np.roll(right, 1, axis=1)
    return up * clew.UP + down * clew.DOWN + left * clew.LEFT + right * clew.RIGHT


def drawn(text, **options):
    """A maze from rows split by /, where # is a wall, a digit is a cost, and S and G are ends."""
    symbols = np.array([list(row) for row in text.split("/")])
    if any(map(str.isdigit, text)):
        options.setdefault("cost", np.where(np.char.isdigit(symbols), symbols, "1").astype(float))
    starts = np.argwhere(symbols == "S")
    start = starts[0] if len(starts) else None
    return clew.Maze(walls=symbols == "#", start=start, goal=np.argwhere(symbols == "G"), **options)


def close(a, b):
    """Equal but for the rounding of a sum."""
    return np.allclose(a, b, rtol=1e-12, atol=0)

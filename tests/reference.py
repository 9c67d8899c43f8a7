"""The slow, obvious judge: every move listed one by one, and SciPy's Dijkstra over them.

It reads the arrays that a maze was made from, never the maze.
"""

import math
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import clew

SIDES = {(-1, 0): clew.UP, (1, 0): clew.DOWN, (0, -1): clew.LEFT, (0, 1): clew.RIGHT}
HEADINGS = [*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1)]


# The six neighbours of a hexagon, in turn round it, in a row that is shifted right and in one that
# is not. Shifted columns are the transpose.
SHIFTED = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)]
UNSHIFTED = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)]
AXIAL = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]


@dataclass
class Case:
    """The makings of a maze, and the right answers in it."""

    walls: np.ndarray
    cost: np.ndarray | None = None
    passages: np.ndarray | None = None
    moves: int = 4
    cut_corners: str = "never"
    layout: str | None = None
    lengths: tuple | None = None
    pay: str = "entered"
    direction_cost: dict | None = None
    links: tuple = ()
    wrap: tuple = (False, False)
    size: int = 1

    @cached_property
    def maze(self):
        return clew.Maze(**{part.name: getattr(self, part.name) for part in fields(self)})

    @cached_property
    def open(self):
        shut = self.walls if self.cost is None else self.walls | np.isinf(self.cost)
        return [(row, column) for row, column in np.argwhere(~shut).tolist()]

    @cached_property
    def floor(self):
        """The cells on which the agent can stand."""
        open_cells = set(self.open)
        return [cell for cell in self.open if self.size == 1 or self.fits(cell, open_cells)]

    def fits(self, cell, open_cells):
        if not set(self.covered(cell)) <= open_cells:
            return False
        for (down, across), step in product(np.ndindex(self.size, self.size), [(1, 0), (0, 1)]):
            if self.passages is not None and max(down + step[0], across + step[1]) < self.size:
                a = self.beyond(cell, (down, across))
                back = self.passages[self.beyond(a, step)] & SIDES[-step[0], -step[1]]
                if not (self.passages[a] & SIDES[step] or back):
                    return False
        return True

    def covered(self, cell):
        return [self.beyond(cell, step) for step in product(range(self.size), repeat=2)]

    def beyond(self, cell, step):
        row, column = cell[0] + step[0], cell[1] + step[1]
        rows, columns = self.walls.shape
        return row % rows if self.wrap[0] else row, column % columns if self.wrap[1] else column

    def headings(self, cell):
        """The steps that a cell has. Those at one position in the list go the same way."""
        if self.layout in {None, "axial"}:
            return AXIAL if self.layout else HEADINGS[: self.moves]
        by_columns = self.layout.endswith("q")
        steps = SHIFTED if cell[by_columns] % 2 == self.layout.startswith("odd") else UNSHIFTED
        return [step[::-1] for step in steps] if by_columns else steps

    def centre(self, cell):
        row, column = cell[::-1] if (self.layout or "").endswith("q") else cell
        if not self.layout:
            return np.multiply(cell, (self.lengths or (1, 1))[:2])
        shift = row if self.layout == "axial" else row % 2 == self.layout.startswith("odd")
        return np.array([row * 3**0.5 / 2, column + shift / 2])

    def gap(self, a, b):
        """The straight distance between two cells, across a seam if that is nearer."""
        laps = [
            (-n, 0, n) if wraps else (0,)
            for n, wraps in zip(self.walls.shape, self.wrap, strict=True)
        ]
        copies = [(b[0] + down, b[1] + across) for down, across in product(*laps)]
        return min(math.dist(self.centre(a), self.centre(copy)) for copy in copies)

    def nearest(self, cells, to):
        gaps = {cell: min(self.gap(cell, other) for other in to) for cell in cells}
        return [cell for cell in cells if gaps[cell] <= min(gaps.values()) * (1 + 1e-9)]

    @cached_property
    def arcs(self):
        """Each legal move: the cells left and entered, its heading (None for a link), its price."""
        floor = set(self.floor)
        vertical, horizontal, *diagonal = self.lengths or (1, 1)

        def straight(a, step):
            if not {a, self.beyond(a, step)} <= floor:
                return False
            return self.passages is None or all(
                self.passages[c] & SIDES[step] for c in self.covered(a)
            )

        def legal(a, step):
            parts = (step[0], 0), (0, step[1])
            if self.layout:
                return self.beyond(a, step) in floor
            if 0 in step:
                return straight(a, step)
            if self.passages is not None:
                ways = parts, parts[::-1]
                return all(straight(a, x) and straight(self.beyond(a, x), y) for x, y in ways)
            allowed = ["never", "one", "both"].index(self.cut_corners)
            walls = sum(self.beyond(a, part) not in floor for part in parts)
            return self.beyond(a, step) in floor and walls <= allowed

        def price(a, b, step):
            length = math.hypot(step[0] * vertical, step[1] * horizontal)
            length = 1 if self.layout else diagonal[0] if diagonal and all(step) else length
            paid = [1.0 if self.cost is None else float(self.cost[cell]) for cell in (a, b)]
            factor = (self.direction_cost or {}).get(step, 1)
            factor = float(factor[a] if np.ndim(factor) else factor)
            return length * (sum(paid) / 2 if self.pay == "mean" else paid[1]) * factor

        arcs = [(a, b, None, price) for a, b, price in self.links if {a, b} <= floor]
        for a in self.floor:
            for heading, step in enumerate(self.headings(a)):
                if legal(a, step):
                    b = self.beyond(a, step)
                    arcs.append((a, b, heading, price(a, b, step)))
        return [arc for arc in arcs if arc[3] < math.inf]

    @cached_property
    def steps(self):
        """What the cheapest legal move pays, by the cell left and the cell entered."""
        return {(a, b): price for a, b, _, price in sorted(self.arcs, key=lambda arc: -arc[3])}

    def shut(self, avoid, but):
        """The cells on which the agent would cover an avoided one."""
        return {
            cell for cell in self.floor if avoid and set(self.covered(cell)) & set(avoid)
        } - set(but)

    def field(self, sources, *, inward=False, avoid=(), unweighted=False):
        """The cost from the sources, or to them. An avoided cell is reached, but not left."""
        shut = self.shut(avoid, sources)
        edges = {ends[::-1] if inward else ends: price for ends, price in self.steps.items()}
        edges = {ends: 1 if unweighted else p for ends, p in edges.items() if ends[0] not in shut}
        found = _cheapest(list(np.ndindex(self.walls.shape)), edges, sources)
        return np.array(list(found.values())).reshape(self.walls.shape)

    def journeys(self, start, *, via=(), avoid=(), turn_cost=0, heading=None):
        """The cost to each cell, by Dijkstra over stops passed, cell and heading."""
        shut = self.shut(avoid, [start])

        def passed(count, cell):
            while count < len(via) and via[count] == cell:
                count += 1
            return count

        edges, facings = {}, range(self.moves)
        for (a, b, way, price), count, facing in product(self.arcs, range(len(via) + 1), facings):
            onward = facing if way is None else way
            ends = (count, a, facing), (passed(count, b), b, onward)
            if b not in shut:
                edges[ends] = min(edges.get(ends, math.inf), price + turn_cost * (facing != onward))
        states = list(product(range(len(via) + 1), self.floor, facings))
        first = facings if heading is None else [self.headings(start).index(heading)]
        found = _cheapest(states, edges, [(passed(0, start), start, h) for h in first])
        return {cell: min(found[len(via), cell, h] for h in facings) for cell in self.floor}

    @cached_property
    def moves_by_ends(self):
        ordered = sorted(self.arcs, key=lambda arc: -arc[3])
        return {(a, b, way is None): (way, price) for a, b, way, price in ordered}

    def price(self, route, turn_cost=0, heading=None):
        """What a route pays. An illegal step is a KeyError."""
        links = set(route.links.tolist())
        moves = [self.moves_by_ends[a, b, i in links] for i, (a, b) in enumerate(pairwise(route))]
        headings = [self.headings(route[0]).index(heading)] if heading else []
        headings += [way for way, _ in moves if way is not None]
        return sum(price for _, price in moves) + turn_cost * sum(
            a != b for a, b in pairwise(headings)
        )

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


def terrain_case(rng, least=20, most=80):
    """Open ground of several tiles, with hills, a few lakes, and perhaps a fence of thin walls."""
    shape = tuple(rng.integers(least, most, 2).tolist())
    height = gaussian_filter(rng.standard_normal(shape), 5)
    height = (height - height.min()) / np.ptp(height)
    walls = (height < np.quantile(height, rng.choice([0, 0.05]))) | (rng.random(shape) < 0.002)
    muddy = np.where(rng.random(shape) < 0.004, 3, 1)
    cost = [None, 1 + 9 * height, 2 ** np.floor(3 * height), muddy, 0.1 + rng.random(shape) / 5]
    case = Case(walls, cost[rng.integers(len(cost))], moves=int(rng.choice([4, 8])))
    if rng.random() < 0.2:
        case.passages = np.where(rng.random(shape) < 0.02, rng.integers(16, size=shape), 15)
    elif case.moves == 8:
        case.cut_corners = str(rng.choice(["never", "never", "one", "both"]))
    return case


def ruled_case(rng, size=12, *, least=3, case=None):
    """A maze with any mix of the rules of movement, and room for its agent."""
    while True:
        base = case or random_case(rng, size)
        ruled = replace(base, **_random_rules(rng, base, least))
        if ruled.floor:
            return ruled


def _random_rules(rng, case, least):
    shape, rules = case.walls.shape, {}
    if case.passages is None and rng.random() < 0.35:
        layout = str(rng.choice(["odd-r", "even-r", "odd-q", "even-q", "axial"]))
        rules |= {"moves": 6, "layout": layout, "cut_corners": "never"}
    elif rng.random() < 0.5:
        lengths = [(1, 1, 1), (2, 2, 3), (93, 74), (1, 1, 0.3), (1, 3, 9), (0.1, 5, 0.2)]
        rules["lengths"] = lengths[rng.integers(len(lengths))]
    layout = rules.get("layout", "axial")
    if rng.random() < 0.3:
        rules["pay"] = "mean"
    if rng.random() < 0.35:
        factors = [
            0.2,
            3,
            np.inf,
            rng.uniform(0.5, 2, shape),
            rng.choice([1, 2, np.inf], shape, p=[0.5, 0.47, 0.03]),
        ]
        rules["direction_cost"] = {
            s: factors[rng.integers(5)] for s in HEADINGS if rng.random() < 0.4
        }
    if rng.random() < 0.35:
        ends = rng.integers(len(case.open), size=(rng.choice([1, 2, 5, 12, 70]), 2))
        prices = rng.choice([0.01, 1, 2.5, 30], len(ends)).tolist()
        rules["links"] = [
            (case.open[a], case.open[b], p) for (a, b), p in zip(ends, prices, strict=True)
        ]
    if rng.random() < 0.4:
        odd = [layout.endswith(end) and side % 2 for end, side in zip("rq", shape, strict=True)]
        rules["wrap"] = tuple(
            rng.random() < 0.7 and shape[i] >= least and not odd[i] for i in (0, 1)
        )
    if layout == "axial" and rng.random() < 0.25:
        rules["size"] = min(int(rng.choice([2, 2, 3])), *shape)
    return rules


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


def crossed(a, b):
    """The cells along a line, each with the share of the line that lies in it."""
    spans = b[0] - a[0], b[1] - a[1]
    cuts = {Fraction(2 * i + 1, 2 * abs(span)) for span in spans for i in range(abs(span))}
    for begin, end in pairwise(sorted({Fraction(0), Fraction(1), *cuts})):
        middle = (begin + end) / 2
        yield (round(a[0] + middle * spans[0]), round(a[1] + middle * spans[1])), end - begin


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

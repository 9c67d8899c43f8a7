"""Making mazes, searching them and editing them."""

import pickle
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from math import isqrt

import numpy as np

import clew
from benchmarks.scaling.task import Task, on
from benchmarks.shapes import RULES, SHAPES, cluttered, costly, hilly, rooms, scattered
from benchmarks.timing import Call
from clew.generate import METHODS as GENERATORS
from clew.search.explore import METHODS


def tasks() -> Iterator[tuple[str, Task]]:
    for name, make in {"walls": cluttered, "costs": costly}.items():
        yield f"Maze, {name}", on(make, clew.Maze.replace)
    yield "Maze.blocks", on(rooms, clew.Maze.blocks)
    yield "pickle a Maze", on(cluttered, lambda maze: pickle.loads(pickle.dumps(maze)))
    for name, make in SHAPES.items():
        yield f"solve, {name}", on(make, clew.solve)
        yield f"distances, {name}", on(make, lambda maze: clew.distances(maze).directions)
    for method in METHODS:
        yield f"solve, {method}", on(cluttered, clew.solve, method=method)
        yield f"explore, {method}", on(cluttered, clew.explore, method=method)
    yield "solve, turn_cost", on(cluttered, clew.solve, turn_cost=2)
    yield "solve, closest", on(SHAPES["sealed goal"], clew.solve, closest=True)
    yield "solve, avoid 50", _with_cells(50, lambda m, c: clew.solve(m, avoid=c))
    yield "solve, via 10", _with_cells(10, lambda m, c: clew.solve(m, via=c))
    yield "solve_many, 100", _with_cells(100, lambda m, c: clew.solve_many(m, c, c[::-1]))
    yield from _terrain()
    yield from _questions()
    yield from _edits()
    for name in "spiral", "open ground":
        yield f"smooth, {name}", partial(_smoothing, SHAPES[name])
    yield "inflate, radius 3, margin 5", on(SHAPES["comb"], clew.inflate, radius=3, margin=5)
    for name in "perfect maze", "25% walls, 8 moves", "checkerboard", "one row", "comb":
        yield f"Index, {name}", on(SHAPES[name], clew.Index)
    yield "Index, terrain", on(hilly, clew.Index)
    for method in GENERATORS:
        yield f"generate, {method}", partial(_generating, method=method)
    yield "generate, braided", partial(_generating, braid=0.5)


def _terrain() -> Iterator[tuple[str, Task]]:
    for name, make in ({"terrain": hilly} | RULES).items():
        yield f"Maze, {name}", on(make, clew.Maze.replace)
        yield f"solve, {name}", on(make, clew.solve)
        yield f"distances, {name}", on(make, clew.distances)


def _questions() -> Iterator[tuple[str, Task]]:
    yield "solve, turn_cost, heading", on(hilly, clew.solve, turn_cost=2, heading=(0, 1))
    yield "solve, limit 20", on(hilly, clew.solve, limit=20)
    yield "distances, limit 20, cells", on(hilly, lambda m: clew.distances(m, limit=20).cells)
    yield "distances, closest", on(cluttered, _from_a_wall)
    yield "distances, initial", _fleeing
    for member in "directions", "nearest":
        yield f"distances, 50 goals, {member}", _with_cells(50, partial(_of_field, member))
    yield "Field.step, 100", _stepping
    yield "Maze, regions", on(cluttered, lambda maze: maze.replace().regions)
    for name in "perfect maze", "25% walls, 8 moves":
        yield f"chokepoints, {name}", on(SHAPES[name], clew.chokepoints)
    yield "visible, 1,000", _with_cells(1000, lambda m, c: clew.visible(m, c[0], c), hilly)
    yield "cost_matrix, 10 × 10", _with_cells(20, lambda m, c: clew.cost_matrix(m, c[:10], c[10:]))


def _from_a_wall(maze: clew.Maze) -> clew.Field:
    return clew.distances(maze, goal=divmod(maze.walls.argmax(), maze.shape[1]), closest=True)


def _fleeing(cells: int) -> Call:
    maze = hilly(cells)
    near = clew.distances(maze).values
    return partial(clew.distances, maze, initial=np.where(np.isinf(near), np.inf, -1.2 * near))


def _of_field(member: str, maze: clew.Maze, goals: np.ndarray) -> np.ndarray:
    return getattr(clew.distances(maze, goal=goals), member)


def _stepping(cells: int) -> Call:
    maze = hilly(cells)
    return partial(clew.distances(maze).step, scattered(maze, 100))


def _edits() -> Iterator[tuple[str, Task]]:
    yield "Maze.editable", on(hilly, clew.Maze.editable)
    yield "edit a cell", _editing(lambda _: lambda: None)
    yield "edit a cell, frozen", _editing(lambda level: level.frozen)
    yield "edit a cell, Field.update", _editing(lambda level: clew.distances(level).update)


def _editing(then: Callable[[clew.Maze], Call]) -> Task:
    """Return the task of shutting and opening, in turn, the cell halfway along the route."""

    def task(cells: int) -> Call:
        level = hilly(cells).editable()
        route, after, walls = clew.solve(level), then(level), cycle([True, False])
        cell = route[route.steps // 2]
        return lambda: (level.edit(cell, walls=next(walls)), after())

    return task


def _generating(cells: int, **options: object) -> Call:
    return partial(clew.generate, isqrt(cells), isqrt(cells), seed=cells, **options)


def _with_cells(count: int, act: Callable[..., object], make: Callable = cluttered) -> Task:
    return lambda cells: partial(act, maze := make(cells), scattered(maze, count))


def _smoothing(make: Callable[[int], clew.Maze], cells: int) -> Call:
    maze = make(cells)
    return partial(clew.smooth, maze, clew.solve(maze))

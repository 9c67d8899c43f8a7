"""Answering a list of queries: on land and on water, or on a map that changes between them."""

import os
from argparse import Namespace
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial

import numpy as np

import clew
from clew.cells import Array
from clew.cli.progress import Progress
from clew.cli.radius import Agent
from clew.errors import ClewError
from clew.formats.queries import Queries
from clew.maze import Maze
from clew.results import Route, joined
from clew.search.prepare import worth_indexing

type Solver = Callable[..., list[Route | None]]

# Queries are answered a portion at a time, so that few routes are held and the bar moves.
_PORTIONS, _MOST_AT_ONCE, _LEAST_A_THREAD = 50, 4096, 16


class Answers:
    """Queries, checked against the options. One with an end in a wall has no route."""

    def __init__(self, maze: Maze, queries: Queries, options: Namespace) -> None:
        self._maze, self._changes, self._workers = maze, queries.changes, options.workers
        self._threads: int = options.workers or os.process_cpu_count() or 1
        self._starts, self._goals = queries.starts.copy(), queries.goals
        self._grounds: list[tuple[Maze, Array[np.intp]]] = []
        self.ways: dict[int, Route] = {}
        """For each query whose start is too near a wall, the way by which it gets clear."""
        if queries.changes and (options.radius or options.margin):
            raise ClewError(
                "--radius and --margin need a map that does not change. Leave them out."
            )
        water = getattr(maze.source, "water", None)
        for ground in [maze] if water is None else [maze, maze.replace(walls=~water, links=())]:
            agent, asked = Agent(ground, options), self._on_floor(ground, 0, len(self._starts))
            for at in asked.tolist() if options.radius else ():
                start, goal = (tuple(ends[at].tolist()) for ends in (self._starts, self._goals))
                agent.check(goal=[goal])
                if way := agent.way_out(start, [goal]):
                    self.ways[at], self._starts[at] = way, way[-1]
            self._grounds.append((agent.wide, asked))

    def routes(self) -> Generator[Route | None]:
        """Yield the routes in order."""
        with closing(Progress(len(self._starts))) as progress:
            routes = self._changing(progress) if self._changes else self._still(progress)
            for at, route in enumerate(routes):
                yield joined(self.ways[at], route) if route and at in self.ways else route

    def _still(self, progress: Progress) -> Iterator[Route | None]:
        solvers: list[tuple[Solver, Array[np.intp]]] = []
        for maze, asked in self._grounds:
            solve: Solver = partial(clew.solve_many, maze)
            if worth_indexing(maze, len(asked), self._threads):
                with progress.during("preparing the map", 0):
                    solve = clew.Index(maze).solve_many
            solvers.append((solve, asked))
        return self._span(solvers, 0, len(self._starts), progress)

    def _changing(self, progress: Progress) -> Iterator[Route | None]:
        level, done = self._maze.editable(), 0
        solve = partial(clew.solve_many, level)
        for change in *self._changes, None:
            if (end := change.after if change else len(self._starts)) > done:
                yield from self._span(
                    [(solve, self._on_floor(level, done, end))], done, end, progress
                )
                done = end
            if change:
                level.edit(change.place, walls=change.walls)

    def _span(
        self, solvers: list[tuple[Solver, Array[np.intp]]], begin: int, end: int, progress: Progress
    ) -> Iterator[Route | None]:
        """Yield the routes of some queries. Each solver comes with the numbers of its own."""
        portion = min(
            max(len(self._starts) // _PORTIONS, _LEAST_A_THREAD * self._threads), _MOST_AT_ONCE
        )
        for done in range(begin, end, portion):
            stop = min(done + portion, end)
            routes: dict[int, Route | None] = {}
            with progress.during("solving", done):
                for solve, asked in solvers:
                    if len(some := asked[bisect_left(asked, done) : bisect_left(asked, stop)]):
                        found = solve(self._starts[some], self._goals[some], workers=self._workers)
                        routes.update(zip(some.tolist(), found, strict=True))
            yield from map(routes.get, range(done, stop))

    def _on_floor(self, maze: Maze, begin: int, end: int) -> Array[np.intp]:
        """Return the numbers of those of some queries whose ends are both open."""
        blocked, some = maze._blocked(), slice(begin, end)
        return (
            np.flatnonzero(~(blocked[*self._starts[some].T] | blocked[*self._goals[some].T]))
            + begin
        )

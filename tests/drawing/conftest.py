import numpy as np
import pytest

import clew


@pytest.fixture(scope="session")
def classic():
    return clew.parse("90000\n11011\n00000\n00600")


@pytest.fixture(scope="session")
def terrain():
    """Costs, walls and diagonals, so that priority queues replace entries and break ties."""
    cost = np.random.default_rng(5).choice([1, 1, 2, 9, np.inf], (7, 9))
    cost[0, 0] = cost[-1, -1] = 1
    return clew.Maze(cost=cost, moves=8, start=(0, 0), goal=(6, 8))


@pytest.fixture(scope="session")
def waiting_lists():
    """A function that replays a trace on a plain list, and yields it after each step."""

    def replay(trace):
        turn = {step.cell: number for number, step in reversed(list(enumerate(trace)))}
        keys = iter([] if trace.keys is None else trace.keys.tolist())
        waiting, priority = [], {}
        for number, (cell, added) in enumerate(trace):
            if number:
                assert waiting.pop(0) == cell
            for other in added:
                if trace.method == "dfs":
                    waiting.insert(0, other)
                elif other not in waiting:
                    waiting.append(other)
                priority[other] = next(keys, None)
            if trace.keys is not None:
                waiting.sort(
                    key=lambda other: (round(priority[other], 9), turn.get(other, len(trace)))
                )
            yield [(other, priority[other]) for other in waiting]

    return replay

"""A player builds towers to lengthen the creeps' way, but may never seal it."""

import numpy as np

import clew

GATE, BASE = (5, 0), (5, 17)
level = clew.Maze(walls=np.zeros((11, 18), bool), start=GATE, goal=BASE).editable()
flow = clew.distances(level, goal=BASE)
creeps = np.empty((0, 2), int)


def build(cell: tuple[int, int]) -> bool:
    """Put up a tower, unless someone is there or it would cut anyone off from the base."""
    for walker in {GATE, *map(tuple, creeps.tolist())}:
        if cell in (walker, BASE) or list(cell) in clew.chokepoints(level, walker, BASE).tolist():
            return False
    level.edit(cell, walls=True)
    flow.update()
    return True


# The player tries to wall off every fourth column, from the top and from the bottom by turns.
lines = {3: range(11), 7: range(10, -1, -1), 11: range(11), 15: range(10, -1, -1)}
clicks = [(row, column) for column, rows in lines.items() for row in rows]
refused = []
for turn, click in enumerate(clicks):
    if not build(click):
        refused.append(click)
    creeps = flow.step(creeps)
    creeps = creeps[flow.at(creeps) > 0]  # those at the base have arrived
    if turn % 10 == 0:
        creeps = np.vstack([creeps, GATE])

print(f"{len(refused)} towers refused; the way is {flow.at(GATE)[0]:.0f} steps long")
clew.draw(level, flow).save("towers.png")

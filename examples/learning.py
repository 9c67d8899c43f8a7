"""Learn which way to go from the walls around a cell, by copying an expert in fresh mazes."""

import numpy as np

import clew

MOVES = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
votes = np.zeros((16, 4), int)  # for each set of open sides, how often each move was the best

for episode in range(500):
    maze = clew.generate(9, 9, braid=0.5, seed=episode)
    expert, cell = clew.distances(maze).directions, maze.start
    while cell not in maze.goals:
        seen, move = maze.passages[cell], expert[cell]
        votes[seen] += (move == MOVES).all(axis=1)
        cell = tuple(np.add(cell, move).tolist())

print(f"the policy copies the expert on {votes.max(axis=1).sum() / votes.sum():.0%} of its moves")

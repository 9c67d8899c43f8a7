"""Fifty monsters chase the player through a crumbling cave, and never share a cell."""

import math

import numpy as np

import clew

RANGE = 3  # steps a turn
rng = np.random.default_rng(1)
walls = clew.generate(50, 80, method="caves", seed=1).walls.copy()
player, *monsters = map(tuple, rng.choice(np.argwhere(~walls), 51, replace=False).tolist())

for turn in range(10):
    walls[*rng.integers(walls.shape, size=(20, 2)).T] = False
    chase = clew.distances(clew.Maze(walls=walls, moves=8), goal=player, avoid=monsters)
    for i, monster in enumerate(monsters):
        for cell in (chase.route(monster) or [])[1 : RANGE + 1]:
            if cell == player or cell in monsters:
                break
            monsters[i] = cell
    near = sum(math.dist(monster, player) < 6 for monster in monsters)
    print(f"turn {turn}: {near} monsters are near")

"""Prepare one map, send its index to each Dask worker once, and split the queries among them."""

import numpy as np
from dask.distributed import Client

import clew

if __name__ == "__main__":
    maze = clew.generate(200, 200, method="caves", seed=1).replace(moves=8)
    starts, goals = np.random.default_rng(1).choice(np.argwhere(~maze.walls), (2, 10_000))

    with Client(n_workers=2, dashboard_address=None) as client:  # or Client("tcp://scheduler:8786")
        index = client.scatter(clew.Index(maze), broadcast=True)
        parts = zip(np.array_split(starts, 10), np.array_split(goals, 10), strict=True)
        tasks = [client.submit(clew.Index.costs, index, *part) for part in parts]
        costs = np.concatenate(client.gather(tasks))

    print(f"{len(costs)} queries, mean cost {costs[costs < np.inf].mean():.2f}")
